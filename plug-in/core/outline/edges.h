/* The silhouette's edge as short straight segments, filed by patch. An edge is traced only when a
 * patch on it is asked for, so detail buried in a wide outline costs nothing. */

#pragma once

#include "corners.h"

/* A patch's segments lie at most this far beyond it. */
#define SO_EDGE_SLACK (2 * SO_CORNER_SPAN + 2)

/* No segment depends on alpha further away than this. */
#define SO_EDGE_CONTEXT (4 * SO_CORNER_SPAN + 12)

/* The art lies on its right. */
typedef struct
{
  SoPoint middle, along;
  float   half_length;
  int     next; /* in its patch, counted from 1; 0 is the end */
} SoSegment;

typedef struct
{
  SoBox box;
  int   first; /* counted from 1 */
  bool  complete;
} SoPatchEdges;

typedef struct
{
  const SoField  *field;
  SoPatchEdges   *patches;
  uint8_t        *traced;
  SoSegment      *segments;
  size_t          count, capacity;
  SoContourPoints contour;
  SoCorners       corners;
} SoEdges;

/* `edges` starts as zeros but for its field. Returns NULL if memory ran out. */
const SoPatchEdges *so_edges_in_patch (SoEdges *edges, int column, int row);
void                so_edges_clear (SoEdges *edges);

/* Finds the exact coverage in the thin band where the dilated silhouette ends. */

#pragma once

#include "brush.h"
#include "edges.h"

typedef struct
{
  SoBrush brush;
  bool    inward;   /* what lies beyond the silhouette is dilated, in its place */
  bool    quarters; /* 2 x 2 point samples a pixel */
  SoRect  area;     /* within the field */
} SoDilation;

/* From this reach on, a whole brush covers all of every pixel that the edge runs through. */
#define SO_SOLID_REACH 1.5F

/* `plane` starts full where the result is known to be, and otherwise with each pixel's coverage
 * before dilation. Returns false if memory ran out. */
bool so_band_measure (SoEdges *edges, const SoDilation *dilation, uint16_t *plane);

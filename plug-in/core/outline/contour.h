/* Follows one closed edge of the silhouette, and places points on it to a fraction of a pixel. */

#pragma once

#include "point.h"
#include "ramp.h"

typedef struct
{
  SoPoint  at;    /* from the field's top left corner */
  int      patch; /* that of the pixel which gave the point */
  uint16_t floor, plateau;
  uint8_t  side;  /* of that pixel: 0 to 3, clockwise from the top */
  uint8_t  trust; /* an SoTrust */
  bool     hard;
  bool     bypassed; /* a rebuilt corner replaces the segment to the next point */
} SoVertex;

/* In place of a side, for a point that two sides share. */
#define SO_DIAGONAL 4

typedef struct SoCrack SoCrack;

/* Starts as zeros, and can be reused. The art lies to the right of the way round. */
typedef struct
{
  SoVertex *vertices;
  int       count;
  size_t    capacity;
  SoCrack  *cracks;
  size_t    crack_capacity;
} SoContourPoints;

static inline SoPoint
so_side_normal (int side)
{
  static const SoPoint normals[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };

  return normals[side % 4];
}

/* `index` may lie some laps before the start or past the end. */
static inline int
so_contour_wrap (const SoContourPoints *contour, int index)
{
  while (index < 0)
    index += contour->count;
  while (index >= contour->count)
    index -= contour->count;

  return index;
}

static inline SoVertex *
so_vertex (const SoContourPoints *contour, int index)
{
  return &contour->vertices[so_contour_wrap (contour, index)];
}

/* The sides of a pixel of the silhouette that face a pixel beyond it, as bits. */
static inline int
so_open_sides (const SoField *field, size_t index)
{
  const uint8_t *mask = field->mask + index;

  return 15 ^
         (mask[-field->rect.width] | mask[1] << 1 | mask[field->rect.width] << 2 | mask[-1] << 3);
}

/* Traces the edge through an open side of the pixel at `x`, `y` from the field's corner, and sets
 * the bit of each side that it passes in `traced`. Returns false if memory ran out. */
bool so_contour_trace (SoContourPoints *contour, const SoField *field, int x, int y, int side,
                       uint8_t *traced);
void so_contour_clear (SoContourPoints *contour);

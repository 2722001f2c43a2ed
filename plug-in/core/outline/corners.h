/* Rebuilds the corners that a line through a contour's points would cut off. */

#pragma once

#include "corner-fit.h"

typedef struct SoBend SoBend;

/* Starts as zeros, and can be reused. */
typedef struct
{
  SoCorner *corners;
  int       count;
  size_t    capacity;
  SoBend   *bends; /* one for each vertex */
  size_t    bend_capacity;
} SoCorners;

/* Returns false if memory ran out. */
bool so_corners_find (SoCorners *found, const SoField *field, const SoContourPoints *contour);
void so_corners_clear (SoCorners *found);

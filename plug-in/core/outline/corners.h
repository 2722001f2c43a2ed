/* Rebuilds the corners that a line through a contour's points would cut off. */

#pragma once

#include "corner-fit.h"

/* Starts as zeros, and can be reused. */
typedef struct
{
  SoCorner *corners;
  int       count;
  size_t    capacity;
  float    *least_errors;
  size_t    error_capacity;
} SoCorners;

/* Returns false if memory ran out. */
bool so_corners_find (SoCorners *found, const SoField *field, const SoContourPoints *contour);
void so_corners_clear (SoCorners *found);

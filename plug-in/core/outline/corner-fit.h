/* Closes the gap between two straight runs of a contour. A guess is kept only if drawing it gives
 * the pixels that the art really has, so round tips stay round. */

#pragma once

#include "contour.h"
#include "wedge.h"

/* An apex lies at most this far from the points that it replaces or joins. */
#define SO_CORNER_SPAN 5

/* The sine of the least turn that counts as a corner. */
#define SO_LEAST_TURN 0.25F

/* A straight run that ends at a vertex. */
typedef struct
{
  SoLine line;
  bool   proven; /* by three points in line */
} SoArm;

/* The edge runs from vertex `from` through the apexes, and on to the vertex `steps` later. */
typedef struct
{
  int     from, steps;
  SoPoint apexes[2]; /* the same, unless it is capped */
  bool    capped;
  float   error; /* to rank it among its rivals */
} SoCorner;

/* Extends the arms until they meet. `corner` comes with `from` and `steps` set. */
bool so_fit_point (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
                   SoCorner *corner);

/* Ends a narrow stroke, whose sides the arms are, with a straight cut. */
bool so_fit_cap (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
                 SoCorner *corner);

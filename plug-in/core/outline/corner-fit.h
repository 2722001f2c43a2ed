/* Closes the gap between two straight runs of a contour. A guess is kept only if drawing it gives
 * the pixels that the art really has, so round tips stay round. */

#pragma once

#include "contour.h"
#include "wedge.h"

/* An apex lies at most this far from the points that it replaces or joins. */
#define SO_CORNER_SPAN 5

#define SO_MAX_APEXES (SO_MAX_LINES - 1)

/* The sine of the least turn that counts as a corner. */
#define SO_LEAST_TURN 0.25F

/* A straight run that ends at a vertex. */
typedef struct
{
  SoLine line;
  bool   proven; /* by three points in line */
  bool   curved; /* the edge turns gently after the second point */
} SoArm;

/* The edge runs from vertex `from` through the apexes, and on to the vertex `steps` later. */
typedef struct
{
  int     from, steps;
  SoPoint apexes[SO_MAX_APEXES];
  int     apex_count;
  float   error; /* to rank it among its rivals */
} SoCorner;

/* Extends the arms until they meet. `corner` comes with `from` and `steps` set. */
bool so_fit_point (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
                   SoCorner *corner);

/* The two arms, between the art's own levels of alpha. */
SoWedge so_corner_wedge (const SoContourPoints *contour, const SoCorner *corner, SoLine in,
                         SoLine out);

/* Holds the apexes and every point that they replace, so that no guess cuts off art unseen. */
SoBox so_corner_box (const SoContourPoints *contour, const SoCorner *corner);

/* How far an apex lies from the line through the points that it would replace, or a negative
 * number if one of them is out of its span. */
float so_apex_height (const SoContourPoints *contour, const SoCorner *corner, SoPoint apex);

/* Where an arm meets another line, if that is ahead of its end and within the span. `way` is 1 for
 * the arm that leads to the corner, and -1 for the one that leads away. */
bool so_arm_meets (SoLine arm, float way, SoLine other, SoPoint *apex);

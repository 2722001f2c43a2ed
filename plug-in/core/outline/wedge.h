/* Draws a guess at a corner, and compares it with the art's pixels. */

#pragma once

#include "field.h"
#include "point.h"

/* Two arms, and three sides of a round cap. */
#define SO_MAX_LINES 5

#define SO_NO_FIT 100.0F

typedef struct
{
  SoPoint at, along; /* a point on it and a unit vector, with the art on the right */
} SoLine;

typedef struct
{
  SoLine lines[SO_MAX_LINES];
  int    count;
  bool   convex;
  float  floor, range; /* the alpha of no coverage, and how much more is full coverage */
} SoWedge;

typedef struct
{
  float error;   /* the sum of all errors in coverage, or SO_NO_FIT */
  float missing; /* the area by which the wedge falls short of the art */
} SoMismatch;

/* Compares the pixels that touch `box`, and gives up once one errs by more than `tolerance`. */
SoMismatch so_wedge_compare (const SoWedge *wedge, const SoField *field, SoBox box,
                             float tolerance);

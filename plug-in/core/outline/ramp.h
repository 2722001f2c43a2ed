/* Reads the ramp of alpha that runs across the silhouette's edge.
 *
 * Alpha there is coverage, relative to the plateau just inside, so that a 30% pane has the same
 * edge as an opaque one. A ramp is named by its first pixel within the silhouette, and by the step
 * in the field's planes that leads out from it. */

#pragma once

#include "field.h"

typedef struct
{
  int  depth;   /* how many steps inwards alpha goes on rising */
  int  plateau; /* the alpha of full coverage */
  bool thin;    /* alpha falls again before it reaches the plateau */
  bool flat;    /* the first pixel is known to be fully covered */
  bool blurred; /* alpha rises for too long to show its plateau */
} SoRise;

typedef enum
{
  SO_GUESSED, /* the ramp is cut short, as near a corner */
  SO_ROUGH,   /* it shares a pixel with the far side of a hairline */
  SO_SURE
} SoTrust;

/* Where the edge crosses the line through two pixels' centres. */
typedef struct
{
  float   outward;  /* from the side that the pixels share */
  float   sideways; /* from that line */
  int     floor, plateau;
  SoTrust trust;
  bool    hard; /* the ramp is whole, and no pixel of it is partly covered */
} SoCrossing;

SoRise so_ramp_rise (const SoField *field, size_t first, ptrdiff_t out);

/* `out` runs along an axis, and `side` at a right angle to it. */
SoCrossing so_ramp_cross (const SoField *field, size_t first, ptrdiff_t out, ptrdiff_t side);

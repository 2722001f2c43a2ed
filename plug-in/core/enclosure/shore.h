/* The shore: the art that lies within a gap's reach of the open. Necks further in cannot show, so
 * dense art costs only as much as its rim. It is kept in cells of one word by one strip. */

#pragma once

#include "bitmap.h"

typedef struct
{
  const SoBitmap *art; /* summed up */
  int             reach;
  SoBitmap        open_cells, shore_cells;
} SoShore;

/* Starts from a guess: that the open is wherever a cell has no art. Returns false if memory ran
 * out. Either way, the shore must be cleared. */
bool so_shore_init (SoShore *shore, const SoBitmap *art, float gap);
void so_shore_clear (SoShore *shore);

void so_shore_add_open (const SoShore *shore, const SoBitmap *open);

/* Adds to `pixels` the art that has become shore since the last call. False if there is none. */
bool so_shore_take (const SoShore *shore, const SoBitmap *pixels);

/* Necks: the places where an opening in the art is at its narrowest.
 *
 * Every neck has a convex corner of a pixel at one end, so the search starts only from those. It
 * stops at the nearest art, so it costs about the area between the art's parts, whatever the gap.
 */

#pragma once

#include "chord.h"

/* One on each side of the corner's diagonal. With cones no wider than that, all art within the gap
 * is joined through a chain of nearer art (Yao, "On Constructing Minimum Spanning Trees in
 * k-Dimensional Spaces and Related Problems", 1982). */
#define SO_MAX_CHORDS 2

/* The pixels in one word of `art` that have a convex corner towards `facing`, a diagonal step. */
uint64_t so_convex_corners (const SoBitmap *art, int column, int y, SoPixel facing);

/* Finds the chords from such a corner to the nearest art within `gap`, and returns their number. */
int so_find_chords (const SoBitmap *art, SoPixel corner, SoPixel facing, float gap,
                    SoChord chords[SO_MAX_CHORDS]);

/* Whether one of those chords crosses an opening. This costs more than finding it. */
bool so_is_neck (const SoBitmap *art, SoChord chord);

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
#define SO_MAX_NECKS 2

/* The pixels in one word of `art` that have a convex corner towards `facing`, a diagonal step. */
uint64_t so_convex_corners (const SoBitmap *art, int column, int y, SoPixel facing);

/* Finds the necks at most `gap` wide that start at such a corner, and returns their number. */
int so_find_necks (const SoBitmap *art, SoPixel corner, SoPixel facing, float gap,
                   SoChord necks[SO_MAX_NECKS]);

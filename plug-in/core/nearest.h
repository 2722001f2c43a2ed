/* Finds the nearest seed to each pixel, at a cost that does not grow with the distance. */

#pragma once

#include <stdint.h>

#include "rect.h"

#define SO_NEAREST_NONE      UINT32_MAX
#define SO_NEAREST_RANK_BITS 30

/* `ranks` covers `window`, of at most 16384 pixels a side. It is 0 where there is no seed, and
 * otherwise below 1 << SO_NEAREST_RANK_BITS. Of equally near seeds the lowest rank wins, so ranks
 * made from the seeds' content give a result that does not depend on the window or on mirroring.
 *
 * `nearest` covers `area`, which lies within `window`. It receives each seed's index in `ranks`,
 * or SO_NEAREST_NONE if there is none within `reach`. Returns false if memory ran out. */
bool so_nearest (const uint32_t *ranks, SoRect window, SoRect area, int reach, uint32_t *nearest);

/* What `contour` and `gap` add to the silhouette: the regions that the art encloses, and straight
 * bridges across its narrow openings. */

#pragma once

#include "core/picture.h"
#include "core/runner.h"
#include "core/settings.h"

/* A byte of the enclosure plane. Its low bits are how much of the pixel lies behind a bridge, up
 * to SO_BRIDGE_FULL. That is an antialiased edge, at least three pixels deep behind the bridge and
 * running on across the art pixels at both its ends, so that the greater of it and the art's alpha
 * reads as one straight edge. They are 0 far from any bridge, and may be set in any pixel. */
#define SO_BRIDGE_FULL 0x7F
/* Set in a pixel that is no art, but whose centre lies within the closed silhouette. */
#define SO_ENCLOSED 0x80

static inline bool
so_enclosure_applies (const SoOutlineSettings *settings)
{
  return settings->contour == SO_CONTOUR_OUTER || settings->gap >= 1;
}

/* Fills `plane`, a zeroed 8-bit mask that covers the same pixels as `art`. Pixels with alpha above
 * `threshold` are art, and all is open beyond `art`. Mirroring the art mirrors the plane. Returns
 * false if memory ran out or the runner gave up. */
bool so_enclose (const SoPicture *art, uint16_t threshold, SoContour contour, float gap,
                 const SoPicture *plane, SoRunner *runner);

/* Where two edges of opaque art meet at a sharp angle, as in the letter M, the gap between them
 * goes on for some way with no clear pixel in it. That crease is edge too, or it would be a pinhole
 * in the outlined art. It narrows all the way and then closes, which a stripe of glass does not. */

#pragma once

#include "field.h"

#include "core/settings.h"

/* No crease's pixel depends on alpha further away than this. */
#define SO_CREASE_CONTEXT 24

/* Lowers the silhouette in `plane` along the creases that open towards one of `sides`. */
void so_open_creases (const SoField *field, SoSides sides, SoRect area, uint16_t *plane);

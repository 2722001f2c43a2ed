/* A bridge's deck: its antialiased edge, laid flush with the art's own edge at both ends. */

#pragma once

#include "chord.h"
#include "core/picture.h"

/* The level of a pixel that lies wholly in front of a deck, where 0 is one that no deck reached. */
#define SO_DECK_CLEAR 1

/* The bitmaps start at the pictures' first pixel. */
typedef struct
{
  const SoPicture *picture;
  const SoBitmap  *art;
  const SoBitmap  *open; /* with every bridge in place */
  const SoPicture *plane;
} SoDeckSite;

/* Paints the levels of one bridge, where its front is open. Several threads may paint at once, and
 * their order does not matter. */
void so_paint_deck (const SoDeckSite *site, SoChord bridge);

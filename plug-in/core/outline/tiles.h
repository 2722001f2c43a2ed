/* What an outline keeps: the finished planes, for only those tiles in which it draws. */

#pragma once

#include "outline.h"

#define SO_TILE 64

typedef struct
{
  bool computed;
  /* The tight bounds of what is drawn. The planes cover the whole tile, or are NULL. */
  SoRect    drawn;
  uint16_t *outer, *inner;
  /* For an outline in the art's colours: the nearest art. */
  SoPicture tint;
} SoTile;

struct SoOutline
{
  SoOutlineSettings settings;
  SoRect            art_bounds, bounds;
  SoRect            grid; /* starts at 0, 0 */
  SoTile           *tiles;
  SoPicture         enclosure; /* has no data until it is computed */
};

/* The columns and rows of the tiles that meet `area`. */
SoRect so_tiles_in (const SoOutline *outline, SoRect area);

/* The pixels of those tiles, which may pass the outline's bounds. */
static inline SoRect
so_tiles_rect (const SoOutline *outline, SoRect tiles)
{
  return (SoRect) { outline->bounds.x + tiles.x * SO_TILE, outline->bounds.y + tiles.y * SO_TILE,
                    tiles.width * SO_TILE, tiles.height * SO_TILE };
}

static inline SoTile *
so_tile_at (const SoOutline *outline, int column, int row)
{
  return &outline->tiles[so_rect_index (outline->grid, column, row)];
}

/* The smallest range of tiles that holds all those of `tiles` that are not computed. */
SoRect so_tiles_missing (const SoOutline *outline, SoRect tiles);

/* Stores `area` of a plane that covers `rect`, as the outer or inner plane of the tiles that are
 * not computed. Returns false if memory ran out. */
bool so_tiles_store (const SoOutline *outline, const uint16_t *plane, SoRect rect, SoRect area,
                     bool inner);

void so_tile_clear (SoTile *tile);

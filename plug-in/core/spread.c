#include "spread.h"

#include <string.h>

#include "alloc.h"
#include "nearest.h"

/* Ties go to the more opaque pixel, and then by colour: never by position, which would make a
 * mirrored sprite differ. */
static uint32_t
rank_pixel (const uint8_t *pixel, size_t pixel_bytes, uint16_t alpha)
{
  uint32_t hash = 0;

  for (size_t i = 0; i < pixel_bytes; i++)
    hash = (hash + pixel[i]) * 2654435761U;

  return 1 + ((uint32_t) (SO_OPAQUE - alpha) >> 11 << 24) + (hash >> 8);
}

static void
rank_art (const SoPicture *art, uint16_t threshold, SoRect window, uint16_t *alpha, uint32_t *ranks)
{
  SoRect known = so_rect_intersect (art->rect, window);
  size_t pixel_bytes = so_format_pixel_bytes (art->format);

  for (int y = known.y; y < so_rect_bottom (known); y++)
    {
      const uint8_t *pixels = so_picture_at (art, known.x, y);
      uint32_t      *row = ranks + so_rect_index (window, known.x, y);

      so_picture_read_alpha (art, known.x, y, known.width, alpha);
      for (int i = 0; i < known.width; i++)
        if (alpha[i] > threshold)
          row[i] = rank_pixel (pixels + i * pixel_bytes, pixel_bytes, alpha[i]);
    }
}

bool
so_spread (const SoPicture *art, uint16_t threshold, int reach, const SoPicture *target)
{
  SoRect area = target->rect;

  if (so_rect_is_empty (area))
    return true;

  SoRect window = so_rect_union (area, so_rect_intersect (art->rect, so_rect_grow (area, reach)));
  size_t pixel_bytes = so_format_pixel_bytes (art->format);
  uint16_t *alpha = so_alloc ((size_t) window.width, sizeof *alpha);
  uint32_t *ranks = so_alloc (so_rect_area (window), sizeof *ranks);
  uint32_t *nearest = so_alloc (so_rect_area (area), sizeof *nearest);
  bool      ok = alpha && ranks && nearest;

  if (ok)
    rank_art (art, threshold, window, alpha, ranks);
  ok = ok && so_nearest (ranks, window, area, reach, nearest);

  for (int y = area.y; ok && y < so_rect_bottom (area); y++)
    {
      const uint32_t *seeds = nearest + so_rect_index (area, area.x, y);
      uint8_t        *pixel = so_picture_at (target, area.x, y);
      uint32_t        width = (uint32_t) window.width;

      for (int i = 0; i < area.width; i++, pixel += pixel_bytes)
        if (seeds[i] == SO_NEAREST_NONE)
          memset (pixel, 0, pixel_bytes);
        else
          memcpy (pixel,
                  so_picture_at (art, window.x + (int) (seeds[i] % width),
                                 window.y + (int) (seeds[i] / width)),
                  pixel_bytes);
    }

  free (alpha);
  free (ranks);
  free (nearest);

  return ok;
}

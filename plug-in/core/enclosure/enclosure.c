#include "enclosure.h"

#include <stdlib.h>

#include "bitmap.h"

bool
so_enclose (const SoPicture *art, uint16_t threshold, SoContour contour, float gap,
            const SoPicture *plane, SoRunner *runner)
{
  SoRect   rect = art->rect;
  SoBitmap walls = { 0 };
  SoBitmap open = { 0 };
  uint16_t alpha[SO_WORD_BITS];

  (void) gap;
  (void) runner;
  if (so_rect_is_empty (rect) || contour != SO_CONTOUR_OUTER)
    return true;

  bool ok = so_bitmap_init (&walls, rect.width, rect.height) &&
            so_bitmap_init (&open, rect.width, rect.height);

  for (int y = 0; ok && y < rect.height; y++)
    for (int x = 0; x < rect.width; x += SO_WORD_BITS)
      {
        int count = SO_MIN (SO_WORD_BITS, rect.width - x);

        so_picture_read_alpha (art, rect.x + x, rect.y + y, count, alpha);
        for (int i = 0; i < count; i++)
          if (alpha[i] > threshold)
            so_bitmap_set (&walls, x + i, y);
      }
  ok = ok && so_bitmap_flood (&walls, &open);
  for (int y = 0; ok && y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      if (! so_bitmap_get (&walls, x, y) && ! so_bitmap_get (&open, x, y))
        *so_picture_at (plane, rect.x + x, rect.y + y) = SO_ENCLOSED;

  free (walls.words);
  free (open.words);

  return ok;
}

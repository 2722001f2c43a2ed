#include "bitmap.h"

#include <math.h>

#include "core/alloc.h"

bool
so_bitmap_init (SoBitmap *bitmap, int width, int height)
{
  size_t stride = (size_t) so_ceil_div (width, SO_WORD_BITS);

  *bitmap = (SoBitmap) { width, height, stride, so_alloc (stride * height, sizeof (uint64_t)) };

  return bitmap->words != NULL;
}

/* Works in half pixels, and from the middle row outwards: the longest rows give the longest move.
 */
int
so_bitmap_blocks_disc (const SoBitmap *bitmap, SoPixel a, SoPixel b, float diameter)
{
  SoPixel centre = so_pixel_step (a, b, 1);

  for (int dy = centre.y & 1; (float) SO_MAX (dy - 1, 0) <= diameter; dy += 2)
    {
      float rise = (float) SO_MAX (dy - 1, 0);
      int   reach = (int) sqrtf (diameter * diameter - rise * rise) + 1;
      int   left = so_ceil_div (centre.x - reach, 2);
      int   right = SO_MIN ((centre.x + reach) / 2, bitmap->width - 1);
      int   above = (centre.y - dy) / 2;
      int   below = (centre.y + dy) / 2;
      int   first = SO_MAX (left, 0);
      int   last = -1;

      if (above < 0 && below >= bitmap->height)
        break;
      if (above >= 0)
        last = so_bits_last (so_bitmap_row (bitmap, above), first, right);
      if (last < first && dy > 0 && below < bitmap->height)
        last = so_bits_last (so_bitmap_row (bitmap, below), first, right);
      if (last >= first)
        return last + 1 - left;
    }

  return 0;
}

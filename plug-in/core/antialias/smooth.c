/* Smoothing at the same size. So far it only bevels the corners of steps. */

#include "mix.h"

static SoRect
within_reach (const SoRecipe *recipe, SoRect rect)
{
  (void) recipe;

  return so_rect_grow (rect, 1);
}

static bool
apply_smooth (const SoRecipe *recipe, const SoPicture *source, const SoPicture *target)
{
  SoFormat format = target->format;

  (void) recipe;
  so_picture_copy (source, target);
  for (int y = target->rect.y; y < so_rect_bottom (target->rect); y++)
    for (int x = target->rect.x; x < so_rect_right (target->rect); x++)
      for (int corner = 0; corner < 4; corner++)
        {
          int            dx = corner & 1 ? 1 : -1;
          int            dy = corner & 2 ? 1 : -1;
          uint8_t       *pixel = so_picture_at (target, x, y);
          const uint8_t *beside = so_pixel_or_clear (format, source, x + dx, y);

          if (so_pixel_alpha (format, pixel) == 0 && so_pixel_alpha (format, beside) == 1 &&
              so_pixel_alpha (format, so_pixel_or_clear (format, source, x, y + dy)) == 1)
            {
              memcpy (pixel, beside, so_format_pixel_bytes (format));
              so_sample_store (format.sample, pixel, format.channels - 1, 0.25F);
            }
        }

  return true;
}

const SoStage so_smooth_stage = { NULL, within_reach, within_reach, apply_smooth };

/* Bleed: hides the nearest art colour beneath full transparency, so that bilinear filtering has
 * no dark colour to draw in. */

#include "core/spread.h"
#include "mix.h"

static SoRect
within_reach (const SoRecipe *recipe, SoRect rect)
{
  return so_rect_grow (rect, recipe->settings.bleed);
}

/* Zeros in `nearest` mean that no art is within reach. */
SO_FOR_FORMAT void
hide_colors (SoFormat format, const uint8_t *nearest, uint8_t *pixel, int count)
{
  size_t pixel_bytes = so_format_pixel_bytes (format);
  size_t color_bytes = pixel_bytes - pixel_bytes / (size_t) format.channels;

  for (int i = 0; i < count; i++, pixel += pixel_bytes, nearest += pixel_bytes)
    if (so_pixel_is_visible (format, nearest) && ! so_pixel_is_visible (format, pixel))
      memcpy (pixel, nearest, color_bytes);
}

static bool
apply_bleed (const SoRecipe *recipe, const SoPicture *source, const SoPicture *target)
{
  SoFormat  format = target->format;
  SoRect    area = target->rect;
  SoPicture nearest;

  so_picture_copy (source, target);
  if (! so_picture_has_alpha_between (target, -1, 1) ||
      ! so_picture_has_alpha_between (source, 0, SO_OPAQUE + 1))
    return true;

  bool ok = so_picture_init (&nearest, format, area) &&
            so_spread (source, 0, recipe->settings.bleed, &nearest);

  for (int y = area.y; ok && y < so_rect_bottom (area); y++)
    {
      const uint8_t *colors = so_picture_at (&nearest, area.x, y);
      uint8_t       *pixels = so_picture_at (target, area.x, y);

      if (so_is_rgba8 (format))
        hide_colors (so_as_rgba8 (format), colors, pixels, area.width);
      else
        hide_colors (format, colors, pixels, area.width);
    }

  so_picture_clear (&nearest);

  return ok;
}

const SoStage so_bleed_stage = { NULL, within_reach, within_reach, apply_bleed };

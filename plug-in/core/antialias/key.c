#include "key.h"

#include <string.h>

#include "stage.h"

/* The key has been through a colour conversion in floats. Formats finer than 16 bits therefore
 * match to within half a 16-bit level, and the others after rounding the key to their own. */
#define CONVERSION_SLACK (0.5F / UINT16_MAX)

/* The values that match in each channel, both ends included. */
typedef struct
{
  float   low[3], high[3];
  uint8_t low8[3], high8[3];
} Range;

static Range
matching_range (SoFormat format, SoColor key, float tolerance)
{
  float levels = format.sample == SO_U8 ? UINT8_MAX : UINT16_MAX;
  Range range;

  tolerance = so_unit (tolerance);
  for (int channel = 0; channel < 3; channel++)
    {
      float value = key.value[channel];
      float level = roundf (so_unit (value) * levels);
      /* A tolerance of three levels may arrive as 2.9999. */
      float spread = floorf (tolerance * levels + 0.01F);

      if (format.sample == SO_U8 || format.sample == SO_U16)
        {
          range.low[channel] = (level - spread - 0.5F) / levels;
          range.high[channel] = (level + spread + 0.5F) / levels;
        }
      else
        {
          float reach = tolerance + CONVERSION_SLACK * fmaxf (fabsf (value), 1);

          range.low[channel] = value - reach;
          range.high[channel] = value + reach;
        }
      range.low8[channel] = (uint8_t) SO_CLAMP (level - spread, 0, UINT8_MAX);
      range.high8[channel] = (uint8_t) SO_MIN (level + spread, UINT8_MAX);
    }

  return range;
}

SO_FOR_FORMAT bool
matches (SoFormat format, const Range *range, const uint8_t *pixel)
{
  bool all = format.channels > 1;

  for (int channel = 0; channel < format.channels - 1 && channel < 3; channel++)
    if (format.sample == SO_U8)
      all &= (pixel[channel] >= range->low8[channel]) & (pixel[channel] <= range->high8[channel]);
    else
      {
        float value = so_sample_load (format.sample, pixel, channel);

        all &= (value >= range->low[channel]) & (value <= range->high[channel]);
      }

  return all;
}

bool
so_key_matches_any (const SoPicture *art, SoColor key, float tolerance)
{
  SoFormat format = art->format;
  Range    range = matching_range (format, key, tolerance);

  for (int y = art->rect.y; y < so_rect_bottom (art->rect); y++)
    for (int x = art->rect.x; x < so_rect_right (art->rect); x++)
      {
        const uint8_t *pixel = so_picture_at (art, x, y);

        if (so_sample_load (format.sample, pixel, format.channels - 1) > 0 &&
            matches (format, &range, pixel))
          return true;
      }

  return false;
}

/* The colour goes too, even where alpha already hid it: an engine's filtering would show it. */
SO_FOR_FORMAT void
clear_matches (SoFormat format, Range range, uint8_t *pixel, int count)
{
  size_t pixel_bytes = so_format_pixel_bytes (format);

  for (int i = 0; i < count; i++, pixel += pixel_bytes)
    {
      uint8_t kept = matches (format, &range, pixel) ? 0 : UINT8_MAX;

      for (size_t byte = 0; byte < pixel_bytes; byte++)
        pixel[byte] &= kept;
    }
}

static bool
apply_key (const SoRecipe *recipe, const SoPicture *source, const SoPicture *target)
{
  SoFormat format = target->format;
  SoRect   area = target->rect;
  Range    range = matching_range (format, recipe->key, recipe->settings.key_tolerance);

  so_picture_copy (source, target);
  for (int y = area.y; y < so_rect_bottom (area); y++)
    if (so_is_rgba8 (format))
      clear_matches (so_as_rgba8 (format), range, so_picture_at (target, area.x, y), area.width);
    else
      clear_matches (format, range, so_picture_at (target, area.x, y), area.width);

  return true;
}

const SoStage so_key_stage = { .apply = apply_key };

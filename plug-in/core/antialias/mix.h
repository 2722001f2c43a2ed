/* The weighted mean of some pixels: by alpha, and in linear light. */

#pragma once

#include <string.h>

#include "stage.h"

static const _Alignas (double) uint8_t so_clear_pixel[SO_MAX_PIXEL_BYTES];

/* The pixel at x, y, or a transparent one beyond the picture. */
SO_FOR_FORMAT const uint8_t *
so_pixel_or_clear (SoFormat format, const SoPicture *picture, int x, int y)
{
  if (! so_rect_has (picture->rect, x, y))
    return so_clear_pixel;

  return picture->data + (size_t) (y - picture->rect.y) * picture->stride +
         (size_t) (x - picture->rect.x) * so_format_pixel_bytes (format);
}

SO_FOR_FORMAT float
so_pixel_alpha (SoFormat format, const uint8_t *pixel)
{
  return so_unit (so_sample_load (format.sample, pixel, format.channels - 1));
}

SO_FOR_FORMAT bool
so_pixel_is_visible (SoFormat format, const uint8_t *pixel)
{
  if (format.sample == SO_U8)
    return pixel[format.channels - 1] > 0;

  return so_pixel_alpha (format, pixel) > 0;
}

SO_FOR_FORMAT float
so_pixel_light (SoFormat format, const uint8_t *pixel, int channel)
{
  if (format.sample == SO_U8 && format.curve)
    return format.curve->to_linear[pixel[channel] * (SO_CURVE_STEPS / UINT8_MAX)];

  return so_curve_to_linear (format.curve, so_sample_load (format.sample, pixel, channel));
}

/* Mirroring reverses the order of a sum, which moves its last bits. A mean often lies just halfway
 * between two floats, where those would decide, so this nudges it off. */
static inline float
so_round_mean (double mean)
{
  return (float) (mean * (1 + 0x1p-40));
}

/* The weights add up to 1. Hidden colours take no part, and a colour that all visible pixels share
 * keeps its exact bytes. */
SO_FOR_FORMAT void
so_mix (SoFormat format, const uint8_t *const *pixels, const double *weights, int count,
        uint8_t *mixed)
{
  size_t pixel_bytes = so_format_pixel_bytes (format);
  size_t color_bytes = pixel_bytes - pixel_bytes / (size_t) format.channels;
  int    alike = 1;

  while (alike < count && memcmp (pixels[alike], pixels[0], pixel_bytes) == 0)
    alike++;
  if (alike == count)
    {
      memcpy (mixed, so_pixel_is_visible (format, pixels[0]) ? pixels[0] : so_clear_pixel,
              pixel_bytes);
      return;
    }

  const uint8_t *visible = NULL;
  bool           one_color = true;
  double         light[3] = { 0 };
  double         alpha = 0;

  for (int i = 0; i < count; i++)
    {
      double share = weights[i] * so_pixel_alpha (format, pixels[i]);

      if (share == 0)
        continue;

      one_color = one_color && (! visible || memcmp (pixels[i], visible, color_bytes) == 0);
      visible = pixels[i];
      alpha += share;
      for (int channel = 0; channel < format.channels - 1 && channel < 3; channel++)
        light[channel] += share * so_pixel_light (format, visible, channel);
    }

  if (! visible)
    {
      memset (mixed, 0, pixel_bytes);
      return;
    }

  memcpy (mixed, visible, pixel_bytes);
  for (int channel = 0; ! one_color && channel < format.channels - 1 && channel < 3; channel++)
    so_sample_store (format.sample, mixed, channel,
                     so_curve_from_linear (format.curve, so_round_mean (light[channel] / alpha)));
  so_sample_store (format.sample, mixed, format.channels - 1, so_round_mean (alpha));
}

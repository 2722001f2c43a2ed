#include "ramp.h"

#include <stdlib.h>

enum
{
  MAX_DEPTH = 3,
  /* Less than a level of 8-bit alpha. */
  SAME_LEVEL = 128
};

static bool
is_interior (const SoField *field, const uint16_t *pixel)
{
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (pixel[dy * field->rect.width + dx] <= field->threshold)
        return false;

  return true;
}

/* A pixel that continues a tone of the interior is no soft edge, whatever else lies beside it. */
static bool
is_flat (const SoField *field, const uint16_t *pixel)
{
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const uint16_t *other = pixel + dy * field->rect.width + dx;

        if (abs (*other - *pixel) < SAME_LEVEL && other != pixel && is_interior (field, other))
          return true;
      }

  return false;
}

/* A hairline shows no plateau of its own. It borrows that of a body nearby, keeps its alpha if it
 * is drawn in a single tone, and is otherwise taken for opaque. */
static int
plateau_of_thin_art (const SoField *field, const uint16_t *peak)
{
  int  highest = 0;
  bool one_tone = true;

  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      {
        int level = peak[dy * field->rect.width + dx];

        highest = SO_MAX (highest, level);
        one_tone &= (level == 0) | (level == *peak);
      }
  if (one_tone || highest == SO_OPAQUE)
    return highest;

  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      {
        const uint16_t *other = peak + dy * field->rect.width + dx;

        if (*other > field->threshold && is_interior (field, other))
          return highest;
      }

  return SO_OPAQUE;
}

SoRise
so_ramp_rise (const SoField *field, size_t first, ptrdiff_t out)
{
  const uint16_t *pixel = field->level + first;

  if (*pixel == SO_OPAQUE || is_flat (field, pixel))
    return (SoRise) { .plateau = *pixel, .flat = true };

  SoRise rise = { 0 };
  int    last = *pixel - pixel[out];
  bool   slowing = false;

  /* One edge gets steeper and then flatter. Getting steeper again is a step within the art. */
  for (; rise.depth < MAX_DEPTH; rise.depth++, pixel -= out)
    {
      int step = pixel[-out] - *pixel;

      if (step <= 0 || (slowing && step > last))
        break;
      slowing = slowing || step < last;
      last = step;
    }

  rise.plateau = *pixel;
  if (*pixel < SO_OPAQUE &&
      (pixel[-out] <= field->threshold || pixel[-2 * out] <= field->threshold))
    {
      rise.plateau = plateau_of_thin_art (field, pixel);
      rise.thin = rise.plateau > *pixel;
    }

  return rise;
}

/* The part of a hairline's uncovered peak that lies on its outer side. Art hugs the neighbour that
 * has more of it. */
static float
outer_share (const uint16_t *peak, ptrdiff_t out, int floor)
{
  float outer = (float) SO_MAX (peak[out] - floor, 0);
  float inner = (float) SO_MAX (SO_MIN (peak[-out], *peak) - floor, 0);
  float doubt = 0.1F * (float) (*peak - floor);

  return (inner + doubt) / (inner + outer + 2 * doubt);
}

SoCrossing
so_ramp_cross (const SoField *field, size_t first, ptrdiff_t out, ptrdiff_t side)
{
  const uint16_t *pixel = field->level + first;

  if ((*pixel == SO_OPAQUE && pixel[out] == 0) || *pixel <= pixel[out])
    return (SoCrossing) { .plateau = *pixel, .sure = true, .hard = true };

  int foot = 1;

  while (foot < MAX_DEPTH && pixel[(foot + 1) * out] < pixel[foot * out])
    foot++;

  SoRise          rise = so_ramp_rise (field, first, out);
  const uint16_t *peak = pixel - rise.depth * out;
  SoCrossing      crossing = { .floor = pixel[foot * out], .plateau = rise.plateau };
  int             low = crossing.floor;
  int             high = crossing.plateau;

  /* On a blurred edge, keep to the levels near the threshold. A sharp edge spans them all. */
  if (! rise.thin)
    {
      int steepest = 0;

      for (int k = -rise.depth; k < foot; k++)
        steepest = SO_MAX (steepest, pixel[k * out] - pixel[(k + 1) * out]);
      low = SO_MAX (low, SO_MIN (field->threshold, *pixel) - 2 * steepest);
      high = SO_MIN (high, field->threshold + 2 * steepest);
    }

  /* A column's sum is the edge's height in it, at any slope. */
  int beyond = 0, missing = 0;

  for (int k = 1; k < foot; k++)
    beyond += SO_MAX (pixel[k * out] - low, 0);
  for (int k = 0; k < rise.depth; k++)
    missing += SO_MAX (high - pixel[-k * out], 0);

  float height = (float) (beyond - missing);

  if (rise.thin)
    height -= (float) (high - *peak) * outer_share (peak, out, low);
  crossing.outward = SO_CLAMP (height / (float) (high - low), -1.5F, 1.0F);

  int brighter = SO_MAX (peak[side], peak[-side]);

  crossing.sure = ! rise.thin && (rise.flat || brighter - *peak <= *peak / 32);
  crossing.hard = crossing.sure && (beyond + missing) * 100 <= high - low;

  /* The column runs along another edge, which covers only a part of its width. */
  if (! crossing.sure && ! rise.thin && SO_MIN (peak[side], peak[-side]) <= field->threshold)
    {
      float shift = 0.5F - (float) *peak / (float) brighter;

      if (abs (peak[-out] - *peak) > *peak / 16)
        shift = SO_MAX (shift, 0.0F);
      crossing.sideways = peak[side] > peak[-side] ? shift : -shift;
    }

  return crossing;
}

#include "ramp.h"

#include <stdlib.h>

enum
{
  MAX_DEPTH = 3,
  /* Less than a level of 8-bit alpha. */
  SAME_LEVEL = 128,
  /* Rounding to 8 bits can make one step of an even slope a level greater than the last. */
  ROUNDING = 257
};

/* How far the edge may lie within the silhouette's outermost pixels. */
#define MAX_INSET 1.5F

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

/* Whether one of the 5 x 5 pixels around `center` is interior. A bit stands for each pixel, since
 * branches cost most in the noisy art that asks most often. */
static bool
has_interior_near (const SoField *field, const uint16_t *center)
{
  unsigned found = 0, last = 0, last_two = 0;

  for (int dy = -3; dy <= 3; dy++)
    {
      const uint16_t *row = center + dy * field->rect.width - 3;
      unsigned        art = 0;

      for (int i = 0; i < 7; i++)
        art = 2 * art + (row[i] > field->threshold);
      art &= art >> 1 & art >> 2;
      found |= art & last_two;
      last_two = art & last;
      last = art;
    }

  return found != 0;
}

/* A hairline shows no plateau of its own. It borrows that of a body nearby, keeps its alpha if it
 * is drawn in a single tone, and is otherwise taken for opaque. */
static int
plateau_of_thin_art (const SoField *field, const uint16_t *peak)
{
  uint16_t highest = 0, lowest = SO_OPAQUE;

  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      {
        uint16_t level = peak[dy * field->rect.width + dx];

        highest = SO_MAX (highest, level);
        lowest = SO_MIN (lowest, (uint16_t) (level - 1));
      }

  bool one_tone = lowest + 1 == highest;

  return one_tone || highest == SO_OPAQUE || has_interior_near (field, peak) ? highest : SO_OPAQUE;
}

SoRise
so_ramp_rise (const SoField *field, size_t first, ptrdiff_t out)
{
  const uint16_t *pixel = field->level + first;

  if (*pixel == SO_OPAQUE || is_flat (field, pixel))
    return (SoRise) { .plateau = *pixel, .flat = true };

  SoRise rise = { 0 };
  int    last = *pixel - pixel[out];
  bool   slowing = false, ended = false;

  /* One edge gets steeper and then flatter. Getting steeper again is a step within the art. */
  for (; rise.depth < MAX_DEPTH; rise.depth++, pixel -= out)
    {
      int step = pixel[-out] - *pixel;

      if (step <= 0 || (slowing && step > last + ROUNDING))
        break;
      /* In glass, what follows the tail of a sharp edge is a step too. */
      if (ended && pixel[-out] < SO_NEARLY_OPAQUE)
        break;
      ended = 2 * step < last;
      slowing = slowing || step < last;
      last = step;
    }

  rise.plateau = *pixel;
  if (*pixel < SO_OPAQUE &&
      (pixel[-out] <= field->threshold || pixel[-2 * out] <= field->threshold))
    {
      uint16_t *known = field->thin_plateau + (pixel - field->level);

      if (*known == 0)
        *known = (uint16_t) plateau_of_thin_art (field, pixel);
      rise.plateau = *known;
      rise.thin = rise.plateau > *pixel;
    }
  rise.blurred = rise.depth == MAX_DEPTH && pixel[-out] > *pixel;

  return rise;
}

/* How steeply a hairline runs through a column, from the centres of mass of those beside it. */
static float
slope_of_hairline (const uint16_t *peak, ptrdiff_t out, ptrdiff_t side)
{
  float centers[2];

  for (int i = 0; i < 2; i++)
    {
      const uint16_t *middle = peak + (i ? side : -side);
      int             mass = 0, moment = 0;

      for (int k = -2; k <= 2; k++)
        {
          mass += middle[k * out];
          moment += k * middle[k * out];
        }
      centers[i] = (float) moment / (float) SO_MAX (mass, 1);
    }

  return fminf (fabsf (centers[1] - centers[0]) / 2, 1);
}

/* The height of an edge of that slope above a pixel, if `spill` of it lies there. */
static float
height_of_spill (float spill, float slope)
{
  return 2 * spill >= slope ? spill : sqrtf (2 * slope * spill) - slope / 2;
}

/* Both edges of a hairline share its peak pixel. What spills from that on one side places the edge
 * there, and the line's mass then places the other. */
static void
cross_hairline (const uint16_t *peak, ptrdiff_t out, ptrdiff_t side, int steps_out,
                SoCrossing *crossing)
{
  float range = (float) (crossing->plateau - crossing->floor);
  float outer = 0, inner = 0;

  for (int k = 1; k < steps_out; k++)
    outer += (float) (peak[k * out] - crossing->floor) / range;
  for (int k = 1; k <= 2 && peak[-k * out] <= peak[(1 - k) * out]; k++)
    inner += (float) SO_MAX (peak[-k * out] - crossing->floor, 0) / range;

  float unfilled = (float) (crossing->plateau - *peak) / range;
  float slope = slope_of_hairline (peak, out, side);
  float direct = height_of_spill (outer, slope);
  float opposite = outer + inner - unfilled - height_of_spill (inner, slope);
  float weight = (outer + 0.002F) / (outer + inner + 0.004F);

  crossing->outward += weight * direct + (1 - weight) * opposite;
  crossing->trust = unfilled < 0.02F ? SO_SURE : outer + inner > 0.02F ? SO_ROUGH : SO_GUESSED;
}

SoCrossing
so_ramp_cross (const SoField *field, size_t first, ptrdiff_t out, ptrdiff_t side)
{
  const uint16_t *pixel = field->level + first;

  if ((*pixel == SO_OPAQUE && pixel[out] == 0) || *pixel <= pixel[out])
    return (SoCrossing) { .plateau = *pixel, .trust = SO_SURE, .hard = true };

  int foot = 1;

  while (foot < MAX_DEPTH && pixel[(foot + 1) * out] < pixel[foot * out])
    foot++;

  SoRise          rise = so_ramp_rise (field, first, out);
  const uint16_t *peak = pixel - rise.depth * out;
  SoCrossing      crossing = { .floor = pixel[foot * out], .plateau = rise.plateau };
  int             low = crossing.floor;
  int             high = crossing.plateau;

  if (rise.thin)
    {
      crossing.outward = (float) -rise.depth;
      cross_hairline (peak, out, side, rise.depth + foot, &crossing);
      crossing.outward = SO_CLAMP (crossing.outward, -MAX_INSET, 1.0F);
      return crossing;
    }

  /* On a blurred edge, keep to the levels near the threshold. A sharp edge spans them all. */
  int steepest = 0;

  for (int k = -rise.depth; k < foot; k++)
    steepest = SO_MAX (steepest, pixel[k * out] - pixel[(k + 1) * out]);

  /* The gentler the slope, the more its pixels above the threshold count as whole. */
  float steps_in = SO_CLAMP (5.0F * (float) steepest / (float) (high - low), 1.0F, 2.0F);

  low = SO_MAX (low, SO_MIN (field->threshold, *pixel) - 2 * steepest);
  high = SO_MIN (high, SO_MAX (field->threshold, pixel[out]) + (int) (steps_in * (float) steepest));

  /* A column's sum is the edge's height in it, at any slope. */
  int beyond = 0, missing = 0;

  for (int k = 1; k < foot; k++)
    beyond += SO_MAX (pixel[k * out] - low, 0);
  for (int k = 0; k < rise.depth; k++)
    missing += SO_MAX (high - pixel[-k * out], 0);

  crossing.outward = SO_CLAMP ((float) (beyond - missing) / (float) (high - low), -MAX_INSET, 1.0F);

  int  brighter = SO_MAX (peak[side], peak[-side]);
  bool whole = rise.flat || brighter - *peak <= *peak / 16;

  crossing.trust = whole ? SO_SURE : SO_GUESSED;
  crossing.hard = whole && (beyond + missing) * 100 <= high - low;

  /* The column runs along another edge, which covers only a part of its width. */
  if (! whole && SO_MIN (peak[side], peak[-side]) <= field->threshold)
    {
      float shift = 0.5F - (float) *peak / (float) brighter;

      /* Only the side of a box is level, and rises within a pixel. */
      if (rise.depth > 1 || abs (peak[-out] - *peak) > *peak / 16)
        shift = SO_MAX (shift, 0.0F);
      crossing.sideways = peak[side] > peak[-side] ? shift : -shift;
    }

  return crossing;
}

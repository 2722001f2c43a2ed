/* A move by less than a pixel. Each pixel is shared among the four that it then overlaps, as in
 * Wu, "An Efficient Antialiasing Technique" (1991). */

#include "mix.h"

/* Where a pixel's parts come from, and how large they are. */
typedef struct
{
  int    dx[4], dy[4];
  double weights[4];
  int    count;
} Shares;

static int
sign (float value)
{
  return (value > 0) - (value < 0);
}

static SoRect
receiving_rect (const SoRecipe *recipe, SoRect rect)
{
  return so_rect_union (rect, so_rect_move (rect, sign (recipe->settings.offset_x),
                                            sign (recipe->settings.offset_y)));
}

static SoRect
giving_rect (const SoRecipe *recipe, SoRect rect)
{
  return so_rect_union (rect, so_rect_move (rect, -sign (recipe->settings.offset_x),
                                            -sign (recipe->settings.offset_y)));
}

static Shares
make_shares (float offset_x, float offset_y)
{
  double across[] = { 1.0 - fabsf (offset_x), fabsf (offset_x) };
  double down[] = { 1.0 - fabsf (offset_y), fabsf (offset_y) };
  Shares shares = { 0 };

  for (int row = 0; row < 2; row++)
    for (int column = 0; column < 2; column++)
      if (across[column] * down[row] > 0)
        {
          shares.dx[shares.count] = -column * sign (offset_x);
          shares.dy[shares.count] = -row * sign (offset_y);
          shares.weights[shares.count++] = across[column] * down[row];
        }

  return shares;
}

SO_FOR_FORMAT void
move (SoFormat format, Shares shares, SoPicture source, SoPicture target)
{
  for (int y = target.rect.y; y < so_rect_bottom (target.rect); y++)
    {
      uint8_t *pixel = so_picture_at (&target, target.rect.x, y);

      for (int x = target.rect.x; x < so_rect_right (target.rect); x++)
        {
          const uint8_t *parts[4];

          for (int i = 0; i < 4; i++)
            parts[i] = so_pixel_or_clear (format, &source, x + shares.dx[i], y + shares.dy[i]);
          so_mix (format, parts, shares.weights, shares.count, pixel);
          pixel += so_format_pixel_bytes (format);
        }
    }
}

static bool
apply_offset (const SoRecipe *recipe, const SoPicture *source, const SoPicture *target)
{
  Shares shares = make_shares (recipe->settings.offset_x, recipe->settings.offset_y);

  if (so_is_rgba8 (target->format))
    move (so_as_rgba8 (target->format), shares, *source, *target);
  else
    move (target->format, shares, *source, *target);

  return true;
}

const SoStage so_offset_stage = { receiving_rect, giving_rect, receiving_rect, apply_offset };

/* Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions" (2012), in integers,
 * with the rank as the low bits of each squared distance. */

#include "nearest.h"

#include "alloc.h"

enum
{
  NO_ROW = -(1 << 20)
};

typedef struct
{
  int64_t base; /* the cost at x = 0 */
  int     column, row;
} Parabola;

/* For each pixel in the rows of `area`, the row of the nearest seed in its column. */
static void
search_columns (const uint32_t *ranks, SoRect window, SoRect area, int *rows, int *last)
{
  size_t width = (size_t) window.width;
  int    top = area.y - window.y;

  for (size_t x = 0; x < width; x++)
    last[x] = NO_ROW;
  for (int y = 0; y < top + area.height; y++)
    {
      for (size_t x = 0; x < width; x++)
        last[x] = ranks[y * width + x] ? y : last[x];
      for (size_t x = 0; y >= top && x < width; x++)
        rows[(y - top) * width + x] = last[x];
    }

  for (size_t x = 0; x < width; x++)
    last[x] = -NO_ROW;
  for (int y = window.height - 1; y >= top; y--)
    {
      for (size_t x = 0; x < width; x++)
        last[x] = ranks[y * width + x] ? y : last[x];
      for (size_t x = 0; y < top + area.height && x < width; x++)
        {
          int *above = &rows[(y - top) * width + x];
          int  lead = (y - *above) - (last[x] - y);

          if (lead > 0 ||
              (lead == 0 && *above >= 0 && ranks[last[x] * width + x] < ranks[*above * width + x]))
            *above = last[x];
        }
    }
}

/* Less x squared, which all parabolas share. */
static int64_t
cost_at (const Parabola *parabola, int x)
{
  return parabola->base - (int64_t) parabola->column * x * ((int64_t) 2 << SO_NEAREST_RANK_BITS);
}

/* The first x at which `right` is cheaper than `left`. */
static int
takeover (const Parabola *left, const Parabola *right)
{
  int64_t unit = (int64_t) 2 << SO_NEAREST_RANK_BITS;
  int64_t lead = right->base - left->base;

  return so_floor_div ((int) (lead / unit - (lead % unit < 0)), right->column - left->column) + 1;
}

static void
search_row (const uint32_t *ranks, const int *rows, int width, int y, int left, int count,
            int reach, Parabola *hull, int *starts, uint32_t *nearest)
{
  int size = 0;

  for (int x = SO_MAX (left - reach, 0); x < SO_MIN (left + count + reach, width); x++)
    {
      int64_t dy = rows[x] - y;

      if (dy < -reach || dy > reach)
        continue;

      Parabola next = { ((dy * dy + (int64_t) x * x) << SO_NEAREST_RANK_BITS) +
                            ranks[(size_t) rows[x] * width + x],
                        x, rows[x] };

      while (size > 0 &&
             cost_at (&next, starts[size - 1]) < cost_at (&hull[size - 1], starts[size - 1]))
        size--;

      int start = size > 0 ? takeover (&hull[size - 1], &next) : left;

      if (start < left + count)
        {
          starts[size] = start;
          hull[size++] = next;
        }
    }

  for (int x = left + count - 1; x >= left; x--)
    {
      nearest[x - left] = SO_NEAREST_NONE;
      if (size == 0)
        continue;

      const Parabola *best = &hull[size - 1];
      int             dx = best->column - x;
      int             dy = best->row - y;

      if (dx * dx + dy * dy <= reach * reach)
        nearest[x - left] = (uint32_t) (best->row * width + best->column);
      if (x == starts[size - 1])
        size--;
    }
}

bool
so_nearest (const uint32_t *ranks, SoRect window, SoRect area, int reach, uint32_t *nearest)
{
  if (so_rect_is_empty (area))
    return true;

  size_t    width = (size_t) window.width;
  int      *rows = so_alloc (width * (size_t) area.height, sizeof *rows);
  int      *scratch = so_alloc (width, sizeof *scratch);
  Parabola *hull = so_alloc (width, sizeof *hull);
  bool      ok = rows && scratch && hull;

  if (ok)
    search_columns (ranks, window, area, rows, scratch);
  for (int y = 0; ok && y < area.height; y++)
    search_row (ranks, rows + y * width, window.width, y + area.y - window.y, area.x - window.x,
                area.width, reach, hull, scratch, nearest + (size_t) y * area.width);

  free (rows);
  free (scratch);
  free (hull);

  return ok;
}

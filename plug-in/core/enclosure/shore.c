#include "shore.h"

#include <stdlib.h>

bool
so_shore_init (SoShore *shore, const SoBitmap *art, float gap)
{
  int columns = (int) art->stride;
  int rows = so_ceil_div (art->height, SO_STRIP_ROWS);

  /* A chord ends a pixel beyond the gap, and is reached from the pixel beside it. */
  *shore = (SoShore) { art, (int) gap + 2 };
  if (! so_bitmap_init (&shore->open_cells, columns, rows) ||
      ! so_bitmap_init (&shore->shore_cells, columns, rows))
    return false;

  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      if (! so_bitmap_strip (art, row * SO_STRIP_ROWS)[column] || row == 0 || column == 0 ||
          row == rows - 1 || column == columns - 1)
        so_bitmap_set (&shore->open_cells, (SoPixel) { column, row });

  return true;
}

void
so_shore_clear (SoShore *shore)
{
  free (shore->open_cells.words);
  free (shore->shore_cells.words);
}

void
so_shore_add_open (const SoShore *shore, const SoBitmap *open)
{
  for (int y = 0; y < open->height; y++)
    for (int column = 0; column < (int) open->stride; column++)
      if (so_bitmap_row (open, y)[column])
        so_bitmap_set (&shore->open_cells, (SoPixel) { column, y / SO_STRIP_ROWS });
}

static bool
is_near_open (const SoShore *shore, SoPixel cell)
{
  const SoBitmap *cells = &shore->open_cells;
  int             across = so_ceil_div (shore->reach, SO_WORD_BITS);
  int             down = so_ceil_div (shore->reach, SO_STRIP_ROWS);
  int             left = SO_MAX (cell.x - across, 0);
  int             right = SO_MIN (cell.x + across, cells->width - 1);

  for (int row = SO_MAX (cell.y - down, 0); row <= SO_MIN (cell.y + down, cells->height - 1); row++)
    if (so_bits_first (so_bitmap_row (cells, row), left, right) <= right)
      return true;

  return false;
}

bool
so_shore_take (const SoShore *shore, const SoBitmap *pixels)
{
  const SoBitmap *art = shore->art;
  bool            any = false;

  for (int top = 0; top < art->height; top += SO_STRIP_ROWS)
    for (int column = 0; column < (int) art->stride; column++)
      {
        SoPixel cell = { column, top / SO_STRIP_ROWS };

        if (! so_bitmap_strip (art, top)[column] || so_bitmap_get (&shore->shore_cells, cell) ||
            ! is_near_open (shore, cell))
          continue;

        any = true;
        so_bitmap_set (&shore->shore_cells, cell);
        for (int y = top; y < SO_MIN (top + SO_STRIP_ROWS, art->height); y++)
          so_bitmap_row (pixels, y)[column] = so_bitmap_row (art, y)[column];
      }

  return any;
}

#include "silhouette.h"

#include "core/kernels.h"
#include "ramp.h"

static const struct
{
  int dx, dy;
  int limit; /* steps that stay within three pixels: deeper art is no edge, and is never tinted */
} directions[] = { { -1, 0, 3 },  { 1, 0, 3 },  { 0, -1, 3 }, { 0, 1, 3 },
                   { -1, -1, 2 }, { 1, -1, 2 }, { -1, 1, 2 }, { 1, 1, 2 } };

static bool
faces (SoSides sides, int dx, int dy)
{
  return (dx >= 0 || sides.left) && (dx <= 0 || sides.right) && (dy >= 0 || sides.top) &&
         (dy <= 0 || sides.bottom);
}

/* The plateau of the ramp that a pixel lies on, or 0 if no ramp leads out from it that way. */
static int
plateau_towards (const SoField *field, size_t index, ptrdiff_t out, int limit)
{
  if (! field->mask[index])
    return field->mask[index - out] ? so_ramp_rise (field, index - out, out).plateau : 0;

  for (int depth = 0; depth < limit && field->level[index + out] < field->level[index]; depth++)
    {
      if (! field->mask[index + out])
        {
          SoRise rise = so_ramp_rise (field, index, out);

          return depth <= rise.depth ? rise.plateau : 0;
        }
      index += out;
    }

  return 0;
}

static uint16_t
cover_of_translucent_pixel (const SoField *field, SoSides sides, size_t index)
{
  int level = field->level[index];
  int plateau = 0;

  for (size_t i = 0; i < sizeof directions / sizeof *directions && plateau < SO_OPAQUE; i++)
    if (faces (sides, directions[i].dx, directions[i].dy))
      {
        int found =
            plateau_towards (field, index, directions[i].dy * field->rect.width + directions[i].dx,
                             directions[i].limit);

        plateau = SO_MAX (plateau, found);
      }

  if (plateau <= level)
    return field->mask[index] ? SO_FULL : 0;

  return SO_MAX (so_unit_to_cover ((float) level / (float) plateau), 1);
}

static bool
is_near_rim (const SoField *field, int column, int row)
{
  uint8_t near = 0;

  for (int y = SO_MAX (row - 1, 0); y <= SO_MIN (row + 1, field->patches.height - 1); y++)
    for (int x = SO_MAX (column - 1, 0); x <= SO_MIN (column + 1, field->patches.width - 1); x++)
      near |= field->has_rim[so_rect_index (field->patches, x, y)];

  return near;
}

static void
soften (const SoField *field, SoSoftness softness, SoRect part, SoRect area, uint16_t *plane)
{
  for (int y = part.y; y < so_rect_bottom (part); y++)
    {
      size_t    index = so_rect_index (field->rect, part.x, y);
      uint16_t *cover = plane + so_rect_index (area, part.x, y);

      for (int i = 0; i < part.width; i++, index++)
        if ((uint16_t) (field->level[index] - 1) < SO_OPAQUE - 1 &&
            (softness.faint_rims || field->mask[index]))
          cover[i] = cover_of_translucent_pixel (field, softness.sides, index);
    }
}

void
so_silhouette (const SoField *field, SoSoftness softness, SoRect area, uint16_t *plane)
{
  for (int y = area.y; y < so_rect_bottom (area); y++)
    so_kernels ()->expand_mask (field->mask + so_rect_index (field->rect, area.x, y), area.width,
                                plane + so_rect_index (area, area.x, y));

  for (int row = (area.y - field->rect.y) / SO_PATCH;
       softness.soft_art && field->rect.y + row * SO_PATCH < so_rect_bottom (area); row++)
    for (int column = (area.x - field->rect.x) / SO_PATCH;
         field->rect.x + column * SO_PATCH < so_rect_right (area); column++)
      if (is_near_rim (field, column, row))
        {
          SoRect patch = { field->rect.x + column * SO_PATCH, field->rect.y + row * SO_PATCH,
                           SO_PATCH, SO_PATCH };

          soften (field, softness, so_rect_intersect (patch, area), area, plane);
        }
}

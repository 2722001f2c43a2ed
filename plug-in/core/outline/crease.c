#include "crease.h"

#include "plane.h"

enum
{
  MAX_LENGTH = 16,
  /* How many steps may lead from a crease's floor to the top of a wall. */
  MAX_CLIMB = 3
};

/* Widths, in pixels. A wider gap would hold a clear pixel. */
#define WIDEST          2.5F
#define CLOSED          0.3F
#define LEAST_NARROWING 0.015F

/* A crease may drift sideways by a pixel at each step. */
_Static_assert (MAX_LENGTH + 2 * MAX_CLIMB + 2 <= SO_CREASE_CONTEXT, "the context is too small");

/* A cut across a crease. Places count sideways from `origin`. */
typedef struct
{
  const uint16_t *origin;
  int             floor_first, floor_last; /* its one or two lowest pixels */
  int             left_wall, right_wall;
  int             plateau;
  float           width;
} Section;

typedef struct
{
  const SoField *field;
  SoSides        sides;
  SoRect         area;
  uint16_t      *plane;
} Opening;

static int
climb (const uint16_t *floor, ptrdiff_t step)
{
  int steps = 0;

  while (steps < MAX_CLIMB && floor[(steps + 1) * step] > floor[steps * step])
    steps++;

  return steps;
}

/* Completes a section from its floor. Returns false if that lies in no narrow gap. */
static bool
measure (const SoField *field, ptrdiff_t side, Section *section)
{
  const uint16_t *origin = section->origin;
  int             floor = origin[section->floor_first * side];

  if (floor <= field->threshold)
    return false;

  section->left_wall = section->floor_first - climb (origin + section->floor_first * side, -side);
  section->right_wall = section->floor_last + climb (origin + section->floor_last * side, side);

  int left = origin[section->left_wall * side], right = origin[section->right_wall * side];
  int missing = 0;

  section->plateau = SO_MAX (left, right);
  if (SO_MIN (left, right) <= SO_MAX (floor, section->plateau / 2) ||
      section->plateau < SO_NEARLY_OPAQUE)
    return false;

  for (int i = section->left_wall + 1; i < section->right_wall; i++)
    missing += section->plateau - origin[i * side];
  section->width = (float) missing / (float) section->plateau;

  return section->width < WIDEST;
}

static bool
lies_low (const uint16_t *pixel, ptrdiff_t side)
{
  return (pixel[-side] >= *pixel) & (pixel[side] >= *pixel);
}

/* The section one step on. Its floor touches the last, and is lower than what lies beside it, which
 * the far side of a thin wall is not. */
static bool
step_on (const SoField *field, const Section *last, ptrdiff_t in, ptrdiff_t side, Section *next)
{
  const uint16_t *row = last->origin + in;
  int             lowest = SO_OPAQUE;

  *next = (Section) { row };
  for (int i = last->floor_first - 1; i <= last->floor_last + 1; i++)
    if (row[i * side] <= lowest && lies_low (row + i * side, side))
      {
        if (row[i * side] < lowest)
          next->floor_first = i;
        next->floor_last = i;
        lowest = row[i * side];
      }

  return lowest < SO_OPAQUE && next->floor_last - next->floor_first <= 1 &&
         measure (field, side, next) && next->width < last->width - LEAST_NARROWING;
}

/* The least alpha one step from a section's floor, and up to `spread` pixels to either side. */
static int
least_beside (const Section *section, ptrdiff_t step, ptrdiff_t side, int spread)
{
  int least = SO_OPAQUE;

  for (int i = section->floor_first - spread; i <= section->floor_last + spread; i++)
    least = SO_MIN (least, section->origin[step + i * side]);

  return least;
}

static bool
touches_clear (const SoField *field, const Section *section, ptrdiff_t step, ptrdiff_t side)
{
  return least_beside (section, step, side, 1) <= field->threshold;
}

static void
open_section (const Opening *opening, const Section *section, ptrdiff_t side)
{
  SoRect rect = opening->field->rect;

  for (int i = section->left_wall + 1; i < section->right_wall; i++)
    {
      const uint16_t *pixel = section->origin + i * side;
      int             x = rect.x + (int) ((pixel - opening->field->level) % rect.width);
      int             y = rect.y + (int) ((pixel - opening->field->level) / rect.width);

      if (so_rect_has (opening->area, x, y))
        so_lower_cover (opening->plane + so_rect_index (opening->area, x, y), *pixel,
                        section->plateau);
    }
}

static void
follow (const Opening *opening, Section mouth, ptrdiff_t in, ptrdiff_t side)
{
  if (! touches_clear (opening->field, &mouth, -in, side))
    return;

  Section sections[MAX_LENGTH];
  int     count = 1;

  sections[0] = mouth;
  while (count < MAX_LENGTH &&
         step_on (opening->field, &sections[count - 1], in, side, &sections[count]))
    count++;

  const Section *last = &sections[count - 1];
  bool           closes =
      last->width <= CLOSED || least_beside (last, in, side, 0) >= last->plateau * 15 / 16;

  /* A slanted gap loses and regains its clear pixel as it crosses the grid. */
  if (! closes && ! touches_clear (opening->field, last, in, side))
    return;

  for (int i = 0; i < count; i++)
    open_section (opening, &sections[i], side);
}

/* `forward` and `backward` say whether a crease may lead in by `step`, or against it. */
static inline void
open_from (const Opening *opening, const uint16_t *pixel, ptrdiff_t step, ptrdiff_t side,
           bool forward, bool backward)
{
  if (! lies_low (pixel, side) || (pixel[-side] == *pixel && pixel[side] == *pixel))
    return;

  Section mouth = { pixel, -(pixel[-side] == *pixel), pixel[side] == *pixel };

  if (! measure (opening->field, side, &mouth))
    return;
  if (forward)
    follow (opening, mouth, step, side);
  if (backward)
    follow (opening, mouth, -step, side);
}

static void
open_at_rim (const void *data, int x, int y)
{
  const Opening  *opening = data;
  const SoField  *field = opening->field;
  const uint16_t *pixel = field->level + so_rect_index (field->rect, x, y);
  SoSides         sides = opening->sides;

  if (*pixel == SO_OPAQUE)
    return;
  open_from (opening, pixel, field->rect.width, 1, sides.top, sides.bottom);
  open_from (opening, pixel, 1, field->rect.width, sides.left, sides.right);
}

void
so_open_creases (const SoField *field, SoSides sides, SoRect area, uint16_t *plane)
{
  Opening opening = { field, sides, area, plane };

  so_field_visit_rim (field, so_rect_grow (area, MAX_LENGTH + MAX_CLIMB + 1), open_at_rim,
                      &opening);
}

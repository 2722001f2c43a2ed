/* Which openings `gap` closes, against geometry. */

#include "scenes.h"

#define PI 3.14159265F

static SoRect
turned (SoRect rect, bool upright)
{
  return upright ? rect : (SoRect) { rect.y, rect.x, rect.height, rect.width };
}

static void
check_encloses_just (const SoPicture *art, const SoPicture *plane, SoRect closed, int gap)
{
  for (int y = 0; y < art->rect.height; y++)
    for (int x = 0; x < art->rect.width; x++)
      if (is_enclosed (plane, x, y) != (so_rect_has (closed, x, y) && ! is_art (art, x, y)))
        CHECK (false, "at %d, %d with a gap of %d", x, y, gap);
}

/* Between two bars, which may be hairlines, and may be joined at one end. */
static void
one_slit (void)
{
  int    gap = random_int (1, random_int (0, 15) ? 12 : SO_MAX_GAP);
  int    slit = gap + random_int (0, 1);
  int    bar = random_int (1, 5);
  int    depth = random_int (2, 30);
  int    floor = random_int (0, 3);
  bool   upright = random_int (0, 1);
  SoRect all = turned ((SoRect) { 0, 0, 2 * bar + slit, depth + floor }, upright);
  SoRect rect = so_rect_grow (all, random_int (0, 2));

  SoPicture art = blank (rect.width, rect.height);

  all = so_rect_move (all, -rect.x, -rect.y);
  fill (&art, all, random_float (0.2F, 1));
  fill (&art, so_rect_move (turned ((SoRect) { bar, 0, slit, depth }, upright), all.x, all.y), 0);

  SoPicture plane = enclosure_of (&art, settings_with_gap ((float) gap), NULL);

  check_encloses_just (&art, &plane, slit == gap ? all : (SoRect) { 0 }, gap);
}

static void
a_slit_as_wide_as_the_gap_closes_flush_and_a_wider_one_does_not (void)
{
  for_each_seed (1000, one_slit);
}

static void
one_door (void)
{
  int               gap = random_int (1, 12);
  int               door = gap + random_int (0, 1);
  int               wall = random_int (1, 4);
  int               room = gap + random_int (6, 20);
  int               side = room + 2 * wall;
  SoOutlineSettings settings = settings_with_gap ((float) gap);
  SoPicture         art = blank (side, side);
  SoRect            doorway = { wall + random_int (0, room - door), 0, door, wall };

  doorway.y = random_int (0, 1) * (side - wall);
  doorway = turned (doorway, random_int (0, 1));
  fill (&art, art.rect, 1);
  fill (&art, so_rect_grow (art.rect, -wall), 0);
  fill (&art, doorway, 0);

  SoPicture plane = enclosure_of (&art, settings, NULL);
  SoRect    closed = settings.contour == SO_CONTOUR_OUTER ? art.rect : doorway;

  check_encloses_just (&art, &plane, door == gap ? closed : (SoRect) { 0 }, gap);
}

static void
a_room_behind_a_closed_door_is_a_hole (void)
{
  for_each_seed (1000, one_door);
}

static void
slanted_openings_are_measured_between_the_pixels_corners (void)
{
  for (int dx = 0; dx <= 12; dx++)
    for (int dy = 1; dy <= 12; dy++)
      {
        SoPicture art = blank (dx + 2, dy + 2);
        float     room = hypotf ((float) dx, (float) dy);

        fill (&art, (SoRect) { 0, 0, 1, 1 }, 1);
        fill (&art, (SoRect) { dx + 1, dy + 1, 1, 1 }, 1);

        SoPicture open = enclosure_of (&art, settings_with_gap (room - 0.01F), NULL);
        SoPicture closed = enclosure_of (&art, settings_with_gap (room + 0.01F), NULL);

        check_encloses_just (&art, &open, (SoRect) { 0 }, (int) room);
        CHECK (is_enclosed (&closed, (dx + 1) / 2, (dy + 1) / 2) ||
                   is_enclosed (&closed, dx / 2 + 1, (dy + 1) / 2),
               "%d by %d stayed open", dx, dy);
      }
}

/* A square, less a wedge from its middle whose sides have this slope. */
static bool
is_in_notched_square (float x, float y, const void *slope)
{
  return fabsf (x) < 15 && fabsf (y) < 15 && fabsf (y) > x * *(const float *) slope;
}

static void
one_concave_corner (void)
{
  SoPicture art = blank (48, 48);
  float     half_angle = random_float (45, 80) * PI / 180;
  float     gap = random_int (0, 1) ? random_gap () : SO_MAX_GAP;

  draw (&art, random_pose (&art), is_in_notched_square, &(float) { tanf (half_angle) });

  SoPicture plane = enclosure_of (&art, settings_with_gap (gap), NULL);
  SoPicture nothing = test_picture (SO_U8, 1, art.rect);

  CHECK (so_picture_equal (&plane, &nothing, art.rect), "a corner of %g degrees, a gap of %g",
         half_angle * 360 / PI, gap);
}

static void
right_and_blunt_corners_get_no_fillet (void)
{
  for_each_seed (200, one_concave_corner);
}

RUN_TESTS (TEST (a_slit_as_wide_as_the_gap_closes_flush_and_a_wider_one_does_not),
           TEST (a_room_behind_a_closed_door_is_a_hole),
           TEST (slanted_openings_are_measured_between_the_pixels_corners),
           TEST (right_and_blunt_corners_get_no_fillet))

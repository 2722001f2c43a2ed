/* Smooth outlines of antialiased polygons, against exact geometry. */

#include "core/outline/brush.h"
#include "scenes.h"

enum
{
  TRIALS = 12,
  SAMPLES = 24
};

typedef struct
{
  double sum, worst;
  int    count;
} Score;

/* The size of the least brush that reaches from the origin to a segment. It is convex along the
 * segment, so its least lies at an end, at the foot, or where the segment meets an axis or a
 * diagonal. */
static float
brush_distance (SoShape shape, SoPoint from, SoPoint to)
{
  SoPoint run = so_minus (to, from);
  SoPoint normals[] = { run, { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  float   least = SO_FAR;

  for (int i = 0; i < (shape == SO_SHAPE_ROUND ? 1 : 5); i++)
    {
      float along = so_unit (-so_dot (from, normals[i]) / so_dot (run, normals[i]));
      float x = fabsf (from.x + along * run.x), y = fabsf (from.y + along * run.y);

      least = fminf (least, shape == SO_SHAPE_ROUND     ? sqrtf (x * x + y * y)
                            : shape == SO_SHAPE_DIAMOND ? x + y
                                                        : fmaxf (x, y));
    }

  return least;
}

/* Negative within the polygon. */
static float
signed_distance (SoShape shape, const Polygon *polygon, SoPoint point)
{
  float least = SO_FAR;
  bool  within = true;

  for (int i = 0; i < polygon->count; i++)
    {
      SoPoint from = so_minus (polygon->points[i], point);
      SoPoint to = so_minus (polygon->points[(i + 1) % polygon->count], point);

      least = fminf (least, brush_distance (shape, from, to));
      within &= so_cross (from, to) >= 0;
    }

  return within ? -least : least;
}

/* The area of a pixel that lies within `reach` of the polygon. */
static float
exact_cover (SoShape shape, const Polygon *polygon, float reach, int x, int y)
{
  SoPoint center = { (float) x + 0.5F, (float) y + 0.5F };
  float   beyond = signed_distance (shape, polygon, center) - reach;
  SoRect  grid = { 0, 0, SAMPLES, SAMPLES };
  float   sum = 0;

  if (fabsf (beyond) > 1)
    return beyond < 0;

  FOR_EACH_PIXEL (u, v, grid)
    {
      SoPoint sample = { (float) x + ((float) u + 0.5F) / SAMPLES,
                         (float) y + ((float) v + 0.5F) / SAMPLES };

      sum += so_unit (0.5F - (signed_distance (shape, polygon, sample) - reach) * SAMPLES);
    }

  return sum / (SAMPLES * SAMPLES);
}

static void
add_errors (const SoOutlineSettings *settings, const Polygon *polygon, Score *score)
{
  SoPicture art = test_picture (SO_U8, 4, (SoRect) { -20, -20, 40, 40 });
  float     reach = settings->width / (settings->position == SO_POSITION_CENTER ? 2.0F : 1.0F);

  draw_polygon (&art, polygon, (SoColor) { { 1, 0, 0 }, 1 });

  SoPicture result = outlined (settings, &art);

  FOR_EACH_PIXEL (x, y, result.rect)
    {
      float alpha = get_pixel (&result, x, y).alpha;
      float expected = settings->position == SO_POSITION_INSIDE
                           ? polygon_cover (polygon, x, y)
                           : exact_cover (settings->shape, polygon, reach, x, y);

      if (settings->position != SO_POSITION_OUTSIDE)
        expected -= exact_cover (settings->shape, polygon, -reach, x, y);
      if (alpha == expected && (alpha == 0 || alpha == 1))
        continue;
      score->sum += fabsf (alpha - expected);
      score->worst = fmax (score->worst, fabsf (alpha - expected));
      score->count++;
    }
}

/* No corners gives hairlines. */
static void
check_family (int corners, SoShape shape, SoPosition position, double mean, double worst)
{
  Score score = { 0 };

  for (int trial = 0; trial < TRIALS; trial++)
    {
      SoOutlineSettings settings = plain_settings (powf (2, random_float (-1, 3)));
      SoPoint           center = { (float) trial / TRIALS, random_float (0, 1) };
      float             angle = random_float (0, 7);
      Polygon           polygon = corners ? regular_polygon (center, corners, 17, angle)
                                          : stroke_polygon (center, 34, 1.5F, angle);

      settings.shape = shape;
      settings.position = position;
      settings.outline_only = position != SO_POSITION_OUTSIDE;
      add_errors (&settings, &polygon, &score);
    }

  CHECK (score.count > 0 && score.sum / score.count <= mean && score.worst <= worst,
         "%d corners, shape %d, position %d: mean %g, worst %g", corners, shape, position,
         score.sum / score.count, score.worst);
}

static void
check_every_shape_and_position (int corners)
{
  for (int shape = 0; shape < 3; shape++)
    for (int position = 0; position < 3; position++)
      check_family (corners, (SoShape) shape, (SoPosition) position, 0.01, 0.2);
}

static void
tips_keep_their_reach (void)
{
  check_every_shape_and_position (3);
}

static void
squares_are_exact_at_any_angle (void)
{
  check_every_shape_and_position (4);
}

static void
curves_are_exact (void)
{
  check_family (64, SO_SHAPE_ROUND, SO_POSITION_OUTSIDE, 0.01, 0.1);
}

static void
hairlines_are_exact_to_their_ends (void)
{
  check_family (0, SO_SHAPE_ROUND, SO_POSITION_OUTSIDE, 0.01, 0.2);
}

RUN_TESTS (TEST (tips_keep_their_reach), TEST (squares_are_exact_at_any_angle),
           TEST (curves_are_exact), TEST (hairlines_are_exact_to_their_ends))

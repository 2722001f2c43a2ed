/* Smoothing against exact geometry: a shape's coverage is made hard, smoothed, and compared with
 * what it was. Each test prints how many times smaller the error is than the hard edge's. */

#include <stdio.h>

#include "samples.h"

#define PI 3.14159265358979323846

enum
{
  SHAPES = 24,
  CURVE_CORNERS = 180,
  SCANS_PER_ROW = 64
};

/* A polygon whose corners are spread evenly around an ellipse, each second one `waist` as far out.
 */
typedef struct
{
  int    corners;
  double radius, waist, flatness;
} Shape;

typedef struct
{
  double x, y;
} Point;

static Point *
place_corners (Shape shape, double centre)
{
  Point *points = test_alloc ((size_t) shape.corners + 1, sizeof *points);
  double turn = random_float (0, (float) PI);
  double centre_x = centre + random_float (0, 1);
  double centre_y = centre + random_float (0, 1);

  for (int i = 0; i < shape.corners; i++)
    {
      double radius = shape.radius * (i % 2 ? shape.waist : 1);
      double x = radius * cos (2 * PI * i / shape.corners);
      double y = radius * sin (2 * PI * i / shape.corners) * shape.flatness;

      points[i] = (Point) { centre_x + x * cos (turn) - y * sin (turn),
                            centre_y + x * sin (turn) + y * cos (turn) };
    }
  points[shape.corners] = points[0];

  return points;
}

/* Along each scan line, a side adds or removes all that lies to its right. */
static double *
coverage (Shape shape, int size)
{
  const Point *points = place_corners (shape, size / 2.0);
  double      *plane = test_alloc ((size_t) size * size, sizeof *plane);

  for (int i = 0; i < shape.corners; i++)
    {
      Point  from = points[i], to = points[i + 1];
      double share = (to.y < from.y ? 1.0 : -1.0) / SCANS_PER_ROW;
      int    end = (int) lround (fmax (from.y, to.y) * SCANS_PER_ROW);

      for (int scan = (int) lround (fmin (from.y, to.y) * SCANS_PER_ROW); scan < end; scan++)
        {
          double x =
              from.x + (to.x - from.x) * ((scan + 0.5) / SCANS_PER_ROW - from.y) / (to.y - from.y);
          double *pixel = plane + scan / SCANS_PER_ROW * size + (int) x;

          pixel[0] += share * (floor (x) + 1 - x);
          pixel[1] += share * (x - floor (x));
        }
    }

  for (int i = 1; i < size * size; i++)
    plane[i] += plane[i - 1];

  return plane;
}

/* The mean over the pixels that are partly covered in either. */
static double
edge_error (const SoPicture *picture, const double *truth)
{
  double sum = 0;
  int    count = 0;

  for (int y = 0; y < picture->rect.height; y++)
    for (int x = 0; x < picture->rect.width; x++, truth++)
      {
        double alpha = get_pixel (picture, x, y).alpha;
        double error = fabs (alpha - *truth);

        if (error > 0.5 || (*truth > 0.002 && *truth < 0.998) || (alpha > 0 && alpha < 1))
          {
            sum += error;
            count++;
          }
      }

  return sum / count;
}

static double
area (const SoPicture *picture)
{
  double sum = 0;

  for (int y = 0; y < picture->rect.height; y++)
    for (int x = 0; x < picture->rect.width; x++)
      sum += get_pixel (picture, x, y).alpha;

  return sum;
}

/* Radii run from `smallest` to `largest`. */
static void
check_shapes (const char *name, Shape shape, double smallest, double largest, double least_gain)
{
  double hard_error = 0, smooth_error = 0;

  for (int i = 0; i < SHAPES; i++)
    {
      shape.radius = smallest + (largest - smallest) * i / (SHAPES - 1);

      int           size = 2 * (int) shape.radius + 8;
      const double *truth = coverage (shape, size);
      SoPicture     hard = test_picture (SO_U8, 4, (SoRect) { 0, 0, size, size });

      for (int pixel = 0; pixel < size * size; pixel++)
        if (truth[pixel] > 0.5)
          set_pixel (&hard, pixel % size, pixel / size, orange);

      SoPicture result = smoothed (&hard);
      double    growth = area (&result) - area (&hard);

      hard_error += edge_error (&hard, truth);
      smooth_error += edge_error (&result, truth);
      CHECK (fabs (growth) < 2 + 0.002 * area (&hard), "radius %g grew by %g pixels", shape.radius,
             growth);
    }

  printf ("# %s: error %.3f, %.1f times less\n", name, smooth_error / SHAPES,
          hard_error / smooth_error);
  CHECK (hard_error >= least_gain * smooth_error, "less than %g times", least_gain);
}

static void
discs (void)
{
  check_shapes ("discs of radius 3 to 8", (Shape) { CURVE_CORNERS, 0, 1, 1 }, 3, 8, 3);
  check_shapes ("discs of radius 8 to 80", (Shape) { CURVE_CORNERS, 0, 1, 1 }, 8, 80, 7);
}

static void
ellipses (void)
{
  check_shapes ("ellipses", (Shape) { CURVE_CORNERS, 0, 1, 0.5 }, 15, 60, 4);
}

static void
turned_squares (void)
{
  check_shapes ("squares", (Shape) { 4, 0, 1, 1 }, 18, 64, 5);
}

static void
stars (void)
{
  check_shapes ("stars", (Shape) { 10, 0, 0.5, 1 }, 20, 60, 3);
}

RUN_TESTS (TEST (discs), TEST (ellipses), TEST (turned_squares), TEST (stars))

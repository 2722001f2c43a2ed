/* The straight runs on either side of a bend are extended until they meet. That wedge is kept only
 * if drawing it gives the pixels that the art really has, so round tips stay round. */

#include "corners.h"

#include "core/alloc.h"

enum
{
  MAX_STEPS = 9
};

#define MIN_TURN_SINE 0.25F
#define NO_FIT        2.0F

/* A straight run that ends at a vertex, with the unit vector of the way round. */
typedef struct
{
  SoPoint at, along;
} Arm;

static SoPoint
minus (SoPoint a, SoPoint b)
{
  return (SoPoint) { a.x - b.x, a.y - b.y };
}

static float
cross (SoPoint a, SoPoint b)
{
  return a.x * b.y - a.y * b.x;
}

static float
dot (SoPoint a, SoPoint b)
{
  return a.x * b.x + a.y * b.y;
}

static const SoVertex *
vertex (const SoContourPoints *contour, int index)
{
  return &contour->vertices[so_contour_wrap (contour, index)];
}

static bool
bends (SoPoint before, SoPoint after)
{
  float turn = cross (before, after);

  return dot (before, after) <= 0 ||
         turn * turn > MIN_TURN_SINE * MIN_TURN_SINE * dot (before, before) * dot (after, after);
}

/* The runs that may end at a vertex, coming from `way` steps off: one through its neighbours, and
 * for a side too short to have any, one along the pixel grid. */
static int
find_arms (const SoContourPoints *contour, int index, int way, Arm arms[2])
{
  const SoVertex *end = vertex (contour, index);
  SoPoint         run = { 0, 0 };
  int             taken = 0;
  int             count = 0;

  for (; taken < 3; taken++)
    {
      const SoVertex *next = vertex (contour, index + (taken + 1) * way);
      SoPoint         longer = way > 0 ? minus (next->at, end->at) : minus (end->at, next->at);
      float           stray = cross (run, longer);

      if (! next->sure || dot (longer, longer) > 12 || dot (run, longer) < dot (run, run) ||
          stray * stray > 0.003F * dot (longer, longer))
        break;
      run = longer;
    }

  if (dot (run, run) >= 0.25F)
    {
      float length = sqrtf (dot (run, run));

      arms[count++] = (Arm) { end->at, { run.x / length, run.y / length } };
    }
  if (taken < 2 && end->side != SO_DIAGONAL)
    arms[count++] = (Arm) { end->at, so_side_normal (end->side + 1) };

  return count;
}

/* Keeps the part of a convex polygon to the right of a line through the origin. */
static int
clip (const SoPoint *polygon, int count, SoPoint along, SoPoint *kept)
{
  int size = 0;

  for (int i = 0; i < count; i++)
    {
      SoPoint from = polygon[i];
      SoPoint to = polygon[i + 1 < count ? i + 1 : 0];
      float   start = cross (along, from);
      float   end = cross (along, to);

      if (start >= 0)
        kept[size++] = from;
      if ((start >= 0) != (end >= 0))
        kept[size++] = (SoPoint) { (from.x * end - to.x * start) / (end - start),
                                   (from.y * end - to.y * start) / (end - start) };
    }

  return size;
}

/* How much the wedge with its apex at the origin covers of the pixel at `corner`. */
static float
wedge_cover (SoPoint in, SoPoint out, SoPoint corner)
{
  bool    convex = cross (in, out) > 0;
  float   sign = convex ? 1.0F : -1.0F;
  SoPoint pixel[4] = {
    corner, { corner.x + 1, corner.y }, { corner.x + 1, corner.y + 1 }, { corner.x, corner.y + 1 }
  };
  SoPoint once[8], twice[16];
  int     count = clip (pixel, 4, (SoPoint) { sign * in.x, sign * in.y }, once);
  float   area = 0;

  count = clip (once, count, (SoPoint) { sign * out.x, sign * out.y }, twice);
  for (int i = 0; i < count; i++)
    area += cross (twice[i], twice[i + 1 < count ? i + 1 : 0]) / 2;

  return convex ? area : 1 - area;
}

/* The largest error in coverage among the pixels between the arms' ends, or NO_FIT once it passes
 * `tolerance`. */
static float
wedge_error (const SoField *field, const SoVertex *first, const SoVertex *last, SoPoint in,
             SoPoint out, SoPoint apex, float tolerance)
{
  float floor = (float) SO_MIN (first->floor, last->floor);
  float range = (float) SO_MAX (first->plateau, last->plateau) - floor;
  int   left = (int) ceilf (fminf (fminf (first->at.x, last->at.x), apex.x)) - 1;
  int   top = (int) ceilf (fminf (fminf (first->at.y, last->at.y), apex.y)) - 1;
  int   right = (int) fmaxf (fmaxf (first->at.x, last->at.x), apex.x);
  int   bottom = (int) fmaxf (fmaxf (first->at.y, last->at.y), apex.y);
  float largest = 0;

  if (range <= 0 || left < 0 || top < 0 || right >= field->rect.width ||
      bottom >= field->rect.height)
    return NO_FIT;

  for (int y = top; y <= bottom; y++)
    for (int x = left; x <= right; x++)
      {
        float actual = ((float) field->level[(size_t) y * field->rect.width + x] - floor) / range;
        float drawn = wedge_cover (in, out, minus ((SoPoint) { (float) x, (float) y }, apex));

        largest = fmaxf (largest, fabsf (so_unit (actual) - drawn));
        if (largest > tolerance)
          return NO_FIT;
      }

  return largest;
}

/* How far the apex lies from the line through the points that it would replace, or a negative
 * number if one of them is out of its span. */
static float
apex_height (const SoContourPoints *contour, const SoCorner *corner)
{
  SoPoint from = minus (vertex (contour, corner->from)->at, corner->apex);
  float   least = SO_CORNER_SPAN * SO_CORNER_SPAN;

  for (int step = 1; step <= corner->steps; step++)
    {
      SoPoint to = minus (vertex (contour, corner->from + step)->at, corner->apex);
      SoPoint run = minus (to, from);
      float   share = so_unit (-dot (from, run) / (dot (run, run) + 1e-9F));
      SoPoint foot = { from.x + share * run.x, from.y + share * run.y };

      if (fmaxf (dot (from, from), dot (to, to)) > SO_CORNER_SPAN * SO_CORNER_SPAN)
        return -1;
      least = fminf (least, dot (foot, foot));
      from = to;
    }

  return sqrtf (least);
}

/* Sets the corner's apex and error, if the arms meet between their ends. */
static bool
fit (const SoField *field, const SoContourPoints *contour, Arm in, Arm out, SoCorner *corner)
{
  float turn = cross (in.along, out.along);

  if (fabsf (turn) < MIN_TURN_SINE)
    return false;

  SoPoint chord = minus (out.at, in.at);
  float   after = cross (chord, out.along) / turn;
  float   before = cross (in.along, chord) / turn;

  if (fminf (after, before) < -0.02F || fmaxf (after, before) > SO_CORNER_SPAN)
    return false;

  corner->apex =
      (SoPoint) { in.at.x + so_snap (after * in.along.x), in.at.y + so_snap (after * in.along.y) };

  /* A curve mistaken for a corner errs by a good part of the apex's height. */
  float height = apex_height (contour, corner);

  if (height < 0)
    return false;
  corner->error = wedge_error (field, vertex (contour, corner->from),
                               vertex (contour, corner->from + corner->steps), in.along, out.along,
                               corner->apex, fminf (0.012F + 0.15F * height, 0.1F));

  return corner->error < NO_FIT;
}

static bool
add (SoCorners *found, const SoContourPoints *contour, SoCorner corner)
{
  found->corners = so_reserve (found->corners, &found->capacity, (size_t) found->count + 1,
                               sizeof *found->corners);
  if (! found->corners)
    return false;

  found->corners[found->count++] = corner;
  for (int step = 0; step < corner.steps; step++)
    {
      float *least = &found->least_errors[so_contour_wrap (contour, corner.from + step)];

      *least = fminf (*least, corner.error);
    }

  return true;
}

/* Whether the edge bends, or loses its certainty, within two points of a vertex. */
static bool
leads_to_bend (const SoContourPoints *contour, int index, int way)
{
  SoPoint here = vertex (contour, index)->at;

  return ! vertex (contour, index + way)->sure ||
         bends (minus (here, vertex (contour, index - way)->at),
                minus (vertex (contour, index + 2 * way)->at, here)) ||
         bends (minus (here, vertex (contour, index - way)->at),
                minus (vertex (contour, index + 2 * way)->at, vertex (contour, index + way)->at));
}

static bool
try_corners_from (SoCorners *found, const SoField *field, const SoContourPoints *contour, int from)
{
  Arm  ins[2], outs[2];
  int  in_count = -1;
  bool all_hard = vertex (contour, from)->hard;

  for (int steps = 1; steps <= MAX_STEPS && steps < contour->count; steps++)
    {
      const SoVertex *last = vertex (contour, from + steps);

      all_hard = all_hard && last->hard;
      if (all_hard || ! last->sure || ! leads_to_bend (contour, from + steps, -1))
        continue;
      if (in_count < 0)
        in_count = find_arms (contour, from, -1, ins);

      int out_count = find_arms (contour, from + steps, 1, outs);

      for (int i = 0; i < in_count * out_count; i++)
        {
          SoCorner corner = { from, steps };

          if (fit (field, contour, ins[i % in_count], outs[i / in_count], &corner) &&
              ! add (found, contour, corner))
            return false;
        }
    }

  return true;
}

/* Near ties all stay, so that the way round decides nothing and mirrored art gets the mirrored
 * result. */
static void
keep_the_best (SoCorners *found, const SoContourPoints *contour)
{
  int kept = 0;

  for (int i = 0; i < found->count; i++)
    {
      SoCorner corner = found->corners[i];
      bool     best = true;

      for (int step = 0; step < corner.steps; step++)
        best &= corner.error <=
                found->least_errors[so_contour_wrap (contour, corner.from + step)] + 0.0013F;
      if (best)
        found->corners[kept++] = corner;
    }

  found->count = kept;
}

bool
so_corners_find (SoCorners *found, const SoField *field, const SoContourPoints *contour)
{
  bool all_hard = true;

  found->count = 0;
  found->least_errors = so_reserve (found->least_errors, &found->error_capacity,
                                    (size_t) contour->count, sizeof *found->least_errors);
  if (! found->least_errors)
    return false;

  for (int i = 0; i < contour->count; i++)
    {
      found->least_errors[i] = NO_FIT;
      all_hard &= contour->vertices[i].hard;
    }

  for (int i = 0; i < contour->count && ! all_hard; i++)
    if (contour->vertices[i].sure && leads_to_bend (contour, i, 1) &&
        ! try_corners_from (found, field, contour, i))
      return false;

  keep_the_best (found, contour);

  return true;
}

void
so_corners_clear (SoCorners *found)
{
  free (found->corners);
  free (found->least_errors);
  *found = (SoCorners) { 0 };
}

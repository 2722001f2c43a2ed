/* Looks for straight runs on either side of each bend, and keeps the best of the corners that they
 * can form. */

#include "corners.h"

#include "core/alloc.h"

enum
{
  MAX_STEPS = 11
};

typedef struct
{
  SoCorners             *found;
  const SoField         *field;
  const SoContourPoints *contour;
} Search;

static bool
bends (SoPoint before, SoPoint after)
{
  float turn = so_cross (before, after);

  return so_dot (before, after) <= 0 || turn * turn > SO_LEAST_TURN * SO_LEAST_TURN *
                                                          so_dot (before, before) *
                                                          so_dot (after, after);
}

/* Whether the edge bends, or is lost from sight, within two points of a vertex. */
static bool
leads_to_bend (const SoContourPoints *contour, int index, int way)
{
  const SoVertex *here = so_vertex (contour, index);
  const SoVertex *next = so_vertex (contour, index + way);
  const SoVertex *after = so_vertex (contour, index + 2 * way);
  SoPoint         so_far = so_minus (here->at, so_vertex (contour, index - way)->at);

  return SO_MIN (next->trust, after->trust) < here->trust || bends (so_far, so_minus (after->at, here->at)) ||
         bends (so_far, so_minus (after->at, next->at));
}

/* The run through the trusted points that lie `way` steps on from a vertex. */
static bool
find_arm (const SoContourPoints *contour, int index, int way, SoTrust trust, SoArm *arm)
{
  SoPoint end = so_vertex (contour, index)->at;
  SoPoint run = { 0, 0 };
  float   slack = trust == SO_SURE ? 0.003F : 0.012F;
  int     taken = 0;

  for (int step = 1; step <= 6 && taken < 3; step++)
    {
      const SoVertex *next = so_vertex (contour, index + step * way);
      SoPoint         longer = so_scaled (so_minus (next->at, end), (float) way);
      SoPoint         gain = so_minus (longer, run);
      float           stray = so_cross (run, longer);

      if (so_dot (longer, longer) > 14)
        break;
      if (next->trust < trust || so_dot (gain, gain) < 0.45F)
        continue;
      if (so_dot (run, gain) < 0 || stray * stray > slack * so_dot (longer, longer))
        break;
      run = longer;
      taken++;
    }

  *arm = (SoArm) { { end, so_normalized (run) }, taken > 1 };

  return taken > 0;
}

/* A side too short to prove its direction may also lie along the pixel grid. */
static int
find_arms (const SoContourPoints *contour, int index, int way, SoArm arms[2])
{
  const SoVertex *end = so_vertex (contour, index);
  int             count = find_arm (contour, index, way, SO_SURE, arms);

  if (! arms[0].proven && end->side != SO_DIAGONAL)
    arms[count++] = (SoArm) { { end->at, so_side_normal (end->side + 1) }, false };

  return count;
}

static bool
add (const Search *search, SoCorner corner)
{
  SoCorners *found = search->found;

  found->corners = so_reserve (found->corners, &found->capacity, (size_t) found->count + 1,
                               sizeof *found->corners);
  if (! found->corners)
    return false;

  found->corners[found->count++] = corner;
  for (int step = 0; step < corner.steps; step++)
    {
      float *least = &found->least_errors[so_contour_wrap (search->contour, corner.from + step)];

      *least = SO_MIN (*least, corner.error);
    }

  return true;
}

static bool
try_points (const Search *search, int from, int steps)
{
  SoArm ins[2], outs[2];
  int   in_count = find_arms (search->contour, from, -1, ins);
  int   out_count = find_arms (search->contour, from + steps, 1, outs);

  for (int i = 0; i < in_count * out_count; i++)
    {
      SoCorner corner = { from, steps };

      if (so_fit_point (search->field, search->contour, ins[i % in_count], outs[i / in_count],
                        &corner) &&
          ! add (search, corner))
        return false;
    }

  return true;
}

static bool
try_cap (const Search *search, int from, int steps)
{
  SoArm    in, out;
  SoCorner corner = { from, steps };
  bool     fits = find_arm (search->contour, from, -1, SO_ROUGH, &in) &&
              find_arm (search->contour, from + steps, 1, SO_ROUGH, &out) &&
              (in.proven || out.proven) &&
              so_fit_cap (search->field, search->contour, in, out, &corner);

  return ! fits || add (search, corner);
}

static bool
try_corners_from (const Search *search, int from)
{
  const SoContourPoints *contour = search->contour;
  const SoVertex        *first = so_vertex (contour, from);
  bool                   all_hard = first->hard;

  if (first->trust == SO_GUESSED || ! leads_to_bend (contour, from, 1))
    return true;

  for (int steps = 1; steps <= MAX_STEPS && steps < contour->count; steps++)
    {
      const SoVertex *last = so_vertex (contour, from + steps);

      all_hard = all_hard && last->hard;
      if (all_hard || last->trust == SO_GUESSED || ! leads_to_bend (contour, from + steps, -1))
        continue;
      if (first->trust == SO_SURE && last->trust == SO_SURE && ! try_points (search, from, steps))
        return false;
      if (steps > 1 && ! try_cap (search, from, steps))
        return false;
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
  Search search = { found, field, contour };
  bool   all_hard = true;

  found->count = 0;
  found->least_errors = so_reserve (found->least_errors, &found->error_capacity,
                                    (size_t) contour->count, sizeof *found->least_errors);
  if (! found->least_errors)
    return false;

  for (int i = 0; i < contour->count; i++)
    {
      found->least_errors[i] = SO_NO_FIT;
      all_hard &= contour->vertices[i].hard;
    }

  for (int i = 0; i < contour->count && ! all_hard; i++)
    if (! try_corners_from (&search, i))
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

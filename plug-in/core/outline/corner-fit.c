#include "corner-fit.h"

SoWedge
so_corner_wedge (const SoContourPoints *contour, const SoCorner *corner, SoLine in, SoLine out)
{
  const SoVertex *first = so_vertex (contour, corner->from);
  const SoVertex *last = so_vertex (contour, corner->from + corner->steps);
  int             floor = SO_MIN (first->floor, last->floor);

  return (SoWedge) { .lines = { in, out },
                     .count = 2,
                     .convex = so_cross (in.along, out.along) > 0,
                     .floor = (float) floor,
                     .range = (float) SO_MAX (SO_MAX (first->plateau, last->plateau) - floor, 1) };
}

float
so_apex_height (const SoContourPoints *contour, const SoCorner *corner, SoPoint apex)
{
  const float limit = SO_CORNER_SPAN * SO_CORNER_SPAN;
  SoPoint     from = so_minus (so_vertex (contour, corner->from)->at, apex);
  float       least = limit;

  for (int step = 1; step <= corner->steps; step++)
    {
      SoPoint to = so_minus (so_vertex (contour, corner->from + step)->at, apex);
      SoPoint back = so_minus (from, to);
      SoPoint foot = so_minus (
          from, so_scaled (back, so_unit (so_dot (from, back) / (so_dot (back, back) + 1e-9F))));

      if (so_dot (from, from) > limit || so_dot (to, to) > limit)
        return -1;
      least = SO_MIN (least, so_dot (foot, foot));
      from = to;
    }

  return sqrtf (least);
}

bool
so_arm_meets (SoLine arm, float way, SoLine other, SoPoint *apex)
{
  float distance =
      so_cross (so_minus (other.at, arm.at), other.along) / so_cross (arm.along, other.along);

  if (! (way * distance >= -0.02F && way * distance <= SO_CORNER_SPAN))
    return false;
  *apex = so_moved (arm.at, so_scaled (arm.along, distance));

  return true;
}

SoBox
so_corner_box (const SoContourPoints *contour, const SoCorner *corner)
{
  SoBox box = so_box_at (corner->apexes[0], 0);

  for (int i = 1; i < corner->apex_count; i++)
    box = so_box_with (box, corner->apexes[i]);
  for (int step = 0; step <= corner->steps; step++)
    box = so_box_with (box, so_vertex (contour, corner->from + step)->at);

  return box;
}

/* Rivals are judged all round the apex, where a guess that is only half right shows it. Of equally
 * good ones, that which explains more wins. */
static float
rank (const SoWedge *wedge, const SoField *field, SoPoint apex, float height)
{
  return so_wedge_compare (wedge, field, so_box_at (apex, 1), 1).error - 0.1F * height;
}

bool
so_fit_point (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
              SoCorner *corner)
{
  if ((in.curved && out.curved) ||
      fabsf (so_cross (in.line.along, out.line.along)) < SO_LEAST_TURN ||
      ! so_arm_meets (in.line, 1, out.line, &corner->apexes[0]) ||
      ! so_arm_meets (out.line, -1, in.line, &corner->apexes[1]))
    return false;

  /* The two differ only by rounding, and neither arm may have the say. */
  SoPoint apex = so_halfway (corner->apexes[0], corner->apexes[1]);
  float   height = so_apex_height (contour, corner, apex);

  if (height < 0)
    return false;

  /* A curve mistaken for a corner errs by a good part of the apex's height. */
  float   tolerance = SO_MIN (0.012F + (in.proven && out.proven ? 0.2F : 0.05F) * height, 0.1F);
  SoWedge wedge = so_corner_wedge (contour, corner, in.line, out.line);

  /* Most wrong guesses fail at the apex, so that comes first. */
  corner->apexes[0] = apex;
  corner->apex_count = 1;
  if (so_wedge_compare (&wedge, field, so_box_at (apex, 0), tolerance).error == SO_NO_FIT ||
      so_wedge_compare (&wedge, field, so_corner_box (contour, corner), tolerance).error ==
          SO_NO_FIT)
    return false;
  corner->error = rank (&wedge, field, apex, height);

  return true;
}

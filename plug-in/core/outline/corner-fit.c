#include "corner-fit.h"

/* A wider stroke has enough points along its end for two corners of its own. */
#define WIDEST_CAP 3.5F

static SoWedge
wedge_between (const SoContourPoints *contour, const SoCorner *corner, SoLine in, SoLine out)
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

/* How far an apex lies from the line through the points that it would replace, or a negative
 * number if one of them is out of its span. */
static float
apex_height (const SoContourPoints *contour, const SoCorner *corner, SoPoint apex)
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

/* Where an arm meets another line, if that is ahead of its end and within the span. `way` is 1 for
 * the arm that leads to the corner, and -1 for the one that leads away. */
static bool
meet (SoLine arm, float way, SoLine other, SoPoint *apex)
{
  float distance =
      so_cross (so_minus (other.at, arm.at), other.along) / so_cross (arm.along, other.along);

  if (! (way * distance >= -0.02F && way * distance <= SO_CORNER_SPAN))
    return false;
  *apex = so_moved (arm.at, so_scaled (arm.along, distance));

  return true;
}

static SoBox
box_around (const SoWedge *wedge, const SoCorner *corner)
{
  SoBox ends = so_box_with (so_box_at (wedge->lines[0].at, 0), wedge->lines[1].at);

  return so_box_with (so_box_with (ends, corner->apexes[0]), corner->apexes[1]);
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
  if (fabsf (so_cross (in.line.along, out.line.along)) < SO_LEAST_TURN ||
      ! meet (in.line, 1, out.line, &corner->apexes[0]) ||
      ! meet (out.line, -1, in.line, &corner->apexes[1]))
    return false;

  /* The two differ only by rounding, and neither arm may have the say. */
  SoPoint apex = so_halfway (corner->apexes[0], corner->apexes[1]);
  float   height = apex_height (contour, corner, apex);

  if (height < 0)
    return false;

  /* A curve mistaken for a corner errs by a good part of the apex's height. */
  float   tolerance = SO_MIN (0.012F + (in.proven && out.proven ? 0.2F : 0.05F) * height, 0.1F);
  SoWedge wedge = wedge_between (contour, corner, in.line, out.line);

  /* Most wrong guesses fail at the apex, so that comes first. */
  corner->apexes[0] = corner->apexes[1] = apex;
  if (so_wedge_compare (&wedge, field, so_box_at (apex, 0), tolerance).error == SO_NO_FIT ||
      so_wedge_compare (&wedge, field, box_around (&wedge, corner), tolerance).error == SO_NO_FIT)
    return false;
  corner->error = rank (&wedge, field, apex, height);

  return true;
}

static bool
place_cap (SoWedge *wedge, SoPoint at, SoCorner *corner)
{
  wedge->lines[2].at = at;

  return meet (wedge->lines[0], 1, wedge->lines[2], &corner->apexes[0]) &&
         meet (wedge->lines[1], -1, wedge->lines[2], &corner->apexes[1]) &&
         so_dot (so_minus (corner->apexes[1], corner->apexes[0]), wedge->lines[2].along) > 0.2F;
}

/* Slides a cut that faces `normal` until the stroke has the art's area. */
static bool
fit_cut (const SoField *field, const SoContourPoints *contour, SoWedge wedge, SoPoint normal,
         SoCorner *corner)
{
  SoPoint at = wedge.lines[0].at;

  for (int step = 1; step <= corner->steps; step++)
    if (so_dot (so_minus (so_vertex (contour, corner->from + step)->at, at), normal) > 0)
      at = so_vertex (contour, corner->from + step)->at;

  wedge.lines[2].along = (SoPoint) { -normal.y, normal.x };
  if (! place_cap (&wedge, at, corner))
    return false;

  SoPoint cut = so_minus (corner->apexes[1], corner->apexes[0]);
  SoBox   box = box_around (&wedge, corner);

  for (int i = 0; i < 2; i++)
    box = so_box_with (box, so_moved (corner->apexes[i], so_scaled (normal, 0.4F)));

  SoMismatch mismatch = so_wedge_compare (&wedge, field, box, 0.7F);
  float      slide = mismatch.missing / sqrtf (so_dot (cut, cut));

  if (mismatch.error == SO_NO_FIT ||
      ! place_cap (&wedge, so_moved (at, so_scaled (normal, slide)), corner) ||
      so_wedge_compare (&wedge, field, box_around (&wedge, corner), 0.05F).error == SO_NO_FIT)
    return false;

  corner->error = 0;
  for (int i = 0; i < 2; i++)
    {
      float height = apex_height (contour, corner, corner->apexes[i]);

      if (height < 0)
        return false;
      corner->error += rank (&wedge, field, corner->apexes[i], height) / 2;
    }

  return true;
}

bool
so_fit_cap (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
            SoCorner *corner)
{
  SoPoint ahead = so_normalized (so_minus (in.line.along, out.line.along));
  float   width = so_cross (ahead, so_minus (out.line.at, in.line.at));

  if (so_dot (in.line.along, out.line.along) > -0.9F || width < 0.2F || width > WIDEST_CAP)
    return false;

  /* Sides that are nearly parallel are taken to be so, which steadies both. */
  if (fabsf (so_cross (in.line.along, out.line.along)) < 0.1F)
    {
      in.line.along = ahead;
      out.line.along = so_scaled (ahead, -1);
    }

  /* Strokes end square, or on the pixel grid as letters do. */
  SoPoint  normals[] = { ahead, { copysignf (1, ahead.x), 0 }, { 0, copysignf (1, ahead.y) } };
  SoWedge  wedge = wedge_between (contour, corner, in.line, out.line);
  SoCorner trial = *corner;

  wedge.count = 3;
  wedge.convex = true;
  trial.capped = true;
  corner->error = SO_NO_FIT;
  for (int i = 0; i < 3; i++)
    {
      float facing = so_dot (normals[i], ahead);

      if ((i > 0 && (facing <= 0.6F || facing >= 0.995F)) ||
          ! fit_cut (field, contour, wedge, normals[i], &trial))
        continue;

      /* A slanted cut reaches further, which is no merit of its own. */
      trial.error += i > 0 ? 0.04F : 0;
      if (trial.error < corner->error)
        *corner = trial;
    }

  return corner->capped;
}

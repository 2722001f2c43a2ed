#include "cap-fit.h"

/* A wider stroke has enough points along its end for two corners of its own. */
#define WIDEST_CAP 5

/* Of caps that fit alike, the square one wins, then the round one. Any beats a point. */
#define SQUARE_RANK  (-0.08F)
#define ROUND_RANK   (-0.075F)
#define UPRIGHT_RANK (-0.06F)

/* The lines that end a stroke, in order, each placed from its tip. */
typedef struct
{
  SoPoint normal;
  SoLine  lines[SO_MAX_APEXES - 1];
  int     count;
  float   rank;
} Cap;

static SoPoint
turned_right (SoPoint a)
{
  return (SoPoint) { -a.y, a.x };
}

static Cap
straight_cap (SoPoint normal, float rank)
{
  return (Cap) { normal, { { .along = turned_right (normal) } }, 1, rank };
}

/* Half of an octagon with the area of the circle. */
static Cap
round_cap (SoPoint ahead, float width)
{
  SoPoint across = turned_right (ahead);
  SoPoint shoulder = so_scaled (across, 0.2017F * width);
  Cap     cap = straight_cap (ahead, ROUND_RANK);

  cap.lines[1] = cap.lines[0];
  cap.lines[0] = (SoLine) { so_scaled (shoulder, -1),
                            so_normalized (so_minus (across, so_scaled (ahead, -1))) };
  cap.lines[2] = (SoLine) { shoulder, so_normalized (so_minus (across, ahead)) };
  cap.count = 3;

  return cap;
}

static bool
place_cap (const Cap *cap, SoPoint tip, SoWedge *wedge, SoCorner *corner)
{
  SoLine  *lines = wedge->lines + 2;
  SoPoint *last = &corner->apexes[cap->count];

  wedge->count = 2 + cap->count;
  corner->apex_count = 1 + cap->count;
  for (int i = 0; i < cap->count; i++)
    lines[i] = (SoLine) { so_moved (tip, cap->lines[i].at), cap->lines[i].along };

  /* The shoulders of a round cap. A straight one has only the two apexes where it meets the arms.
   */
  corner->apexes[1] = lines[0].at;
  corner->apexes[cap->count - 1] = lines[cap->count - 1].at;

  return so_arm_meets (wedge->lines[0], 1, lines[0], corner->apexes) &&
         so_arm_meets (wedge->lines[1], -1, lines[cap->count - 1], last) &&
         so_cross (cap->normal, so_minus (*last, corner->apexes[0])) > 0.2F;
}

/* Slides a cap along the stroke's axis until the stroke has the art's area. */
static bool
fit_cap (const SoField *field, const SoContourPoints *contour, SoWedge wedge, const Cap *cap,
         SoLine axis, SoCorner *corner)
{
  if (! place_cap (cap, axis.at, &wedge, corner))
    return false;

  SoPoint cut = so_minus (corner->apexes[cap->count], corner->apexes[0]);
  SoBox   box = so_corner_box (contour, corner);

  for (int i = 0; i < corner->apex_count; i++)
    box = so_box_with (box, so_moved (corner->apexes[i], so_scaled (axis.along, 0.4F)));

  SoMismatch mismatch = so_wedge_compare (&wedge, field, box, 0.7F);
  SoPoint    tip =
      so_moved (axis.at, so_scaled (axis.along, mismatch.missing / so_cross (axis.along, cut)));

  if (mismatch.error == SO_NO_FIT || ! place_cap (cap, tip, &wedge, corner) ||
      so_wedge_compare (&wedge, field, so_corner_box (contour, corner), 0.08F).error == SO_NO_FIT)
    return false;

  for (int i = 0; i < corner->apex_count; i++)
    if (so_apex_height (contour, corner, corner->apexes[i]) < 0)
      return false;

  corner->error =
      cap->rank + 0.6F * so_wedge_compare (&wedge, field, so_box_at (tip, 1.5F), 1).error;

  return true;
}

/* The middle of a stroke, from level with its foremost point. */
static SoLine
axis_of (const SoContourPoints *contour, const SoCorner *corner, SoLine in, SoLine out,
         SoPoint ahead)
{
  SoPoint middle = so_halfway (in.at, out.at);
  float   most = 0;

  for (int step = 0; step <= corner->steps; step++)
    most = fmaxf (most,
                  so_dot (so_minus (so_vertex (contour, corner->from + step)->at, middle), ahead));

  return (SoLine) { so_moved (middle, so_scaled (ahead, most)), ahead };
}

bool
so_fit_cap (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
            SoCorner *corner)
{
  SoPoint ahead = so_normalized (so_minus (in.line.along, out.line.along));
  float   width = so_cross (ahead, so_minus (out.line.at, in.line.at));

  if (so_dot (in.line.along, out.line.along) > -0.9F || width < 0.2F || width > WIDEST_CAP)
    return false;

  Cap caps[4] = { straight_cap (ahead, SQUARE_RANK) };
  int count = 1;

  /* Sides that are nearly parallel are taken to be so, which steadies both. */
  if (fabsf (so_cross (in.line.along, out.line.along)) < 0.1F)
    {
      in.line.along = ahead;
      out.line.along = so_scaled (ahead, -1);
      caps[count++] = round_cap (ahead, width);
    }

  /* The strokes of letters end on the pixel grid. */
  if (fabsf (ahead.x) > 0.6F && fabsf (ahead.x) < 0.995F)
    caps[count++] = straight_cap ((SoPoint) { copysignf (1, ahead.x), 0 }, UPRIGHT_RANK);
  if (fabsf (ahead.y) > 0.6F && fabsf (ahead.y) < 0.995F)
    caps[count++] = straight_cap ((SoPoint) { 0, copysignf (1, ahead.y) }, UPRIGHT_RANK);

  SoLine   axis = axis_of (contour, corner, in.line, out.line, ahead);
  SoWedge  wedge = so_corner_wedge (contour, corner, in.line, out.line);
  SoCorner trial = *corner;

  wedge.convex = true;
  corner->error = SO_NO_FIT;
  for (int i = 0; i < count; i++)
    if (fit_cap (field, contour, wedge, &caps[i], axis, &trial) && trial.error < corner->error)
      *corner = trial;

  return corner->error != SO_NO_FIT;
}

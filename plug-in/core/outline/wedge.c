#include "wedge.h"

typedef struct
{
  SoPoint points[16];
  int     count;
} Polygon;

/* Keeps the part of a convex polygon to the right of the line `along` that lies `depth` to the left
 * of the origin. */
static void
clip (const Polygon *polygon, SoPoint along, float depth, Polygon *kept)
{
  SoPoint from = polygon->points[SO_MAX (polygon->count - 1, 0)];
  float   start = so_cross (along, from) + depth;

  kept->count = 0;
  for (int i = 0; i < polygon->count && kept->count < 15; i++)
    {
      SoPoint to = polygon->points[i];
      float   end = so_cross (along, to) + depth;

      if ((start >= 0) != (end >= 0))
        kept->points[kept->count++] = (SoPoint) { (from.x * end - to.x * start) / (end - start),
                                                  (from.y * end - to.y * start) / (end - start) };
      if (end >= 0)
        kept->points[kept->count++] = to;
      from = to;
      start = end;
    }
}

/* The area of a pixel to the right of one line, as for clip(). */
static float
area_of_one_cut (SoPoint along, float depth)
{
  float minor = SO_MIN (fabsf (along.x), fabsf (along.y));
  float major = SO_MAX (fabsf (along.x), fabsf (along.y));
  float rest = (major + minor) / 2 - fabsf (depth);
  float lesser = rest < minor ? rest * rest / (2 * major * minor) : (rest - minor / 2) / major;

  return depth < 0 ? lesser : 1 - lesser;
}

/* The area of a pixel that lies to the right of all the lines, or with `sign` -1, to their left. */
static float
area_within (const SoWedge *wedge, float sign, SoPoint center)
{
  static const Polygon pixel = {
    { { -0.5F, -0.5F }, { 0.5F, -0.5F }, { 0.5F, 0.5F }, { -0.5F, 0.5F } }, 4
  };
  float   depths[SO_MAX_LINES] = { 0 };
  SoPoint alongs[SO_MAX_LINES] = { 0 };
  int     cuts = 0;

  for (int i = 0; i < wedge->count; i++)
    {
      SoLine line = wedge->lines[i];

      float depth = sign * so_cross (line.along, so_minus (center, line.at));
      float reach = (fabsf (line.along.x) + fabsf (line.along.y)) / 2;

      if (depth <= -reach)
        return 0;
      depths[cuts] = depth;
      alongs[cuts] = so_scaled (line.along, sign);
      cuts += depth < reach;
    }
  if (cuts < 2)
    return cuts ? area_of_one_cut (alongs[0], depths[0]) : 1;

  Polygon        pieces[SO_MAX_LINES];
  const Polygon *piece = &pixel;
  float          area = 0;

  for (int i = 0; i < cuts; i++)
    {
      pieces[i].points[0] = (SoPoint) { 0, 0 };
      clip (piece, alongs[i], depths[i], &pieces[i]);
      piece = &pieces[i];
    }

  for (int i = 0; i < piece->count; i++)
    area += so_cross (piece->points[i], piece->points[i + 1 < piece->count ? i + 1 : 0]);

  return area / 2;
}

SoMismatch
so_wedge_compare (const SoWedge *wedge, const SoField *field, SoBox box, float tolerance)
{
  SoMismatch mismatch = { 0, 0 };

  if (! (box.left > 0 && box.top > 0 && box.right < (float) field->rect.width &&
         box.bottom < (float) field->rect.height))
    return (SoMismatch) { SO_NO_FIT, 0 };

  int left = (int) box.left - ((float) (int) box.left == box.left);
  int top = (int) box.top - ((float) (int) box.top == box.top);

  for (int y = top; y <= (int) box.bottom; y++)
    for (int x = left; x <= (int) box.right; x++)
      {
        SoPoint center = { (float) x + 0.5F, (float) y + 0.5F };
        float   level = field->level[(size_t) y * field->rect.width + x];
        float   drawn =
            wedge->convex ? area_within (wedge, 1, center) : 1 - area_within (wedge, -1, center);
        float missing = so_unit ((level - wedge->floor) / wedge->range) - drawn;

        if (fabsf (missing) > tolerance)
          return (SoMismatch) { SO_NO_FIT, 0 };
        mismatch.error += fabsf (missing);
        mismatch.missing += missing;
      }

  return mismatch;
}

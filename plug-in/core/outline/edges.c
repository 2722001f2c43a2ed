#include "edges.h"

#include "core/alloc.h"

/* There must be room for it. */
static void
add_segment (SoEdges *edges, int patch_index, SoPoint from, SoPoint to)
{
  SoPatchEdges *patch = &edges->patches[patch_index];
  SoPoint       run = { to.x - from.x, to.y - from.y };
  float         length = sqrtf (run.x * run.x + run.y * run.y);
  SoPoint along = length > 0 ? (SoPoint) { run.x / length, run.y / length } : (SoPoint) { 1, 0 };
  SoBox   box = { SO_MIN (from.x, to.x), SO_MIN (from.y, to.y), SO_MAX (from.x, to.x),
                  SO_MAX (from.y, to.y) };

  if (patch->first)
    box = (SoBox) { SO_MIN (box.left, patch->box.left), SO_MIN (box.top, patch->box.top),
                    SO_MAX (box.right, patch->box.right), SO_MAX (box.bottom, patch->box.bottom) };

  edges->segments[edges->count++] = (SoSegment) { from, to, along, length, patch->first };
  patch->first = (int) edges->count;
  patch->box = box;
}

static bool
add_contour (SoEdges *edges)
{
  SoContourPoints *contour = &edges->contour;

  if (! so_corners_find (&edges->corners, edges->field, contour))
    return false;

  edges->segments =
      so_reserve (edges->segments, &edges->capacity,
                  edges->count + (size_t) contour->count + 2 * (size_t) edges->corners.count,
                  sizeof *edges->segments);
  if (! edges->segments)
    return false;

  for (int i = 0; i < edges->corners.count; i++)
    {
      SoCorner        corner = edges->corners.corners[i];
      const SoVertex *first = &contour->vertices[corner.from];
      const SoVertex *last =
          &contour->vertices[so_contour_wrap (contour, corner.from + corner.steps)];

      add_segment (edges, first->patch, first->at, corner.apex);
      add_segment (edges, last->patch, corner.apex, last->at);
      for (int step = 0; step < corner.steps; step++)
        contour->vertices[so_contour_wrap (contour, corner.from + step)].bypassed = true;
    }

  for (int i = 0; i < contour->count; i++)
    if (! contour->vertices[i].bypassed)
      add_segment (edges, contour->vertices[i].patch, contour->vertices[i].at,
                   contour->vertices[so_contour_wrap (contour, i + 1)].at);

  return true;
}

static bool
trace_pixel (SoEdges *edges, int x, int y)
{
  size_t index = (size_t) y * edges->field->rect.width + x;
  int    open = edges->field->mask[index] ? so_open_sides (edges->field, index) : 0;

  for (int side = 0; open >> side; side++)
    if (open & ~edges->traced[index] & 1 << side)
      if (! so_contour_trace (&edges->contour, edges->field, x, y, side, edges->traced) ||
          ! add_contour (edges))
        return false;

  return true;
}

const SoPatchEdges *
so_edges_in_patch (SoEdges *edges, int column, int row)
{
  const SoField *field = edges->field;

  if (! edges->patches)
    {
      edges->patches = so_alloc (so_rect_area (field->patches), sizeof *edges->patches);
      edges->traced = so_alloc (so_rect_area (field->rect), 1);
    }
  if (! edges->patches || ! edges->traced)
    return NULL;

  SoPatchEdges *patch = &edges->patches[so_rect_index (field->patches, column, row)];

  if (patch->complete)
    return patch;

  for (int y = row * SO_PATCH; y < SO_MIN ((row + 1) * SO_PATCH, field->rect.height); y++)
    for (int x = column * SO_PATCH; x < SO_MIN ((column + 1) * SO_PATCH, field->rect.width); x++)
      if (! trace_pixel (edges, x, y))
        return NULL;
  patch->complete = true;

  return patch;
}

void
so_edges_clear (SoEdges *edges)
{
  free (edges->patches);
  free (edges->traced);
  free (edges->segments);
  so_contour_clear (&edges->contour);
  so_corners_clear (&edges->corners);
  *edges = (SoEdges) { 0 };
}

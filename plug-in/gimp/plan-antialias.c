/* The plan of plug-in-sprite-antialias. */

#include <string.h>

#include "blend.h"
#include "bridge/i18n.h"
#include "core/antialias/antialias.h"
#include "core/antialias/key.h"
#include "plan-private.h"

#define MIN_BAND_HEIGHT (4 * SO_GEGL_TILE)

typedef enum
{
  TILE_UNCHANGED,
  TILE_CLEARED,
  TILE_KEPT
} TileState;

/* Most of a result equals the art or is empty, so only the other tiles take memory. */
typedef struct
{
  TileState state;
  SoPicture pixels;
} Tile;

typedef struct
{
  Tile  *tiles;
  size_t n_tiles;
} Result;

typedef struct
{
  SoPlan  plan;
  Result *results;
} AntialiasPlan;

/* Some whole rows of a result's tiles, as they come from the core. */
typedef struct
{
  SoPicture pixels;
  /* NULL if the result does not lie on the art. */
  const SoPicture *art;
  Tile            *tiles;
} Band;

static Result *
result_of (const SoPlan *plan, guint index)
{
  return &((const AntialiasPlan *) plan)->results[index];
}

static void
clear_result (Result *result)
{
  for (size_t i = 0; i < result->n_tiles; i++)
    so_picture_clear (&result->tiles[i].pixels);
  g_free (result->tiles);
  *result = (Result) { 0 };
}

static gboolean
lay_out (SoPlan *plan, GError **error)
{
  const SoScene             *scene = plan->scene;
  const SoAntialiasSettings *settings = &plan->request->antialias;
  gboolean                   reduces = settings->method == SO_METHOD_REDUCE;

  if (reduces && scene->output == SO_OUTPUT_EFFECT)
    return so_refuse (error, _("A live effect cannot reduce the layer's size. Choose another "
                               "output, or the method “smooth”."));

  if (reduces && scene->has_selection)
    return so_refuse (error, _("Reducing changes the whole layer's size, so it cannot keep to a "
                               "selection. Select none, or choose the method “smooth”."));

  plan->rearranges = reduces;
  plan->reduction = reduces && scene->has_all_layers ? settings->factor : 0;
  plan->changes_alpha = settings->method != SO_METHOD_NONE || settings->key != SO_KEY_NONE ||
                        settings->offset_x != 0 || settings->offset_y != 0;
  plan->goes_above = plan->hides_source = TRUE;
  /* Translators: the name of a new layer. %s is that of the layer it is made from. */
  plan->layer_name = _("%s antialiased");
  plan->effect = SO_FOR_LIVE_ANTIALIAS;

  for (guint i = 0; i < scene->n_arts; i++)
    so_plan_place (plan, i, so_antialias_bounds (settings, scene->arts[i].picture.rect));

  return TRUE;
}

static SoAntialiasSettings
settings_for (const SoPlan *plan, const SoArt *art, SoColor *key)
{
  return so_request_antialias (plan->request, art->format, art->picture.data, key);
}

static gboolean
render (SoPlan *plan, guint index, const SoPicture *result, SoThreads *threads)
{
  const SoArt        *art = &plan->scene->arts[index];
  SoColor             key;
  SoAntialiasSettings settings = settings_for (plan, art, &key);

  if (! so_antialias (&settings, key, &art->picture, art->picture.rect, result, &threads->runner))
    return FALSE;

  if (art->selection.data)
    so_blend_unselected (&art->picture, &art->selection, result);

  return TRUE;
}

static gboolean
is_all_zeros (const SoPicture *tile)
{
  static const uint8_t zeros[SO_GEGL_TILE * SO_MAX_PIXEL_BYTES];

  for (int y = tile->rect.y; y < so_rect_bottom (tile->rect); y++)
    if (memcmp (so_picture_at (tile, tile->rect.x, y), zeros,
                tile->rect.width * so_format_pixel_bytes (tile->format)) != 0)
      return FALSE;

  return TRUE;
}

static bool
keep_tile (size_t index, void *data)
{
  const Band *band = data;
  Tile       *tile = &band->tiles[index];
  SoRect      rect = so_rect_block (band->pixels.rect, SO_GEGL_TILE, index);
  SoPicture   view = so_picture_view (&band->pixels, rect);

  if (band->art && so_rect_contains (band->art->rect, rect) &&
      so_picture_equal (band->art, &view, rect))
    tile->state = TILE_UNCHANGED;
  else if (is_all_zeros (&view))
    tile->state = TILE_CLEARED;
  else
    {
      tile->state = TILE_KEPT;
      if (! so_picture_init (&tile->pixels, view.format, rect))
        return false;
      so_picture_copy (&view, &tile->pixels);
    }

  return true;
}

static gboolean
compute_layer (SoPlan *plan, guint index, SoThreads *threads)
{
  const SoArt *art = &plan->scene->arts[index];
  Result      *result = result_of (plan, index);
  SoRect       bounds = plan->changes[index].bounds;
  size_t       n_tiles = so_rect_count_blocks (bounds, SO_GEGL_TILE);
  /* Each band reads the bleed's reach above and below it once more. */
  int    height = MAX (MIN_BAND_HEIGHT,
                       so_ceil_div (2 * plan->request->antialias.bleed, SO_GEGL_TILE) * SO_GEGL_TILE);
  size_t n_bands = so_ceil_div (bounds.height, height);
  g_auto (SoPicture) rows = { 0 };

  clear_result (result);
  result->tiles = g_try_new0 (Tile, n_tiles);
  if (! result->tiles || ! so_picture_init (&rows, art->picture.format,
                                            (SoRect) { bounds.x, bounds.y, bounds.width,
                                                       MIN (height, bounds.height) }))
    return FALSE;

  for (size_t number = 0; number < n_bands; number++, rows.rect.y += height)
    {
      Band   band = { so_picture_view (&rows, bounds), plan->rearranges ? NULL : &art->picture,
                      &result->tiles[result->n_tiles] };
      size_t count = so_rect_count_blocks (band.pixels.rect, SO_GEGL_TILE);

      result->n_tiles += count;
      so_threads_start_part (threads, index * n_bands + number, plan->scene->n_arts * n_bands);
      if (! render (plan, index, &band.pixels, threads) ||
          ! so_run (&threads->runner, count, keep_tile, &band))
        return FALSE;

      if (plan->scene->is_indexed && ! plan->notices.converts_to_rgb)
        plan->notices.converts_to_rgb = ! so_palette_holds (&plan->palette, &band.pixels);
    }

  return TRUE;
}

static gboolean
selection_meets_layers (const SoScene *scene)
{
  for (guint i = 0; i < scene->n_arts; i++)
    if (so_picture_has_alpha_between (&scene->arts[i].selection, 0, SO_OPAQUE + 1))
      return TRUE;

  return FALSE;
}

static gboolean
key_matches (const SoPlan *plan)
{
  for (guint i = 0; i < plan->scene->n_arts; i++)
    {
      const SoArt        *art = &plan->scene->arts[i];
      SoColor             key;
      SoAntialiasSettings settings = settings_for (plan, art, &key);

      if (settings.key != SO_KEY_NONE &&
          so_key_matches_any (&art->picture, key, settings.key_tolerance))
        return TRUE;
    }

  return FALSE;
}

static gboolean
compute (SoPlan *plan, gboolean advise, SoThreads *threads, GError **error)
{
  const SoScene *scene = plan->scene;
  SoNotices     *notices = &plan->notices;

  if (scene->has_selection && ! selection_meets_layers (scene))
    return so_refuse (error, _("The selection lies outside the layer, so nothing would change. "
                               "Select a part of the layer, or select none."));

  for (guint i = 0; i < scene->n_arts; i++)
    if (! compute_layer (plan, i, threads))
      return so_core_failed (threads, error);

  if (plan->reduction)
    notices->canvas = (SoRect) { 0, 0, so_ceil_div (scene->canvas.width, plan->reduction),
                                 so_ceil_div (scene->canvas.height, plan->reduction) };
  notices->key_matches_nothing =
      advise && plan->request->antialias.key != SO_KEY_NONE && ! key_matches (plan);

  return TRUE;
}

static const Tile *
find_tile (const SoPlan *plan, guint index, SoRect tile)
{
  SoRect bounds = plan->changes[index].bounds;
  size_t columns = so_ceil_div (bounds.width, SO_GEGL_TILE);

  return &result_of (plan, index)
              ->tiles[(tile.y - bounds.y) / SO_GEGL_TILE * columns +
                      (tile.x - bounds.x) / SO_GEGL_TILE];
}

static gboolean
touches (const SoPlan *plan, guint index, SoRect tile)
{
  return plan->scene->output == SO_OUTPUT_NEW_LAYER ||
         find_tile (plan, index, tile)->state != TILE_UNCHANGED;
}

static gboolean
paint (const SoPlan *plan, guint index, const SoPicture *result)
{
  const Tile *tile = find_tile (plan, index, result->rect);

  /* A cleared tile's picture is empty, so the copy is transparent. */
  so_picture_copy (
      tile->state == TILE_UNCHANGED ? &plan->scene->arts[index].picture : &tile->pixels, result);
  return TRUE;
}

static void
clear (SoPlan *plan)
{
  for (guint i = 0; i < plan->scene->n_arts; i++)
    clear_result (result_of (plan, i));
  g_free (((AntialiasPlan *) plan)->results);
}

SoPlan *
so_antialias_plan_new (SoScene *scene)
{
  static const SoPlanClass klass = { lay_out, render, compute, touches, paint, clear };
  SoPlan                  *plan = so_plan_new (&klass, sizeof (AntialiasPlan), scene);

  ((AntialiasPlan *) plan)->results = g_new0 (Result, scene->n_arts);

  return plan;
}

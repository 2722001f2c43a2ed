#include "outlining.h"

#include "core/outline/sheet.h"

SoRect
so_outlining_art_bounds (const SoArt *art, const SoOutlineSettings *settings)
{
  return so_is_sheet (settings->cells) ? art->bounds : art->picture.rect;
}

/* Replaces a view with a repacked copy. */
static gboolean
repack_picture (SoPicture *picture, SoCells cells, int margin)
{
  SoPicture sheet = *picture;

  if (! sheet.data)
    return TRUE;
  if (! so_picture_init (picture, sheet.format, so_sheet_roomy_bounds (cells, sheet.rect, margin)))
    return FALSE;

  so_sheet_repack (cells, margin, &sheet, picture);
  return TRUE;
}

static gboolean
start (SoOutlining *outlining, const SoArt *art, SoOutlineSettings settings, gboolean repack)
{
  SoRect bounds = so_outlining_art_bounds (art, &settings);

  so_outlining_clear (outlining);
  *outlining = (SoOutlining) { NULL, settings, repack, so_picture_view (&art->picture, bounds),
                               so_picture_view (&art->selection, bounds) };
  if (repack)
    {
      int      margin = so_outline_margin (&settings);
      gboolean has_art = repack_picture (&outlining->art, settings.cells, margin);

      if (! repack_picture (&outlining->selection, settings.cells, margin) || ! has_art)
        return FALSE;
      settings.cells = so_sheet_roomy_cells (settings.cells, margin);
    }

  outlining->outline = so_outline_new (&settings, outlining->art.rect);

  return outlining->outline != NULL;
}

gboolean
so_outlining_compute (SoOutlining *outlining, const SoArt *art, const SoOutlineSettings *settings,
                      gboolean repack, SoRect area, SoRunner *runner)
{
  gboolean is_current = outlining->outline && outlining->is_repacked == repack &&
                        so_outline_settings_equal (&outlining->settings, settings);

  return (is_current || start (outlining, art, *settings, repack)) &&
         so_outline_compute (outlining->outline, &outlining->art,
                             outlining->selection.data ? &outlining->selection : NULL, area,
                             runner);
}

gboolean
so_outlining_paint (const SoOutlining *outlining, SoColor color, const SoPicture *result,
                    SoRunner *runner)
{
  return so_outline_paint (outlining->outline, &outlining->art, color, result, runner);
}

void
so_outlining_clear (SoOutlining *outlining)
{
  g_clear_pointer (&outlining->outline, so_outline_free);
  if (outlining->is_repacked)
    {
      so_picture_clear (&outlining->art);
      so_picture_clear (&outlining->selection);
    }
}

#include "appearance.h"

#include "transfer.h"

GimpImage *
so_scratch_image_new (GimpImage *image)
{
  GimpImage *scratch = gimp_image_duplicate (image);

  gimp_image_undo_disable (scratch);
  gimp_selection_none (scratch);
  if (gimp_image_get_base_type (scratch) == GIMP_INDEXED)
    gimp_image_convert_rgb (scratch);

  return scratch;
}

GimpLayer *
so_scratch_image_find (GimpImage *scratch, GimpLayer *layer)
{
  GimpItem             *item = GIMP_ITEM (layer);
  GimpItem             *parent = gimp_item_get_parent (item);
  g_autofree GimpItem **siblings =
      parent ? gimp_item_get_children (
                   GIMP_ITEM (so_scratch_image_find (scratch, GIMP_LAYER (parent))))
             : (GimpItem **) gimp_image_get_layers (scratch);

  return GIMP_LAYER (siblings[gimp_image_get_item_position (gimp_item_get_image (item), item)]);
}

gboolean
so_read_appearance (GimpLayer *layer, gboolean with_mask, const Babl *format, SoPicture *picture)
{
  GimpItem       *item = GIMP_ITEM (layer);
  GimpImage      *scratch = gimp_item_get_image (item);
  GimpGroupLayer *group = gimp_group_layer_new (scratch, NULL);
  SoRect          bounds = so_drawable_bounds (GIMP_DRAWABLE (layer));

  gimp_image_insert_layer (scratch, GIMP_LAYER (group), NULL, 0);
  gimp_image_reorder_item (scratch, item, GIMP_ITEM (group), 0);
  gimp_item_set_lock_visibility (item, FALSE);
  gimp_item_set_visible (item, TRUE);
  gimp_layer_set_opacity (layer, 100);
  gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL);
  if (gimp_layer_get_mask (layer))
    {
      gimp_layer_set_show_mask (layer, FALSE);
      if (! with_mask)
        gimp_layer_set_apply_mask (layer, FALSE);
    }

  GimpDrawable *merged = GIMP_DRAWABLE (gimp_group_layer_merge (group));

  return so_drawable_read (merged, format, so_rect_union (bounds, so_drawable_bounds (merged)),
                           picture);
}

#include "backdrop.h"

#include "bridge/i18n.h"
#include "form.h"

enum
{
  CHECKS,
  DARK,
  LIGHT,
  CHOSEN
};

typedef struct
{
  GtkWidget *target, *combo, *button;
} Backdrop;

static void
on_kind_changed (Backdrop *backdrop)
{
  gtk_widget_set_sensitive (backdrop->button,
                            gtk_combo_box_get_active (GTK_COMBO_BOX (backdrop->combo)) == CHOSEN);
  gtk_widget_queue_draw (backdrop->target);
}

GtkWidget *
so_backdrop_new (GtkWidget *target)
{
  const char *kinds[] = {
    [CHECKS] = _("Checks"), [DARK] = _("Dark"), [LIGHT] = _("Light"), [CHOSEN] =
                                                                          _("Chosen color") };
  GeglColor *grass = gegl_color_new ("#5b9a4c");
  Backdrop  *backdrop = g_new0 (Backdrop, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  backdrop->target = target;
  backdrop->combo = gtk_combo_box_text_new ();
  for (size_t kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (backdrop->combo), kinds[kind]);
  so_widget_describe (backdrop->combo, _("Background of the preview"));

  backdrop->button =
      gimp_color_button_new (_("Background color"), 20, 16, grass, GIMP_COLOR_AREA_FLAT);
  g_object_unref (grass);
  gimp_color_button_set_update (GIMP_COLOR_BUTTON (backdrop->button), TRUE);
  so_widget_describe (backdrop->button, _("Background color"));

  g_signal_connect_swapped (backdrop->combo, "changed", G_CALLBACK (on_kind_changed), backdrop);
  g_signal_connect_object (backdrop->button, "color-changed", G_CALLBACK (gtk_widget_queue_draw),
                           target, G_CONNECT_SWAPPED);
  gtk_combo_box_set_active (GTK_COMBO_BOX (backdrop->combo), CHECKS);

  gtk_container_add (GTK_CONTAINER (box), backdrop->combo);
  gtk_container_add (GTK_CONTAINER (box), backdrop->button);
  g_object_set_data_full (G_OBJECT (box), "backdrop", backdrop, g_free);

  return box;
}

/* The checks of GIMP's preferences. */
static void
set_checks (cairo_t *cr)
{
  GeglColor *light = (GeglColor *) gimp_check_custom_color1 ();
  GeglColor *dark = (GeglColor *) gimp_check_custom_color2 ();

  /* This replaces both with copies. */
  gimp_checks_get_colors (gimp_check_type (), &light, &dark);

  cairo_pattern_t *checks =
      gimp_cairo_checkerboard_create (cr, GIMP_CHECK_SIZE_SM << gimp_check_size (), light, dark);

  cairo_set_source (cr, checks);
  cairo_pattern_destroy (checks);
  g_object_unref (light);
  g_object_unref (dark);
}

static void
set_color (cairo_t *cr, GimpColorButton *button, const Babl *screen_space)
{
  GeglColor *color = gimp_color_button_get_color (button);
  double     rgb[3];

  gegl_color_get_pixel (color, babl_format_with_space ("R'G'B' double", screen_space), rgb);
  cairo_set_source_rgb (cr, rgb[0], rgb[1], rgb[2]);
  g_object_unref (color);
}

void
so_backdrop_paint (GtkWidget *widget, const Babl *screen_space, cairo_t *cr)
{
  const Backdrop *backdrop = g_object_get_data (G_OBJECT (widget), "backdrop");
  int             kind = gtk_combo_box_get_active (GTK_COMBO_BOX (backdrop->combo));
  double          grey = (kind == DARK ? 0x18 : 0xf4) / 255.0;

  if (kind == CHECKS)
    set_checks (cr);
  else if (kind == CHOSEN)
    set_color (cr, GIMP_COLOR_BUTTON (backdrop->button), screen_space);
  else
    cairo_set_source_rgb (cr, grey, grey, grey);

  cairo_paint (cr);
}

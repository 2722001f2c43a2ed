/* The controls for what lies behind the preview's picture: checks, dark, light or any colour. */

#pragma once

#include <libgimp/gimpui.h>

/* `target` is redrawn whenever the choice changes. */
GtkWidget *so_backdrop_new (GtkWidget *target);

void so_backdrop_paint (GtkWidget *widget, const Babl *screen_space, cairo_t *cr);

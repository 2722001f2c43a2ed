/* GIMP's progress bar, filled a stretch at a time. */

#pragma once

#include <glib.h>

typedef struct
{
  /* The stretch of the bar that the present work fills. */
  double from, to;
  double shown;
  gint64 shown_time;
} SoProgress;

/* Starts the next stretch where the last one ends. */
void so_progress_next (SoProgress *progress, double length);

/* An SoProgressFunc. The bar never moves back, and GIMP is told only now and then. */
gboolean so_progress_set (double fraction, gpointer data);

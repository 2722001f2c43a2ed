#include "progress.h"

#include <libgimp/gimp.h>

#define INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

void
so_progress_next (SoProgress *progress, double length)
{
  progress->from = progress->to;
  progress->to += length;
  so_progress_set (0, progress);
}

gboolean
so_progress_set (double fraction, gpointer data)
{
  SoProgress *progress = data;
  double      place = progress->from + fraction * (progress->to - progress->from);
  gint64      now = g_get_monotonic_time ();

  if (place > progress->shown && now - progress->shown_time >= INTERVAL)
    {
      gimp_progress_update (place);
      progress->shown = place;
      progress->shown_time = now;
    }

  return TRUE;
}

/* Runs the core's jobs on GEGL's threads. */

#pragma once

#include <glib.h>

#include "core/runner.h"

/* Called between jobs, on the thread that called the core, with how far the current run has got.
 * One call of the core may make several runs. Returns FALSE to give up. */
typedef gboolean (*SoProgressFunc) (double fraction, gpointer data);

typedef struct
{
  SoRunner       runner;
  SoProgressFunc progress;
  gpointer       data;
  /* Tells giving up from running out of memory, once the core has returned false. */
  gboolean gave_up;
} SoThreads;

/* `progress` may be NULL. Pass the core `&threads.runner`. */
SoThreads so_threads (SoProgressFunc progress, gpointer data);

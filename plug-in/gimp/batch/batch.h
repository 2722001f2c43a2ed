/* Outlines a folder of pictures. `config` holds the batch procedure's arguments. */

#pragma once

#include <libgimp/gimp.h>

typedef struct
{
  /* Output files. */
  int written, skipped;
  /* Input files, and folders that could not be read. */
  int failed;
  /* Plain UTF-8 text, never NULL: a line for each failure, with the file's name and the cause. */
  char    *report;
  gboolean cancelled;
} SoBatchResult;

/* Called on the thread of so_batch_run(), many times a second except while one of GIMP's own
 * loaders is at work. `done` of `total` input files are finished, and `total` is 0 while the
 * folder is being listed. Returns FALSE to cancel. */
typedef gboolean (*SoBatchProgress) (int done, int total, void *data);

/* Whether so_batch_run() would take these arguments. Quick, and writes nothing. */
gboolean so_batch_check (GimpProcedureConfig *config, GError **error);

/* Returns NULL if the whole call is refused. A file that fails is counted in the result, and so
 * is the work done before a cancel. The arguments are read once, before `progress` is first
 * called. `progress` may be NULL. */
SoBatchResult *so_batch_run (GimpProcedureConfig *config, SoBatchProgress progress, void *data,
                             GError **error);

void so_batch_result_free (SoBatchResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SoBatchResult, so_batch_result_free)

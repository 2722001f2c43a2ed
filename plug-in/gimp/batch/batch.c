#include "batch.h"

#include <errno.h>

#include "faults.h"
#include "job.h"
#include "naming.h"
#include "workers.h"

#define MICROSECONDS_BETWEEN_REPORTS 15000

typedef struct
{
  SoBatchProgress progress;
  void           *data;
  gint64          next_report;
  int             total;

  /* The workers share these two. */
  int done;
  int cancelled;
} Batch;

static gboolean
keep_going (G_GNUC_UNUSED double fraction, void *data)
{
  return ! g_atomic_int_get (&((Batch *) data)->cancelled);
}

/* Goes on reporting after a cancel, so that a dialog stays alive while the workers stop. */
static gboolean
report_progress (void *data)
{
  Batch *batch = data;

  if (batch->progress && g_get_monotonic_time () >= batch->next_report)
    {
      if (! batch->progress (g_atomic_int_get (&batch->done), batch->total, batch->data))
        g_atomic_int_set (&batch->cancelled, TRUE);
      batch->next_report = g_get_monotonic_time () + MICROSECONDS_BETWEEN_REPORTS;
    }

  return keep_going (0, batch);
}

static void
run_job (void *job, void *data)
{
  Batch *batch = data;

  so_batch_job_run (job, keep_going, batch);
  so_batch_job_free (job);
  if (keep_going (0, batch))
    g_atomic_int_inc (&batch->done);
}

/* Returns FALSE if there is no work, or if the input fails at once. */
static gboolean
start_job (SoWorkers *workers, const SoOrder *order, SoInput *input)
{
  g_autoptr (SoBatchJob) job =
      input->outputs ? so_batch_job_new (order, input, &input->error) : NULL;

  if (! job)
    return FALSE;

  guint64 bytes = so_batch_job_bytes (job);

  so_workers_wait_for_room (workers, bytes);
  if (! so_batch_job_prepare (job, &input->error))
    return FALSE;

  so_workers_add (workers, g_steal_pointer (&job), bytes);
  return TRUE;
}

static void
run_jobs (Batch *batch, const SoOrder *order, GPtrArray *inputs)
{
  SoWorkers *workers = so_workers_new (gimp_get_num_processors (), run_job, report_progress, batch);

  batch->total = (int) inputs->len;
  for (guint i = 0; i < inputs->len && report_progress (batch); i++)
    if (! start_job (workers, order, inputs->pdata[i]))
      g_atomic_int_inc (&batch->done);

  so_workers_finish (workers);
}

/* One line, whatever the name or a loader's message holds. */
static void
add_failure (GString *report, const SoInput *input)
{
  g_autofree char *name = g_filename_display_name (input->name);
  g_autofree char *cause = g_utf8_make_valid (input->error->message, -1);
  /* Translators: a file's name, then why it failed. */
  g_autofree char *line = g_strdup_printf (_ ("%s: %s"), name, cause);

  if (report->len > 0)
    g_string_append_c (report, '\n');
  for (const char *at = g_strchomp (line); *at; at++)
    g_string_append_c (report, g_ascii_iscntrl (*at) ? ' ' : *at);
}

static void
tally (const GPtrArray *inputs, SoBatchResult *result)
{
  GString *report = g_string_new (NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      const SoInput *input = inputs->pdata[i];

      result->written += input->written;
      if (input->error)
        {
          result->failed++;
          add_failure (report, input);
        }
    }

  result->report = g_string_free (report, FALSE);
}

static gboolean
make_output_folder (const char *folder, GError **error)
{
  g_autofree char *name = g_filename_display_name (folder);

  return g_mkdir_with_parents (folder, 0777) == 0 ||
         so_refuse (error, _ ("The output folder “%s” cannot be made: %s. Choose another."), name,
                    g_strerror (errno));
}

gboolean
so_batch_check (GimpProcedureConfig *config, GError **error)
{
  g_autoptr (SoOrder) order = so_order_new (config, error);

  return order != NULL;
}

SoBatchResult *
so_batch_run (GimpProcedureConfig *config, SoBatchProgress progress, void *data, GError **error)
{
  g_autoptr (SoOrder) order = so_order_new (config, error);
  Batch batch = { progress, data };

  if (! order || ! make_output_folder (order->output_folder, error))
    return NULL;

  g_autoptr (SoListing) listing =
      so_listing_new (order->input_folder, order->output_folder, report_progress, &batch);
  SoBatchResult *result = g_new0 (SoBatchResult, 1);

  result->skipped = so_name_outputs (order, listing, report_progress, &batch);
  run_jobs (&batch, order, listing->inputs);
  tally (listing->inputs, result);
  result->cancelled = batch.cancelled;

  return result;
}

void
so_batch_result_free (SoBatchResult *result)
{
  g_free (result->report);
  g_free (result);
}

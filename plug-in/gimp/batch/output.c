/* For fdopen(), which strict C11 hides. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "output.h"

#include <errno.h>
#include <fcntl.h>

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "faults.h"
#include "png-writer.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

#define PART_PREFIX ".sprite-outline-"
#define PART_SUFFIX ".part"

/* Another run that starts meanwhile sweeps this run's unfinished file away, but only once. */
#define ATTEMPTS 4

static gboolean
fail_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Takes over the descriptor. A full disk may show only on closing. */
static gboolean
write_part (int descriptor, const SoPicture *picture, const SoColorTags *tags, GError **error)
{
  FILE *file = fdopen (descriptor, "wb");

  if (! file)
    {
      fail_from_errno (error);
      g_close (descriptor, NULL);
      return FALSE;
    }

  gboolean written = so_png_write (file, picture, tags, error);
  gboolean closed = fclose (file) == 0;

  return written && (closed || fail_from_errno (error));
}

static gboolean
write_and_rename (const char *path, const SoPicture *picture, const SoColorTags *tags,
                  GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *part = g_build_filename (folder, PART_PREFIX "XXXXXX" PART_SUFFIX, NULL);

  if (! g_file_test (folder, G_FILE_TEST_IS_DIR) && g_mkdir_with_parents (folder, 0777) != 0)
    return fail_from_errno (error);

  int descriptor = g_mkstemp_full (part, O_WRONLY | O_BINARY, 0666);

  if (descriptor < 0)
    return fail_from_errno (error);
  if (write_part (descriptor, picture, tags, error) &&
      (g_rename (part, path) == 0 || fail_from_errno (error)))
    return TRUE;

  g_unlink (part);
  return FALSE;
}

gboolean
so_output_write (const char *path, const SoPicture *picture, const SoColorTags *tags,
                 GError **error)
{
  g_autoptr (GError) cause = NULL;
  int attempts = 0;

  do
    {
      g_clear_error (&cause);
      if (write_and_rename (path, picture, tags, &cause))
        return TRUE;
    }
  while (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) && ++attempts < ATTEMPTS);

  g_autofree char *name = g_filename_display_basename (path);

  return so_refuse (error, _ ("“%s” cannot be written: %s"), name, cause->message);
}

void
so_output_sweep (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  while (entries && (name = g_dir_read_name (entries)))
    if (g_str_has_prefix (name, PART_PREFIX) && g_str_has_suffix (name, PART_SUFFIX))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        g_unlink (path);
      }
}

gboolean
so_output_ignores_case (const char *folder)
{
  g_autofree char *lower = g_build_filename (folder, PART_PREFIX "case" PART_SUFFIX, NULL);
  g_autofree char *upper = g_build_filename (folder, ".SPRITE-OUTLINE-CASE.PART", NULL);
  int              descriptor = g_open (lower, O_WRONLY | O_CREAT | O_EXCL, 0666);
  gboolean         same = g_file_test (upper, G_FILE_TEST_EXISTS);

  if (descriptor >= 0)
    g_close (descriptor, NULL);
  g_unlink (lower);

  return same;
}

#include "source.h"

#include <errno.h>
#include <string.h>

#include <glib/gstdio.h>

#include "faults.h"
#include "gimp-reader.h"
#include "png-reader.h"

gboolean
so_source_check_size (gint64 width, gint64 height, GError **error)
{
  if (width <= SO_SOURCE_MAX_SIDE && height <= SO_SOURCE_MAX_SIDE &&
      width * height <= SO_SOURCE_MAX_PIXELS)
    return TRUE;

  return so_refuse (
      error,
      _ ("The picture is too large: %.0f × %.0f pixels. The limit is as many pixels as "
         "16384 × 16384, and %d on a side. Split it into smaller ones."),
      (double) width, (double) height, SO_SOURCE_MAX_SIDE);
}

const Babl *
so_source_format (const SoSource *source, const Babl *space)
{
  return babl_format_with_space (source->sample == SO_U8 ? "R'G'B'A u8" : "R'G'B'A u16", space);
}

SoSource *
so_source_open (const char *path, GError **error)
{
  guint8 header[SO_GIMP_READER_HEADER_BYTES] = { 0 };
  FILE  *file = g_fopen (path, "rb");

  if (! file)
    {
      so_cannot_read (error, g_strerror (errno));
      return NULL;
    }

  size_t length = fread (header, 1, sizeof header, file);

  /* The content decides, because pictures are often saved under the wrong extension. */
  if (so_png_has_signature (header) && fseek (file, 0, SEEK_SET) == 0)
    return so_png_reader_open (file, error);

  if (length == 0)
    so_cannot_read (error, ferror (file) ? g_strerror (errno) : _ ("the file is empty"));
  fclose (file);

  return length > 0 ? so_gimp_reader_open (path, header, error) : NULL;
}

void
so_source_free (SoSource *source)
{
  g_clear_pointer (&source->tags.profile, g_bytes_unref);
  source->finalize (source);
}

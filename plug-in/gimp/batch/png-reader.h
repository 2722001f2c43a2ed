/* Reads PNG through libpng. GIMP's loader starts a process for each file, and alters indexed
 * pictures that have a gAMA chunk. */

#pragma once

#include <stdio.h>

#include "source.h"

gboolean so_png_has_signature (const guint8 header[8]);

/* Takes over `file`, which is at its start. */
SoSource *so_png_reader_open (FILE *file, GError **error);

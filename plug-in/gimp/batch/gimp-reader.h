/* Reads every format but PNG, through GIMP's loaders. */

#pragma once

#include "source.h"

#define SO_GIMP_READER_HEADER_BYTES 22

/* `path` has a picture's extension, and `header` is the start of the file. */
SoSource *so_gimp_reader_open (const char *path, const guint8 header[SO_GIMP_READER_HEADER_BYTES],
                               GError **error);

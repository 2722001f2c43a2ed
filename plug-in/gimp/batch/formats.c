#include "formats.h"

#include <string.h>

#include <glib.h>

/* GIMP does not tell a plug-in what its loaders take, and they also take documents and raw data,
 * which are no sprites. */
static const SoFileFormat formats[] = {
  { ".png" },
  { ".apng" },
  { ".avif" },
  { ".bmp" },
  { ".cur", SO_LAYERS_SIZES },
  { ".dds" },
  { ".dib" },
  { ".exr" },
  { ".gif", SO_LAYERS_FRAMES },
  { ".heic" },
  { ".heif" },
  { ".icns", SO_LAYERS_SIZES },
  { ".ico", SO_LAYERS_SIZES },
  { ".iff" },
  { ".ilbm" },
  { ".jfif" },
  { ".jp2" },
  { ".jpe" },
  { ".jpeg" },
  { ".jpg" },
  { ".jxl", SO_LAYERS_FRAMES },
  { ".lbm" },
  { ".ora" },
  { ".pam" },
  { ".pbm" },
  { ".pcx", .loader = "file-pcx-load" },
  { ".pgm" },
  { ".pnm" },
  { ".ppm" },
  { ".psb" },
  { ".psd" },
  { ".pspimage" },
  { ".qoi" },
  { ".sgi" },
  { ".svg", .loader = "file-svg-load" },
  { ".tga" },
  { ".tif", SO_LAYERS_PAGES },
  { ".tiff", SO_LAYERS_PAGES },
  { ".webp", SO_LAYERS_FRAMES },
  { ".xcf" },
  { ".xcf.bz2" },
  { ".xcf.gz" },
  { ".xcf.xz" },
  { ".xpm" },
};

const SoFileFormat *
so_file_format_for (const char *name)
{
  size_t length = strlen (name);

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      size_t ending = strlen (formats[i].extension);

      if (length > ending && g_ascii_strcasecmp (name + length - ending, formats[i].extension) == 0)
        return &formats[i];
    }

  return NULL;
}

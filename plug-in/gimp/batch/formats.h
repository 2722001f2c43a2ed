/* Which files are pictures, by their extension. */

#pragma once

#include <stddef.h>

/* What the layers of a loaded file are. */
typedef enum
{
  SO_LAYERS_PICTURE,
  /* The picture, and perhaps its thumbnail on top. */
  SO_LAYERS_PAGES,
  SO_LAYERS_FRAMES,
  SO_LAYERS_SIZES
} SoLayers;

typedef struct
{
  const char *extension;
  SoLayers    layers;
  /* Set for a loader with a choice argument, which gimp_file_load() passes an invalid value. */
  const char *loader;
} SoFileFormat;

/* NULL if the name is not a picture's. The extension includes its dot. */
const SoFileFormat *so_file_format_for (const char *name);

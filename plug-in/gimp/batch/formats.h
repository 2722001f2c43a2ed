/* Which files are pictures, by their extension. */

#pragma once

#include <stddef.h>

/* What the layers of a loaded file are. */
typedef enum
{
  SO_LAYERS_PICTURE,
  SO_LAYERS_FRAMES,
  SO_LAYERS_SIZES
} SoLayers;

typedef struct
{
  const char *extension;
  SoLayers    layers;
} SoFileFormat;

/* NULL if the name is not a picture's. The extension includes its dot. */
const SoFileFormat *so_file_format_for (const char *name);

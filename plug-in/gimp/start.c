#include "start.h"

#include <gegl.h>

void
so_start_gegl (gboolean with_operations)
{
  if (! with_operations)
    g_setenv ("GEGL_PATH", "", TRUE);

  gegl_init (NULL, NULL);
}

#include "start.h"

#include <gegl.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Each block of a wide outline takes planes of some megabytes. glibc would give them back to the
 * system every time, and faulting them in again costs half as much as the outline. */
static void
keep_freed_memory (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
#endif
}

void
so_start_gegl (gboolean with_operations)
{
  if (! with_operations)
    g_setenv ("GEGL_PATH", "", TRUE);

  keep_freed_memory ();
  gegl_init (NULL, NULL);
}

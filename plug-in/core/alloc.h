/* The core's one allocator. It never aborts, because the operations run inside GIMP itself. */

#pragma once

#include <stdlib.h>

/* Zeroed memory, for free(). NULL only if memory ran out, even for a count of 0. */
static inline void *
so_alloc (size_t count, size_t size)
{
  return calloc (count ? count : 1, size);
}

/* The hot loops. kernels.c is compiled once for each instruction set, and all give the same bits.
 */

#pragma once

#include <stdint.h>

typedef struct
{
  const char *name;

  void (*read_alpha_rgba8) (const uint8_t *pixels, int count, uint16_t *alpha);
} SoKernels;

/* The fastest that this processor runs, or those named by SPRITE_OUTLINE_KERNELS. */
const SoKernels *so_kernels (void);

/* Those named "scalar", "baseline" or "avx2", or NULL if this processor cannot run them. */
const SoKernels *so_kernels_find (const char *name);

/* For tests and benchmarks. */
void so_kernels_use (const SoKernels *kernels);

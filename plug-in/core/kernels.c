#include "kernels.h"

static void
read_alpha_rgba8 (const uint8_t *restrict pixels, int count, uint16_t *restrict alpha)
{
  for (int i = 0; i < count; i++)
    alpha[i] = (uint16_t) (pixels[4 * i + 3] * 257);
}

const SoKernels SO_KERNELS_SYMBOL = { SO_KERNELS_NAME, read_alpha_rgba8 };

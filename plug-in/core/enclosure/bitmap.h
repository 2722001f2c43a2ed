/* Planes of one bit a pixel, so that a flood crosses 64 pixels at a step. */

#pragma once

#include <stdint.h>

#include "core/rect.h"

#define SO_WORD_BITS 64

/* The first pixel is at 0, 0, in a word's lowest bit. Bits past the width are 0. */
typedef struct
{
  int       width, height;
  size_t    stride; /* in words */
  uint64_t *words;
} SoBitmap;

/* Allocates a clear bitmap, for free() of its words. Returns false if memory ran out. */
bool so_bitmap_init (SoBitmap *bitmap, int width, int height);

static inline uint64_t *
so_bitmap_row (const SoBitmap *bitmap, int y)
{
  return bitmap->words + (size_t) y * bitmap->stride;
}

/* False beyond the bitmap. */
static inline bool
so_bitmap_get (const SoBitmap *bitmap, int x, int y)
{
  return (unsigned) x < (unsigned) bitmap->width && (unsigned) y < (unsigned) bitmap->height &&
         (so_bitmap_row (bitmap, y)[(unsigned) x / SO_WORD_BITS] >> (unsigned) x % SO_WORD_BITS &
          1);
}

static inline void
so_bitmap_set (const SoBitmap *bitmap, int x, int y)
{
  so_bitmap_row (bitmap, y)[(unsigned) x / SO_WORD_BITS] |= 1ULL << (unsigned) x % SO_WORD_BITS;
}

/* The bits of a row's word that lie within the width. */
static inline uint64_t
so_bitmap_within (const SoBitmap *bitmap, size_t word)
{
  return word + 1 < bitmap->stride ? UINT64_MAX
                                   : UINT64_MAX >> (bitmap->stride * SO_WORD_BITS - bitmap->width);
}

/* Grows `reached` to all that can be walked to, in steps to the four neighbours and round `walls`,
 * from its pixels or from beyond the border. Returns false if memory ran out. */
bool so_bitmap_flood (const SoBitmap *walls, const SoBitmap *reached);

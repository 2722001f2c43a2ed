/* libpng's error callbacks. Their error pointer is a `char **` that receives the cause. */

#pragma once

#include <glib.h>
#include <png.h>

static inline void
so_png_on_error (png_struct *png, const char *message)
{
  char **cause = png_get_error_ptr (png);

  *cause = g_utf8_make_valid (message, -1);
  png_longjmp (png, 1);
}

/* Warnings are about faults that leave the pixels whole, such as a well-known bad profile. */
static inline void
so_png_on_warning (G_GNUC_UNUSED png_struct *png, G_GNUC_UNUSED const char *message)
{
}

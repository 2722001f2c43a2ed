/* Splits text such as "selected=#0f0, blocked=rgb(255, 0, 0)" into names and colours. It needs
 * only GLib, so that it can be fuzzed alone. */

#pragma once

#include <glib.h>

typedef struct
{
  /* Safe as part of a file name, and unlike every other in the list, whatever the letter case. */
  char *name;
  /* As it was typed: not empty, but not yet known to be a colour. */
  char *color;
  /* The same, spelled for gimp_color_parse_css(). NULL if that would misread it. */
  char *css;
} SoVariantText;

/* Returns an array of SoVariantText, which is empty for blank text, or NULL with an error that
 * quotes the faulty part. */
GArray *so_variant_list_split (const char *text, GError **error);

/* A typed colour as gimp_color_parse_css() needs it, or NULL if that would misread it. */
char *so_spell_css_color (const char *color);

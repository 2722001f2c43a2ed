/* Starts GEGL, which GIMP does not do for a plug-in. */

#pragma once

#include <glib.h>

/* Loading GEGL's operations takes longer than outlining a sprite, and only dialogs and live effects
 * need them. Call this first in a procedure's run. */
void so_start_gegl (gboolean with_operations);

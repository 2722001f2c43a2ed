/* What an outline cannot be drawn with, or on. Each returns FALSE, with the error set, to refuse.
 */

#pragma once

#include "scene.h"

/* Needs no pixels. */
gboolean so_accept_outline (const SoScene *scene, const SoRequest *request, GError **error);

/* Refuses a selection that holds none of the art. */
gboolean so_accept_outline_selection (const SoScene *scene, const SoOutlineSettings *settings,
                                      GError **error);

/* A config's settings as people type them, whatever the locale. */

#pragma once

#include <glib-object.h>

/* Cuts off spaces and a pair of quotes around `text`, and returns what is left of it. */
char *so_text_unquote (char *text);

char *so_setting_format (GObject *config, const char *name);

/* Sets it, or says which values it takes. */
gboolean so_setting_parse (GObject *config, const char *name, const char *written, GError **error);

/* Presets: key files that hold a look for the outline.
 *
 *   [Preset]
 *   Version=1
 *   Name=Enemy
 *
 *   [Settings]
 *   width=2.5
 *   color=#ff0000
 *
 * Settings have the names and values of the procedure's arguments. One that is left out has its
 * default. Where the result goes and a sheet's grid belong to the art, so a preset has no say. */

#pragma once

#include <libgimp/gimp.h>

typedef struct
{
  char *name;
  char *comment;
  int   order;
  /* The settings, in an object of the config's type. NULL if the file is bad. */
  GObject *look;
  /* Why the file is bad. */
  char *problem;
} SoPreset;

/* The plug-in's presets, then the user's, for a config that has the outline's arguments. */
GPtrArray *so_presets_load (GObject *config);

void     so_preset_apply (const SoPreset *preset, GObject *config);
gboolean so_preset_matches (const SoPreset *preset, GObject *config);

/* The file that a user's preset of this name is saved in. */
char *so_preset_user_path (const char *name);

gboolean so_preset_save (const char *name, GObject *config, GError **error);

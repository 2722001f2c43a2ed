#include "preset.h"

#include <math.h>

#include "bridge/i18n.h"

#define FORMAT_VERSION 1
#define HEADER         "Preset"
#define SETTINGS       "Settings"
#define SUFFIX         ".preset"

static const char *const look_names[] = {
  "width",     "color",       "filter-size",  "antialias",    "shape",     "position",
  "threshold", "contour",     "gap",          "filter-edges", "side-left", "side-right",
  "side-top",  "side-bottom", "color-source", NULL,
};

static GParamSpec *
find_setting (GObject *config, const char *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (config), name);
}

/* A setting as a preset spells it, whatever the locale. */
static char *
format_setting (GObject *config, const char *name)
{
  g_auto (GValue) value = G_VALUE_INIT;
  char   text[G_ASCII_DTOSTR_BUF_SIZE];
  guint8 rgba[4];

  g_object_get_property (config, name, &value);

  if (G_VALUE_HOLDS_DOUBLE (&value))
    return g_strdup (g_ascii_formatd (text, sizeof text, "%g", g_value_get_double (&value)));
  if (G_VALUE_HOLDS_INT (&value))
    return g_strdup_printf ("%d", g_value_get_int (&value));
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_strdup (g_value_get_boolean (&value) ? "true" : "false");
  if (G_VALUE_HOLDS_STRING (&value))
    return g_value_dup_string (&value);

  gegl_color_get_pixel (g_value_get_object (&value), babl_format ("R'G'B'A u8"), rgba);
  if (rgba[3] == G_MAXUINT8)
    return g_strdup_printf ("#%02x%02x%02x", rgba[0], rgba[1], rgba[2]);

  return g_strdup_printf ("rgba(%d, %d, %d, %s)", rgba[0], rgba[1], rgba[2],
                          g_ascii_formatd (text, sizeof text, "%.3f", rgba[3] / 255.0));
}

static gboolean
parse_value (char *text, GValue *value)
{
  if (G_VALUE_HOLDS_DOUBLE (value))
    {
      char *end = NULL;

      /* No setting is large enough to be written with a comma between thousands. */
      g_value_set_double (value, g_ascii_strtod (g_strdelimit (text, ",", '.'), &end));
      return end != text && ! *end && isfinite (g_value_get_double (value));
    }
  if (G_VALUE_HOLDS_INT (value))
    {
      gint64   number = 0;
      gboolean valid = g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL);

      g_value_set_int (value, (int) number);
      return valid;
    }
  if (G_VALUE_HOLDS_BOOLEAN (value))
    {
      g_value_set_boolean (value, g_str_equal (text, "true"));
      return g_str_equal (text, "true") || g_str_equal (text, "false");
    }
  if (G_VALUE_HOLDS_STRING (value))
    {
      g_value_set_string (value, text);
      return TRUE;
    }

  g_value_take_object (value, *text ? gimp_color_parse_css (text) : NULL);
  return g_value_get_object (value) != NULL;
}

static char *
describe_values (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return g_strdup_printf (_("a number from %g to %g"), G_PARAM_SPEC_DOUBLE (spec)->minimum,
                              G_PARAM_SPEC_DOUBLE (spec)->maximum);
  if (G_IS_PARAM_SPEC_INT (spec))
    return g_strdup_printf (_("a whole number from %d to %d"), G_PARAM_SPEC_INT (spec)->minimum,
                              G_PARAM_SPEC_INT (spec)->maximum);
  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup ("true | false");
  if (! GIMP_IS_PARAM_SPEC_CHOICE (spec))
    return g_strdup (_("a color such as #00ff00, red or rgba(0, 255, 0, 0.5)"));

  GString *list = g_string_new (NULL);

  for (GList *nick = gimp_choice_list_nicks (gimp_param_spec_choice_get_choice (spec)); nick;
       nick = nick->next)
    g_string_append_printf (list, "%s%s", (const char *) nick->data, nick->next ? " | " : "");

  return g_string_free (list, FALSE);
}

static gboolean
read_setting (GKeyFile *file, const char *key, GObject *look, GError **error)
{
  g_autofree char *name = g_strdelimit (g_ascii_strdown (key, -1), "_", '-');

  if (! g_strv_contains (look_names, name))
    {
      g_autofree char *known = g_strjoinv (", ", (char **) look_names);

      g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                   _("A preset has no setting “%s”. Use one of these: %s."), key, known);
      return FALSE;
    }

  g_autofree char *written = g_key_file_get_string (file, SETTINGS, key, error);

  if (! written)
    return FALSE;

  g_autofree char *text = g_ascii_strdown (g_strstrip (written), -1);
  GParamSpec      *spec = find_setting (look, name);
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, spec->value_type);
  if (! parse_value (text, &value) ||
      (GIMP_IS_PARAM_SPEC_CHOICE (spec)
           ? ! gimp_choice_is_valid (gimp_param_spec_choice_get_choice (spec), text)
           : g_param_value_validate (spec, &value)))
    {
      g_autofree char *values = describe_values (spec);

      g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                   _("“%s” is not a value for %s. Write %s."), written, key, values);
      return FALSE;
    }

  g_object_set_property (look, name, &value);
  return TRUE;
}

static gboolean
load_key_file (GKeyFile *file, const char *path, GError **error)
{
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  g_autofree char  *text = NULL;
  gsize             length = 0;

  if (! g_file_get_contents (path, &text, &length, error))
    return FALSE;

  if (! g_utf8_validate_len (text, length, NULL))
    {
      g_set_error_literal (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_UNKNOWN_ENCODING,
                           _("It is not UTF-8 text. Save it again with the encoding UTF-8."));
      return FALSE;
    }

  gsize start = g_str_has_prefix (text, byte_order_mark) ? strlen (byte_order_mark) : 0;

  return g_key_file_load_from_data (file, text + start, length - start, G_KEY_FILE_NONE, error);
}

static GObject *
read_look (GKeyFile *file, GObject *config, GError **error)
{
  int version = g_key_file_get_integer (file, HEADER, "Version", NULL);

  if (version < 1 || version > FORMAT_VERSION)
    {
      g_set_error_literal (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                           version < 1
                           ? _("It must start with the two lines “[Preset]” and “Version=1”.")
                           : _("It is for a newer Sprite Outline. Update the plug-in to use it."));
      return NULL;
    }

  g_auto (GStrv) keys = g_key_file_get_keys (file, SETTINGS, NULL, error);

  if (! keys)
    return NULL;

  g_autoptr (GObject) look = gimp_config_duplicate (GIMP_CONFIG (config));

  gimp_config_reset (GIMP_CONFIG (look));
  for (char **key = keys; *key; key++)
    if (! read_setting (file, *key, look, error))
      return NULL;

  return g_steal_pointer (&look);
}

/* The plug-in's own presets are translated by its catalog, and a user's by keys like Name[de]. */
static char *
read_text (GKeyFile *file, const char *key, gboolean built_in)
{
  g_autofree char *text = g_key_file_get_locale_string (file, HEADER, key, NULL, NULL);

  if (! text || ! *g_strstrip (text))
    return NULL;

  return g_strdup (built_in ? _(text) : text);
}

static SoPreset *
read_preset (const char *path, gboolean built_in, GObject *config)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) error = NULL;
  SoPreset *preset = g_new0 (SoPreset, 1);

  if (load_key_file (file, path, &error))
    preset->look = read_look (file, config, &error);

  if (preset->look)
    {
      preset->name = read_text (file, "Name", built_in);
      preset->comment = read_text (file, "Comment", built_in);
    }
  else
    {
      g_autofree char *shown = g_filename_display_name (path);

      preset->problem =
          g_strdup_printf (_("The preset %s cannot be read. %s"), shown, error->message);
    }

  if (! preset->name)
    preset->name = g_filename_display_basename (path);
  preset->order = built_in ? g_key_file_get_integer (file, HEADER, "Order", NULL) : G_MAXINT;

  return preset;
}

static void
free_preset (gpointer data)
{
  SoPreset *preset = data;

  g_free (preset->name);
  g_free (preset->comment);
  g_free (preset->problem);
  g_clear_object (&preset->look);
  g_free (preset);
}

static void
read_folder (GPtrArray *presets, const char *folder, gboolean built_in, GObject *config)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name = NULL;

  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree char *lower = g_ascii_strdown (name, -1);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      /* Notepad adds ".txt", and Explorer hides it. */
      if (name[0] != '.' && g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
          (g_str_has_suffix (lower, SUFFIX) || g_str_has_suffix (lower, SUFFIX ".txt")))
        g_ptr_array_add (presets, read_preset (path, built_in, config));
    }
}

static int
compare_presets (gconstpointer first, gconstpointer second)
{
  const SoPreset *a = *(SoPreset *const *) first;
  const SoPreset *b = *(SoPreset *const *) second;

  if (a->order != b->order)
    return a->order < b->order ? -1 : 1;

  return g_utf8_collate (a->name, b->name);
}

static char *
user_folder (void)
{
  return g_build_filename (gimp_directory (), "sprite-outline", "presets", NULL);
}

GPtrArray *
so_presets_load (GObject *config)
{
  GPtrArray       *presets = g_ptr_array_new_with_free_func (free_preset);
  g_autofree char *plug_in = g_path_get_dirname (gimp_get_progname ());
  g_autofree char *built_in = g_build_filename (plug_in, "presets", NULL);
  g_autofree char *own = user_folder ();

  read_folder (presets, built_in, TRUE, config);
  read_folder (presets, own, FALSE, config);
  g_ptr_array_sort (presets, compare_presets);

  return presets;
}

void
so_preset_apply (const SoPreset *preset, GObject *config)
{
  g_object_freeze_notify (config);
  for (const char *const *name = look_names; *name; name++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (preset->look, *name, &value);
      if (GEGL_IS_COLOR (G_VALUE_HOLDS_OBJECT (&value) ? g_value_get_object (&value) : NULL))
        g_value_take_object (&value, gegl_color_duplicate (g_value_get_object (&value)));
      g_object_set_property (config, *name, &value);
    }
  g_object_thaw_notify (config);
}

gboolean
so_preset_matches (const SoPreset *preset, GObject *config)
{
  for (const char *const *name = look_names; preset->look && *name; name++)
    {
      g_autofree char *wanted = format_setting (preset->look, *name);
      g_autofree char *current = format_setting (config, *name);

      if (! g_str_equal (wanted, current))
        return FALSE;
    }

  return preset->look != NULL;
}

char *
so_preset_user_path (const char *name)
{
  g_autofree char *folder = user_folder ();
  /* Escaped, so that no name makes a hidden file or a path that some system forbids. */
  g_autofree char *stem = g_uri_escape_string (name, " ()", TRUE);
  g_autofree char *file = g_strconcat (stem[0] == '.' ? "%" : "", stem, SUFFIX, NULL);

  return g_build_filename (folder, file, NULL);
}

gboolean
so_preset_save (const char *name, GObject *config, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *folder = user_folder ();
  g_autofree char *path = so_preset_user_path (name);

  g_key_file_set_integer (file, HEADER, "Version", FORMAT_VERSION);
  g_key_file_set_string (file, HEADER, "Name", name);
  for (const char *const *setting = look_names; *setting; setting++)
    {
      g_autofree char *text = format_setting (config, *setting);

      g_key_file_set_string (file, SETTINGS, *setting, text);
    }

  /* If the folder cannot be made, saving says why. */
  g_mkdir_with_parents (folder, 0755);
  return g_key_file_save_to_file (file, path, error);
}

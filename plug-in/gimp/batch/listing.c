#include "listing.h"

#include <errno.h>
#include <string.h>

#include "faults.h"
#include "formats.h"

#define ATTRIBUTES                                                                                 \
  G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ID_FILE   \
                                 "," G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK

/* Folders that all link to each other have more paths than could ever be listed. */
#define MAX_LINKS_IN_A_PATH 3

typedef struct
{
  SoListing  *listing;
  const char *top;
  /* The identities of the folders not to enter: the excluded one, and all above the present one. */
  GHashTable *barred;
  /* How many links lead to the present folder. */
  int         links;
  GSourceFunc keep_going;
  void       *data;
} Walk;

static void list_folder (Walk *walk, const char *name, const char *identity);

static GHashTable *
text_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

char *
so_file_identity (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

static void
input_free (void *data)
{
  SoInput *input = data;

  g_free (input->name);
  g_clear_error (&input->error);
  g_clear_pointer (&input->outputs, g_ptr_array_unref);
  g_free (input);
}

static void
add_input (Walk *walk, const char *name, const char *fault)
{
  SoInput *input = g_new0 (SoInput, 1);

  input->name = g_strdup (name);
  if (fault)
    so_cannot_read (&input->error, fault);
  g_ptr_array_add (walk->listing->inputs, input);
}

static void
enter_folder (Walk *walk, const char *name, const char *identity, gboolean is_link)
{
  if (g_hash_table_contains (walk->barred, identity))
    return;

  walk->links += is_link;
  if (walk->links > MAX_LINKS_IN_A_PATH)
    add_input (walk, name, g_strerror (ELOOP));
  else
    list_folder (walk, name, identity);
  walk->links -= is_link;
}

static void
list_entry (Walk *walk, const char *folder, GFileInfo *info)
{
  g_autofree char *name = g_build_filename (folder, g_file_info_get_name (info), NULL);
  const char      *identity = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE);
  GFileType        type = g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE);

  if (type == G_FILE_TYPE_UNKNOWN || ! identity)
    add_input (walk, name, g_strerror (EACCES));
  else if (type == G_FILE_TYPE_DIRECTORY)
    enter_folder (walk, name, identity, g_file_info_get_is_symlink (info));
  else if (so_file_format_for (name))
    {
      g_hash_table_add (walk->listing->identities, g_strdup (identity));

      /* Opening a pipe or a device could wait for ever. */
      if (type == G_FILE_TYPE_SYMBOLIC_LINK)
        add_input (walk, name, _ ("the link leads nowhere"));
      else
        add_input (walk, name, type == G_FILE_TYPE_REGULAR ? NULL : _ ("it is not a regular file"));
    }
}

static void
list_folder (Walk *walk, const char *name, const char *identity)
{
  g_hash_table_add (walk->barred, g_strdup (identity));
  g_hash_table_add (walk->listing->identities, g_strdup (identity));

  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) folder = g_file_new_build_filename (walk->top, name, NULL);
  g_autoptr (GFileEnumerator) entries =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, &error);
  GFileInfo *info = NULL;

  while (entries && walk->keep_going (walk->data) &&
         g_file_enumerator_iterate (entries, &info, NULL, NULL, &error) && info)
    if (g_file_info_get_name (info)[0] != '.')
      list_entry (walk, name, info);

  if (error)
    add_input (walk, *name ? name : ".", error->message);
  g_hash_table_remove (walk->barred, identity);
}

/* A link to one of these is a loop too, and would bring in all that lies beside the folder. */
static void
bar_parents (Walk *walk)
{
  g_autoptr (GFile) folder = g_file_new_for_path (walk->top);

  for (GFile *parent; (parent = g_file_get_parent (folder));)
    {
      char *identity = so_file_identity (g_file_peek_path (parent));

      if (identity)
        g_hash_table_add (walk->barred, identity);
      g_object_unref (folder);
      folder = parent;
    }
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp ((*(SoInput *const *) a)->name, (*(SoInput *const *) b)->name);
}

SoListing *
so_listing_new (const char *folder, const char *excluded, GSourceFunc keep_going, void *data)
{
  SoListing *listing = g_new0 (SoListing, 1);
  g_autoptr (GHashTable) barred = text_set_new ();
  g_autofree char *identity = so_file_identity (folder);
  char            *excluded_identity = so_file_identity (excluded);
  Walk             walk = { listing, folder, barred, 0, keep_going, data };

  listing->inputs = g_ptr_array_new_with_free_func (input_free);
  listing->identities = text_set_new ();

  bar_parents (&walk);
  if (excluded_identity)
    g_hash_table_add (barred, excluded_identity);

  if (identity)
    list_folder (&walk, "", identity);
  else
    add_input (&walk, ".", g_strerror (ENOENT));

  g_ptr_array_sort (listing->inputs, compare_names);
  return listing;
}

void
so_listing_free (SoListing *listing)
{
  g_ptr_array_unref (listing->inputs);
  g_hash_table_unref (listing->identities);
  g_free (listing);
}

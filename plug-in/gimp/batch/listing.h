/* Finds the pictures in a folder and its sub-folders. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  /* The path below the input folder, in the file system's encoding. */
  char *name;
  /* Why this input fails, once that is known. */
  GError *error;
  /* From so_name_outputs(): a path for each variant, or NULL for one that is skipped. NULL itself
   * if there is nothing to write. */
  GPtrArray *outputs;
  /* How many of them have been written. */
  int written;
} SoInput;

typedef struct
{
  /* Each SoInput, in order of name. A folder that cannot be read is one too. */
  GPtrArray *inputs;
  /* The so_file_identity() of every picture and folder that was met. */
  GHashTable *identities;
} SoListing;

/* The same text for every path that leads to one file. NULL if there is no such file. */
char *so_file_identity (const char *path);

/* Follows links, but never into `excluded`, or to a folder above the link. Stops early if
 * `keep_going` returns FALSE. */
SoListing *so_listing_new (const char *folder, const char *excluded, GSourceFunc keep_going,
                           void *data);
void       so_listing_free (SoListing *listing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SoListing, so_listing_free)

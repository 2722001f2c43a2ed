#include "png-reader.h"

#include <errno.h>

#include "faults.h"
#include "png-errors.h"

typedef struct
{
  SoSource    source;
  FILE       *file;
  png_struct *png;
  png_info   *info;
  char       *cause;
} PngReader;

gboolean
so_png_has_signature (const guint8 header[8])
{
  return png_sig_cmp (header, 0, 8) == 0;
}

/* libpng drops a faulty chunk with only a warning. Of those, only tRNS is part of the picture. */
static void
note_lost_transparency (png_struct *png, const char *message)
{
  char **cause = png_get_error_ptr (png);

  if (g_str_has_prefix (message, "tRNS") && ! *cause)
    *cause = g_utf8_make_valid (message, -1);
}

static gboolean
explain_damage (const PngReader *reader, GError **error)
{
  return so_refuse (error, _ ("Cannot be read: %s. Export or copy the picture again."),
                    reader->cause);
}

static void
read_bytes (png_struct *png, png_byte *bytes, size_t count)
{
  FILE *file = png_get_io_ptr (png);

  if (fread (bytes, 1, count, file) != count)
    png_error (png, ferror (file) ? g_strerror (errno) : _ ("the file is cut short"));
}

static void
read_tags (const png_struct *png, png_info *info, SoColorTags *tags)
{
  gint32     *xy = tags->chromaticities;
  char       *name;
  int         compression;
  png_byte   *profile;
  png_uint_32 length;

  tags->has_gamma = png_get_gAMA_fixed (png, info, &tags->gamma) != 0;
  tags->has_srgb = png_get_sRGB (png, info, &tags->srgb_intent) != 0;
  tags->has_chromaticities = png_get_cHRM_fixed (png, info, &xy[0], &xy[1], &xy[2], &xy[3], &xy[4],
                                                 &xy[5], &xy[6], &xy[7]) != 0;

  /* The profile of a grey picture would not fit the outputs, which are RGB. */
  if ((png_get_color_type (png, info) & PNG_COLOR_MASK_COLOR) &&
      png_get_iCCP (png, info, &name, &compression, &profile, &length))
    tags->profile = g_bytes_new (profile, length);
}

static gboolean
read_header (PngReader *reader, GError **error)
{
  png_struct *png = reader->png;
  png_info   *info = reader->info;

  if (setjmp (png_jmpbuf (png)))
    return explain_damage (reader, error);

  png_set_read_fn (png, reader->file, read_bytes);
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  /* The batch has its own limit, with a clearer message. */
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);

  reader->source.bounds = (SoRect) { 0, 0, (int) png_get_image_width (png, info),
                                     (int) png_get_image_height (png, info) };
  reader->source.sample = png_get_bit_depth (png, info) == 16 ? SO_U16 : SO_U8;
  reader->source.has_alpha = (png_get_color_type (png, info) & PNG_COLOR_MASK_ALPHA) ||
                             png_get_valid (png, info, PNG_INFO_tRNS);
  if (reader->cause && ! reader->source.has_alpha)
    return explain_damage (reader, error);

  read_tags (png, info, &reader->source.tags);

  return so_source_check_size (reader->source.bounds.width, reader->source.bounds.height, error);
}

/* Stops at the last row: what follows the pixels may be missing or faulty without harm. */
static void
read_rows (png_struct *png, png_info *info, const SoPicture *picture)
{
  int passes = png_set_interlace_handling (png);

  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  png_read_update_info (png, info);

  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < picture->rect.height; y++)
      png_read_row (png, so_picture_at (picture, 0, y), NULL);
}

static gboolean
read_pixels (SoSource *source, const SoPicture *picture, GError **error)
{
  PngReader *reader = (PngReader *) source;

  if (setjmp (png_jmpbuf (reader->png)))
    return explain_damage (reader, error);

  read_rows (reader->png, reader->info, picture);
  return TRUE;
}

static void
finalize (SoSource *source)
{
  PngReader *reader = (PngReader *) source;

  png_destroy_read_struct (&reader->png, &reader->info, NULL);
  fclose (reader->file);
  g_free (reader->cause);
  g_free (reader);
}

SoSource *
so_png_reader_open (FILE *file, GError **error)
{
  PngReader *reader = g_new0 (PngReader, 1);

  reader->source = (SoSource) { .read = read_pixels, .finalize = finalize };
  reader->file = file;
  reader->png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader->cause, so_png_on_error,
                                        note_lost_transparency);
  reader->info = png_create_info_struct (reader->png);

  if (! reader->info)
    so_picture_exceeds_memory (error);
  else if (read_header (reader, error))
    return &reader->source;

  so_source_free (&reader->source);
  return NULL;
}

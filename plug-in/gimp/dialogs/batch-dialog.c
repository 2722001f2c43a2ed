#include "dialogs.h"

#include "batch-progress.h"
#include "bridge/i18n.h"
#include "folder-entry.h"
#include "notices.h"
#include "outline-form.h"

typedef struct
{
  GimpProcedureConfig *config;
  GtkWidget           *notices, *color;
} BatchDialog;

static void
update (BatchDialog *dialog)
{
  g_autoptr (GFile) input = NULL;
  g_autoptr (GFile) output = NULL;
  g_autoptr (GError) refusal = NULL;
  g_autofree char *colors = NULL;

  g_object_get (dialog->config, "input-folder", &input, "output-folder", &output, "colors", &colors,
                NULL);
  gtk_widget_set_sensitive (dialog->color, ! colors || ! *g_strstrip (colors));

  if (! input)
    so_notice_list_prompt (dialog->notices,
                           _("Choose an input folder that exists, or type its full path."));
  else if (! output)
    so_notice_list_prompt (dialog->notices,
                           _("Choose an output folder, or type the full path of a new one."));
  else
    {
      so_batch_check (dialog->config, &refusal);
      so_notice_list_show (dialog->notices, refusal, NULL);
    }
}

static void
add_folder (SoForm *form, const char *name, const char *label, const char *browse)
{
  so_form_add_beside (form,
                      so_folder_entry_make_browse_button (so_form_add (form, name, label), browse));
}

static GtkWidget *
make_controls (BatchDialog *dialog)
{
  SoForm form = so_form_new (dialog->config, SO_FOR_BATCH);

  so_form_add_heading (&form, _("Files"));
  add_folder (&form, "input-folder", NULL, _("Choose the input folder"));
  add_folder (&form, "output-folder", _("Output fol_der"), _("Choose the output folder"));
  gtk_entry_set_placeholder_text (GTK_ENTRY (so_form_add (&form, "colors", NULL)),
                                  "selected=#00ff00, blocked=red");
  so_form_add (&form, "overwrite", NULL);

  so_form_add_heading (&form, _("Outline"));

  GtkNotebook *tabs = so_form_add_outline (&form, &dialog->color);
  SoForm       tab = so_form_new_tab (&form, tabs, _("Background"));

  so_form_add (&tab, "key", NULL);
  so_form_add (&tab, "key-color", NULL);
  so_form_add (&tab, "key-tolerance", NULL);

  tab = so_form_new_tab (&form, tabs, _("Edges"));
  so_form_add (&tab, "method", NULL);
  so_form_add (&tab, "factor", _("Fac_tor"));
  so_form_add (&tab, "bleed", NULL);

  return form.grid;
}

SoBatchResult *
so_batch_dialog (GimpProcedure *procedure, GimpProcedureConfig *config)
{
  gimp_ui_init (so_text_domain);

  BatchDialog    dialog = { config, so_notice_list_new () };
  GtkWidget     *window = gimp_procedure_dialog_new (procedure, config, _("Outline a Folder"));
  GtkWidget     *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  SoBatchResult *result = NULL;

  gtk_box_pack_start (GTK_BOX (content), make_controls (&dialog), FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (content), dialog.notices, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (window))), content, TRUE,
                      TRUE, 0);
  gtk_widget_show_all (content);

  g_signal_connect_swapped (config, "notify", G_CALLBACK (update), &dialog);
  update (&dialog);

  /* A refusal brings the dialog back, with all that was typed. */
  while (! result && gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (window)))
    {
      g_autoptr (GError) refusal = NULL;

      gtk_widget_hide (window);
      result = so_batch_run_with_progress (config, &refusal);
      so_notice_list_show (dialog.notices, refusal, NULL);
      gtk_dialog_set_response_sensitive (GTK_DIALOG (window), GTK_RESPONSE_OK, TRUE);
    }

  g_signal_handlers_disconnect_by_data (config, &dialog);
  so_window_close (window);

  return result;
}

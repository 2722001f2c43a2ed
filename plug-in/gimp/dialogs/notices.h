/* What the artist should know before pressing OK: a list of messages with icons. */

#pragma once

#include <gtk/gtk.h>

#include "gimp/plan.h"

/* It scrolls if it must, so that a message never moves the controls. */
GtkWidget *so_notice_list_new (void);

/* Shows the refusal, which makes the dialog's OK unavailable, or else the notices. Either may be
 * NULL. */
void so_notice_list_show (GtkWidget *list, const GError *refusal, const SoNotices *notices);

/* Says what is still to be filled in, which makes OK unavailable too. */
void so_notice_list_prompt (GtkWidget *list, const char *prompt);

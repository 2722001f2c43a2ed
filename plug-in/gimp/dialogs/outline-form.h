/* The outline's controls, which the outline and batch dialogs share. */

#pragma once

#include "form.h"

/* Adds the presets and the four main controls. Returns the colour's button. */
GtkWidget *so_form_add_outline (SoForm *form);

/* Tabs with the other controls. */
GtkNotebook *so_form_make_outline_tabs (const SoForm *form);

/* The outline's controls, which the outline and batch dialogs share. */

#pragma once

#include "form.h"

/* Adds the presets and the four main controls, then tabs with the rest. Returns the tabs, and
 * sets `color` to the colour's button unless it is NULL. */
GtkNotebook *so_form_add_outline (SoForm *form, GtkWidget **color);

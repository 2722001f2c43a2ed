/* Stage 1: how much of each pixel the art's shape covers, however translucent the art is. */

#pragma once

#include "field.h"
#include "plane.h"

#include "core/settings.h"

typedef struct
{
  bool    soft_art;   /* art on the edge may be partly covered */
  bool    faint_rims; /* and so may faint pixels that touch it */
  SoSides sides;      /* but only on edges that face one of these */
} SoSoftness;

/* `area` lies within the field. */
void so_silhouette (const SoField *field, SoSoftness softness, SoRect area, uint16_t *plane);

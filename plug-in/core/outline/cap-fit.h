/* The ends of strokes, which are too short to show their shape by points of their own. */

#pragma once

#include "corner-fit.h"

/* Ends a narrow stroke, whose sides the arms are, with a straight cut or a round cap. */
bool so_fit_cap (const SoField *field, const SoContourPoints *contour, SoArm in, SoArm out,
                 SoCorner *corner);

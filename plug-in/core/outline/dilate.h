/* Stage 2: dilates the silhouette, or for an inside outline, all that lies beyond it. */

#pragma once

#include "band.h"

/* `silhouette` and `plane` cover the dilation's area, and `plane` starts as zeros. Returns false if
 * memory ran out. */
bool so_dilate (SoEdges *edges, const SoDilation *dilation, SoAntialias antialias,
                const uint16_t *silhouette, uint16_t *plane);

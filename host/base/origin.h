/* Floats are too coarse far out, so the device holds positions from an origin near the scene. */
#ifndef BASE_ORIGIN_H
#define BASE_ORIGIN_H

#include <math.h>

/* Scenes that are near (0, 0, 0) keep it as their origin, and their floats pass through unchanged. */
static inline double origin_near(double coordinate)
{
    const double spacing = 2048;
    return round(coordinate / spacing) * spacing + 0.0; /* never -0 */
}

#endif

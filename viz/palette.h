/* The viewer's colours. */
#ifndef VIZ_PALETTE_H
#define VIZ_PALETTE_H

#include <stdint.h>

/* In sRGB. */
typedef struct colour {
    uint8_t red, green, blue, opacity;
} colour;

/* Unlike one another, and the first few most of all. */
colour category_colour(uint32_t index);

/* From dark to bright as `share` goes from 0 to 1. */
colour ramp_colour(float share);

/* A hue for each level direction, which pales as the vector shortens from a length of a half. */
colour heading_colour(float x, float z);

#endif

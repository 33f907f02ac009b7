/* The viewer's colours. */
#ifndef VIZ_PALETTE_H
#define VIZ_PALETTE_H

#include <stdbool.h>
#include <stdint.h>

/* In sRGB. */
typedef struct colour {
    uint8_t red, green, blue, opacity;
} colour;

/* Unlike one another, and the first few most of all. */
colour category_colour(uint32_t index);

/* The colour that a name such as "red" or "red_archer" begins with, if it does. The longer names are paler.
 */
bool named_colour(const char *name, colour *found);

/* From dark to bright as `share` goes from 0 to 1. */
colour ramp_colour(float share);

/* A hue for each level direction, which pales as the vector shortens from a length of a half. */
colour heading_colour(float x, float z);

#endif

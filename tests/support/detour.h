/* The reference for paths: one untiled Recast mesh for the default body, searched by Detour. */
#ifndef TESTS_DETOUR_H
#define TESTS_DETOUR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour detour;

/* From nine floats a triangle, whose winding does not matter. NULL if Recast fails. */
detour *detour_create(const float *corners, uint32_t triangle_count);
void detour_destroy(detour *self);

/* The length of the straightened path between the places within 2 m of the points; infinite if there is none.
 */
double detour_path_length(detour *self, const double from[3], const double to[3]);

#ifdef __cplusplus
}
#endif

#endif

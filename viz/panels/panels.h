/* The panels, as the rest of the viewer sees them. They are its only C++, because Dear ImGui is. */
#ifndef VIZ_PANELS_H
#define VIZ_PANELS_H

#include "viewer.h"

throng_status panels_create(const viewer *app, throng_error *error);

/* Safe to call whether or not they were made. */
void panels_destroy(void);

/* A frame has these three in order. The second may change the world, and so comes before it is gathered. The
 * third adds what describes the picture, and then draws all over the bound surface if `draws`. */
void panels_begin(const viewer *app);
void panels_take_edits(viewer *app);
void panels_end(viewer *app, bool draws);

bool panels_want_keys(void);
bool panels_want_mouse(void);

/* The pixels between the two side panels. */
typedef struct span {
    float left, right;
} span;
span panels_free_span(const viewer *app);

#endif

/* Debug drawing and inspection: what the world is doing, as lines and text for any renderer.
 *
 * Nothing here changes a result. docs/drawing.md lists the overlays. */
#ifndef THRONG_DRAW_H
#define THRONG_DRAW_H

#include "agents.h"

/* Its texts are static. */
typedef struct throng_overlay_info {
    const char *name;
    const char *help;
    uint32_t per_agent; /* 1 if it draws round single agents */
    uint32_t suggested; /* 1 if a viewer does well to start with it on */
} throng_overlay_info;

typedef struct throng_draw_line {
    double from[3];
    double to[3];
    uint8_t colour[4]; /* sRGB red, green and blue, and opacity */
    uint32_t overlay;  /* its place in the list that was asked for */
} throng_draw_line;

/* A per-agent overlay of the whole world draws round at most this many, spread over the ids. */
enum { THRONG_DRAWN_AGENTS = 32 };

/* NULL past the last overlay. Any thread may call it. */
THRONG_API const throng_overlay_info *throng_overlay(uint32_t index);

/* Draws the named overlays, in order, for one agent, or for the whole world if `agent` is 0. Fills at most
 * `capacity` lines and sets `count` to how many it filled: if the two are equal, more may be missing. */
THRONG_API throng_status throng_draw(throng_world *world, const char *const *overlays, uint32_t overlay_count,
                                     throng_id agent, throng_draw_line *lines, uint32_t capacity,
                                     uint32_t *count);

/* All that is known of one agent, as UTF-8 lines of "name: value" for people to read. `capacity` counts the
 * NUL, and lines from the first that does not fit are left out. */
THRONG_API throng_status throng_describe_agent(throng_world *world, throng_id agent, char *text,
                                               uint32_t capacity);

#endif

/* All that is drawn beside the agents: overlays, markers for targets and actors, and the selection. */
#ifndef VIZ_ANNOTATIONS_H
#define VIZ_ANNOTATIONS_H

#include "palette.h"
#include "swarm.h"

enum { MOST_OVERLAYS = 64, DESCRIPTION_SIZE = 8192 };

/* In one overlay. More than the second would hide the agents and cost more than they do, so an overlay that
 * nobody asked for then goes off. */
enum { MOST_LINES = 1 << 20, MOST_UNASKED_LINES = 1 << 16 };

/* Of dead agents and actors. The height is a share of their own. */
static const colour corpse_colour = {135, 105, 110, 255};
#define CORPSE_HEIGHT 0.2F

/* A target or an actor. */
typedef struct marker {
    double position[3];
    const char *name; /* lives until the world next changes */
    colour tint;
    throng_id actor; /* 0 for a target */
    uint32_t target;
    look body; /* a pawn, or else all 0 for a ball */
    float facing[3];
    float health; /* as a share of the most */
} marker;

typedef struct selection {
    throng_id agent; /* 0 for none */
    bool followed;
    double position[3];
    uint32_t kind;
    char description[DESCRIPTION_SIZE];
} selection;

/* Starts zeroed. */
typedef struct annotations {
    bool shown[MOST_OVERLAYS];      /* in the order of throng_overlay */
    bool is_unasked[MOST_OVERLAYS]; /* it is shown only because the library suggests it */
    const char *dropped;            /* the last of those to go off, until this is cleared */
    bool is_current;                /* clear it when the world, the selection or `shown` may have changed */
    selection selected;
    throng_draw_line *lines;
    uint32_t line_count, line_capacity;
    marker *markers;
    uint32_t marker_count, marker_capacity;
} annotations;

uint32_t overlay_count(void);

/* Shows the overlays in a list such as "bounds,velocity", or "none". NULL shows those that are suggested. */
throng_status annotations_choose(annotations *self, const char *names, throng_error *error);

/* Asks the world for all of it again, unless it is current. A selected agent that has gone is let go. */
throng_status annotations_gather(annotations *self, throng_world *world, double ground, throng_error *error);

void annotations_destroy(annotations *self);

#endif

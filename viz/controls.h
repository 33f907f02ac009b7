/* What the keys and the mouse do. */
#ifndef VIZ_CONTROLS_H
#define VIZ_CONTROLS_H

#include <stdbool.h>
#include <stdint.h>

struct viewer;

/* A line of the help, and what its key does. */
typedef struct binding {
    const char *label;
    const char *help;
    void (*act)(struct viewer *app); /* NULL for the mouse and for keys that are held */
    int key;                         /* GLFW's; one that prints needs Ctrl */
    uint32_t character;
    bool repeats;
} binding;

/* NULL past the last. */
const binding *binding_at(uint32_t index);

enum { DRAG_NONE, DRAG_CLICK, DRAG_ORBIT, DRAG_PAN, DRAG_TARGET, DRAG_ACTOR };

/* Starts zeroed. */
typedef struct drag {
    int mode, button;
    float start[2];
    uint64_t actor; /* that the press was on, or 0 */
    uint32_t target;
    double place[3]; /* of that target */
} drag;

void controls_take_keys(struct viewer *app, bool is_typing);

/* A drag that began over the world goes on over a panel. */
void controls_take_mouse(struct viewer *app, bool is_over_panel);

#endif

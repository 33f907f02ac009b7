/* What the agents' colours show: their heading, their speed, or any column that the world has. */
#ifndef VIZ_COLOURING_H
#define VIZ_COLOURING_H

#include "palette.h"
#include "swarm.h"

enum { COLOUR_BY_HEADING, COLOUR_BY_SPEED, COLOUR_BY_MEASURE, COLOUR_BY_CATEGORY };
enum { MOST_COLOURINGS = MOST_COLUMNS, COLOURING_NAME_SIZE = 32 };

/* Categories below the first of these are counted singly, the two highest words stand for none, and all
 * between are counted together. */
enum { COUNTED_CATEGORIES = 254, CATEGORY_OTHERS = 254, CATEGORY_NONE = 255, SHADES = 256 };
enum { HEADING_STEPS = 32 };

typedef struct colouring_choice {
    char name[COLOURING_NAME_SIZE];
    uint32_t method; /* COLOUR_BY_... */
} colouring_choice;

/* Starts zeroed. */
typedef struct colouring {
    colouring_choice choices[MOST_COLOURINGS];
    uint32_t choice_count;
    colouring_choice chosen;
    colour shades[HEADING_STEPS * HEADING_STEPS];
    double low, high;        /* the ends of a ramp */
    uint32_t counts[SHADES]; /* of the agents painted since the frame began, by category */
} colouring;

/* Lists the choices again. The chosen one stays if it is among them, and else the most telling is taken. */
void colouring_list(colouring *self, const throng_world *world);

throng_status colouring_choose(colouring *self, const char *name, throng_error *error);
void colouring_choose_next(colouring *self);

/* Call it when the choice or the scene has changed, as a value's name may decide its colour. */
void colouring_shade_categories(colouring *self, const throng_world *world);

/* The column to watch, or NULL. */
const char *colouring_column(const colouring *self);

/* Fits the ramp to the agents, and clears the counts. */
void colouring_begin_frame(colouring *self, const swarm *agents);

enum { PAINTED_AT_ONCE = 512 };
void colouring_paint(colouring *self, const swarm *agents, uint32_t first, uint32_t count, colour *colours);

#endif

/* The agents as the last step left them, and how each kind looks. */
#ifndef VIZ_SWARM_H
#define VIZ_SWARM_H

#include "camera.h"
#include "cli/failure.h"

enum { SHAPE_DART, SHAPE_PAWN, SHAPE_COUNT };
enum { SAMPLE_SIZE = 1024, MOST_COLUMNS = 128 };

typedef struct look {
    uint32_t shape;
    float radius; /* metres; half of a dart's length */
    float height; /* of a pawn, whose place is at its feet */
} look;

/* The arrays are the world's watched columns, and last until it next steps. */
typedef struct swarm {
    uint32_t count;
    double origin[3];
    const float *position[3];
    const float *velocity[3];
    const float *facing[2]; /* along X and Z; NULL in a world with no walkers */
    const float *health;    /* NULL in a world where none can die */
    const uint32_t *kind;
    throng_watched_column extra;
    look looks[THRONG_MAX_KINDS];
    bool is_mortal[THRONG_MAX_KINDS];
    uint32_t kind_count;
    bool walks; /* some kind does */
} swarm;

/* Has the world watch what the picture needs, and the column `extra` unless it is NULL. */
throng_status swarm_watch(swarm *self, throng_world *world, const char *extra, throng_error *error);

/* Finds the columns again, after a step. */
throng_status swarm_refresh(swarm *self, throng_world *world, const char *extra, throng_error *error);

/* Reads the positions, the kinds, and the ids as the extra column. The other columns are then void, until
 * swarm_watch and swarm_refresh. */
throng_status swarm_watch_ids(swarm *self, throng_world *world, throng_error *error);

/* An even sample has this many rows, and this is the row of its `index`th. */
uint32_t swarm_sample_size(const swarm *self);
uint32_t swarm_sample_row(const swarm *self, uint32_t index);

/* Sorts `values`, and gives the range that leaves out `share` of them at each end. */
void trimmed_range(double *values, uint32_t count, double share, double *low, double *high);

/* The box round all but the stragglers. */
box swarm_extent(const swarm *self);

#endif

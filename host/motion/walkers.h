/* The ground crowd: walkers' tables and launches, where they stand, and what they do without orders. */
#ifndef MOTION_WALKERS_H
#define MOTION_WALKERS_H

#include "base/random.h"
#include "motion/grid.h"
#include "motion/ground.h"
#include "motion/order_book.h"
#include "motion/space.h"
#include "store/actors.h"
#include "store/binding.h"

/* What a kind's walkers do until they are given an order. */
typedef struct errand_plan {
    uint32_t target; /* or NO_ENTRY */
    uint32_t places;
    float rest;
    float radius; /* of arrival */
} errand_plan;

/* Starts zeroed, but for the first five. */
typedef struct walkers {
    orders *orders;
    grid *grid;
    const target_list *targets;
    const space_settings *space;
    const actor_list *actors;

    errand_plan errands[THRONG_MAX_KINDS];
    uint32_t errand_kinds; /* a bit for each that has one */
    ground ground;
    device_table kinds; /* a WalkerKind for each */
    device_table bystanders;
    uint32_t bystander_count;
    program *program;
    kernel *walk, *hold, *find_strays;
} walkers;

void walkers_destroy(walkers *self);

/* Comes after the orders'. With no kind that walks, it adds no column and compiles nothing. */
throng_status walkers_configure(walkers *self, const throng_scene *scene, column_table *columns,
                                throng_error *error);

/* Before anything is queued: runs errands, follows the navmesh, and puts back those who are off it. */
throng_status walkers_prepare(walkers *self, uint64_t step, throng_error *error);

/* Whether the fliers' stages may be left out. */
bool walkers_are_alone(const walkers *self);

/* Queues the walkers' step. With `after_fliers` it first undoes what their move did to walkers. */
void walkers_step(walkers *self, const Space *space, bool after_fliers);

/* For a batch that is about to be spawned: snaps its walkers to the navmesh, or refuses it. `inputs` then
 * points into `*placings`, which the caller frees. */
throng_status walkers_place_spawns(walkers *self, uint32_t count, bindings *inputs, placing **placings,
                                   throng_error *error);

/* A box, or the ball inside it, in which to find ground. */
typedef struct drawing_area {
    const double *centre;
    const double *size;
    bool round;
    bool main_island;     /* only the greatest will do, so that nobody starts on a roof */
    float least_island;   /* m^2 */
    uint32_t extra_draws; /* where floors fill little of it */
} drawing_area;

/* Sets `least_island` so that draws keep off the area's lesser islands, such as the insides of buildings, and
 * `extra_draws`. */
throng_status walkers_survey_area(walkers *self, navmesh *mesh, drawing_area *area, throng_error *error);

/* A random place in the area. Where it finds none, the area's centre. */
throng_status walkers_draw_place(walkers *self, navmesh *mesh, const drawing_area *area,
                                 random_stream *stream, double place[3], throng_error *error);

/* The rest is shared by the walkers' own files. */

Walking walkers_layout(const walkers *self);
throng_status walkers_run_errands(walkers *self, uint64_t step, throng_error *error);
throng_status walkers_gather_strays(walkers *self, throng_error *error);

#endif

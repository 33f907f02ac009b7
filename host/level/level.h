/* The level: its parts on the host, and their trees on the device.
 *
 * All that matters is the plain data of each part, and `last_id`. The rest follows from them, so that
 * level_insert can restore a level. Edit a level only while the device is idle. */
#ifndef LEVEL_LEVEL_H
#define LEVEL_LEVEL_H

#include "device/device.h"
#include "level/part.h"

typedef struct level {
    device *device;
    const job_system *jobs;
    level_part *parts; /* in order of id */
    uint32_t count;
    uint32_t room;
    throng_part_id last_id;
    uint64_t revision;
    double origin[3]; /* near the first fixed part */

    /* The device's side, which exists from the first part on. */
    program *program;
    struct {
        kernel *clearance, *sight, *cast, *nearest, *look_ahead;
    } kernels;
    buffer words;
    Level layout;
    uint32_t words_used;
    uint32_t top_room; /* nodes in the buffer for the trees above the parts */
    uint32_t *top_nodes;
    tree_plan top_plan; /* whose width is that of every node */
    float *spiral;
    bool stale[TREES];
    bool spiral_is_stale;

    /* Room for the caller's queries. */
    staging staged;
    buffer queries;
    buffer answers;
} level;

/* For a kernel's LEVEL_PARAMETERS. */
#define LEVEL_ARGUMENTS(self, layout) VALUE_ARGUMENT(layout), BUFFER_ARGUMENT((self)->words)

/* Compiles and allocates nothing. */
void level_create(level *self, device *owner, const job_system *jobs);
void level_destroy(level *self);

/* Adds all of these or none. Their plain data is filled in, and their ids ascend from above `last_id`. The
 * caller destroys them either way; those that were taken are left empty. */
throng_status level_insert(level *self, level_part *parts, uint32_t count, throng_error *error);

throng_status level_find(const level *self, throng_part_id id, uint32_t *index, throng_error *error);
void level_remove(level *self, uint32_t index);

/* Takes a checked pose. */
void level_move(level *self, uint32_t index, const throng_pose *pose);

/* Queues the uploads that edits have made due, and returns the layout for kernels whose positions are from
 * `origin`. It allocates nothing. The level must have a part. */
Level level_for_kernels(level *self, const double origin[3]);

/* Makes room on the device for these parts beside the level's own, and gives each its offset. */
throng_status level_make_room(level *self, level_part *added, uint32_t count, throng_error *error);

/* Cubic cells that cover a box. */
typedef struct lattice {
    uint32_t cells[3];
    float cell_size;
} lattice;

/* With at most `most` cells, in rows that are a multiple of `row_multiple` long. */
lattice lattice_over(const box *bounds, uint32_t most, uint32_t row_multiple);

#endif

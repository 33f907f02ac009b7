/* The parts that a scene describes: its level and its obstacles.
 *
 * A change has two halves, so that it can be undone if another module refuses the scene. A part whose knobs
 * are as they were is left alone, and its file is not read again. */
#ifndef LEVEL_SCENERY_H
#define LEVEL_SCENERY_H

#include "base/log.h"
#include "level/level.h"

/* The name of the scene's fixed part. An obstacle's is "obstacles." and its own. */
#define LEVEL_NAME "level"

typedef struct scenery_change {
    uint32_t kept_count; /* the parts from here on are new */
    throng_part_id last_id;
    const level_part *old_level; /* the scene's fixed part before and after; each may be NULL */
    const level_part *new_level;
} scenery_change;

/* Adds the parts that are new or altered, beside those that they replace. */
throng_status scenery_begin(level *self, const throng_scene *scene, const logger *log, scenery_change *change,
                            throng_error *error);

/* Removes and moves the others. */
void scenery_commit(level *self, const throng_scene *scene, const scenery_change *change);
void scenery_undo(level *self, const scenery_change *change);

bool scene_has_level(const throng_scene *scene);

#endif

/* What the rest of the library asks of a scene. Every edit works out the values, so these only copy. */
#ifndef CONFIG_SCENE_H
#define CONFIG_SCENE_H

#include "base/status.h"
#include "config/knob.h"

typedef enum reaction { REACTION_FLOCK, REACTION_IGNORE, REACTION_AVOID, REACTION_CHASE } reaction;

/* Fills the module's struct. `kind` is ignored for a group of world knobs. */
void scene_read(const throng_scene *scene, const knob_group *group, uint32_t kind, void *settings);

/* What agents of `kind` do about those of `other`. */
reaction scene_reaction(const throng_scene *scene, uint32_t kind, uint32_t other);

#endif

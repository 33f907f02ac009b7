/* What the rest of the library asks of a scene. Every edit works out the values, so reading only copies. */
#ifndef CONFIG_SCENE_H
#define CONFIG_SCENE_H

#include "base/status.h"
#include "config/knob.h"

typedef enum reaction { REACTION_FLOCK, REACTION_IGNORE, REACTION_AVOID, REACTION_CHASE } reaction;

/* A scene with the knobs of `groups` at their defaults. The list ends with NULL, and its groups outlive
 * the scene. */
throng_status scene_create(const knob_group *const *groups, throng_scene **scene, throng_error *error);

/* Each fills a new scene, as throng_scene_load and throng_scene_parse describe. One that fails leaves it
 * fit only to destroy. */
throng_status scene_load(throng_scene *scene, const char *source, throng_error *error);
throng_status scene_parse(throng_scene *scene, const char *name, const char *yaml, throng_error *error);

/* Passes `status` on. If that is a failure, first destroys the scene and leaves NULL in its place. */
throng_status scene_keep_if(throng_status status, throng_scene **scene);

/* Exchanges two scenes' contents, so that several edits made on a copy can take effect at once. */
void scene_swap(throng_scene *one, throng_scene *other);

/* Fills the module's struct. `kind` is ignored for a group of world knobs. */
void scene_read(const throng_scene *scene, const knob_group *group, uint32_t kind, void *settings);

/* What agents of `kind` do about those of `other`. */
reaction scene_reaction(const throng_scene *scene, uint32_t kind, uint32_t other);

#endif

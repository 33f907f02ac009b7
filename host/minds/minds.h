/* The minds of a world: who is due to decide, and what wakes the others. */
#ifndef MINDS_MINDS_H
#define MINDS_MINDS_H

#include <throng/minds.h>

#include "base/description.h"
#include "groups/surroundings.h"

typedef struct minds minds;

/* `around` and `own`, which may be NULL, outlive the minds. */
throng_status minds_create(const surroundings *around, const throng_vocabulary *own, minds **made,
                           throng_error *error);
void minds_destroy(minds *self);

/* NULL gives NULL. The caller destroys the copy whether or not this succeeds. */
throng_status vocabulary_copy(const throng_vocabulary *original, throng_vocabulary **copy,
                              throng_error *error);

/* Whether some kind of flier names a tree, and so needs orders. */
bool scene_has_flying_minds(const throng_scene *scene);

/* Compiles the trees, and sets them aside. With none, it adds no column. */
throng_status minds_configure(minds *self, const throng_scene *scene, column_table *columns,
                              throng_error *error);

/* Takes up those trees, when nothing else can refuse the scene. If any has changed in more than its
 * expressions, every mind leaves its states and starts again. */
void minds_adopt(minds *self);

bool minds_are_active(const minds *self);

/* The agent decides in this step if that is still to come, and else in the next. It needs no mind. */
void minds_wake(minds *self, uint32_t slot);
void minds_signal(minds *self, uint32_t slot, uint32_t signal);

/* The step's decisions, after the groups' and with the events so far. */
throng_status minds_think(minds *self, uint64_t *decisions, throng_error *error);

/* At the end of the step: wakes those whom its later events and its changes of route concern. */
void minds_listen(minds *self);

/* An agent or an actor as a description names it. */
void name_figure(const actor_list *actors, const throng_scene *scene, throng_id id, char *name, size_t size);

/* These need a valid view of the bodies, and change nothing. */
void minds_describe(minds *self, const throng_scene *scene, uint32_t slot, description *text);
throng_status minds_ask(minds *self, const throng_scene *scene, const throng_id *ids, uint32_t count,
                        const char *expression, throng_value *answers, throng_error *error);

/* The belief that the agent's tree would call its target. */
bool minds_target(const minds *self, uint32_t slot, belief *found);

/* The mode of its state, and for how many steps it has had that. */
uint32_t minds_mode(const minds *self, uint32_t slot, uint32_t *steps);

#endif

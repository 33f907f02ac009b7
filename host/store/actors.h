/* The actors, and one way to look up a body by its id, be it an actor's or an agent's. */
#ifndef STORE_ACTORS_H
#define STORE_ACTORS_H

#include "base/bytes.h"
#include "config/knob.h"
#include "store/bodies.h"
#include "store/noises.h"

/* As the knobs allow. */
#define FURTHEST_PLACE 1e8

typedef struct script script;

typedef struct actor {
    throng_id id;         /* without THRONG_ACTOR_BIT while the place is free */
    throng_actor_def def; /* whose texts are the two below */
    char name[NAME_SIZE];
    char team[NAME_SIZE];
    throng_actor_pose pose;
    double trail[3]; /* where the last step left it */
    double velocity[3];
    double health;
    double confidence_cap;
    double footstep_wait;                /* s */
    uint8_t overrides[THRONG_MAX_KINDS]; /* how each kind regards it, or THRONG_NO_OVERRIDE */
    bool attacking;                      /* by the caller's wish */

    /* For an actor that the scene describes. */
    bool of_scene;
    bool paused;
    const script *script;
    uint64_t script_hash;
    uint32_t next_command;
    double command_time; /* s */

    body body; /* as of the view of the agents' bodies */
} actor;

/* Starts zeroed, but for the three pointers. */
typedef struct actor_list {
    store *agents;
    const body_view *view;
    noise_list *noises;
    actor *items; /* by the slot in their ids */
    uint32_t slots;
    uint32_t room;
    uint32_t count;
    uint64_t revision; /* grows with each change that bears on how an actor is regarded */
} actor_list;

static inline bool is_actor(throng_id id)
{
    return (id & THRONG_ACTOR_BIT) != 0;
}

/* NULL unless the id is a present actor's. */
static inline actor *actors_get(const actor_list *self, throng_id id)
{
    const uint32_t slot = slot_of_id(id);
    return is_actor(id) && slot < self->slots && self->items[slot].id == id ? &self->items[slot] : NULL;
}

#define FOR_EACH_ACTOR(one, list)                                                                            \
    for (uint32_t one##_slot = 0; one##_slot < (list)->slots; one##_slot++)                                  \
        for (actor *one = &(list)->items[one##_slot]; (one) && is_actor((one)->id); (one) = NULL)

static inline double actor_height(const actor *self)
{
    return self->pose.stance == THRONG_STANCE_CROUCH ? self->def.crouch_height : self->def.height;
}

/* Whether the id is that of an agent or an actor which is there and not dead. Any id may be asked about. */
static inline bool figure_is_alive(const actor_list *self, throng_id id)
{
    if (!is_actor(id))
        return ids_is_living(&self->agents->ids, id) && !ids_is_corpse(&self->agents->ids, slot_of_id(id));
    const actor *one = actors_get(self, id);
    return one && one->health > 0;
}

/* The body of an agent or an actor that is there, while the view of the bodies is valid. */
static inline const body *figure_body(const actor_list *self, throng_id id)
{
    return is_actor(id) ? &self->items[slot_of_id(id)].body : &self->view->bodies[slot_of_id(id)];
}

#endif

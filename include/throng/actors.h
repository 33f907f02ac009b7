/* Actors: players, clues and other bodies that the caller or a script poses, and that agents perceive.
 * docs/actors.md has the details. */
#ifndef THRONG_ACTORS_H
#define THRONG_ACTORS_H

#include "agents.h"

/* An actor's id has this bit, which no agent's has. */
#define THRONG_ACTOR_BIT ((throng_id)1 << 63)

/* In place of a kind's number. */
#define THRONG_NO_KIND 0xFFFFFFFFU

enum { THRONG_MAX_ACTORS = 4096 };

enum { THRONG_STANCE_WALK = 0, THRONG_STANCE_CROUCH = 1, THRONG_STANCE_RUN = 2, THRONG_STANCES = 3 };

/* Start from throng_actor_def_init. The fields are the knobs of a scene's `actors`, with the same ranges and
 * defaults. The world keeps neither pointer. */
typedef struct throng_actor_def {
    uint32_t size;
    uint32_t clue;         /* 1 for a thing that is noticed, but never hurt, heard or shared */
    uint32_t takes_damage; /* 0 leaves each hit to the caller, as an event */
    uint32_t kind;         /* that agents take it for, or THRONG_NO_KIND */
    const char *name;      /* may be empty */
    const char *team;
    uint64_t tag;
    double position[3]; /* of its feet */
    double facing[3];
    double radius;
    double height;
    double crouch_height;
    double health;
    double confidence_cap;
    double footstep_interval;
    double loudness[THRONG_STANCES]; /* of a footstep */
    double speed[THRONG_STANCES];    /* for scripts, and for programs that drive it */
    double attack_range;
    double attack_damage;
    double attack_loudness;
} throng_actor_def;

typedef struct throng_actor_pose {
    double position[3];
    double facing[3]; /* of any length; with none, it faces where it moves */
    uint32_t stance;  /* THRONG_STANCE_... */
    uint32_t jump;    /* 1 if it is put there, and so has no velocity and takes no footstep */
} throng_actor_pose;

typedef struct throng_actor_info {
    uint32_t size;
    uint32_t scripted; /* 1 while its script poses it */
    throng_actor_pose pose;
    double velocity[3];    /* in the last step */
    double health;         /* 0 if it is dead */
    double confidence_cap; /* as it is now */
    throng_actor_def def;  /* whose texts live until the actors or the scene next change */
} throng_actor_info;

/* A noise is heard in the next step, within each agent's hearing range times the loudness. */
typedef struct throng_noise {
    double position[3];
    throng_id instigator; /* the agent or actor that hearers take to be there, or 0 for nobody */
    double loudness;
} throng_noise;

/* Pass the struct's sizeof. */
THRONG_API void throng_actor_def_init(throng_actor_def *def, uint32_t size);

/* `id` may be NULL. */
THRONG_API throng_status throng_actor_add(throng_world *world, const throng_actor_def *def, throng_id *id);

/* Refuses an actor that the scene describes. */
THRONG_API throng_status throng_actor_remove(throng_world *world, throng_id actor);

/* Fills at most `capacity` ids, in order, and returns how many actors there are. */
THRONG_API uint32_t throng_actors(const throng_world *world, throng_id *ids, uint32_t capacity);

/* 0 if no actor has that name. */
THRONG_API throng_id throng_actor_find(const throng_world *world, const char *name);

/* NULL unless that is an actor's id. The text lives until the actors or the scene next change. */
THRONG_API const char *throng_actor_name(const throng_world *world, throng_id actor);

/* Pass the struct's sizeof. */
THRONG_API throng_status throng_actor_read(throng_world *world, throng_id actor, throng_actor_info *info,
                                           uint32_t size);

/* Velocities and footsteps follow from how far each has come since the last step. Posing an actor pauses its
 * script. */
THRONG_API throng_status throng_actors_pose(throng_world *world, const throng_id *actors, uint32_t count,
                                            const throng_actor_pose *poses);

/* Pauses its script with 0, and with 1 lets that go on from where the actor now is. */
THRONG_API throng_status throng_actor_run_script(throng_world *world, throng_id actor, uint32_t running);

/* In the next step, it strikes the nearest agent in its attack range that has health and is in plain view. */
THRONG_API throng_status throng_actor_attack(throng_world *world, throng_id actor);

/* No agent grows surer of the actor than `cap`, from 0 to 1, as when it wears a disguise. */
THRONG_API throng_status throng_actor_cap_confidence(throng_world *world, throng_id actor, double cap);

/* Gives it full health, dead or alive. */
THRONG_API throng_status throng_actor_revive(throng_world *world, throng_id actor);

/* Queues them for the next step, all or none. */
THRONG_API throng_status throng_make_noises(throng_world *world, const throng_noise *noises, uint32_t count);

#endif

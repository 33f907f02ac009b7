/* What an actor is like, whether a scene or a caller says so. */
#ifndef STORE_ACTOR_KNOBS_H
#define STORE_ACTOR_KNOBS_H

#include <throng/actors.h>

#include "base/bytes.h"
#include "config/knob.h"

typedef struct actor_settings {
    throng_actor_def def;
    const char *script;
} actor_settings;

extern const knob_collection actor_collection;
extern const knob_group actor_knobs;

throng_actor_def actor_def_default(void);

/* Against the knobs' ranges, in a scene with that many kinds. */
throng_status actor_def_check(const throng_actor_def *def, uint32_t kinds, throng_error *error);

/* Its numbers, without the texts. */
void actor_def_save(const throng_actor_def *def, byte_writer *out);
void actor_def_load(throng_actor_def *def, byte_reader *in);

#endif

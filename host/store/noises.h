/* The noises that wait to be heard. */
#ifndef STORE_NOISES_H
#define STORE_NOISES_H

#include <throng/actors.h>

#include "base/bytes.h"

#define MOST_LOUDNESS 1000.0

enum { MOST_NOISES = 1 << 26, ECHOES = 128 };

/* A noise that has been heard, kept only to be drawn. */
typedef struct echo {
    throng_noise noise;
    uint64_t step;
} echo;

/* Starts zeroed. */
typedef struct noise_list {
    throng_noise *items;
    uint32_t count;
    uint32_t room;
    echo echoes[ECHOES];
    uint32_t next_echo;
} noise_list;

void noises_destroy(noise_list *self);

/* Makes room for `count` more, so that adding them cannot fail. */
throng_status noises_reserve(noise_list *self, uint32_t count, throng_error *error);

/* It is heard in the next step to begin. Its position is in the world, not from the store's origin. */
throng_status noises_add(noise_list *self, const throng_noise *noise, throng_error *error);

throng_status noise_check(const throng_noise *noise, throng_error *error);

/* Empties the list, once the senses have been through it in that step. */
void noises_fade(noise_list *self, uint64_t step);

uint64_t noises_hash(const noise_list *self);
void noises_save(const noise_list *self, byte_writer *out);
throng_status noises_load(noise_list *self, byte_reader *in, throng_error *error);

#endif

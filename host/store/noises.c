/* The queue of noises, and the echoes that overlays draw. */
#include "store/noises.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/memory.h"
#include "store/actors.h"

enum { SAVED_NOISE_BYTES = 5 * sizeof(uint64_t) };

void noises_destroy(noise_list *self)
{
    free(self->items);
}

throng_status noises_reserve(noise_list *self, uint32_t count, throng_error *error)
{
    if (count > MOST_NOISES - self->count)
        return fail(error, THRONG_BAD_INPUT, "a step is limited to %d noises", MOST_NOISES);
    return GROW_ARRAY(self->items, self->room, (uint64_t)self->count + count, error);
}

throng_status noises_add(noise_list *self, const throng_noise *noise, throng_error *error)
{
    if (noise->loudness == 0)
        return THRONG_OK;
    TRY(noises_reserve(self, 1, error));
    self->items[self->count++] = *noise;
    return THRONG_OK;
}

throng_status noise_check(const throng_noise *noise, throng_error *error)
{
    if (!(noise->loudness >= 0 && noise->loudness <= MOST_LOUDNESS))
        return fail(error, THRONG_BAD_INPUT, "loudness: %g is not from 0 to %g", noise->loudness,
                    MOST_LOUDNESS);
    return place_check("position", noise->position, error);
}

void noises_fade(noise_list *self, uint64_t step)
{
    for (uint32_t i = 0; i < self->count && i < ECHOES; i++)
        self->echoes[self->next_echo++ % ECHOES] = (echo){self->items[i], step};
    self->count = 0;
}

uint64_t noises_hash(const noise_list *self)
{
    return self->count ? XXH3_64bits(self->items, self->count * sizeof *self->items) : 0;
}

void noises_save(const noise_list *self, byte_writer *out)
{
    for (uint32_t i = 0; i < self->count; i++) {
        bytes_put_reals(out, self->items[i].position, 3);
        bytes_put_u64(out, self->items[i].instigator);
        bytes_put_reals(out, &self->items[i].loudness, 1);
    }
}

throng_status noises_load(noise_list *self, byte_reader *in, throng_error *error)
{
    while (in->left >= SAVED_NOISE_BYTES) {
        throng_noise noise;
        bytes_get_reals(in, noise.position, 3);
        noise.instigator = bytes_get_u64(in);
        bytes_get_reals(in, &noise.loudness, 1);
        TRY(bytes_check(in, error));
        TRY(noise_check(&noise, error));
        TRY(noises_add(self, &noise, error));
    }
    return THRONG_OK;
}

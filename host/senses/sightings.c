/* What only the device knows, in snapshots and the state hash: where each target in sight was last in plain
 * view. Who those are follows from the beliefs' ledger. */
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "senses/sensors.h"

enum { MOTION_WORDS = 6 };

_Static_assert(sizeof(Sighting) == offsetof(Sighting, position) + MOTION_WORDS * sizeof(float),
               "the position and the velocity end a sighting");

static void *motion_in(Sighting *sighting)
{
    return (char *)sighting + offsetof(Sighting, position);
}

static store *agents_of(const sensors *self)
{
    return self->beliefs->actors->agents;
}

/* Of the slots that the device has had room for. Later ones have not looked yet. */
static size_t kept_places(const sensors *self)
{
    const uint32_t slots = agents_of(self)->ids.slots;
    return (size_t)(slots < self->capacity ? slots : self->capacity) * self->places;
}

/* The target at a place among all slots' places, or 0. */
static throng_id target_at(const sensors *self, size_t place)
{
    const uint32_t slot = (uint32_t)(place / self->places);
    return agents_of(self)->ids.records[slot] & RECORD_ALIVE
               ? sighted_by(self->beliefs, slot)[place % self->places]
               : 0;
}

/* The caller frees the copy, even after a failure. */
static throng_status download(const sensors *self, Sighting **copy, throng_error *error)
{
    const size_t bytes = kept_places(self) * sizeof **copy;
    *copy = malloc(bytes + 1);
    if (!*copy)
        return fail_no_memory(error);
    device_download(agents_of(self)->device, *copy, &self->sightings, 0, bytes);
    return device_wait(agents_of(self)->device, error);
}

throng_status sightings_hash(sensors *self, uint64_t *hash, throng_error *error)
{
    if (!self->has_looked)
        return THRONG_OK;
    Sighting *copy = NULL;
    const throng_status status = download(self, &copy, error);
    for (size_t place = 0; status == THRONG_OK && place < kept_places(self); place++)
        if (target_at(self, place))
            *hash += XXH3_64bits_withSeed(motion_in(&copy[place]), MOTION_WORDS * sizeof(float), place);
    free(copy);
    return status;
}

throng_status sightings_save(sensors *self, byte_writer *out, throng_error *error)
{
    if (!self->has_looked)
        return THRONG_OK;
    Sighting *copy = NULL;
    const throng_status status = bytes_wanted(out) ? download(self, &copy, error) : THRONG_OK;
    for (size_t place = 0; status == THRONG_OK && place < kept_places(self); place++)
        if (target_at(self, place))
            bytes_put_words(out, copy ? motion_in(&copy[place]) : NULL, MOTION_WORDS);
    free(copy);
    return status;
}

static throng_status read_sighting(const sensors *self, throng_id target, byte_reader *in, Sighting *read,
                                   throng_error *error)
{
    *read = (Sighting){.who = who_of(target), .generation = (uint32_t)(target & LAST_GENERATION)};
    bytes_get_words(in, motion_in(read), MOTION_WORDS);
    bool sound =
        slot_of_id(target) < (is_actor(target) ? self->beliefs->actors->slots : agents_of(self)->ids.slots);
    for (uint32_t axis = 0; axis < 3; axis++)
        sound &= fabsf(read->position[axis]) <= WILDEST && fabsf(read->velocity[axis]) <= WILDEST;
    return sound ? bytes_check(in, error) : fail(error, THRONG_BAD_INPUT, "an agent sees what never was");
}

static throng_status upload(sensors *self, byte_reader *in, Sighting *sightings, uint32_t *held,
                            throng_error *error)
{
    const store *agents = agents_of(self);
    for (size_t place = 0; place < kept_places(self); place++) {
        const size_t slot = place / self->places;
        if (!target_at(self, place))
            continue;
        TRY(read_sighting(self, target_at(self, place), in, &sightings[place], error));
        held[slot] |=
            agents->ids.records[slot] >> GENERATION_SHIFT << GENERATION_SHIFT | 1U << place % self->places;
    }
    device_upload(agents->device, &self->sightings, 0, sightings, kept_places(self) * sizeof *sightings);
    device_upload(agents->device, &self->held, 0, held, agents->ids.slots * sizeof *held);
    return device_wait(agents->device, error);
}

throng_status sightings_load(sensors *self, byte_reader *in, throng_error *error)
{
    if (self->places == 0)
        return fail(error, THRONG_BAD_INPUT, "the scene has no senses");
    self->has_looked = true;
    TRY(sensors_make_room(self, error));
    Sighting *sightings = calloc(kept_places(self) + 1, sizeof *sightings);
    uint32_t *held = calloc((size_t)agents_of(self)->ids.slots + 1, sizeof *held);
    const throng_status status =
        sightings && held ? upload(self, in, sightings, held, error) : fail_no_memory(error);
    free(sightings);
    free(held);
    return status;
}

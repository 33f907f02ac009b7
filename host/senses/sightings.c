/* What only the device knows, in snapshots and the state hash: where each target in sight was last in plain
 * view. Who those are follows from the beliefs' ledger. */
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "senses/sensors.h"

enum { MOTION_WORDS = 6, BATCHED_SIGHTINGS = 8192 };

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

typedef void motion_visitor(void *context, size_t place, const void *motion);

/* Fetches them a batch at a time, so that the host never holds a copy of them all. */
static throng_status visit_sightings(const sensors *self, motion_visitor *visit, void *context,
                                     throng_error *error)
{
    Sighting *batch = malloc(BATCHED_SIGHTINGS * sizeof *batch);
    throng_status status = batch ? THRONG_OK : fail_no_memory(error);
    for (size_t first = 0; status == THRONG_OK && first < kept_places(self); first += BATCHED_SIGHTINGS) {
        const size_t left = kept_places(self) - first,
                     count = left < BATCHED_SIGHTINGS ? left : BATCHED_SIGHTINGS;
        device_download(agents_of(self)->device, batch, &self->sightings, first * sizeof *batch,
                        count * sizeof *batch);
        status = device_wait(agents_of(self)->device, error);
        for (size_t i = 0; status == THRONG_OK && i < count; i++)
            if (target_at(self, first + i))
                visit(context, first + i, motion_in(&batch[i]));
    }
    free(batch);
    return status;
}

static void add_to_hash(void *hash, size_t place, const void *motion)
{
    *(uint64_t *)hash += XXH3_64bits_withSeed(motion, MOTION_WORDS * sizeof(float), place);
}

throng_status sightings_hash(sensors *self, uint64_t *hash, throng_error *error)
{
    return self->has_looked ? visit_sightings(self, add_to_hash, hash, error) : THRONG_OK;
}

static void write_motion(void *out, size_t place, const void *motion)
{
    (void)place;
    bytes_put_words(out, motion, MOTION_WORDS);
}

throng_status sightings_save(sensors *self, byte_writer *out, throng_error *error)
{
    if (self->has_looked && bytes_wanted(out))
        return visit_sightings(self, write_motion, out, error);
    for (size_t place = 0; self->has_looked && place < kept_places(self); place++)
        if (target_at(self, place))
            write_motion(out, place, NULL);
    return THRONG_OK;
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

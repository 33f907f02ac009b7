/* What sight and hearing share: their arguments, and their reports. */
#ifndef KERNELS_SENSING_H
#define KERNELS_SENSING_H

#include "ranking.h"

#define SENSE_PARAMETERS                                                                                     \
    Sensing sensing, global const SenseKind *kinds, global const uchar *regard,                              \
        global const uint *agent_words, global const uint *mark_words, global const Mark *marks,             \
        global const uint *bodies, global const uint *records, global const uint *overrides,                 \
        global uint *held, global Sighting *sightings, global uint *reports
#define SENSE_BUNDLE                                                                                         \
    {                                                                                                        \
        sensing, kinds, regard, agent_words, mark_words, marks, bodies, records, overrides, held, sightings, \
            reports                                                                                          \
    }

typedef struct Senses {
    Sensing sensing;
    global const SenseKind *kinds;
    global const uchar *regard;
    global const uint *agent_words;
    global const uint *mark_words;
    global const Mark *marks;
    global const uint *bodies;
    global const uint *records;
    global const uint *overrides;
    global uint *held;
    global Sighting *sightings;
    global uint *reports;
} Senses;

DEFINE_FOLD(sum_of_lanes, uint, ADDED)

INLINE void start_seekers(const Senses *senses, Seekers *seekers, uint sense, uint kind, uints slot,
                          mask active)
{
    seekers->active = active;
    seekers->slot = slot;
    seekers->sense = sense;
    seekers->kind = senses->kinds + kind;
    seekers->regard = senses->regard + kind;
    seekers->length = senses->sensing.places;
    seekers->from = (Entry){0, 0};
    seekers->tests = 0;
    seekers->overridden = senses->sensing.overridden;
#pragma unroll
    for (uint word = 0; word < OVERRIDE_WORDS; word++)
        seekers->overrides[word] =
            seekers->overridden
                ? as_uints(gather_floats(senses->overrides + word, active ? slot * OVERRIDE_WORDS : 0))
                : 0;
}

/* A bit for each of the agent's places that is in use. The slot's last owner may have left some. */
INLINE uint held_places(const Senses *senses, uint slot)
{
    const uint word = senses->held[slot];
    return (word ^ senses->records[slot]) >> GENERATION_SHIFT ? 0 : word % (1u << GENERATION_SHIFT);
}

INLINE global Sighting *sightings_of(const Senses *senses, uint slot)
{
    return senses->sightings + (size_t)slot * senses->sensing.places;
}

/* Room for all the lanes' reports, with one atomic. */
INLINE global uint *claim_words(const Senses *senses, uints words)
{
    const uint total = sum_of_lanes(words);
    return senses->reports + REPORTS_START +
           (total ? atomic_add(&senses->reports[REPORTED_WORDS], total) : 0);
}

#endif

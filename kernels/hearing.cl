/* Hearing: every agent takes the best few of the step's noises, one for each instigator. */
#include "sensing.h"

/* Bits for the listed noises whose instigators are not in the agent's sight, and so are news. */
INLINE uint unseen_noises(const Senses *senses, const Shortlist *list, uint lane, uint slot)
{
    const uint places = held_places(senses, slot);
    uint news = 0;
    for (uint i = 0; i < senses->sensing.places && IN_LANE(list->entries[i].key, lane) < NO_KEY; i++) {
        global const Mark *noise = senses->marks + IN_LANE(list->entries[i].item, lane);
        bool wanted = true;
        FOR_EACH_BIT(place, places) {
            global const Sighting *seen = sightings_of(senses, slot) + place;
            wanted &= seen->who != noise->who || seen->generation != noise->generation;
        }
        news |= (uint)wanted << i;
    }
    return news;
}

INLINE void report_noises(const Senses *senses, const Seekers *seekers, const Shortlist *list)
{
    const uint hearers = lane_bits(list->entries[0].key < NO_KEY);
    if (!hearers)
        return;
    const Words slots = {seekers->slot};
    Words news = {0};
    FOR_EACH_BIT(lane, hearers)
        news.of[lane] = unseen_noises(senses, list, lane, slots.of[lane]);
    global uint *report = claim_words(senses, news.all != 0 ? REPORT_HEAD + popcount(news.all) : 0);
    FOR_EACH_BIT(lane, lane_bits(news.all != 0)) {
        *report++ = slots.of[lane];
        *report++ = count_bits(news.of[lane]) << HEARD_SHIFT;
        FOR_EACH_BIT(i, news.of[lane])
            *report++ = IN_LANE(list->entries[i].item, lane);
    }
}

kernel void sense_hearing(SENSE_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    const Senses senses = SENSE_BUNDLE;
    const PointTree *agents = &senses.sensing.agents;
    ulong tests = 0;
    FOR_MY_PACKETS(first, agents->count) {
        const uints slots = load_uints(POINT_COLUMN(agents, agent_words, POINT_ITEM) + first);
        uints waiting = load_uints(POINT_COLUMN(agents, agent_words, POINT_CLASS) + first);
        for (uint kind = least_uint(waiting); kind != ABSENT; kind = least_uint(waiting)) {
            const mask lanes = waiting == kind;
            waiting = lanes ? ABSENT : waiting;
            if (kinds[kind].senses[SENSE_HEARING].range == 0.0f)
                continue;
            Seekers seekers;
            Shortlist list;
            start_seekers(&senses, &seekers, SENSE_HEARING, kind, slots, lanes);
            seekers.eye = load_vectors(agent_words + first, agents->stride);
            clear_shortlist(&seekers, &list);
            search_tree(&seekers, &list, &senses.sensing.marks, mark_words, 0, marks);
            report_noises(&senses, &seekers, &list);
            tests += seekers.tests;
        }
    }
    add_to_total(reports + REPORTED_TESTS, shared, tests * LANES);
}

/* Sight: the agents whose turn it is go through their candidates in order of rank, casting a ray at each,
 * until they see as many as they have places for. Only what differs from their last look is reported. */
#include "sensing.h"
#include "traversal.h"

/* Where these members lie in a body. */
enum { BODY_VELOCITY = 3, BODY_FACING = 6 };

/* What a packet saw before, and sees now. The first six have a bit for each place. */
typedef struct Look {
    uints held;
    uints present; /* its target is still there */
    uints in_view; /* and within the cone and the lose radius */
    uints near;    /* to where it was last in plain view */
    uints covered;
    uints kept;
    uints plain; /* of those kept */
    uints seen;  /* how many, kept or new */
    uints gained;
    uint any_held; /* the places that some lane holds */
    Entry before[MOST_SIGHTINGS];
    Words newcomers[MOST_SIGHTINGS];
} Look;

/* Its position, and then its velocity. */
INLINE global const float *motion_of(const Senses *senses, uint who)
{
    return who & WHO_IS_ACTOR
               ? (global const float *)&senses->marks[who - WHO_IS_ACTOR]
               : (global const float *)senses->bodies + (size_t)who * senses->sensing.body_words;
}

INLINE uint generation_of(const Senses *senses, uint who)
{
    return who & WHO_IS_ACTOR ? senses->marks[who - WHO_IS_ACTOR].generation
                              : senses->records[who] >> GENERATION_SHIFT;
}

INLINE uint class_of(const Senses *senses, uint who)
{
    if (who & WHO_IS_ACTOR)
        return senses->marks[who - WHO_IS_ACTOR].class_number;
    const uint record = senses->records[who];
    return (record & (RECORD_ALIVE | RECORD_CORPSE)) == RECORD_ALIVE ? record & RECORD_KIND : ABSENT;
}

/* Puts the point that others look at into one lane. */
INLINE void take_point(const Senses *senses, uint who, Words point[3], uint lane)
{
    global const float *at = motion_of(senses, who);
    const float lift = who & WHO_IS_ACTOR ? senses->marks[who - WHO_IS_ACTOR].lift
                                          : senses->kinds[senses->records[who] & RECORD_KIND].eye_height;
    point[0].real_of[lane] = at[0];
    point[1].real_of[lane] = at[1] + lift;
    point[2].real_of[lane] = at[2];
}

INLINE Vectors vectors_of(const Words parts[3])
{
    return (Vectors){parts[0].reals, parts[1].reals, parts[2].reals};
}

/* What is kept by slot lies all over memory. A core asks for all of a packet's before it waits for any. */
INLINE void fetch_figure(const Senses *senses, uint who)
{
    fetch_ahead((global const uint *)motion_of(senses, who), 0);
    fetch_ahead((global const uint *)motion_of(senses, who), BODY_VELOCITY + 2);
    fetch_ahead(senses->records, who & ~WHO_IS_ACTOR);
}

INLINE void fetch_packet(const Senses *senses, const Words *slots, uint count)
{
    for (uint lane = 0; lane < count; lane++) {
        fetch_figure(senses, slots->of[lane]);
        fetch_ahead(senses->held, slots->of[lane]);
    }
    for (uint lane = 0; lane < count; lane++)
        FOR_EACH_BIT(place, held_places(senses, slots->of[lane]))
            fetch_ahead((global const uint *)(sightings_of(senses, slots->of[lane]) + place), 0);
    for (uint lane = 0; lane < count; lane++)
        FOR_EACH_BIT(place, held_places(senses, slots->of[lane]))
            fetch_figure(senses, sightings_of(senses, slots->of[lane])[place].who);
}

INLINE void open_eyes(const Senses *senses, Seekers *seekers, Look *look)
{
    const Words slots = {seekers->slot};
    Words eye[3] = {{0}}, way[3] = {{0}}, held = {0}, rise = {.reals = 1.0f};
    look->any_held = 0;
    FOR_EACH_BIT(lane, lane_bits(seekers->active)) {
        global const float *body = motion_of(senses, slots.of[lane]);
        const bool faces = body[BODY_FACING] != 0.0f || body[BODY_FACING + 1] != 0.0f;
        way[0].real_of[lane] = faces ? body[BODY_FACING] : body[BODY_VELOCITY];
        way[1].real_of[lane] = faces ? 0.0f : body[BODY_VELOCITY + 1];
        way[2].real_of[lane] = faces ? body[BODY_FACING + 1] : body[BODY_VELOCITY + 2];
        rise.real_of[lane] = faces && seekers->kind->flies ? 0.0f : 1.0f;
        take_point(senses, slots.of[lane], eye, lane);
        look->any_held |= held.of[lane] = held_places(senses, slots.of[lane]);
    }
    seekers->eye = vectors_of(eye);
    seekers->rise = rise.reals;
    seekers->facing = unit(vectors_of(way));
    const mask faces = inner(seekers->facing, seekers->facing) > 0.0f;
    seekers->cone = faces ? (floats)seekers->kind->cone : ALL_ROUND;
    seekers->cosine = faces ? (floats)seekers->kind->cosine : -1.0f;
    look->held = held.all;
    look->present = look->in_view = look->near = look->covered = look->kept = look->plain = 0;
    look->seen = look->gained = 0;
}

/* A target that is in sight has its own rules for being a candidate again. */
INLINE void review_place(const Senses *senses, const Seekers *seekers, Look *look, uint place)
{
    const uint bit = 1u << place;
    const Words slots = {seekers->slot};
    Words who = {ABSENT}, class_number = {0}, rank = {UNNOTICED}, point[3] = {{0}}, moved[3] = {{0}};
    FOR_EACH_BIT(lane, lane_bits((look->held & bit) != 0)) {
        global const Sighting *old = sightings_of(senses, slots.of[lane]) + place;
        const uint number = class_of(senses, old->who);
        if (number == ABSENT || generation_of(senses, old->who) != old->generation)
            continue;
        who.of[lane] = old->who;
        class_number.of[lane] = number;
        rank.of[lane] = class_rank(seekers, number);
        take_point(senses, old->who, point, lane);
        for (uint axis = 0; axis < 3; axis++)
            moved[axis].real_of[lane] = motion_of(senses, old->who)[axis] - old->position[axis];
    }
    const Vectors offset = minus(vectors_of(point), seekers->eye);
    const floats square = inner(offset, offset);
    const uints ranks = overridden_ranks(seekers, class_number.all, rank.all);
    const float far = seekers->kind->lose_radius, sure = seekers->kind->sure_radius;
    const mask in_range = ranks != UNNOTICED && square <= far * far;
    const mask in_view = in_range && in_cone(seekers->facing, seekers->cone, seekers->rise, offset);
    const mask near = in_range && inner(vectors_of(moved), vectors_of(moved)) < sure * sure;
    look->present |= who.all != ABSENT ? (uints)bit : 0;
    look->in_view |= in_view ? (uints)bit : 0;
    look->near |= near ? (uints)bit : 0;
    look->before[place] = (Entry){in_view || near ? key_of(ranks, square) : NO_KEY, who.all};
}

INLINE mask is_hidden(const Senses *senses, const Level *level, global const uint *level_words,
                      const Seekers *seekers, uints who, mask lanes)
{
    const Words targets = {who};
    Words point[3] = {{0}};
    FOR_EACH_BIT(lane, lane_bits(lanes))
        take_point(senses, targets.of[lane], point, lane);
    const Vectors offset = minus(vectors_of(point), seekers->eye);
    const floats square = inner(offset, offset);
    return is_blocked(level, level_words, seekers->eye, unit(offset), sqrt(square),
                      lanes && square > NO_LENGTH);
}

INLINE void try_candidate(const Senses *senses, const Level *level, global const uint *level_words,
                          const Seekers *seekers, Look *look, uints who, mask lanes)
{
    uints bit = 0;
    FOR_EACH_BIT(place, look->any_held)
        bit = lanes && look->before[place].item == who ? (uints)(1u << place) : bit;
    const mask casts = lanes && (bit == 0 || (look->in_view & bit) != 0);
    mask plain = casts;
    if (senses->sensing.walled && any_lane(casts))
        plain = casts && !is_hidden(senses, level, level_words, seekers, who, casts);
    const mask seen = plain || (look->near & bit) != 0;
    look->covered |= casts && !plain ? bit : 0;
    look->plain |= plain ? bit : 0;
    look->kept |= seen ? bit : 0;
    look->seen += seen ? (uints)1 : 0;
    for (uint i = 0; i < senses->sensing.places; i++)
        look->newcomers[i].all = look->gained == i ? who : look->newcomers[i].all;
    look->gained += seen && bit == 0 ? (uints)1 : 0;
}

/* Each round lists the next few candidates of the lanes that still have a free place. */
INLINE void look_round(const Senses *senses, const Level *level, global const uint *level_words,
                       Seekers *seekers, Look *look)
{
    for (uint tried = 0; any_lane(seekers->active) && tried < seekers->kind->candidates;) {
        Shortlist list;
        clear_shortlist(seekers, &list);
        FOR_EACH_BIT(place, look->any_held)
            offer(seekers, &list, look->before[place], look->before[place].item, seekers->active);
#pragma nounroll
        for (uint actors = 0; actors < 2; actors++)
            search_tree(seekers, &list, actors ? &senses->sensing.marks : &senses->sensing.agents,
                        actors ? senses->mark_words : senses->agent_words, actors ? WHO_IS_ACTOR : 0, 0);
        for (uint i = 0; i < seekers->length && tried < seekers->kind->candidates; i++, tried++) {
            seekers->active = seekers->active && list.entries[i].key < NO_KEY;
            if (!any_lane(seekers->active))
                return;
            try_candidate(senses, level, level_words, seekers, look, list.entries[i].item, seekers->active);
            seekers->active = seekers->active && look->seen < senses->sensing.places;
        }
        seekers->from = (Entry){seekers->bar.key, seekers->bar.item + 1};
        seekers->length = MOST_SIGHTINGS; /* those that go on have walls about them */
    }
}

INLINE void note_motion(const Senses *senses, global Sighting *sighting)
{
    global const float *motion = motion_of(senses, sighting->who);
    for (uint axis = 0; axis < 3; axis++) {
        sighting->position[axis] = motion[axis];
        sighting->velocity[axis] = motion[BODY_VELOCITY + axis];
    }
}

INLINE uint cause_of_loss(const Look *look, uint lane, uint bit)
{
    if (!(IN_LANE(look->present, lane) & bit))
        return LOST_GONE;
    if (IN_LANE(look->covered, lane) & bit)
        return LOST_TO_COVER;
    return (IN_LANE(look->in_view, lane) | IN_LANE(look->near, lane)) & bit ? LOST_OUTRANKED : LOST_FROM_VIEW;
}

/* Newcomers take the lowest free places. Returns the report's end. */
INLINE global uint *report_changes(const Senses *senses, const Look *look, uint lane, uint slot,
                                   global uint *report)
{
    global Sighting *row = sightings_of(senses, slot);
    const uint kept = IN_LANE(look->kept, lane), lost = IN_LANE(look->held, lane) & ~kept;
    global uint *next = report + REPORT_HEAD;
    FOR_EACH_BIT(place, lost) {
        global Loss *loss = (global Loss *)next;
        loss->cause = cause_of_loss(look, lane, 1u << place);
        for (uint axis = 0; axis < 3; axis++) {
            loss->position[axis] = row[place].position[axis];
            loss->velocity[axis] = row[place].velocity[axis];
        }
        next += LOSS_WORDS;
    }
    uint taken = kept;
    for (uint i = 0; i < IN_LANE(look->gained, lane); i++) {
        global Sighting *sighting = row + first_bit(~taken);
        taken |= taken + 1;
        *next++ = sighting->who = look->newcomers[i].of[lane];
        sighting->generation = generation_of(senses, sighting->who);
        note_motion(senses, sighting);
    }
    senses->held[slot] = senses->records[slot] >> GENERATION_SHIFT << GENERATION_SHIFT | taken;
    report[0] = slot;
    report[1] = lost << LOST_SHIFT | (taken & ~kept) << GAINED_SHIFT;
    return next;
}

INLINE void close_eyes(const Senses *senses, const Look *look, const Words *slots)
{
    FOR_EACH_BIT(lane, lane_bits(look->plain != 0))
        FOR_EACH_BIT(place, IN_LANE(look->plain, lane))
            note_motion(senses, sightings_of(senses, slots->of[lane]) + place);
    const uints words = popcount(look->held & ~look->kept) * LOSS_WORDS + look->gained;
    global uint *report = claim_words(senses, words != 0 ? REPORT_HEAD + words : 0);
    FOR_EACH_BIT(lane, lane_bits(words != 0))
        report = report_changes(senses, look, lane, slots->of[lane], report);
}

/* Gathers the next agents of one kind whose turn it is, up to a packet of them, and returns how many. */
INLINE uint next_lookers(const Senses *senses, Share *run, uint *kind, Words *slots)
{
    global const uint *classes = POINT_COLUMN(&senses->sensing.agents, senses->agent_words, POINT_CLASS);
    global const uint *items = POINT_COLUMN(&senses->sensing.agents, senses->agent_words, POINT_ITEM);
    uint count = 0;
    for (; run->first < run->end && count < LANES; run->first++) {
        const uint own = classes[run->first];
        if (own == ABSENT)
            continue;
        if (count > 0 && own != *kind)
            break;
        *kind = own;
        slots->of[count] = items[run->first];
        count += (items[run->first] + senses->sensing.step) % senses->kinds[own].interval == 0;
    }
    return count;
}

kernel void sense_sight(SENSE_PARAMETERS, LEVEL_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    const Senses senses = SENSE_BUNDLE;
    const uint places = sensing.agents.count, workers = group_count() * (uint)get_local_size(0);
    const uint length = (places + workers - 1) / workers, first = (uint)get_global_id(0) * length;
    Share run = {first, LESSER(first + length, places)};
    ulong tests = 0;
    Words slots = {0};
    for (uint kind = 0, count; (count = next_lookers(&senses, &run, &kind, &slots)) > 0;) {
        Seekers seekers;
        Look look;
        start_seekers(&senses, &seekers, SENSE_SIGHT, kind, slots.all, LANE_NUMBERS < count);
        if (LANES > 1)
            fetch_packet(&senses, &slots, count);
        open_eyes(&senses, &seekers, &look);
        FOR_EACH_BIT(place, look.any_held)
            review_place(&senses, &seekers, &look, place);
        look_round(&senses, &level, level_words, &seekers, &look);
        close_eyes(&senses, &look, &slots);
        tests += seekers.tests;
    }
    add_to_total(reports + REPORTED_TESTS, shared, tests * LANES);
}

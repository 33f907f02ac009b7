/* Finds the few points that matter most to each lane: by rank, then distance, then id.
 *
 * The lanes are agents of one kind, near each other. They walk a tree together, nearest box first, and a full
 * list bars every box that cannot better it. So the cost follows the list's length, not the crowd in range.
 */
#ifndef KERNELS_RANKING_H
#define KERNELS_RANKING_H

#include "layout.h"
#include "points.h"
#include "senses_layout.h"
#include "shuffles.h"

/* A key is a rank over the bits of a squared distance. Distances under a millimetre count as equal. */
enum { RANK_SHIFT = 29 };
#define LEAST_SQUARE 0x1p-20f
#define NO_KEY ((uint)UNNOTICED << RANK_SHIFT)

INLINE uints key_of(uints rank, floats square)
{
    return rank << RANK_SHIFT | (as_uints(GREATER(square, LEAST_SQUARE)) - as_uint(LEAST_SQUARE));
}

typedef struct Entry {
    uints key;
    uints item;
} Entry;

INLINE mask precedes(Entry one, Entry other)
{
    return one.key < other.key || (one.key == other.key && one.item < other.item);
}

INLINE Entry choose_entry(mask lanes, Entry yes, Entry no)
{
    return (Entry){lanes ? yes.key : no.key, lanes ? yes.item : no.item};
}

typedef struct Seekers {
    mask active;
    uints slot;
    Vectors eye;
    Vectors facing; /* of unit length, or 0 for one that looks all round */
    floats cone;
    floats cosine;
    floats rise; /* 1, or 0 for a cone that heeds only bearings */
    uints overrides[OVERRIDE_WORDS];
    bool overridden;
    uint sense;
    global const SenseKind *kind;
    global const uchar *regard; /* its relationship to class 0; each next class is KIND_CLASSES further */
    uint length;
    Entry from; /* the first entry that may be listed */
    Entry bar;  /* the list's last */
    uint tests;
} Seekers;

/* Apart from the seekers, so that those stay in registers. A source is listed once. */
typedef struct Shortlist {
    Entry entries[MOST_SIGHTINGS];
    uints sources[MOST_SIGHTINGS];
} Shortlist;

INLINE void clear_shortlist(Seekers *seekers, Shortlist *list)
{
    seekers->bar = (Entry){NO_KEY, 0};
    for (uint i = 0; i < seekers->length; i++) {
        list->entries[i] = seekers->bar;
        list->sources[i] = 0;
    }
}

/* The entry sinks to its place, and pushes the rest down until one from the same source drops out. */
INLINE void offer(Seekers *seekers, Shortlist *list, Entry entry, uints source, mask lanes)
{
    const bool hears = seekers->sense == SENSE_HEARING;
    lanes = lanes && precedes(entry, seekers->bar) && !precedes(entry, seekers->from);
    if (!any_lane(lanes))
        return;
    uints carried = source;
    for (uint i = 0; i < seekers->length; i++) {
        const Entry held = list->entries[i];
        const mask swaps = lanes && precedes(entry, held);
        list->entries[i] = seekers->bar = choose_entry(swaps, entry, held);
        entry = choose_entry(swaps, held, entry);
        const uints held_source = hears ? list->sources[i] : held.item;
        if (hears) {
            list->sources[i] = swaps ? carried : held_source;
            carried = swaps ? held_source : carried;
        }
        lanes = lanes && held_source != source;
    }
}

INLINE mask in_cone(Vectors facing, floats cone, floats rise, Vectors offset)
{
    offset.y *= rise;
    const floats along = inner(offset, facing);
    return along * fabs(along) >= cone * inner(offset, offset);
}

/* The rank that follows from a class's, and from each lane's own overrides. */
INLINE uints overridden_ranks(const Seekers *seekers, uints class_number, uints rank)
{
    global const Attention *attention = &seekers->kind->senses[seekers->sense];
    for (uint i = 0; seekers->overridden && i < 2 * OVERRIDE_WORDS; i++) {
        const uints own = seekers->overrides[i / 2] >> (i % 2 * 16) & 0xFFFF;
        const mask applies = own != 0 && (own >> OVERRIDE_SHIFT) + CLASS_OF_NOBODY == class_number;
        for (uint relationship = 0; any_lane(applies) && relationship < UNNOTICED; relationship++)
            rank = applies && own % RANKS == relationship ? attention->ranks[relationship] : rank;
    }
    return rank;
}

INLINE uint class_rank(const Seekers *seekers, uint class_number)
{
    return seekers->kind->senses[seekers->sense].ranks[seekers->regard[class_number * KIND_CLASSES]];
}

/* Whether the cone may meet the sphere round a box, with room for rounding. */
INLINE mask cone_meets_box(const Seekers *seekers, global const Bounds *box)
{
    const float x = 0.5f * (box->high[0] - box->low[0]), y = 0.5f * (box->high[1] - box->low[1]),
                z = 0.5f * (box->high[2] - box->low[2]);
    const Vectors low = minus((Vectors){box->low[0], box->low[1], box->low[2]}, seekers->eye);
    const Vectors centre = {low.x + x, (low.y + y) * seekers->rise, low.z + z};
    const floats square = inner(centre, centre), along = inner(centre, seekers->facing);
    const floats aside = sqrt(GREATER(fma(-along, along, square), 0.0f));
    const floats outside = fma(aside, seekers->cosine, -along * seekers->kind->sine);
    const floats margin = 0x1p-9f * (aside + fabs(along));
    return outside - margin <= 1.002f * sqrt(fma(x, x, fma(y, y, z * z)));
}

/* The least key that the box may hold, in the lanes whose lists it may enter; else NO_KEY. Its distance
 * rounds as a point's does, and so is never the greater. */
INLINE uints box_keys(const Seekers *seekers, global const Bounds *box, uint first_item)
{
    global const Attention *attention = &seekers->kind->senses[seekers->sense];
    if (!(box->kinds & attention->ranked_kinds[UNNOTICED - 1]) && box->kinds != ~0u)
        return NO_KEY;
    uint rank = 0;
    while (box->kinds != ~0u && !(box->kinds & attention->ranked_kinds[rank]))
        rank++;
    const Vectors eye = seekers->eye;
    const Vectors nearest = {CLAMPED(eye.x, box->low[0], box->high[0]),
                             CLAMPED(eye.y, box->low[1], box->high[1]),
                             CLAMPED(eye.z, box->low[2], box->high[2])};
    const Vectors offset = minus(nearest, eye);
    const floats square = inner(offset, offset);
    const float reach = attention->range * box->strength;
    const Entry best = {key_of(rank, square), first_item + box->least_item};
    mask wanted = seekers->active && square <= reach * reach && precedes(best, seekers->bar);
    if (seekers->sense == SENSE_SIGHT && any_lane(wanted))
        wanted = wanted && cone_meets_box(seekers, box);
    return wanted ? best.key : NO_KEY;
}

/* A bit for each of a leaf's points that may enter a list. Lookers are spread so thinly that few want any one
 * leaf, and then each of those does well to sift its points a vector at a time. */
INLINE uint sift_leaf(const Seekers *seekers, const PointTree *tree, global const uint *points, uints box_key)
{
    const uint wanting = lane_bits(box_key < NO_KEY);
    if (LANES == 1 || seekers->sense == SENSE_HEARING || count_bits(wanting) > LANES / 2)
        return wanting ? (1u << LEAF_POINTS) - 1 : 0;
    const uint rank = least_uint(box_key) >> RANK_SHIFT;
    uint sifted = 0;
    FOR_EACH_BIT(lane, wanting) {
        for (uint first = 0; first < LEAF_POINTS; first += LANES) {
            const Vectors offset =
                minus(load_vectors(points + first, tree->stride), vector_of_lane(seekers->eye, lane));
            const floats square = inner(offset, offset);
            sifted |= lane_bits(key_of(rank, square) <= LANE_OF(seekers->bar.key, lane) &&
                                in_cone(vector_of_lane(seekers->facing, lane), LANE_OF(seekers->cone, lane),
                                        LANE_OF(seekers->rise, lane), offset))
                      << first;
        }
    }
    return sifted;
}

INLINE void search_leaf(Seekers *seekers, Shortlist *list, const PointTree *tree, global const uint *words,
                        uint first_item, global const Mark *noises, uint leaf)
{
    const bool hears = seekers->sense == SENSE_HEARING;
    /* The bar may have fallen while the leaf waited. */
    const uints box_key = box_keys(seekers, BOXES(tree, words, 0) + leaf, first_item);
    const uint sifted = sift_leaf(seekers, tree, words + leaf * LEAF_POINTS, box_key);
    seekers->tests += 1 + count_bits(sifted);
    FOR_EACH_BIT(number, sifted) {
        const uint place = leaf * LEAF_POINTS + number;
        const uint class_number = POINT_COLUMN(tree, words, POINT_CLASS)[place];
        if (class_number == ABSENT)
            continue;
        const Vectors offset = minus(spread_vector(words + place, tree->stride), seekers->eye);
        const floats square = inner(offset, offset);
        const float reach = seekers->kind->senses[seekers->sense].range *
                            as_float(POINT_COLUMN(tree, words, POINT_STRENGTH)[place]);
        const uint item = first_item + POINT_COLUMN(tree, words, POINT_ITEM)[place];
        const uint source = hears ? noises[item].who : item;
        uints rank = class_rank(seekers, class_number);
        if (class_number >= FIRST_ACTOR_CLASS)
            rank = overridden_ranks(seekers, class_number, rank);
        const mask lanes = seekers->active && square <= reach * reach && seekers->slot != source;
        offer(seekers, list, (Entry){key_of(rank, square), item}, source,
              hears ? lanes : lanes && in_cone(seekers->facing, seekers->cone, seekers->rise, offset));
    }
}

enum { LEVEL_SHIFT = 28, WAITING_BOXES = MOST_ROOTS + (FAN - 1) * MOST_POINT_LEVELS };

/* Offers the tree's points, as items from `first_item` on. */
INLINE void search_tree(Seekers *seekers, Shortlist *list, const PointTree *tree, global const uint *words,
                        uint first_item, global const Mark *noises)
{
    uint waiting[WAITING_BOXES];
    ulong promise[WAITING_BOXES];
    uint count = 0;
    uint level = tree->levels - 1, first = 0, end = box_count(tree, level);
    while (true) {
        const uint siblings = count;
        for (uint number = first; number < end; number++) {
            global const Bounds *box = BOXES(tree, words, level) + number;
            const uints keys = box_keys(seekers, box, first_item);
            if (!any_lane(keys < NO_KEY))
                continue;
            const ulong best = (ulong)least_uint(keys) << 32 | box->least_item;
            uint place = count++;
            for (; place > siblings && promise[place - 1] < best; place--) {
                promise[place] = promise[place - 1];
                waiting[place] = waiting[place - 1];
            }
            promise[place] = best;
            waiting[place] = level << LEVEL_SHIFT | number;
        }
        seekers->tests += end - first;
        for (; count > 0 && waiting[count - 1] >> LEVEL_SHIFT == 0; count--)
            search_leaf(seekers, list, tree, words, first_item, noises, waiting[count - 1]);
        if (count == 0)
            return;
        level = (waiting[--count] >> LEVEL_SHIFT) - 1;
        first = (waiting[count] & ((1u << LEVEL_SHIFT) - 1)) * FAN;
        end = LESSER(first + FAN, box_count(tree, level));
    }
}

#endif

/* Whom a rule meets, against a brute force. Positions are multiples of 1/4, so that distances are exact and
 * often tied. */
#include <math.h>

#include "probe_rule.h"

enum { AGENTS = 500, KINDS = 3 };

typedef struct layout {
    int side; /* of the box */
    bool wraps, planar;
    double radius[KINDS];
    uint32_t nearest[KINDS];
} layout;

typedef struct sighting {
    double square, x;
    uint32_t index;
} sighting;

static int compare_sightings(const void *one, const void *other)
{
    const sighting *a = one;
    const sighting *b = other;
    if (a->square != b->square)
        return a->square < b->square ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* `agents` are in order of id. Returns how many of `seen` the agent meets. */
static uint32_t look(const layout *box, const agent *agents, uint32_t me, sighting *seen)
{
    const double radius = box->radius[agents[me].kind];
    uint32_t count = 0;
    for (uint32_t other = 0; other < AGENTS; other++) {
        sighting found = {.index = other};
        for (int axis = 2; axis >= 0; axis -= box->planar ? 2 : 1) {
            found.x = agents[other].position[axis] - agents[me].position[axis];
            found.x -= box->wraps ? box->side * ceil(found.x / box->side - 0.5) : 0;
            found.square += found.x * found.x;
        }
        if (other != me && found.square < radius * radius)
            seen[count++] = found;
    }
    qsort(seen, count, sizeof *seen, compare_sightings);
    const uint32_t wanted = box->nearest[agents[me].kind];
    return wanted && wanted < count ? wanted : count;
}

/* It spawns `each` of every kind. */
static const char *scene_of(const layout *box, uint32_t each)
{
    const char *yaml = format_text(
        "world.planar: %s\nbounds: {type: %s, size: [%d, %d, %d]}\nkinds:", box->planar ? "true" : "false",
        box->wraps ? "wrap" : "open", box->side, box->side, box->side);
    for (int kind = 0; kind < KINDS; kind++)
        yaml = format_text("%s\n  k%d: {spawn.count: %u, neighbours: {radius: %g, nearest: %u}}", yaml, kind,
                           each, box->radius[kind], box->nearest[kind]);
    return with_probe(yaml);
}

/* All but the first layout in a world reuse slots, in an order other than that of spawning. */
static void check_layout(throng_world *world, const layout *box, generator *random)
{
    reset_world(world, scene_of(box, 0));
    agent *agents = new_agents(AGENTS);
    float marks[AGENTS];
    const uint32_t places = random_below(random, 2) ? (uint32_t)box->side : 4 * (uint32_t)box->side;
    for (uint32_t i = 0; i < AGENTS; i++) {
        for (int axis = 0; axis < 3; axis++)
            agents[i].position[axis] =
                box->side * (double)random_below(random, places) / places - box->side / 2.0;
        agents[i].kind = random_below(random, KINDS);
        marks[i] = (float)random_below(random, 30000);
    }
    spawn_agents(world, agents, AGENTS);
    write_field(world, "mark", marks);
    run_steps(world, 1);
    agents = read_agents(world);
    const float *totals = read_field(world, "result");
    const float *offsets = read_field(world, "second");
    for (uint32_t i = 0; i < AGENTS; i++) {
        sighting seen[AGENTS];
        const uint32_t count = look(box, agents, i, seen);
        double total = 0;
        double offset = 0;
        for (uint32_t j = 0; j < count; j++) {
            total += marks[seen[j].index];
            offset += seen[j].x;
        }
        if (agents[i].neighbours != count || totals[i] != total || offsets[i] != offset)
            ck_abort_msg("agent %u met %u (marks %g, x %g), not %u (%g, %g) in\n%s", i, agents[i].neighbours,
                         totals[i], offsets[i], count, total, offset, strstr(scene_of(box, 0), "world."));
    }
}

static const int32_t widths[] = {1, 8, 16};

static throng_world *world_at_width(const layout *box, uint32_t each, int32_t lanes)
{
    throng_world_def def = define_world(scene_of(box, each));
    def.lanes = lanes;
    return create_world(&def);
}

LOOP_TEST(a_rule_meets_exactly_those_in_its_radius_or_the_nearest_with_ties_by_id, COUNT_OF(widths))
{
    static const double radii[][KINDS] = {{2, 2, 2}, {1.5, 2, 2.25}, {0.75, 2, 7}, {5, 5, 1}};
    generator random = {3};
    layout box = {.side = 8, .radius = {1, 1, 1}};
    throng_world *world = world_at_width(&box, 0, widths[_i]);
    for (uint32_t trial = 0; trial < 48; trial++) {
        box = (layout){trial % 3 ? 8 : 4, trial & 1, trial & 2, .nearest = {0}};
        memcpy(box.radius, radii[trial / 4 % COUNT_OF(radii)], sizeof box.radius);
        for (uint32_t kind = 0; trial >= 16 && kind < KINDS; kind++)
            box.nearest[kind] = kind == 0 ? trial - 15 : random_below(&random, 33);
        check_layout(world, &box, &random);
    }
    throng_world_destroy(world);
}

TEST(every_lane_width_gives_a_rule_the_same_bits)
{
    const layout box = {12, true, false, {1, 2, 5}, {0, 7, 20}};
    uint64_t hashes[COUNT_OF(widths)] = {0};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        throng_world *world = world_at_width(&box, 400, widths[i]);
        for (int task = TASK_MATHS + 13; task >= 0; task--) {
            set_task(world, task >= TASK_MATHS ? TASK_RANDOM : task);
            run_steps(world, 1);
            set_task(world, task);
            run_steps(world, 1);
            hashes[i] += hash_of(world);
        }
        ck_assert_uint_eq(hashes[i], hashes[0]);
        throng_world_destroy(world);
    }
}

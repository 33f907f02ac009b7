/* Draws arguments of every sort, and then one call to pass them to. */
#include "calls.h"

#include <float.h>
#include <math.h>

enum { BATCH = 4, ROOM = 64, MOST_PARTS = 6, STEPS_IN_A_DRAW = 24 };

typedef struct draw {
    throng_world *world;
    generator random;
    bool is_hostile;
    uint32_t options_to_pass;
    outcome result;

    uint32_t count, kind, small;
    double amount;
    throng_id ids[BATCH], actor, anyone;
    double points[BATCH][3];
    throng_sphere spheres[BATCH];
    throng_ray rays[BATCH];
    throng_line lines[BATCH];
    throng_journey journeys[BATCH];
} draw;

/* Where every answer goes. It is on the heap for the sanitiser's sake, and no call may need more. */
static void *answers(size_t bytes)
{
    static void *last;
    free(last);
    last = calloc(1, bytes ? bytes : 1);
    return last;
}

#define ANSWERS(type, count) ((type *)answers(sizeof(type) * (count)))
#define XYZ(point)                                                                                           \
    {                                                                                                        \
        (point)[0], (point)[1], (point)[2]                                                                   \
    }
#define ONE_OF(self, ...) ONE_FROM(self, ((const char *[]){__VA_ARGS__}))
#define ONE_FROM(self, array) (array)[random_below(&(self)->random, COUNT_OF(array))]

/* Makes the call if it is the one that was drawn. */
#define OPTION(self, call) (void)((self)->options_to_pass-- == 0 && note(self, #call, call))

static bool note(draw *self, const char *call, throng_status status)
{
    self->result = (outcome){call, status, true};
    return true;
}

static bool goes_wrong(draw *self)
{
    return self->is_hostile && random_below(&self->random, 6) == 0;
}

static double real(draw *self, double least, double most)
{
    static const double absurd[] = {NAN, NAN, INFINITY, -INFINITY, DBL_MAX, -1e30, 3e9, 1e-300, 0, -1, 500};
    return goes_wrong(self) ? ONE_FROM(self, absurd) : random_between(&self->random, least, most);
}

static uint32_t whole(draw *self, uint32_t count)
{
    static const uint32_t absurd[] = {7, 32, 255, 0x80000000, UINT32_MAX};
    return goes_wrong(self) ? ONE_FROM(self, absurd) : random_below(&self->random, count);
}

static throng_id spoilt(draw *self, throng_id id)
{
    const throng_id wrong[] = {0, id + 1, id - 1, id ^ THRONG_ACTOR_BIT, id + (1ULL << 44), UINT64_MAX};
    return goes_wrong(self) ? ONE_FROM(self, wrong) : id;
}

static const char *word(draw *self, const char *sound)
{
    return goes_wrong(self) ? ONE_OF(self, NULL, "", "nonsense", "%s%n", "\xff(") : sound;
}

static void draw_arguments(draw *self, const caller *memory)
{
    throng_id actors[ROOM] = {0};
    const uint32_t actor_count = throng_actors(self->world, actors, ROOM);
    self->actor = spoilt(self, actors[random_below(&self->random, actor_count + 1) % ROOM]);
    self->anyone = whole(self, 2) ? self->actor : spoilt(self, ONE_FROM(self, memory->ids));
    self->count = random_below(&self->random, BATCH + 1);
    self->kind = whole(self, throng_scene_kind_count(throng_world_scene(self->world)));
    self->small = whole(self, 3);
    self->amount = real(self, 0, 1);
    for (uint32_t i = 0; i < BATCH; i++) {
        self->ids[i] = spoilt(self, ONE_FROM(self, memory->ids));
        double *point = self->points[i];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = axis == 1 ? real(self, 0, 0.3) : real(self, -11, 11);
        const double *first = self->points[0];
        const double reach = real(self, 0.1, 8);
        self->spheres[i] = (throng_sphere){XYZ(point), reach};
        self->rays[i] = (throng_ray){XYZ(point), {(float)first[0], 0, (float)first[2]}, (float)reach};
        self->lines[i] = (throng_line){XYZ(first), XYZ(point)};
        self->journeys[i] = (throng_journey){XYZ(first), XYZ(point), reach};
    }
}

static const char *any_column(draw *self)
{
    throng_column_info columns[ROOM];
    const uint32_t count = throng_columns(self->world, columns, ROOM);
    return word(self, columns[random_below(&self->random, count) % ROOM].name);
}

static void offer_agents(draw *self)
{
    throng_world *world = self->world;
    const char *column = any_column(self);
    const throng_input placed[] = {{"position", self->points, sizeof *self->points, THRONG_F64},
                                   {"kind", &self->kind, 0, THRONG_U32}};
    const throng_input reals = {column, &self->amount, 0, THRONG_F64};
    const throng_input wholes = {column, &self->small, 0, THRONG_U32};
    double values[BATCH];
    const throng_output output = {column, values, sizeof *values, whole(self, 2) ? THRONG_F64 : THRONG_U64};
    for (int weight = 0; weight < 3; weight++)
        OPTION(self, throng_spawn(world, self->count, placed, 2, ANSWERS(throng_id, self->count)));
    OPTION(self, throng_despawn(world, self->ids, self->count));
    OPTION(self, throng_despawn(world, self->ids, 1));
    OPTION(self, throng_write(world, self->ids, self->count, &placed[0], 1));
    OPTION(self, throng_write(world, self->ids, self->count, &placed[1], 1));
    OPTION(self, throng_write(world, self->ids, self->count, &reals, 1));
    OPTION(self, throng_write(world, self->ids, self->count, &wholes, 1));
    OPTION(self, throng_read(world, self->ids, self->count, &output, 1));
    OPTION(self, throng_read_page(world, &self->small, self->count, &output, 1, ANSWERS(uint32_t, 1)));
    OPTION(self, throng_reserve(world, random_below(&self->random, 3000)));
    OPTION(self, throng_watch(world, (const char *[]){"position", column}, self->count % 3));
    OPTION(self, throng_watched(world, column, ANSWERS(throng_watched_column, 1)));
    OPTION(self, throng_measure_column(world, self->small, column, ANSWERS(throng_spread, 1)));
    OPTION(self, throng_measure_order(world, self->small, ANSWERS(throng_order, 1)));
}

static void offer_orders(draw *self)
{
    throng_world *world = self->world;
    const throng_id *ids = self->ids;
    const uint32_t count = self->count;
    const double *points = self->points[0];
    const uint32_t stride = sizeof *self->points;
    OPTION(self, throng_go_to(world, ids, count, points, stride, (float)self->amount));
    OPTION(self, throng_go_with(world, ids, count, points, stride, (float)self->amount, self->points[1]));
    OPTION(self, throng_stop(world, ids, count));
    OPTION(self, throng_set_speed(world, ids, count, word(self, ONE_OF(self, "creep", "run", "sprint"))));
    OPTION(self, throng_face(world, ids, count, self->small ? points : NULL, stride));
    OPTION(self, throng_teleport(world, ids, count, points, stride));
    OPTION(self, throng_knock_back(world, ids, count, points, stride));
    OPTION(self, throng_take_over(world, ids, count / 2));
    OPTION(self, throng_hand_back(world, ids, count));
    OPTION(self, throng_targets_add(world, points, count / 3, NULL));
    OPTION(self, throng_targets_move(world, &self->small, 1, points));
    OPTION(self, throng_targets_read(world, NULL, count, ANSWERS(double, (size_t)3 * count)));
}

static void offer_actors(draw *self)
{
    throng_world *world = self->world;
    throng_actor_def def;
    throng_actor_def_init(&def, sizeof def);
    memcpy(def.position, self->points[0], sizeof def.position);
    def.name = word(self, ONE_OF(self, "", "rook"));
    def.clue = whole(self, 2);
    def.health = real(self, 1, 50);
    const throng_actor_pose pose = {XYZ(self->points[0]), XYZ(self->points[1]), self->small, whole(self, 2)};
    const throng_noise noises[] = {{XYZ(self->points[0]), 0, 1},
                                   {XYZ(self->points[1]), self->anyone, self->amount}};
    const throng_blow blows[] = {{self->ids[0], self->anyone, 40}, {self->anyone, 0, real(self, -10, 60)}};
    OPTION(self, throng_actor_add(world, &def, NULL));
    OPTION(self, throng_actor_remove(world, self->actor));
    OPTION(self,
           throng_actor_read(world, self->actor, ANSWERS(throng_actor_info, 1), sizeof(throng_actor_info)));
    OPTION(self, throng_actors_pose(world, &self->actor, 1, &pose));
    OPTION(self, throng_actor_run_script(world, self->actor, self->small));
    OPTION(self, throng_actor_attack(world, self->actor));
    OPTION(self, throng_actor_cap_confidence(world, self->actor, self->amount));
    OPTION(self, throng_actor_revive(world, self->actor));
    OPTION(self, throng_make_noises(world, noises, 2));
    OPTION(self, throng_damage(world, blows, 2));
}

static void offer_minds(draw *self)
{
    throng_world *world = self->world;
    const throng_id *ids = self->ids;
    const uint32_t count = self->count;
    const throng_belief told = {.target = self->anyone,
                                .position = XYZ(self->points[0]),
                                .velocity = {(float)self->points[1][0]},
                                .confidence = (float)self->amount,
                                .threat = self->small,
                                .relationship = whole(self, THRONG_RELATIONSHIPS)};
    const char *question = word(self, ONE_OF(self, "target.distance < 5", "pack.hunting", "health / fear"));
    uint32_t counts[BATCH];
    const throng_record *changed = NULL;
    OPTION(self,
           throng_read_beliefs(world, ids, count, 2, ANSWERS(throng_belief, (size_t)2 * count), counts));
    OPTION(self, throng_tell(world, ids, count, &told));
    OPTION(self, throng_forget(world, ids, count));
    OPTION(self, throng_relationship(world, ids[0], self->anyone, counts));
    OPTION(self, throng_override_for_kinds(world, self->small, self->actor, told.relationship));
    OPTION(self, throng_override_for_agents(world, ids, count, self->actor, told.relationship));
    OPTION(self, throng_minds_wake(world, ids, count));
    OPTION(self, throng_minds_signal(world, ids, count, word(self, "report")));
    OPTION(self, throng_minds_ask(world, ids, count, question, ANSWERS(throng_value, count)));
    OPTION(self, throng_records_read(world, ids, count, ANSWERS(throng_record, count)));
    OPTION(self, throng_records_changed(world, &changed, counts));
    OPTION(self, throng_packs(world, ANSWERS(throng_pack, count), count, counts));
    OPTION(self, throng_pack_members(world, self->small, ANSWERS(throng_pack_member, count), count, counts));
}

static void offer_groups(draw *self)
{
    throng_world *world = self->world;
    const throng_id *ids = self->ids;
    const uint32_t count = self->count;
    const throng_alert alert = {
        .target = self->anyone, .position = XYZ(self->points[0]), .threat = self->small};
    throng_share_report report;
    uint32_t found = 0;
    OPTION(self, throng_squad_assign(world, ids, count, word(self, ONE_OF(self, "red", "blue"))));
    OPTION(self, throng_squads(world, ANSWERS(throng_squad, count), count, &found));
    OPTION(self, throng_squad_of(world, ids[0], ANSWERS(throng_squad, 1)));
    OPTION(self, throng_squad_members(world, ids[0], self->anyone, ANSWERS(throng_squad_member, count), count,
                                      &found));
    OPTION(self, throng_squad_share(world, ids[0], self->anyone, self->small, &report));
    OPTION(self, throng_squad_share_with(world, ids[0], self->anyone, ids[1], &report));
    OPTION(self, throng_squad_broadcast(world, ids[0], &alert, &report));
    OPTION(self, throng_squad_alert(world, ids[0], &alert));
    OPTION(self, throng_squad_claim(world, ids[0], self->small, &found));
    OPTION(self, throng_bands(world, ANSWERS(throng_band, count), count, &found));
    OPTION(self, throng_band_members(world, self->small, ANSWERS(throng_id, count), count, &found));
}

static void offer_level(draw *self)
{
    throng_world *world = self->world;
    throng_part_def def;
    throng_part_def_init(&def, sizeof def);
    def.shape = THRONG_SHAPE_BOX + whole(self, 3);
    def.obstacle = whole(self, 2);
    def.extent[0] = real(self, 0.5, 4);
    def.pose = (throng_pose){XYZ(self->points[0]), {0, self->amount, 0, 1}};
    throng_part_info part = {0};
    throng_part_at(world, whole(self, MOST_PARTS), &part, sizeof part);
    const throng_link link = {XYZ(self->points[0]), XYZ(self->points[1]), whole(self, 2), whole(self, 2)};
    OPTION(self, throng_part_add(world, &def, NULL));
    OPTION(self, throng_part_remove(world, part.id));
    OPTION(self, throng_part_move(world, part.id, &def.pose));
    OPTION(self, throng_links_add(world, &link, 1, NULL));
    OPTION(self, throng_links_remove(world, &self->small, 1));
    OPTION(self, throng_navmesh_build(world, self->spheres, self->count));
}

static void offer_questions(draw *self)
{
    throng_world *world = self->world;
    const uint32_t count = self->count;
    const uint32_t kind = self->kind;
    uint32_t starts[BATCH + 1];
    OPTION(self, throng_cast_rays(world, self->rays, count, ANSWERS(throng_hit, count)));
    OPTION(self, throng_lines_of_sight(world, self->lines, count, ANSWERS(uint8_t, count)));
    OPTION(self, throng_nearest_surfaces(world, self->spheres, count, ANSWERS(throng_hit, count)));
    OPTION(self, throng_cast_at_agents(world, self->rays, count, ~kind, ANSWERS(throng_agent_hit, count)));
    OPTION(self, throng_find_agents(world, self->spheres, count, ~kind, starts, ANSWERS(throng_id, 8), 8));
    OPTION(self, throng_navmesh_snap(world, kind, self->spheres, count, ANSWERS(throng_place, count)));
    OPTION(self, throng_navmesh_reach(world, kind, self->journeys, count, ANSWERS(uint32_t, count)));
    OPTION(self, throng_navmesh_path_lengths(world, kind, self->journeys, count, ANSWERS(double, count)));
    OPTION(self, throng_navmesh_walk(world, kind, self->lines, count, ANSWERS(throng_place, count)));

    const char *query = word(self, ONE_OF(self, "roam", "huddle", "refuge"));
    throng_query_request request = {.kind = kind, .given = ~whole(self, 2) & 31};
    for (uint32_t i = 0; i < THRONG_CONTEXTS; i++)
        request.contexts[i] = (throng_context){XYZ(self->points[i % BATCH]), XYZ(self->points[0])};
    throng_query_result result;
    OPTION(self,
           throng_query_run(world, query, &request, 1, &result, ANSWERS(throng_scored_point, count), count));
    OPTION(self, throng_query_explain(world, query, &request, ANSWERS(throng_scored_point, 6), 6, starts));

    uint32_t overlays = 0;
    while (throng_overlay(overlays))
        overlays++;
    const char *overlay = word(self, throng_overlay(random_below(&self->random, overlays))->name);
    const throng_id subject = self->small ? self->ids[0] : 0;
    for (int weight = 0; weight < 3; weight++)
        OPTION(self, throng_draw(world, &overlay, 1, subject, ANSWERS(throng_draw_line, 500), 500, starts));
    OPTION(self, throng_describe_agent(world, self->anyone, ANSWERS(char, 900), 900));
}

/* Any knob, scaled a little or set to nonsense. */
static throng_status turn_a_knob(draw *self)
{
    const throng_scene *scene = throng_world_scene(self->world);
    throng_knob_info knob;
    throng_scene_knob(scene, random_below(&self->random, throng_scene_knob_count(scene)), &knob, NULL);
    const char *entry =
        knob.collection ? throng_scene_entry_name(scene, knob.collection, whole(self, 2)) : NULL;
    char path[256];
    if (entry)
        snprintf(path, sizeof path, "%s.%s.%s", knob.collection, entry, knob.name);
    else
        snprintf(path, sizeof path, "%s", knob.name);
    throng_knob_value value = {0};
    throng_scene_get(scene, path, &value, NULL);
    if (knob.type > THRONG_KNOB_VECTOR)
        return throng_world_set(self->world, path, word(self, ONE_OF(self, "none", "true", "false", "[]")));
    for (int i = 0; i < 3; i++)
        value.numbers[i] *= knob.type == THRONG_KNOB_INTEGER ? self->small : real(self, 0.5, 1.5);
    return throng_world_set_numbers(self->world, path, value.numbers,
                                    knob.type == THRONG_KNOB_VECTOR ? 3 : 1);
}

static throng_status discard(void *context, const void *bytes, uint64_t size)
{
    (void)context, (void)bytes, (void)size;
    return THRONG_OK;
}

static void offer_world(draw *self, const throng_snapshot *snapshot)
{
    throng_world *world = self->world;
    for (int weight = 0; weight < 3; weight++)
        OPTION(self, turn_a_knob(self));
    OPTION(self, throng_world_apply(world, throng_snapshot_scene(snapshot)));
    OPTION(self, throng_world_save_stream(world, discard, NULL));
    OPTION(self, throng_state_hash(world, ANSWERS(uint64_t, 1)));
    OPTION(self, throng_world_load(world, self->small == 0 && self->count == 0 ? snapshot : NULL));
}

outcome caller_call(caller *self, uint64_t seed)
{
    /* Counted by a draw that takes none of them. */
    static uint32_t options;
    draw one = {.world = self->world, .random = {seed}};
    one.is_hostile = random_below(&one.random, 3) == 0;
    one.options_to_pass = options ? random_below(&one.random, options + STEPS_IN_A_DRAW) : UINT32_MAX;
    draw_arguments(&one, self);
    offer_agents(&one);
    offer_orders(&one);
    offer_actors(&one);
    offer_minds(&one);
    offer_groups(&one);
    offer_level(&one);
    offer_questions(&one);
    offer_world(&one, self->snapshot);
    if (!options) {
        options = UINT32_MAX - one.options_to_pass;
        return (outcome){"nothing", THRONG_OK, true};
    }
    return one.result.call ? one.result : (outcome){"throng_step", throng_step(self->world), false};
}

void caller_look_round(caller *self, generator *random)
{
    const uint32_t count = throng_agent_count(self->world);
    throng_id *ids = ANSWERS(throng_id, count);
    const throng_output column = {"id", ids, sizeof *ids, THRONG_U64};
    ASSERT_WORLD_OK(self->world, throng_read(self->world, NULL, count, &column, 1));
    for (size_t i = 0; i < COUNT_OF(self->ids) && count > 0; i++)
        if (!self->ids[i] || random_below(random, 2))
            self->ids[i] = ids[random_below(random, count)];
}

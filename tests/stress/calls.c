/* Offers every call that takes a world. */
#include "calls.h"

enum { BATCH = 4, ROOM = 64, MOST_PARTS = 6, STEPS_IN_A_DRAW = 24 };

typedef struct draw {
    throng_world *world;
    lottery *lots;

    uint32_t count, kind, small;
    double amount;
    throng_id ids[BATCH], actor, anyone;
    double points[BATCH][3];
    throng_sphere spheres[BATCH];
    throng_ray rays[BATCH];
    throng_line lines[BATCH];
    throng_journey journeys[BATCH];
} draw;

#define XYZ(point)                                                                                           \
    {                                                                                                        \
        (point)[0], (point)[1], (point)[2]                                                                   \
    }

static void draw_arguments(draw *self, const caller *memory)
{
    throng_id actors[ROOM] = {0};
    const uint32_t actor_count = throng_actors(self->world, actors, ROOM);
    self->actor = spoilt(self->lots, actors[random_below(&self->lots->random, actor_count + 1) % ROOM]);
    self->anyone = whole(self->lots, 2) ? self->actor : spoilt(self->lots, ONE_FROM(self->lots, memory->ids));
    self->count = random_below(&self->lots->random, BATCH + 1);
    self->kind = whole(self->lots, throng_scene_kind_count(throng_world_scene(self->world)));
    self->small = whole(self->lots, 3);
    self->amount = real(self->lots, 0, 1);
    for (uint32_t i = 0; i < BATCH; i++) {
        self->ids[i] = spoilt(self->lots, ONE_FROM(self->lots, memory->ids));
        double *point = self->points[i];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = axis == 1 ? real(self->lots, 0, 0.3) : real(self->lots, -11, 11);
        const double *first = self->points[0];
        const double reach = real(self->lots, 0.1, 8);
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
    return word(self->lots, columns[random_below(&self->lots->random, count) % ROOM].name);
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
    const throng_output output = {column, values, sizeof *values,
                                  whole(self->lots, 2) ? THRONG_F64 : THRONG_U64};
    for (int weight = 0; weight < 3; weight++)
        OPTION(self->lots, throng_spawn(world, self->count, placed, 2, ANSWERS(throng_id, self->count)));
    OPTION(self->lots, throng_despawn(world, self->ids, self->count));
    OPTION(self->lots, throng_despawn(world, self->ids, 1));
    OPTION(self->lots, throng_write(world, self->ids, self->count, &placed[0], 1));
    OPTION(self->lots, throng_write(world, self->ids, self->count, &placed[1], 1));
    OPTION(self->lots, throng_write(world, self->ids, self->count, &reals, 1));
    OPTION(self->lots, throng_write(world, self->ids, self->count, &wholes, 1));
    OPTION(self->lots, throng_read(world, self->ids, self->count, &output, 1));
    OPTION(self->lots, throng_read_page(world, &self->small, self->count, &output, 1, ANSWERS(uint32_t, 1)));
    OPTION(self->lots, throng_reserve(world, random_below(&self->lots->random, 3000)));
    OPTION(self->lots, throng_watch(world, (const char *[]){"position", column}, self->count % 3));
    OPTION(self->lots, throng_watched(world, column, ANSWERS(throng_watched_column, 1)));
    OPTION(self->lots, throng_measure_column(world, self->small, column, ANSWERS(throng_spread, 1)));
    OPTION(self->lots, throng_measure_order(world, self->small, ANSWERS(throng_order, 1)));
    OPTION(self->lots, throng_measure_nearest(world, self->small, ANSWERS(throng_spread, 1)));
    OPTION(self->lots, throng_look_ahead(world, (float)self->amount, whole(self->lots, 20),
                                         ANSWERS(throng_way, throng_agent_count(world))));
}

static void offer_orders(draw *self)
{
    throng_world *world = self->world;
    const throng_id *ids = self->ids;
    const uint32_t count = self->count;
    const double *points = self->points[0];
    const uint32_t stride = sizeof *self->points;
    OPTION(self->lots, throng_go_to(world, ids, count, points, stride, (float)self->amount));
    OPTION(self->lots,
           throng_go_with(world, ids, count, points, stride, (float)self->amount, self->points[1]));
    OPTION(self->lots, throng_stop(world, ids, count));
    OPTION(self->lots, throng_set_speed(world, ids, count,
                                        word(self->lots, ONE_OF(self->lots, "creep", "run", "sprint"))));
    OPTION(self->lots, throng_face(world, ids, count, self->small ? points : NULL, stride));
    OPTION(self->lots, throng_teleport(world, ids, count, points, stride));
    OPTION(self->lots, throng_knock_back(world, ids, count, points, stride));
    OPTION(self->lots, throng_take_over(world, ids, count / 2));
    OPTION(self->lots, throng_hand_back(world, ids, count));
    OPTION(self->lots, throng_targets_add(world, points, count / 3, NULL));
    OPTION(self->lots, throng_targets_move(world, &self->small, 1, points));
    OPTION(self->lots, throng_targets_read(world, NULL, count, ANSWERS(double, (size_t)3 * count)));
}

static void offer_actors(draw *self)
{
    throng_world *world = self->world;
    throng_actor_def def;
    throng_actor_def_init(&def, sizeof def);
    memcpy(def.position, self->points[0], sizeof def.position);
    def.name = word(self->lots, ONE_OF(self->lots, "", "rook"));
    def.clue = whole(self->lots, 2);
    def.health = real(self->lots, 1, 50);
    const throng_actor_pose pose = {XYZ(self->points[0]), XYZ(self->points[1]), self->small,
                                    whole(self->lots, 2)};
    const throng_noise noises[] = {{XYZ(self->points[0]), 0, 1},
                                   {XYZ(self->points[1]), self->anyone, self->amount}};
    const throng_blow blows[] = {{self->ids[0], self->anyone, 40},
                                 {self->anyone, 0, real(self->lots, -10, 60)}};
    OPTION(self->lots, throng_actor_add(world, &def, NULL));
    OPTION(self->lots, throng_actor_remove(world, self->actor));
    OPTION(self->lots,
           throng_actor_read(world, self->actor, ANSWERS(throng_actor_info, 1), sizeof(throng_actor_info)));
    OPTION(self->lots, throng_actors_pose(world, &self->actor, 1, &pose));
    OPTION(self->lots, throng_actor_run_script(world, self->actor, self->small));
    OPTION(self->lots, throng_actor_attack(world, self->actor));
    OPTION(self->lots, throng_actor_cap_confidence(world, self->actor, self->amount));
    OPTION(self->lots, throng_actor_revive(world, self->actor));
    OPTION(self->lots, throng_make_noises(world, noises, 2));
    OPTION(self->lots, throng_damage(world, blows, 2));
}

/* Or a task, or a fact without the inputs that it needs. */
static const char *any_fact(draw *self)
{
    throng_word found;
    throng_word_init(&found, sizeof found);
    while (!throng_vocabulary_word(NULL, random_below(&self->lots->random, THRONG_MAX_WORDS), &found))
        continue;
    return found.name;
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
                                .relationship = whole(self->lots, THRONG_RELATIONSHIPS)};
    const char *question = word(self->lots, self->small ? any_fact(self) : "health / fear < target.distance");
    uint32_t counts[BATCH];
    const throng_record *changed = NULL;
    OPTION(self->lots,
           throng_read_beliefs(world, ids, count, 2, ANSWERS(throng_belief, (size_t)2 * count), counts));
    OPTION(self->lots, throng_tell(world, ids, count, &told));
    OPTION(self->lots, throng_forget(world, ids, count));
    OPTION(self->lots, throng_relationship(world, ids[0], self->anyone, counts));
    OPTION(self->lots, throng_override_for_kinds(world, self->small, self->actor, told.relationship));
    OPTION(self->lots, throng_override_for_agents(world, ids, count, self->actor, told.relationship));
    OPTION(self->lots, throng_minds_wake(world, ids, count));
    OPTION(self->lots, throng_minds_signal(world, ids, count, word(self->lots, "report")));
    OPTION(self->lots, throng_minds_ask(world, ids, count, question, ANSWERS(throng_value, count)));
    OPTION(self->lots, throng_records_read(world, ids, count, ANSWERS(throng_record, count)));
    OPTION(self->lots, throng_records_changed(world, &changed, counts));
    OPTION(self->lots, throng_packs(world, ANSWERS(throng_pack, count), count, counts));
    OPTION(self->lots,
           throng_pack_members(world, self->small, ANSWERS(throng_pack_member, count), count, counts));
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
    OPTION(self->lots,
           throng_squad_assign(world, ids, count, word(self->lots, ONE_OF(self->lots, "red", "blue"))));
    OPTION(self->lots, throng_squads(world, ANSWERS(throng_squad, count), count, &found));
    OPTION(self->lots, throng_squad_of(world, ids[0], ANSWERS(throng_squad, 1)));
    OPTION(self->lots, throng_squad_members(world, ids[0], self->anyone, ANSWERS(throng_squad_member, count),
                                            count, &found));
    OPTION(self->lots, throng_squad_share(world, ids[0], self->anyone, self->small, &report));
    OPTION(self->lots, throng_squad_share_with(world, ids[0], self->anyone, ids[1], &report));
    OPTION(self->lots, throng_squad_broadcast(world, ids[0], &alert, &report));
    OPTION(self->lots, throng_squad_alert(world, ids[0], &alert));
    OPTION(self->lots, throng_squad_claim(world, ids[0], self->small, &found));
    OPTION(self->lots, throng_bands(world, ANSWERS(throng_band, count), count, &found));
    OPTION(self->lots, throng_band_members(world, self->small, ANSWERS(throng_id, count), count, &found));
}

static void offer_level(draw *self)
{
    throng_world *world = self->world;
    throng_part_def def;
    throng_part_def_init(&def, sizeof def);
    def.shape = THRONG_SHAPE_BOX + whole(self->lots, 3);
    def.obstacle = whole(self->lots, 2);
    def.extent[0] = real(self->lots, 0.5, 4);
    def.pose = (throng_pose){XYZ(self->points[0]), {0, self->amount, 0, 1}};
    throng_part_info part = {0};
    throng_part_at(world, whole(self->lots, MOST_PARTS), &part, sizeof part);
    const throng_link link = {XYZ(self->points[0]), XYZ(self->points[1]), whole(self->lots, 2),
                              whole(self->lots, 2)};
    OPTION(self->lots, throng_part_add(world, &def, NULL));
    OPTION(self->lots, throng_part_remove(world, part.id));
    OPTION(self->lots, throng_part_move(world, part.id, &def.pose));
    OPTION(self->lots, throng_links_add(world, &link, 1, NULL));
    OPTION(self->lots, throng_links_remove(world, &self->small, 1));
    OPTION(self->lots, throng_navmesh_build(world, self->spheres, self->count));
    OPTION(self->lots, throng_navmesh_describe(world, self->kind, ANSWERS(throng_navmesh_info, 1),
                                               sizeof(throng_navmesh_info)));
}

static void offer_questions(draw *self)
{
    throng_world *world = self->world;
    const uint32_t count = self->count;
    const uint32_t kind = self->kind;
    uint32_t starts[BATCH + 1];
    OPTION(self->lots, throng_cast_rays(world, self->rays, count, ANSWERS(throng_hit, count)));
    OPTION(self->lots, throng_lines_of_sight(world, self->lines, count, ANSWERS(uint8_t, count)));
    OPTION(self->lots, throng_nearest_surfaces(world, self->spheres, count, ANSWERS(throng_hit, count)));
    OPTION(self->lots,
           throng_cast_at_agents(world, self->rays, count, ~kind, ANSWERS(throng_agent_hit, count)));
    OPTION(self->lots,
           throng_find_agents(world, self->spheres, count, ~kind, starts, ANSWERS(throng_id, 8), 8));
    OPTION(self->lots, throng_navmesh_snap(world, kind, self->spheres, count, ANSWERS(throng_place, count)));
    OPTION(self->lots, throng_navmesh_reach(world, kind, self->journeys, count, ANSWERS(uint32_t, count)));
    OPTION(self->lots,
           throng_navmesh_path_lengths(world, kind, self->journeys, count, ANSWERS(double, count)));
    OPTION(self->lots, throng_navmesh_walk(world, kind, self->lines, count, ANSWERS(throng_place, count)));

    const char *query = word(self->lots, ONE_OF(self->lots, "roam", "huddle", "refuge"));
    throng_query_request request = {.kind = kind, .given = ~whole(self->lots, 2) & 31};
    for (uint32_t i = 0; i < THRONG_CONTEXTS; i++)
        request.contexts[i] = (throng_context){XYZ(self->points[i % BATCH]), XYZ(self->points[0])};
    throng_query_result result;
    OPTION(self->lots,
           throng_query_run(world, query, &request, 1, &result, ANSWERS(throng_scored_point, count), count));
    OPTION(self->lots,
           throng_query_explain(world, query, &request, ANSWERS(throng_scored_point, 6), 6, starts));

    uint32_t overlays = 0;
    while (throng_overlay(overlays))
        overlays++;
    const char *overlay = word(self->lots, throng_overlay(random_below(&self->lots->random, overlays))->name);
    const throng_id subject = self->small ? self->ids[0] : 0;
    for (int weight = 0; weight < 3; weight++)
        OPTION(self->lots,
               throng_draw(world, &overlay, 1, subject, ANSWERS(throng_draw_line, 500), 500, starts));
    OPTION(self->lots, throng_describe_agent(world, self->anyone, ANSWERS(char, 900), 900));
}

/* As a program that was built against an older or a newer struct would. */
static throng_status read_counters(const throng_world *world, uint32_t size)
{
    throng_world_counters(world, answers(size), size);
    return THRONG_OK;
}

static void offer_listings(draw *self)
{
    const throng_world *world = self->world;
    const char *column = any_column(self);
    const uint32_t count = self->count;
    uint32_t event_count = 0;
    const throng_event *events = throng_events(world, &event_count);
    throng_event event =
        event_count ? events[random_below(&self->lots->random, event_count)] : (throng_event){0};
    event.detail += whole(self->lots, 1);
    TEXT_OPTION(self->lots, throng_event_label(world, &event));
    TEXT_OPTION(self->lots, throng_column_label(world, column, self->small));
    TEXT_OPTION(self->lots, throng_target_name(world, self->small));
    TEXT_OPTION(self->lots, throng_actor_name(world, self->anyone));
    TEXT_OPTION(self->lots, throng_actor_name(world, throng_actor_find(world, word(self->lots, "hunter"))));
    OPTION(self->lots, throng_stage_times(world, ANSWERS(throng_stage_time, count), count) > ROOM);
    TEXT_OPTION(self->lots, throng_world_device(world)->name);
    OPTION(self->lots, throng_level_revision(world) < throng_part_count(world));
    OPTION(self->lots, read_counters(world, 4 * random_below(&self->lots->random, ROOM)));
    OPTION(self->lots, throng_measure_count(world, self->small) > throng_agent_count(world));
}

static throng_status turn_a_knob(draw *self)
{
    const knob_turn turn = any_knob_turn(self->lots, throng_world_scene(self->world));
    return turn.count ? throng_world_set_numbers(self->world, turn.path, turn.numbers, turn.count)
                      : throng_world_set(self->world, turn.path, turn.text);
}

static throng_status discard(void *context, const void *bytes, uint64_t size)
{
    (void)context, (void)bytes, (void)size;
    return THRONG_OK;
}

static void look_at_stage(void *world, const char *stage)
{
    read_through(stage);
    throng_watched(world, "x", ANSWERS(throng_watched_column, 1));
}

static void offer_world(draw *self, const throng_snapshot *snapshot)
{
    enum { SNAPSHOT_ROOM = 1 << 20 };
    throng_world *world = self->world;
    const throng_scene *first_scene = throng_snapshot_scene(snapshot);
    const size_t room = self->small ? SNAPSHOT_ROOM : ROOM;
    const bool starts_over = self->small == 0 && self->count == 0; /* seldom, so that states grow strange */
    uint64_t number = 0;
    for (int weight = 0; weight < 6; weight++)
        OPTION(self->lots, turn_a_knob(self));
    OPTION(self->lots, throng_world_apply(world, first_scene));
    OPTION(self->lots, throng_world_save_stream(world, discard, NULL));
    OPTION(self->lots, throng_world_save_memory(world, ANSWERS(char, room), room, &number));
    OPTION(self->lots, throng_state_hash(world, &number));
    OPTION(self->lots, throng_world_load(world, starts_over ? snapshot : NULL));
    PARTIAL_OPTION(self->lots,
                   starts_over ? throng_world_restart(world, first_scene, 1) : throng_step_finish(world));
    PARTIAL_OPTION(self->lots, throng_step_by_stage(world, look_at_stage, world));
    for (int weight = 0; weight < STEPS_IN_A_DRAW; weight++)
        PARTIAL_OPTION(self->lots, throng_step(world));
}

static void offer_all(const caller *self, lottery *lots)
{
    draw one = {.world = self->world, .lots = lots};
    draw_arguments(&one, self);
    offer_agents(&one);
    offer_orders(&one);
    offer_actors(&one);
    offer_minds(&one);
    offer_groups(&one);
    offer_level(&one);
    offer_questions(&one);
    offer_listings(&one);
    offer_world(&one, self->snapshot);
}

outcome caller_call(caller *self, uint64_t seed)
{
    if (self->options == 0) {
        lottery blank = lottery_open(0, 0);
        offer_all(self, &blank);
        self->options = lottery_offered(&blank);
    }
    lottery lots = lottery_open(seed, self->options);
    offer_all(self, &lots);
    return lots.result;
}

void caller_look_round(caller *self, generator *random)
{
    ASSERT_WORLD_OK(self->world, throng_step_finish(self->world)); /* which may change the count */
    const uint32_t count = throng_agent_count(self->world);
    throng_id *ids = ANSWERS(throng_id, count);
    const throng_output column = {"id", ids, sizeof *ids, THRONG_U64};
    ASSERT_WORLD_OK(self->world, throng_read(self->world, NULL, count, &column, 1));
    for (size_t i = 0; i < COUNT_OF(self->ids) && count > 0; i++)
        if (!self->ids[i] || random_below(random, 2))
            self->ids[i] = ids[random_below(random, count)];
}

/* Ids and tags survive a team's snapshots, spawns and pages. */
#include "ranks.h"

enum { AGENTS = 9000, PAGE = 1000 };

static const char *const scene = "bounds.size: [60, 60, 60]\nkinds: {gull: {}, tern: {}}";

static agent *draw_agents(void)
{
    generator random = {3};
    agent *agents = new_agents(AGENTS);
    for (uint32_t i = 0; i < AGENTS; i++) {
        for (int axis = 0; axis < 3; axis++)
            agents[i].position[axis] = random_between(&random, 69970, 70030);
        agents[i].kind = i % 2;
        agents[i].tag = i < AGENTS / 2 ? 0 : random_bits(&random);
    }
    return agents;
}

/* Rank 0 brings nobody, and rank 1 no tags. */
static throng_status spawn_part(test_rank *self, void *context)
{
    agent *part = (agent *)context + (self->number == 2 ? AGENTS / 2 : 0);
    const throng_input inputs[] = {{"position", part->position, sizeof *part, THRONG_F64},
                                   {"kind", &part->kind, sizeof *part, THRONG_U32},
                                   {"tag", &part->tag, sizeof *part, THRONG_U64}};
    return throng_spawn(self->world, self->number ? AGENTS / 2 : 0, inputs, self->number == 2 ? 3 : 2, NULL);
}

static throng_status read_pages(test_rank *self, void *context)
{
    agent *next = context;
    throng_status status = THRONG_OK;
    for (uint32_t cursor = 0, count = 0; status == THRONG_OK && cursor != THRONG_NO_PAGE; next += count) {
        const throng_output outputs[] = {{"position", next->position, sizeof *next, THRONG_F64},
                                         {"velocity", next->velocity, sizeof *next, THRONG_F64},
                                         {"kind", &next->kind, sizeof *next, THRONG_U32},
                                         {"neighbours", &next->neighbours, sizeof *next, THRONG_U32},
                                         {"id", &next->id, sizeof *next, THRONG_U64},
                                         {"tag", &next->tag, sizeof *next, THRONG_U64}};
        status = throng_read_page(self->world, &cursor, PAGE, outputs, COUNT_OF(outputs), &count);
    }
    return status;
}

TEST(spawns_snapshots_and_pages_keep_ids_and_tags)
{
    test_team *team = make_team(3);
    throng_world *world = make_world(scene);
    agent *agents = draw_agents();
    together(team, restart_rank, make_scene(scene));
    together(team, spawn_part, agents);
    spawn_agents(world, agents, AGENTS);
    compare_steps(team, world, 1);

    for (uint32_t i = AGENTS; i > 0; i -= 9)
        ASSERT_WORLD_OK(world, throng_despawn(world, &agents[i - 1].id, 1));
    spawn_agents(world, agents, 300);
    saved reused = save_world(world);
    together(team, load_rank, &reused);
    assert_team_equals(team, world);
    compare_steps(team, world, 2);
    agent *pages = new_agents(AGENTS + PAGE);
    together(team, read_pages, pages);
    ck_assert(memcmp(pages, read_agents(world), throng_agent_count(world) * sizeof *pages) == 0);
    ASSERT_STATUS(try_together(team, spawn_part, agents), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
    destroy_team(team);
}

TEST(a_snapshot_that_one_device_refuses_is_refused_in_the_same_words)
{
    enum { FEW = 4 };
    test_team *team = make_team(1);
    throng_world *world = make_world(scene);
    agent *agents = draw_agents();
    spawn_agents(world, agents, FEW);
    ASSERT_WORLD_OK(world, throng_despawn(world, &agents[1].id, 1));
    const saved good = save_world(world);
    const size_t ids = section_start(good, "ids");
    /* A generation, a living bit, the free slot, and the first x, which follows the origin and a heading. */
    const size_t edits[][2] = {{ids + 4, 0x80000000},
                               {ids + 4, 1},
                               {ids + 24, 2},
                               {ids + 24, FEW},
                               {section_start(good, "agents") + 45, 0x7FC00000}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        saved bad = copy_saved(good);
        put_little_endian(bad.bytes + edits[i][0], edits[i][1], 4);
        reseal(bad);
        throng_error cause;
        ASSERT_STATUS(try_load(world, bad, &cause), THRONG_BAD_INPUT, "");
        ASSERT_STATUS(try_together(team, load_rank, &bad), THRONG_BAD_INPUT, "");
        ck_assert_str_eq(throng_world_error(team->ranks[0].world), cause.message);
    }
    throng_world_destroy(world);
    destroy_team(team);
}

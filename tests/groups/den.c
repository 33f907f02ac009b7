/* Sets up packs for tests, and keeps a diary of their events. */
#include "den.h"

static struct {
    diary_entry entries[16384];
    uint32_t count;
} diary;

static void set_knobs(throng_scene *scene, const char *knobs)
{
    char *rest = NULL;
    for (char *path = strtok_r(format_text("%s", knobs), "; ", &rest); path;
         path = strtok_r(NULL, "; ", &rest)) {
        char *value = strchr(path, '=');
        *value++ = '\0';
        throng_error error;
        ASSERT_OK(throng_scene_set(scene, path, value, &error), error.message);
    }
}

static void start_over(throng_world **world, const throng_scene *scene)
{
    throng_world_def def = define_world("extends: horde");
    def.scene = scene;
    if (*world)
        ASSERT_WORLD_OK(*world, throng_world_restart(*world, scene, 1));
    else
        *world = create_world(&def);
    diary.count = 0;
}

void den_start(throng_world **world, const char *knobs, const char *more)
{
    throng_scene *scene = make_scene(format_text("extends: horde\nactors.runner.script: ''\n%s", more));
    set_knobs(scene, "world.step_rate=20; navmesh.cell_size=0.2; kinds.ghoul.spawn.count=0;"
                     "kinds.ghoul.sight.field_of_view=360; kinds.ghoul.sight.interval=0;"
                     "kinds.ghoul.pack.wander.goal=none");
    set_knobs(scene, knobs);
    start_over(world, scene);
}

void story_start(throng_world **world, uint32_t seed)
{
    start_over(world, make_scene(format_text("extends: horde\nworld.seed: %u", seed)));
}

const throng_id *add_ghouls(throng_world *world, uint32_t count, double x, double z)
{
    agent *added = new_agents(count);
    for (uint32_t i = 0, row = 0; i < count; i++, row = i / 4)
        added[i] = (agent){.position = {x + i % 4, 0, z + row}};
    spawn_agents(world, added, count);
    throng_id *ids = test_memory(count * sizeof *ids);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = added[i].id;
    return ids;
}

uint32_t count_packs(throng_world *world)
{
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_packs(world, NULL, 0, &count));
    return count;
}

static uint32_t number_of_pack(throng_world *world, throng_id id)
{
    uint32_t number = 0;
    ASSERT_WORLD_OK(
        world, throng_read(world, &id, 1, &(throng_output){"pack", &number, sizeof number, THRONG_U32}, 1));
    return number;
}

throng_pack pack_holding(throng_world *world, throng_id id)
{
    throng_pack all[64];
    uint32_t count = 0;
    const uint32_t number = number_of_pack(world, id);
    ASSERT_WORLD_OK(world, throng_packs(world, all, COUNT_OF(all), &count));
    for (uint32_t i = 0; i < count && i < COUNT_OF(all); i++)
        if (all[i].number == number)
            return all[i];
    ck_assert_uint_eq(number, 0);
    return (throng_pack){0};
}

throng_pack_member membership_of(throng_world *world, throng_id id)
{
    throng_pack_member members[64];
    uint32_t count = 0, place = 0;
    ASSERT_WORLD_OK(
        world, throng_pack_members(world, number_of_pack(world, id), members, COUNT_OF(members), &count));
    while (place < count && members[place].agent != id)
        place++;
    ck_assert_uint_lt(place, count);
    return members[place];
}

throng_belief first_belief(throng_world *world, throng_id id)
{
    throng_belief first = {0};
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_read_beliefs(world, &id, 1, 1, &first, &count));
    return first;
}

void live_for(throng_world *world, uint32_t steps)
{
    for (uint32_t done = 0; done < steps; done++) {
        const uint64_t step = counters_of(world).steps;
        run_steps(world, 1);
        uint32_t count = 0;
        for (const throng_event *event = throng_events(world, &count); count > 0; count--, event++)
            if (event->type >= THRONG_EVENT_PACK_MERGED && event->type <= THRONG_EVENT_PACK_FLED &&
                diary.count < COUNT_OF(diary.entries))
                diary.entries[diary.count++] = (diary_entry){*event, step};
    }
}

diary_entry live_until(throng_world *world, uint32_t type, uint32_t most)
{
    const uint32_t before = diary_count(type);
    for (uint32_t done = 0; done < most && diary_count(type) == before; done++)
        live_for(world, 1);
    return diary_at(type, before);
}

uint32_t diary_count(uint32_t type)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < diary.count; i++)
        count += diary.entries[i].event.type == type;
    return count;
}

diary_entry diary_at(uint32_t type, uint32_t index)
{
    ck_assert_msg(index < diary_count(type), "there is no '%s' number %u", throng_event_name(type),
                  index + 1);
    const diary_entry *entry = diary.entries;
    while (entry->event.type != type || index-- > 0)
        entry++;
    return *entry;
}

/* What a snapshot holds: the table of sections, and how older versions become this one. */
#include <string.h>

#include "config/scene.h"
#include "level/saving.h"
#include "store/ledger.h"
#include "store/saving.h"
#include "world/snapshot.h"
#include "world/world.h"

static throng_status save_level(throng_world *world, byte_writer *out)
{
    level_save(&world->level, out);
    return THRONG_OK;
}

static throng_status load_level(throng_world *world, byte_reader *in)
{
    TRY(level_load(&world->level, in, &world->error));
    return pushing_prepare(&world->pushing, &world->error);
}

static throng_status save_navmeshes(throng_world *world, byte_writer *out)
{
    navigation_save(&world->navigation, out);
    return THRONG_OK;
}

static throng_status load_navmeshes(throng_world *world, byte_reader *in)
{
    return navigation_load(&world->navigation, in, &world->error);
}

static throng_status save_queries(throng_world *world, byte_writer *out)
{
    spatial_save(&world->spatial, out);
    return THRONG_OK;
}

static throng_status load_queries(throng_world *world, byte_reader *in)
{
    return spatial_load(&world->spatial, in, &world->error);
}

static throng_status save_scene(throng_world *world, byte_writer *out)
{
    if (!world->scene_text)
        TRY(scene_to_text(world->scene, &world->scene_text, &world->scene_text_size, &world->error));
    bytes_put(out, world->scene_text, world->scene_text_size);
    return THRONG_OK;
}

/* The text was parsed when the snapshot was opened. */
static throng_status load_scene(throng_world *world, byte_reader *in)
{
    bytes_take(in, in->left, 1);
    TRY(world_configure(world, world->scene));
    return world_prove_device(world);
}

static throng_status save_clock(throng_world *world, byte_writer *out)
{
    bytes_put_u64(out, world->counters.steps);
    return THRONG_OK;
}

static throng_status load_clock(throng_world *world, byte_reader *in)
{
    world->counters.steps = bytes_get_u64(in);
    return THRONG_OK;
}

static throng_status save_ids(throng_world *world, byte_writer *out)
{
    if (world->team.active)
        return team_save_ids(&world->team, out, &world->error);
    store_save_ids(&world->agents, out);
    return THRONG_OK;
}

static throng_status load_ids(throng_world *world, byte_reader *in)
{
    if (world->team.active)
        return team_load_ids(&world->team, in, &world->error);
    return store_load_ids(&world->agents, in, &world->error);
}

static throng_status save_agents(throng_world *world, byte_writer *out)
{
    if (world->team.active)
        return team_save_agents(&world->team, out, &world->error);
    TRY(store_save_agents(&world->agents, out, &world->error));
    ledgers_save(&world->agents.columns, &world->agents.ids, out);
    return THRONG_OK;
}

static throng_status load_agents(throng_world *world, byte_reader *in)
{
    if (world->team.active)
        return team_load_agents(&world->team, in, &world->error);
    TRY(store_load_agents(&world->agents, in, &world->error));
    return ledgers_load(&world->agents.columns, &world->agents.ids, in, &world->error);
}

static throng_status save_targets(throng_world *world, byte_writer *out)
{
    targets_save(&world->targets, out);
    return THRONG_OK;
}

static throng_status load_targets(throng_world *world, byte_reader *in)
{
    return targets_load(&world->targets, world->counters.steps, in, &world->error);
}

static throng_status save_orders(throng_world *world, byte_writer *out)
{
    if (world->orders.ordered_fliers)
        bytes_put_u32(out, 1);
    return THRONG_OK;
}

static throng_status load_orders(throng_world *world, byte_reader *in)
{
    world->orders.ordered_fliers = in->left > 0 && bytes_get_flag(in);
    return THRONG_OK;
}

static throng_status save_pushing(throng_world *world, byte_writer *out)
{
    pushing_save(&world->pushing, out);
    return THRONG_OK;
}

static throng_status load_pushing(throng_world *world, byte_reader *in)
{
    return pushing_load(&world->pushing, in, &world->error);
}

static throng_status save_actors(throng_world *world, byte_writer *out)
{
    actors_save(&world->actors, out);
    return THRONG_OK;
}

static throng_status load_actors(throng_world *world, byte_reader *in)
{
    return actors_load(&world->actors, world->scene, in, &world->error);
}

static throng_status save_noises(throng_world *world, byte_writer *out)
{
    noises_save(&world->noises, out);
    return THRONG_OK;
}

static throng_status load_noises(throng_world *world, byte_reader *in)
{
    return noises_load(&world->noises, in, &world->error);
}

static throng_status save_blows(throng_world *world, byte_writer *out)
{
    health_save(&world->health, out);
    return THRONG_OK;
}

static throng_status load_blows(throng_world *world, byte_reader *in)
{
    return health_load(&world->health, in, &world->error);
}

static throng_status save_sightings(throng_world *world, byte_writer *out)
{
    return sightings_save(&world->sensors, out, &world->error);
}

static throng_status load_sightings(throng_world *world, byte_reader *in)
{
    return sightings_load(&world->sensors, in, &world->error);
}

static throng_status save_shots(throng_world *world, byte_writer *out)
{
    shots_save(&world->abilities.shots, out);
    return THRONG_OK;
}

static throng_status load_shots(throng_world *world, byte_reader *in)
{
    return shots_load(&world->abilities.shots, throng_scene_kind_count(world->scene), in, &world->error);
}

/* Loading "scene" configures the modules, so what their configuring must find goes above it. */
const section_type section_types[] = {
    {"level", save_level, load_level, .required = false},
    {"navmeshes", save_navmeshes, load_navmeshes, .required = false},
    {"orders", save_orders, load_orders, .required = false},
    {"scene", save_scene, load_scene, .required = true},
    {"queries", save_queries, load_queries, .required = false},
    {"clock", save_clock, load_clock, .required = true},
    {"actors", save_actors, load_actors, .required = false},
    {"ids", save_ids, load_ids, .required = true},
    {"agents", save_agents, load_agents, .required = true},
    {"targets", save_targets, load_targets, .required = false},
    {"pushing", save_pushing, load_pushing, .required = false},
    {"noises", save_noises, load_noises, .required = false},
    {"blows", save_blows, load_blows, .required = false},
    {"sightings", save_sightings, load_sightings, .required = false},
    {"shots", save_shots, load_shots, .required = false},
    {0},
};

_Static_assert(COUNT_OF(section_types) <= MOST_SECTIONS, "a snapshot has room for every section");

/* Entry N rewrites the sections of version N as those of N + 1, so the last has nothing to do. A new section,
 * column or knob needs no new version: an older snapshot lacks it, and it takes its default. */
static throng_status (*const upgrades[])(throng_snapshot *snapshot, throng_error *error) = {
    [1] = NULL,
};

_Static_assert(COUNT_OF(upgrades) == SNAPSHOT_VERSION + 1, "every version has its entry");

const section *snapshot_section(const throng_snapshot *snapshot, const char *name)
{
    for (uint32_t i = 0; i < snapshot->section_count; i++)
        if (strcmp(snapshot->sections[i].name, name) == 0)
            return &snapshot->sections[i];
    return NULL;
}

static bool is_known(const char *name)
{
    const section_type *type = section_types;
    while (type->name && strcmp(type->name, name) != 0)
        type++;
    return type->name != NULL;
}

throng_status snapshot_migrate(throng_snapshot *snapshot, throng_error *error)
{
    for (; upgrades[snapshot->version]; snapshot->version++)
        TRY(upgrades[snapshot->version](snapshot, error));
    for (uint32_t i = 0; i < snapshot->section_count; i++)
        if (!is_known(snapshot->sections[i].name))
            return fail(error, THRONG_BAD_INPUT,
                        "has a section '%s', which Throng %s does not know; use the release that saved it",
                        snapshot->sections[i].name, throng_version());
    for (const section_type *type = section_types; type->name; type++)
        if (type->required && !snapshot_section(snapshot, type->name))
            return fail(error, THRONG_BAD_INPUT, "has no section '%s'", type->name);
    return THRONG_OK;
}

static throng_status load_section(throng_world *world, const section_type *type, byte_reader in)
{
    TRY(type->load(world, &in));
    TRY(bytes_check(&in, &world->error));
    if (in.left > 0)
        return fail(&world->error, THRONG_BAD_INPUT, "%zu bytes are left over", in.left);
    return THRONG_OK;
}

throng_status snapshot_restore(const throng_snapshot *snapshot, throng_world *world)
{
    for (const section_type *type = section_types; type->name; type++) {
        const section *found = snapshot_section(snapshot, type->name);
        const throng_status status = found ? load_section(world, type, found->content) : THRONG_OK;
        if (status != THRONG_OK)
            return fail(&world->error, status, "%s: section '%s': %s", snapshot->name, type->name,
                        world->error.message);
    }
    return device_wait(world->device, &world->error);
}

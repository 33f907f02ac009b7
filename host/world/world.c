/* Makes, describes and destroys a world. */
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "store/ledger.h"
#include "world/snapshot.h"

/* One program, since a driver spends longer finding each in its cache than a small world takes to start. */
static const char core_source[] = "#include \"rows.cl\"\n"
                                  "#include \"sort_cpu.cl\"\n"
                                  "#include \"sort_gpu.cl\"\n"
                                  "#include \"flock.cl\"\n";

static const throng_world_def default_def = {
    .size = sizeof default_def,
    .populate = 1,
    .max_cores = THRONG_AUTO,
    .lanes = THRONG_AUTO,
    .max_work_group = THRONG_AUTO,
    .max_grid_bins = THRONG_AUTO,
    .team = {.ranks = 1},
};

void throng_world_def_init(throng_world_def *def, uint32_t size)
{
    if (!def || size < sizeof def->size)
        return;
    memset(def, 0, size);
    memcpy(def, &default_def, size < sizeof *def ? size : sizeof *def);
    def->size = size;
}

/* Fields that the caller's release did not have take their defaults. */
static throng_status complete_def(const throng_world_def *given, throng_world_def *def, throng_error *error)
{
    *def = default_def;
    if (given && (given->size < offsetof(throng_world_def, device) || given->size > sizeof *def))
        return fail(
            error, THRONG_BAD_INPUT,
            "the definition's size is %u, and this library's is %zu; start from throng_world_def_init, "
            "and use a library as new as the headers",
            given->size, sizeof *def);
    if (given)
        memcpy(def, given, given->size);
    if (def->max_grid_bins != THRONG_AUTO && def->max_grid_bins < LEAST_BIN_LIMIT)
        return fail(error, THRONG_BAD_INPUT, "max_grid_bins: %d is less than %d, and is not THRONG_AUTO",
                    def->max_grid_bins, LEAST_BIN_LIMIT);
    return THRONG_OK;
}

static throng_status copy_scene(throng_world *world, const throng_scene *scene)
{
    if (scene)
        TRY(throng_scene_copy(scene, &world->scene, &world->error));
    else
        TRY(throng_scene_create(&world->scene, &world->error));
    if (throng_scene_kind_count(world->scene) > 0)
        return THRONG_OK;
    return throng_scene_add_kind(world->scene, "boid", NULL, &world->error);
}

static void start_senses(throng_world *world)
{
    world->actors = (actor_list){.agents = &world->agents, .view = &world->view, .noises = &world->noises};
    world->health = (health){.actors = &world->actors};
    world->probes = (probes){
        .agents = &world->agents, .view = &world->view, .level = &world->level, .kernels = &world->points};
    world->relationships = (relationships){.actors = &world->actors};
    world->beliefs = (beliefs){.relationships = &world->relationships, .actors = &world->actors};
    world->sensors = (sensors){.beliefs = &world->beliefs, .level = &world->level, .points = &world->points};
}

static void stop_senses(throng_world *world)
{
    sensors_destroy(&world->sensors);
    beliefs_destroy(&world->beliefs);
    relationships_destroy(&world->relationships);
    probes_destroy(&world->probes);
    program_destroy(world->points.program);
    health_destroy(&world->health);
    actors_destroy(&world->actors);
    noises_destroy(&world->noises);
    bodies_destroy(&world->view, &world->agents);
}

static throng_status start_groups_and_minds(throng_world *world)
{
    surroundings *around = &world->surroundings;
    *around = (surroundings){&world->log,
                             &world->space,
                             &world->counters.steps,
                             &world->agents,
                             &world->view,
                             &world->actors,
                             &world->noises,
                             &world->health,
                             &world->navigation,
                             &world->spatial,
                             &world->orders,
                             &world->beliefs,
                             .groups = &world->groups,
                             .abilities = &world->abilities};
    world->abilities.around = world->records.around = around;
    world->groups = (groups){around, .wake = minds_wake};
    TRY(groups_create(&world->groups, &world->error));
    TRY(minds_create(around, world->vocabulary, &world->minds, &world->error));
    around->minds = world->minds;
    return THRONG_OK;
}

static throng_status start_modules(throng_world *world)
{
    const throng_world_def *def = &world->def;
    throng_error *error = &world->error;
    /* Our own kernels not compiling is the device's fault, not the caller's. */
    const throng_status built = program_build(world->device, core_source, &world->kernels, error);
    TRY(built == THRONG_BAD_INPUT ? THRONG_DEVICE_FAILED : built);
    world->agents.jobs = (job_system){def->parallel_for, def->parallel_for_context};
    TRY(store_create(&world->agents, world->device, world->kernels, error));
    level_create(&world->level, world->device, &world->agents.jobs);
    world->navigation = (navigation){&world->level, &world->agents, &world->log,
                                     .cache_folder = world->tile_folder, .actors = &world->actors};
    world->spatial = (spatial){.level = &world->level, .navigation = &world->navigation};
    TRY(grid_create(&world->grid, &world->agents, world->kernels, (uint32_t)def->max_grid_bins, error));
    world->flight = (flight){.agents = &world->agents, .level = &world->level, .targets = &world->targets};
    world->orders = (orders){&world->agents, &world->navigation, .flight = &world->flight};
    world->walkers =
        (walkers){&world->orders, &world->grid, &world->targets, &world->space, .actors = &world->actors};
    world->pushing = (pushing){.flight = &world->flight};
    TRY(team_create(&world->team, &def->team, &world->agents, error));
    world->rule =
        (user_rule){.grid = &world->grid, .allows_code = def->allow_code, .marks_fates = world->team.active};
    start_senses(world);
    TRY(start_groups_and_minds(world));
    return flock_create(&world->flock, &world->grid, world->kernels, error);
}

static void stop_modules(throng_world *world)
{
    if (world->device)
        device_wait(world->device, NULL);
    team_destroy(&world->team);
    records_destroy(&world->records);
    minds_destroy(world->minds);
    abilities_destroy(&world->abilities);
    groups_destroy(&world->groups);
    stop_senses(world);
    rule_destroy(&world->rule);
    flock_destroy(&world->flock);
    walkers_destroy(&world->walkers);
    orders_destroy(&world->orders);
    pushing_destroy(&world->pushing);
    flight_destroy(&world->flight);
    targets_destroy(&world->targets);
    grid_destroy(&world->grid);
    spatial_destroy(&world->spatial);
    navigation_destroy(&world->navigation);
    level_destroy(&world->level);
    store_destroy(&world->agents);
    program_destroy(world->kernels);
    throng_scene_destroy(world->scene);
    free(world->scene_text);
}

throng_status world_prove_device(throng_world *world)
{
    if (!world->proven)
        TRY(world_rehearse(world));
    world->proven = true;
    return THRONG_OK;
}

/* Makes the modules from the snapshot, or if that is NULL from the scene, with no agents. */
static throng_status make_modules(throng_world *world, const throng_scene *scene,
                                  const throng_snapshot *snapshot)
{
    TRY(copy_scene(world, snapshot ? snapshot->scene : scene));
    TRY(start_modules(world));
    if (snapshot)
        return snapshot_restore(snapshot, world);
    TRY(world_take_scene(world, world->scene));
    TRY(navigation_catch_up(&world->navigation, &world->error));
    return world_prove_device(world);
}

static void choose_tile_folder(const char *cache_path, char folder[SYSTEM_PATH_SIZE])
{
    if (cache_path ? !cache_path[0] || !text_format(folder, SYSTEM_PATH_SIZE, "%s/tiles", cache_path)
                   : !system_cache_folder("throng/tiles", folder))
        folder[0] = '\0';
}

static throng_status build(throng_world *world, const throng_snapshot *snapshot, uint32_t skip, bool *more)
{
    const throng_world_def *def = &world->def;
    world->log = (logger){def->log, def->log_context};
    TRY(vocabulary_copy(def->vocabulary, &world->vocabulary, &world->error));
    TRY(device_open(def, skip, &world->device, more, &world->error));
    choose_tile_folder(def->cache_path, world->tile_folder);
    *more &= !def->team.exchange; /* a second try would be out of step with the other ranks */
    TRY(make_modules(world, def->scene, snapshot));
    return def->populate && !snapshot ? world_populate(world) : THRONG_OK;
}

/* Tries the device that follows the `skip` best. */
static throng_status try_device(const throng_world_def *def, const throng_snapshot *snapshot, uint32_t skip,
                                bool *more, throng_world **made, throng_error *error)
{
    throng_world *world = calloc(1, sizeof *world);
    if (!world)
        return fail_no_memory(error);
    world->def = *def;
    const throng_status status = build(world, snapshot, skip, more);
    if (status == THRONG_OK) {
        *made = world;
        return THRONG_OK;
    }
    *error = world->error;
    throng_world_destroy(world);
    return status;
}

static throng_status create(const throng_world_def *def, const throng_snapshot *snapshot,
                            throng_world **world, throng_error *error)
{
    if (!world)
        return fail(error, THRONG_BAD_INPUT, "the place for the world is NULL");
    *world = NULL;
    throng_world_def whole;
    TRY(complete_def(def, &whole, error));
    const logger log = {whole.log, whole.log_context};
    for (uint32_t skip = 0;; skip++) {
        bool more = false;
        throng_error cause;
        const throng_status status = try_device(&whole, snapshot, skip, &more, world, &cause);
        if (status == THRONG_OK)
            break;
        if (status != THRONG_DEVICE_FAILED || !more)
            return fail(error, status == THRONG_DEVICE_FAILED ? THRONG_NO_DEVICE : status, "%s",
                        cause.message);
        log_message(&log, THRONG_LOG_WARNING, "trying the next device, because %s", cause.message);
    }
    log_message(&log, THRONG_LOG_INFO, "running on %s", throng_world_device(*world)->name);
    return THRONG_OK;
}

throng_status throng_world_create(const throng_world_def *def, throng_world **world, throng_error *error)
{
    return create(def, NULL, world, error);
}

throng_status throng_world_resume(const throng_world_def *def, const throng_snapshot *snapshot,
                                  throng_world **world, throng_error *error)
{
    if (world)
        *world = NULL;
    return snapshot ? create(def, snapshot, world, error)
                    : fail(error, THRONG_BAD_INPUT, "the snapshot is NULL");
}

/* Exchanges all that a snapshot replaces. */
static void swap_modules(throng_world *one, throng_world *other)
{
    unsigned char *left = (unsigned char *)one;
    unsigned char *right = (unsigned char *)other;
    for (size_t i = offsetof(throng_world, scene); i < sizeof *one; i++) {
        const unsigned char byte = left[i];
        left[i] = right[i];
        right[i] = byte;
    }
}

/* Modules point at each other, so they work only inside the world. One set waits outside, untouched, while
 * the other is built or destroyed there. */
static throng_status replace_modules(throng_world *world, const throng_scene *scene,
                                     const throng_snapshot *snapshot)
{
    throng_world *waiting = calloc(1, sizeof *waiting);
    if (!waiting)
        return fail_no_memory(&world->error);
    swap_modules(world, waiting);
    const throng_status status = make_modules(world, scene, snapshot);
    if (status == THRONG_OK) {
        device_keep_programs(world->device);
        world->level.revision += waiting->level.revision + 1;
        swap_modules(world, waiting);
    }
    stop_modules(world);
    swap_modules(world, waiting);
    free(waiting);
    return status;
}

throng_status throng_world_load(throng_world *world, const throng_snapshot *snapshot)
{
    TRY(throng_step_finish(world));
    return snapshot ? replace_modules(world, NULL, snapshot)
                    : fail(&world->error, THRONG_BAD_INPUT, "the snapshot is NULL");
}

throng_status throng_world_restart(throng_world *world, const throng_scene *scene, uint32_t populate)
{
    TRY(throng_step_finish(world));
    TRY(replace_modules(world, scene, NULL));
    return populate ? world_populate(world) : THRONG_OK;
}

void throng_world_destroy(throng_world *world)
{
    if (!world)
        return;
    watch_destroy(&world->watch, &world->agents);
    measuring_destroy(&world->measuring);
    stop_modules(world);
    device_close(world->device);
    throng_vocabulary_destroy(world->vocabulary);
    free(world);
}

const char *throng_world_error(const throng_world *world)
{
    return world ? world->error.message : "the world is NULL";
}

const throng_device_info *throng_world_device(const throng_world *world)
{
    return world ? device_info(world->device) : NULL;
}

static uint64_t level_bytes_on_host(const throng_world *world)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < world->level.count; i++) {
        const level_part *part = &world->level.parts[i];
        bytes += part_words(part) * sizeof *part->words +
                 part->mesh.vertex_count * sizeof *part->mesh.vertices +
                 part->mesh.triangle_count * sizeof *part->mesh.triangles;
    }
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++)
        bytes += navmesh_bytes(&world->navigation.meshes[place]);
    return bytes;
}

void throng_world_counters(const throng_world *world, throng_counters *counters, uint32_t size)
{
    if (!world || !counters)
        return;
    throng_counters now = world->counters;
    now.size = size < sizeof now ? size : sizeof now;
    now.agents = throng_agent_count(world);
    now.held_agents = world->agents.ids.living;
    now.capacity = world->agents.memory.capacity;
    now.device_bytes = device_bytes_in_use(world->device);
    const uint64_t level_on_host = level_bytes_on_host(world);
    now.host_bytes = ids_bytes(&world->agents.ids) + ledgers_bytes(&world->agents.columns) +
                     world->agents.events.room * sizeof(throng_event) + level_on_host;
    now.level_bytes = level_on_host + world->level.words.bytes + world->walkers.ground.words.bytes;
    memset(counters, 0, size);
    memcpy(counters, &now, now.size);
}

uint32_t throng_stage_times(const throng_world *world, throng_stage_time *stages, uint32_t capacity)
{
    return world ? device_stage_times(world->device, stages, capacity) : 0;
}

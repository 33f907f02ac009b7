/* From a SCENE and its options to a scene and a world. */
#include "cli/scene_options.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "cli/crew.h"
#include "cli/threads.h"

static throng_status apply_set(throng_scene *scene, const char *assignment, throng_error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return refuse(error, "--set takes PATH=VALUE, such as speed.max=12, not '%s'", assignment);
    char *path = strndup(assignment, (size_t)(equals - assignment));
    if (!path)
        return fail_no_memory(error);
    const throng_status status = throng_scene_set(scene, path, equals + 1, error);
    free(path);
    return status == THRONG_OK ? status : fail(error, status, "--set: %s", error->message);
}

/* Whether the path of a PATH=VALUE is that of a knob whose name begins with `start`, of any kind. */
static bool sets_knob(const char *assignment, const char *start)
{
    const char *equals = assignment + strcspn(assignment, "=");
    for (const char *name = assignment; name < equals; name += strcspn(name, ".=") + 1)
        if (strncmp(name, start, strlen(start)) == 0)
            return true;
    return false;
}

static throng_status apply_sets(throng_scene *scene, char *const *sets, bool with_counts, throng_error *error)
{
    for (; sets && *sets; sets++)
        if (with_counts || !sets_knob(*sets, "spawn.count="))
            TRY(apply_set(scene, *sets, error));
    return THRONG_OK;
}

throng_status scene_replace_level(throng_scene *scene, const char *path, throng_error *error)
{
    if (!path[0])
        return refuse(error, "--level takes the path of a mesh file");
    const char *const knobs[][2] = {{"level.file", path},
                                    {"level.scale", "1"},
                                    {"level.up", "y"},
                                    {"level.position", "0,0,0"},
                                    {"level.rotation", "0,0,0"}};
    for (size_t i = 0; i < COUNT_OF(knobs); i++)
        TRY(throng_scene_set(scene, knobs[i][0], knobs[i][1], error));
    return THRONG_OK;
}

/* The world fills in bounds that such a scene leaves open, so they are known only once it is made. */
static bool has_level(const throng_scene *scene)
{
    throng_knob_value file;
    throng_knob_value shape;
    return throng_scene_get(scene, "level.file", &file, NULL) == THRONG_OK &&
           throng_scene_get(scene, "level.shape", &shape, NULL) == THRONG_OK &&
           (file.text[0] || shape.numbers[0] != 0);
}

static throng_status fit_box(const scene_setup *setup, throng_scene *scene, throng_error *error)
{
    const throng_status status = population_fit_box(&setup->start, scene, error);
    if (status != THRONG_OK)
        return fail(error, status, "%s: the box cannot grow to hold the agents: %s", setup->start_path,
                    error->message);
    return THRONG_OK;
}

static throng_status fit_box_of_world(const scene_setup *setup, throng_world *world, throng_error *error)
{
    throng_scene *scene = NULL;
    TRY(throng_scene_copy(throng_world_scene(world), &scene, error));
    throng_status status = fit_box(setup, scene, error);
    if (status == THRONG_OK)
        status = from_world(world, throng_world_apply(world, scene), error);
    throng_scene_destroy(scene);
    return status;
}

static throng_status apply_options(throng_scene *scene, const scene_options *options, throng_error *error)
{
    if (options->level)
        TRY(scene_replace_level(scene, options->level, error));
    TRY(apply_sets(scene, options->sets, true, error));
    if (options->agents) {
        uint32_t agents = 0;
        TRY(option_whole("--agents", options->agents, 0, &agents, error));
        const throng_status status = throng_scene_rescale(scene, agents, error);
        if (status != THRONG_OK)
            return fail(error, status, "--agents: %s", error->message);
        /* Overrides steer the rescaling, but a size that the user typed must not be scaled. */
        TRY(apply_sets(scene, options->sets, false, error));
    }
    if (options->seed) {
        uint32_t seed = 0;
        TRY(option_whole("--seed", options->seed, 0, &seed, error));
        TRY(throng_scene_set_numbers(scene, "world.seed", &(double){seed}, 1, error));
    }
    return THRONG_OK;
}

/* A SCENE beside --load changes nothing, so it must at least be what the snapshot could have come from. */
static throng_status check_same_kinds(const char *source, const char *path, const throng_scene *saved,
                                      throng_error *error)
{
    throng_scene *scene = NULL;
    TRY(throng_scene_load(source, &scene, error));
    bool same = true;
    for (uint32_t kind = 0; same && kind < throng_scene_kind_count(scene); kind++)
        same = kind < throng_scene_kind_count(saved) &&
               strcmp(throng_scene_kind_name(scene, kind), throng_scene_kind_name(saved, kind)) == 0;
    throng_scene_destroy(scene);
    if (!same)
        return refuse(error, "%s: was not saved from %s, whose kinds differ; --load needs no SCENE", path,
                      source);
    if (crew_leads())
        fprintf(stderr, "Taking every knob from %s, not from %s; --set changes one.\n", path, source);
    return THRONG_OK;
}

static throng_status check_population(const scene_options *options, throng_error *error)
{
    if (options->agents && options->start)
        return refuse(error, "--agents and --start both set the population; leave one out");
    if (options->load && (options->agents || options->start))
        return refuse(error, "%s and --load both set the population; leave one out",
                      options->agents ? "--agents" : "--start");
    for (char *const *set = options->sets; options->load && set && *set; set++)
        if (sets_knob(*set, "spawn."))
            return refuse(error, "--set %s would do nothing, since --load brings its own agents", *set);
    return THRONG_OK;
}

/* A rank that loads only its part of a snapshot leaves the rest to the system's cache of files. */
static bool map_file(scene_setup *setup, const char *path)
{
    struct stat found;
    FILE *file = stat(path, &found) == 0 && S_ISREG(found.st_mode) ? fopen(path, "r") : NULL;
    if (!file)
        return false;
    void *bytes = fstat(fileno(file), &found) == 0
                      ? mmap(NULL, (size_t)found.st_size, PROT_READ, MAP_SHARED, fileno(file), 0)
                      : MAP_FAILED;
    fclose(file);
    setup->mapped = bytes == MAP_FAILED ? NULL : bytes;
    setup->mapped_size = (size_t)found.st_size;
    return setup->mapped != NULL;
}

static throng_status read_snapshot(scene_setup *setup, const char *path, throng_error *error)
{
    if (!setup->splits || !map_file(setup, path))
        return throng_snapshot_open(path, &setup->snapshot, error);
    const throng_status status =
        throng_snapshot_open_memory(setup->mapped, setup->mapped_size, &setup->snapshot, error);
    madvise(setup->mapped, setup->mapped_size, MADV_DONTNEED);
    return status == THRONG_OK ? status : fail(error, status, "%s: %s", path, error->message);
}

static throng_status open_snapshot(scene_setup *setup, const char *source, const char *path,
                                   throng_error *error)
{
    TRY(read_snapshot(setup, path, error));
    TRY(throng_scene_copy(throng_snapshot_scene(setup->snapshot), &setup->base, error));
    return source ? check_same_kinds(source, path, setup->base, error) : THRONG_OK;
}

throng_status scene_setup_choose(scene_setup *setup, const scene_options *options, throng_error *error)
{
    TRY(check_population(options, error));
    throng_scene_destroy(setup->scene);
    setup->scene = NULL;
    TRY(throng_scene_copy(setup->base, &setup->scene, error));
    setup->overrides = options->sets || options->seed || options->level;
    TRY(apply_options(setup->scene, options, error));
    return setup->start_path && !has_level(setup->scene) ? fit_box(setup, setup->scene, error) : THRONG_OK;
}

throng_status scene_setup_load(scene_setup *setup, const char *source, const scene_options *options,
                               throng_error *error)
{
    TRY(check_population(options, error));
    if (!source && !options->load)
        return refuse(error, "SCENE is missing; name a YAML file or a built-in scene, or pass --load FILE");
    TRY(options->load ? open_snapshot(setup, source, options->load, error)
                      : throng_scene_load(source, &setup->base, error));
    setup->allows_code = options->allow_code != 0;
    setup->start_path = options->start;
    setup->start.shared = setup->splits;
    if (options->start)
        TRY(population_read_csv(&setup->start, options->start, setup->base, error));
    return scene_setup_choose(setup, options, error);
}

static void print_warning(void *context, int32_t level, const char *message)
{
    (void)context;
    if (level >= THRONG_LOG_WARNING)
        fprintf(stderr, "throng: warning: %s\n", message);
}

static throng_status start_world(const scene_setup *setup, const char *device, throng_world **world,
                                 throng_error *error)
{
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = setup->scene;
    def.populate = !setup->start_path && !setup->stays_empty;
    const char *named = device ? device : getenv("THRONG_DEVICE");
    def.device = crew.gpu && (!named || !*named || strcmp(named, "gpu") == 0) ? crew.gpu : device;
    def.team = setup->splits ? crew.team : def.team;
    def.max_cores = crew.max_cores;
    def.allow_code = setup->allows_code;
    def.log = print_warning;
    def.parallel_for = threads_share;
    if (!*world)
        return setup->snapshot ? throng_world_resume(&def, setup->snapshot, world, error)
                               : throng_world_create(&def, world, error);
    return from_world(*world,
                      setup->snapshot ? throng_world_load(*world, setup->snapshot)
                                      : throng_world_restart(*world, def.scene, def.populate),
                      error);
}

throng_status scene_setup_open(const scene_setup *setup, const char *device, throng_world **world,
                               throng_error *error)
{
    TRY(start_world(setup, device, world, error));
    if (setup->snapshot)
        return setup->overrides ? from_world(*world, throng_world_apply(*world, setup->scene), error)
                                : THRONG_OK;
    if (setup->start_path && has_level(setup->scene))
        TRY(fit_box_of_world(setup, *world, error));
    const throng_status status = population_spawn(&setup->start, *world, error);
    return status == THRONG_OK ? status : fail(error, status, "%s: %s", setup->start_path, error->message);
}

void scene_setup_free(scene_setup *setup)
{
    throng_scene_destroy(setup->base);
    throng_scene_destroy(setup->scene);
    throng_snapshot_close(setup->snapshot);
    if (setup->mapped)
        munmap(setup->mapped, setup->mapped_size);
    free(setup->start.agents);
    *setup = (scene_setup){0};
}

throng_status scene_print(const throng_scene *scene, FILE *stream, throng_error *error)
{
    uint32_t size = 0;
    TRY(throng_scene_write(scene, THRONG_WRITE_WHOLE, NULL, 0, &size, error));
    char *yaml = malloc(size);
    const throng_status status = yaml
                                     ? throng_scene_write(scene, THRONG_WRITE_WHOLE, yaml, size, &size, error)
                                     : fail_no_memory(error);
    if (status == THRONG_OK)
        fputs(yaml, stream);
    free(yaml);
    return status;
}

uint32_t scene_usual_steps(const throng_world *world)
{
    throng_knob_value value = {0};
    throng_scene_get(throng_world_scene(world), "run.steps", &value, NULL);
    return (uint32_t)value.numbers[0];
}

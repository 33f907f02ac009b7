/* Times a navmesh's building, changes and questions. `navmesh [PATH=VALUE]...` edits the crowd scene, and
 * prints a row for each: the median of several tries, in microseconds an item, on one thread. */
#include "checked.h"
#include "cli/measure.h"

enum { TRIES = 5, PLACES = 1000, WARM_STEPS = 30 };

static const char scene_text[] =
    "extends: crowd\n"
    "kinds.walker.spawn.count: 1000\n"
    "queries.reachable: {generator: scatter, points: 48, radius: 20, tests: [reachable, far]}\n"
    "queries.cheap: {generator: scatter, points: 48, radius: 20, tests: [cheap]}\n"
    "query_tests: {reachable.measure: reachable, far.measure: distance, cheap: {measure: path_cost, most: "
    "40}}\n";

typedef struct bench {
    throng_world *world;
    double places[PLACES][3]; /* where the walkers start */
    throng_sphere spheres[PLACES];
    throng_journey journeys[PLACES];
    throng_query_request requests[PLACES];
    throng_part_id door;
    uint32_t moves;
    void *snapshot;
    uint64_t snapshot_size;
} bench;

static void snap(bench *self)
{
    throng_place places[PLACES];
    CHECK(throng_navmesh_snap(self->world, 0, self->spheres, PLACES, places));
}

static void reach(bench *self)
{
    uint32_t answers[PLACES];
    CHECK(throng_navmesh_reach(self->world, 0, self->journeys, PLACES, answers));
}

static void measure_paths(bench *self)
{
    double lengths[PLACES / 10];
    CHECK(throng_navmesh_path_lengths(self->world, 0, self->journeys, PLACES / 10, lengths));
}

static void run_queries(bench *self, const char *name)
{
    throng_query_result results[PLACES];
    throng_scored_point picks[PLACES];
    CHECK(throng_query_run(self->world, name, self->requests, PLACES, results, picks, 1));
}

static void query_reach(bench *self)
{
    run_queries(self, "reachable");
}

static void query_costs(bench *self)
{
    run_queries(self, "cheap");
}

static void step(bench *self)
{
    CHECK(throng_step(self->world));
}

static void move_door(bench *self, double shift)
{
    const double *place = self->places[0];
    const throng_pose pose = {{place[0] + shift, place[1], place[2]}, {0, 0, 0, 1}};
    CHECK(throng_part_move(self->world, self->door, &pose));
    CHECK(throng_navmesh_build(self->world, NULL, 0));
}

static void move_on(bench *self)
{
    move_door(self, 0.3 * ++self->moves);
}

static void move_to_and_fro(bench *self)
{
    move_door(self, 2 * (++self->moves % 2));
}

static void move_and_step(bench *self)
{
    move_to_and_fro(self);
    step(self);
}

static void add_link(bench *self)
{
    throng_link link = {.type = THRONG_LINK_JUMP};
    memcpy(link.from, self->places[++self->moves], sizeof link.from);
    memcpy(link.to, self->places[self->moves + 1], sizeof link.to);
    CHECK(throng_links_add(self->world, &link, 1, NULL));
    CHECK(throng_navmesh_build(self->world, NULL, 0));
}

static void load(bench *self)
{
    load_snapshot(self->world, self->snapshot, self->snapshot_size);
}

static void report(bench *self, const char *name, void (*work)(bench *), uint32_t items)
{
    double times[TRIES];
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const double start = clock_ms();
        work(self);
        times[attempt] = clock_ms() - start;
    }
    printf("%-28s %12.2f\n", name, 1e3 * median(times, TRIES) / items);
}

static void create(bench *self, char **edits)
{
    throng_error error;
    throng_scene *scene = NULL;
    check(throng_scene_parse("the benchmark's scene", scene_text, &scene, &error), error.message);
    for (; *edits; edits++) {
        char *sign = strchr(*edits, '=');
        check(sign ? THRONG_OK : THRONG_BAD_INPUT, "each argument must be PATH=VALUE");
        *sign = '\0';
        check(throng_scene_set(scene, *edits, sign + 1, &error), error.message);
    }
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = scene;
    const double start = clock_ms();
    check(throng_world_create(&def, &self->world, &error), error.message);
    const double elapsed = clock_ms() - start;
    throng_scene_destroy(scene);
    throng_navmesh_info info;
    CHECK(throng_navmesh_describe(self->world, 0, &info, sizeof info));
    printf("%u tiles, %u polygons, %u islands\n", info.built_tiles, info.polygons, info.islands);
    printf("%-28s %12.2f\n", "create the world", 1e3 * elapsed);
}

static void write_questions(bench *self)
{
    CHECK(throng_read(self->world, NULL, PLACES,
                      &(throng_output){"position", self->places, sizeof *self->places, THRONG_F64}, 1));
    for (uint32_t i = 0; i < PLACES; i++) {
        const double *place = self->places[i];
        self->spheres[i] = (throng_sphere){{place[0] + 1, place[1], place[2]}, 2};
        memcpy(self->journeys[i].from, place, sizeof *self->places);
        memcpy(self->journeys[i].to, self->places[(i + 1) % PLACES], sizeof *self->places);
        self->requests[i] = (throng_query_request){.given = 1 << THRONG_CONTEXT_SELF, .key = i};
        memcpy(self->requests[i].contexts[THRONG_CONTEXT_SELF].position, place, sizeof *self->places);
    }
}

static void save(bench *self)
{
    CHECK(throng_world_save_memory(self->world, NULL, 0, &self->snapshot_size));
    self->snapshot = allocate(self->snapshot_size);
    CHECK(throng_world_save_memory(self->world, self->snapshot, self->snapshot_size, &self->snapshot_size));
}

static void add_door(bench *self)
{
    throng_part_def door;
    throng_part_def_init(&door, sizeof door);
    door.shape = THRONG_SHAPE_BOX;
    door.obstacle = 1;
    memcpy(door.extent, (const double[]){2, 4, 0.3}, sizeof door.extent);
    memcpy(door.pose.position, self->places[0], sizeof door.pose.position);
    CHECK(throng_part_add(self->world, &door, &self->door));
}

int main(int count, char **arguments)
{
    static bench self;
    create(&self, arguments + (count > 0));
    write_questions(&self);
    report(&self, "snap a point", snap, PLACES);
    report(&self, "can it be reached?", reach, PLACES);
    report(&self, "a path's length", measure_paths, PLACES / 10);
    report(&self, "a query of reach", query_reach, PLACES);
    report(&self, "a query of path costs", query_costs, PLACES);
    for (int done = 0; done < WARM_STEPS; done++)
        step(&self);
    report(&self, "step", step, 1);
    save(&self);
    report(&self, "load from memory", load, 1);
    add_door(&self);
    report(&self, "move an obstacle on", move_on, 1);
    report(&self, "open or shut a door", move_to_and_fro, 1);
    report(&self, "the same, and step", move_and_step, 1);
    report(&self, "add a link", add_link, 1);
    throng_world_destroy(self.world);
    free(self.snapshot);
    return EXIT_SUCCESS;
}

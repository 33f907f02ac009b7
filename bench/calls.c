/* Times the calls that a program makes round its steps. `calls SCENE AGENTS` prints a row for each: the
 * median of several tries, in milliseconds. */
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

#include "cli/measure.h"

enum { TRIES = 5, WARM_STEPS = 10 };

typedef struct bench {
    throng_world_def def;
    throng_world *world;
    uint32_t count;
    uint32_t few; /* a hundredth of them */
    throng_id *ids;
    float (*positions)[3];
    throng_ray *rays;
    throng_hit *hits;
    void *snapshot;
    uint64_t snapshot_size;
    uint32_t edits;
} bench;

static void check(throng_status status, const char *message)
{
    if (status != THRONG_OK) {
        fprintf(stderr, "calls: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) check(call, throng_world_error(self->world))

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    check(memory ? THRONG_OK : THRONG_NO_MEMORY, "out of memory");
    return memory;
}

static void create(bench *self)
{
    throng_error error;
    throng_world_destroy(self->world);
    check(throng_world_create(&self->def, &self->world, &error), error.message);
}

static void step(bench *self)
{
    CHECK(throng_step(self->world));
}

static void read_all(bench *self)
{
    const throng_output outputs[] = {{"position", self->positions, sizeof *self->positions, THRONG_F32},
                                     {"id", self->ids, sizeof *self->ids, THRONG_U64}};
    self->count = throng_agent_count(self->world);
    CHECK(throng_read(self->world, NULL, self->count, outputs, 2));
}

static void read_few(bench *self)
{
    const throng_output output = {"position", self->positions, sizeof *self->positions, THRONG_F32};
    CHECK(throng_read(self->world, self->ids, self->few, &output, 1));
}

static void replace_few(bench *self)
{
    const throng_input input = {"position", self->positions, sizeof *self->positions, THRONG_F32};
    CHECK(throng_despawn(self->world, self->ids, self->few));
    CHECK(throng_spawn(self->world, self->few, &input, 1, self->ids));
}

static void change_knob(bench *self)
{
    CHECK(throng_world_set(self->world, "bounds.turn", self->edits++ % 2 ? "20" : "21"));
}

static void hash(bench *self)
{
    uint64_t value;
    CHECK(throng_state_hash(self->world, &value));
}

static void save(bench *self)
{
    CHECK(throng_world_save_memory(self->world, NULL, 0, &self->snapshot_size));
    free(self->snapshot);
    self->snapshot = allocate(self->snapshot_size, 1);
    CHECK(throng_world_save_memory(self->world, self->snapshot, self->snapshot_size, &self->snapshot_size));
}

static void load(bench *self)
{
    throng_error error;
    throng_snapshot *opened;
    check(throng_snapshot_open_memory(self->snapshot, self->snapshot_size, &opened, &error), error.message);
    CHECK(throng_world_load(self->world, opened));
    throng_snapshot_close(opened);
}

static void cast_rays(bench *self)
{
    for (uint32_t i = 0; i < self->count; i++) {
        const float *from = self->positions[i];
        self->rays[i] = (throng_ray){{from[0], from[1] + 1, from[2]}, {1, 0, (float)(i % 7) - 3}, 10};
    }
    CHECK(throng_cast_rays(self->world, self->rays, self->count, self->hits));
}

/* A step comes before each try, as in a program, so that no call finds the last one's work still at hand. */
static void report(bench *self, const char *name, void (*call)(bench *))
{
    double times[TRIES];
    for (int attempt = 0; attempt < TRIES; attempt++) {
        step(self);
        const double start = clock_ms();
        call(self);
        times[attempt] = clock_ms() - start;
    }
    printf("%-28s %10.3f\n", name, median(times, TRIES));
}

int main(int count, char **arguments)
{
    const uint32_t agents = count == 3 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 0;
    check(agents >= 100 ? THRONG_OK : THRONG_BAD_INPUT, "give a scene, and a count of at least 100 agents");
    throng_error error;
    throng_scene *scene;
    check(throng_scene_load(arguments[1], &scene, &error), error.message);
    check(throng_scene_rescale(scene, agents, &error), error.message);
    bench self = {.few = agents / 100,
                  .ids = allocate(agents, sizeof *self.ids),
                  .positions = allocate(agents, sizeof *self.positions),
                  .rays = allocate(agents, sizeof *self.rays),
                  .hits = allocate(agents, sizeof *self.hits)};
    throng_world_def_init(&self.def, sizeof self.def);
    self.def.scene = scene;
    create(&self);
    report(&self, "create", create);
    for (int done = 0; done < WARM_STEPS; done++)
        step(&self);
    report(&self, "step", step);
    report(&self, "read all", read_all);
    report(&self, "read 1%", read_few);
    report(&self, "despawn and spawn 1%", replace_few);
    report(&self, "change a knob", change_knob);
    report(&self, "hash", hash);
    report(&self, "a ray from each", cast_rays);
    report(&self, "save to memory", save);
    report(&self, "load from memory", load);
    throng_world_destroy(self.world);
    throng_scene_destroy(scene);
    void *const owned[] = {self.ids, self.positions, self.rays, self.hits, self.snapshot};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free(owned[i]);
    return EXIT_SUCCESS;
}

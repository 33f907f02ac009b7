/* Times the calls that a program makes round its steps. `calls SCENE AGENTS [CALLS]` prints a row for each
 * call, or for those named: its name, and the median milliseconds of it and of its floor. The floor is a
 * memcpy of the bytes that the call must move, and one trip to the device and back. calls.py makes a table of
 * the rows.
 */
#include <stdbool.h>

#include "checked.h"
#include "cli/measure.h"

enum { TRIES = 7, WARM_STEPS = 10, SEED = 4711 };

typedef struct bench {
    throng_world_def def;
    throng_world *world;
    const char *only; /* the calls to time, or NULL for all */
    uint32_t count;
    uint32_t few; /* a hundredth of them */
    throng_id *ids;
    float (*positions)[3];
    char *snapshot, *copy;
    uint64_t snapshot_size;
    uint32_t edits;
    double trip_ms;
} bench;

typedef void call_fn(bench *self);

static void create(bench *self)
{
    throng_error error;
    throng_world_destroy(self->world);
    check(throng_world_create(&self->def, &self->world, &error), error.message);
}

static void restart(bench *self)
{
    CHECK(throng_world_restart(self->world, self->def.scene, true));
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

static void read_some(bench *self, uint32_t count)
{
    const throng_output output = {"position", self->positions, sizeof *self->positions, THRONG_F32};
    CHECK(throng_read(self->world, self->ids, count, &output, 1));
}

static void read_few(bench *self)
{
    read_some(self, self->few);
}

static void write_all(bench *self)
{
    const throng_input input = {"velocity", (const float[]){1, 0, 0}, 0, THRONG_F32};
    CHECK(throng_write(self->world, NULL, throng_agent_count(self->world), &input, 1));
    read_some(self, 1); /* which waits for the device */
}

static void watch(bench *self)
{
    CHECK(throng_watch(self->world, (const char *[]){"position", "id"}, 2));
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

/* Twice the size, since a world's snapshot grows as its story goes on. */
static void make_room_for_snapshots(bench *self)
{
    CHECK(throng_world_save_memory(self->world, NULL, 0, &self->snapshot_size));
    self->snapshot = allocate(2 * self->snapshot_size);
    self->copy = allocate(2 * self->snapshot_size);
}

static void save(bench *self)
{
    CHECK(throng_world_save_memory(self->world, self->snapshot, 2 * self->snapshot_size, &(uint64_t){0}));
}

static void load(bench *self)
{
    load_snapshot(self->world, self->snapshot, self->snapshot_size);
}

/* The least that any call which hears from the device can take. */
static double time_trip(bench *self)
{
    double times[TRIES];
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const double start = clock_ms();
        read_some(self, 1);
        times[attempt] = clock_ms() - start;
    }
    return median(times, TRIES);
}

/* A step comes before each try, as in a program, so that no call finds the last one's work still at hand. */
static void report(bench *self, const char *name, call_fn *call, uint64_t bytes)
{
    if (self->only && !strstr(self->only, name))
        return;
    double times[TRIES], floors[TRIES];
    for (int attempt = 0; attempt < TRIES; attempt++) {
        step(self);
        const double start = clock_ms();
        call(self);
        const double middle = clock_ms();
        memcpy(self->copy, self->snapshot, bytes);
        times[attempt] = middle - start;
        floors[attempt] = clock_ms() - middle + self->trip_ms;
    }
    printf("%-24s\t%10.4f\t%10.4f\n", name, median(times, TRIES), median(floors, TRIES));
}

static void report_all(bench *self)
{
    const uint64_t row = sizeof *self->positions, id = sizeof *self->ids, whole = self->snapshot_size;
    report(self, "read all", read_all, self->count * (row + id));
    report(self, "read 1%", read_few, self->few * row);
    report(self, "write all", write_all, self->count * row);
    report(self, "watch", watch, self->count * (row + id));
    CHECK(throng_watch(self->world, NULL, 0));
    report(self, "despawn and spawn 1%", replace_few, whole / self->count * self->few * 2);
    report(self, "change a knob", change_knob, 0);
    report(self, "hash", hash, whole);
    report(self, "save to memory", save, whole);
    CHECK(throng_world_save_memory(self->world, self->snapshot, 2 * whole, &self->snapshot_size));
    report(self, "load from memory", load, whole);
    report(self, "restart", restart, whole);
    report(self, "create", create, whole);
}

int main(int count, char **arguments)
{
    const uint32_t agents = count == 3 || count == 4 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 0;
    check(agents >= 100 ? THRONG_OK : THRONG_BAD_INPUT, "give a scene, and a count of at least 100 agents");
    throng_error error;
    throng_scene *scene;
    check(throng_scene_load(arguments[1], &scene, &error), error.message);
    check(throng_scene_rescale(scene, agents, &error), error.message);
    check(throng_scene_set_numbers(scene, "world.seed", &(double){SEED}, 1, &error), error.message);
    bench self = {.only = arguments[3],
                  .few = agents / 100,
                  .ids = allocate(agents * sizeof *self.ids),
                  .positions = allocate(agents * sizeof *self.positions)};
    throng_world_def_init(&self.def, sizeof self.def);
    self.def.scene = scene;
    create(&self);
    for (int done = 0; done < WARM_STEPS; done++)
        step(&self);
    read_all(&self);
    make_room_for_snapshots(&self);
    self.trip_ms = time_trip(&self);
    report_all(&self);
    throng_world_destroy(self.world);
    throng_scene_destroy(scene);
    void *const owned[] = {self.ids, self.positions, self.snapshot, self.copy};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free(owned[i]);
    return EXIT_SUCCESS;
}

/* Performs the runs that a sweep's process orders, all on one world. */
#include "cli/sweep_runner.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/child.h"
#include "cli/crew.h"
#include "cli/summary.h"
#include "cli/sweep_book.h"
#include "cli/sweep_rows.h"

typedef struct runner {
    const char *source;
    const sweep_options *typed;
    sweep_place place;
    uint32_t steps, every; /* 0 measures only the end */
    scene_setup setup;
    sweep_plan plan;
    sweep_table table;
    throng_world *world;
    uint64_t first_step;
    timing times;
    sweep_order order;
} runner;

static _Atomic uint64_t steps_into_run;

/* The process is damaged by now, so this only says how far it got. */
static void meet_crash(int number)
{
    /* A kernel may fault on all of its threads at once. The first of them ends the rest. */
    static atomic_flag met = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&met))
        pause();
    const uint64_t done = steps_into_run;
    message_send(child_link_to_parent(), SWEEP_CRASHED, &done, sizeof done);
    _exit(128 + number);
}

/* Once the device is open, since its driver may set handlers too. */
static void watch_for_crashes(void)
{
    static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT};
    const struct sigaction action = {.sa_handler = meet_crash, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, NULL);
}

/* A first world shows what would fail in every run, such as a rule that does not compile. */
static throng_status prepare(runner *self, throng_error *error)
{
    const sweep_options *typed = self->typed;
    uint32_t seeds = 1;
    TRY(option_whole("--steps", typed->steps, 0, &self->steps, error));
    TRY(option_whole("--every", typed->every, 1, &self->every, error));
    TRY(option_whole("--seeds", typed->seeds, 1, &seeds, error));
    TRY(scene_setup_load(&self->setup, self->source, &typed->scene, error));
    TRY(sweep_plan_make(&self->plan, typed->varied, seeds, &typed->scene, &self->setup, error));
    self->setup.stays_empty = true;
    TRY(scene_setup_open(&self->setup, typed->device, &self->world, error));
    self->setup.stays_empty = false;
    self->first_step = world_step_count(self->world);
    self->steps = typed->steps ? self->steps : scene_usual_steps(self->world);
    const char *measures = typed->measure ? typed->measure : "polarisation,milling,nearest,speed";
    return sweep_table_make(&self->table, &self->plan, measures, self->world, error);
}

/* All that decides the rows, but for the number of seeds. */
static throng_status write_record(runner *self, FILE *stream, throng_error *error)
{
    fprintf(stream, SWEEP_RECORD_HEADING "# steps %u\n# every %u\n", self->steps, self->every);
    sweep_plan_describe(&self->plan, stream);
    if (self->typed->scene.start || self->typed->scene.load) {
        uint64_t hash = 0;
        TRY(from_world(self->world, throng_state_hash(self->world, &hash), error));
        fprintf(stream, "# first state_hash %016" PRIx64 "\n", hash);
    }
    return scene_print(self->setup.scene, stream, error);
}

static throng_status write_outline(runner *self, FILE *stream, throng_error *error)
{
    TRY(prepare(self, error));
    const uint64_t moments = self->every ? ((uint64_t)self->steps + self->every - 1) / self->every + 1 : 1;
    const uint32_t kinds = throng_scene_kind_count(throng_world_scene(self->world));
    const sweep_outline outline = {*throng_world_device(self->world), moments * kinds, self->plan.runs};
    fwrite(&outline, sizeof outline, 1, stream);
    sweep_write_header(&self->table, stream);
    fputc('\0', stream);
    return write_record(self, stream, error);
}

static bool is_measured(const runner *self, uint32_t done)
{
    return done == self->steps || (self->every && done % self->every == 0);
}

/* Takes the run's step number `done`, of which 0 is its start. */
static throng_status advance(runner *self, uint32_t done, sweep_moment *now, FILE *rows, throng_error *error)
{
    if (done == 0) {
        TRY(sweep_plan_choose(&self->plan, now->run, &self->setup, error));
        TRY(scene_setup_open(&self->setup, self->typed->device, &self->world, error));
        self->times = (timing){0};
    } else {
        TRY(timing_step(&self->times, self->world, NULL, error));
    }
    if (!is_measured(self, done))
        return THRONG_OK;
    now->ms_per_step = done > 0 ? timing_median_ms(&self->times) : NAN;
    now->seconds += self->times.total_ms / 1e3;
    self->times = (timing){0};
    return sweep_write_rows(&self->table, now, self->world, rows, error);
}

/* A failure is the run's alone, and is its last row, unless there is no device left for the next. */
static throng_status write_run(runner *self, FILE *rows, throng_error *error)
{
    sweep_moment now = {.run = self->order.run, .step = self->first_step + self->order.crashed_at};
    throng_status status = THRONG_OK;
    if (self->order.has_crashed)
        status = fail(error, COMMAND_FAILED, "the run crashed its process, as a rule's stray index can");
    for (uint64_t done = 0; status == THRONG_OK && done <= self->steps; done++) {
        steps_into_run = done;
        now.step = self->first_step + done;
        status = advance(self, (uint32_t)done, &now, rows, error);
    }
    if (status == THRONG_OK || status == THRONG_NO_DEVICE)
        return status;
    sweep_write_failure(&self->table, &now, error->message, rows);
    if (status == THRONG_DEVICE_FAILED) {
        throng_world_destroy(self->world);
        self->world = NULL;
    }
    return THRONG_OK;
}

/* Sends what `write` writes, or its failure. False if there will be nothing more to say. */
static bool answer(runner *self, throng_status (*write)(runner *self, FILE *stream, throng_error *error))
{
    throng_error error;
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    throng_status status = stream ? write(self, stream, &error) : fail_no_memory(&error);
    const bool is_whole = stream && !ferror(stream);
    if (stream && (fclose(stream) != 0 || !is_whole))
        status = fail_no_memory(&error);
    const bool sent = status == THRONG_OK ? message_send(child_link_to_parent(), status, bytes, size)
                                          : message_send(child_link_to_parent(), status, error.message,
                                                         strlen(error.message));
    free(bytes);
    return sent && status == THRONG_OK;
}

static bool hear(void *wanted, size_t size)
{
    message heard;
    const bool fits = message_receive(child_link_to_parent(), &heard) && heard.size == size;
    if (fits)
        memcpy(wanted, heard.bytes, size);
    free(heard.bytes);
    return fits;
}

void sweep_runner_serve(const char *source, const sweep_options *typed)
{
    runner self = {.source = source, .typed = typed};
    if (!hear(&self.place, sizeof self.place))
        return;
    crew.team.rank = self.place.rank;
    crew.max_cores = self.place.max_cores;
    crew.gpu = *self.place.gpu ? self.place.gpu : NULL;
    if (answer(&self, write_outline)) {
        watch_for_crashes();
        while (hear(&self.order, sizeof self.order) && answer(&self, write_run))
            continue;
    }
    crew.gpu = NULL;
    throng_world_destroy(self.world);
    sweep_plan_free(&self.plan);
    scene_setup_free(&self.setup);
}

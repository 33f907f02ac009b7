/* throng sweep: run a scene over a grid of knobs and seeds. The leading rank keeps the file, and between its
 * own steps hands runs to the others as they come free. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/crash.h"
#include "cli/crew.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "cli/sweep_book.h"
#include "cli/sweep_rows.h"

static struct {
    scene_options scene;
    char **varied;
    char *seeds, *steps, *every, *measure, *output, *device;
} typed;

static struct poptOption options[] = {
    {"vary", '\0', POPT_ARG_ARGV, &typed.varied, 0, "A knob's values, or those of 'agents'; may be repeated",
     "PATH=VALUES"},
    OPTION_TEXT("seeds", &typed.seeds, "N", "How many seeds to run, counting up from --seed (default: 1)"),
    OPTION_TEXT("steps", &typed.steps, "N", "How many steps each run takes (default: the scene's run.steps)"),
    OPTION_TEXT("every", &typed.every, "N", "Measure at the start and every Nth step, as well as at the end"),
    OPTION_TEXT("measure", &typed.measure, "A,B,C",
                "Measures and columns (default: polarisation,milling,nearest,speed)"),
    OPTION_TEXT("output", &typed.output, "FILE.csv",
                "Write the table here, or resume it (default: standard output)"),
    SCENE_OPTIONS(typed.scene),
    OPTION_DEVICE(&typed.device),
    POPT_TABLEEND,
};

#define NO_RUN UINT32_MAX

/* A helper's letter is this and then the run's rows. The answer is its next run. */
typedef struct report {
    uint32_t run; /* NO_RUN if it has none to report */
    uint32_t wants_more;
} report;

/* Starts zeroed. */
typedef struct growing_text {
    FILE *stream;
    char *bytes;
    size_t size;
} growing_text;

typedef struct sweep {
    const char *inputs[3];
    uint32_t steps, every; /* 0 measures only the end */
    scene_setup setup;
    sweep_plan plan;
    sweep_table table;
    throng_world *world;
    uint64_t first_step;
    timing times;
    char crash_path[PATH_MAX]; /* empty unless the table can be resumed */
    growing_text crash_row;
    /* The leader's. */
    sweep_book book;
    uint32_t resumed; /* runs that it had at the start */
    uint32_t next_run;
    uint32_t helpers; /* that will write again */
    progress bar;
} sweep;

static throng_status text_open(growing_text *text, throng_error *error)
{
    text->stream = open_memstream(&text->bytes, &text->size);
    return text->stream ? THRONG_OK : fail_no_memory(error);
}

static throng_status text_finish(growing_text *text, throng_error *error)
{
    return fflush(text->stream) == 0 && !ferror(text->stream) ? THRONG_OK : fail_no_memory(error);
}

static void text_free(growing_text *text)
{
    if (text->stream)
        fclose(text->stream);
    free(text->bytes);
}

static uint32_t deal_run(sweep *job)
{
    while (job->next_run < job->plan.runs && job->book.recorded[job->next_run])
        job->next_run++;
    return job->next_run < job->plan.runs && !interrupt_requested() ? job->next_run++ : NO_RUN;
}

/* Takes a report, from a helper or the leader itself. */
static throng_status file_report(sweep *job, const char *bytes, size_t size, report *head,
                                 throng_error *error)
{
    memcpy(head, bytes, sizeof *head);
    if (head->run != NO_RUN)
        TRY(sweep_book_add(&job->book, head->run, bytes + sizeof *head, size - sizeof *head, error));
    progress_show(&job->bar, job->book.recorded_count - job->resumed, job->plan.runs - job->resumed);
    return THRONG_OK;
}

/* Answers the letters that have come, or with `to_the_end` all that will. */
static throng_status tend_helpers(sweep *job, bool to_the_end, throng_error *error)
{
    for (letter received; job->helpers > 0 && crew.receive(to_the_end, &received);) {
        report head;
        const throng_status status = file_report(job, received.bytes, received.size, &head, error);
        free(received.bytes);
        TRY(status);
        const uint32_t run = head.wants_more ? deal_run(job) : NO_RUN;
        job->helpers -= run == NO_RUN;
        crew.send(received.from, &run, sizeof run);
    }
    return THRONG_OK;
}

static bool is_measured(const sweep *job, uint32_t done)
{
    return done == job->steps || (job->every && done % job->every == 0);
}

/* Takes the run's step number `done`, of which 0 is its start. A failure here is the run's alone. */
static throng_status advance(sweep *job, uint32_t done, sweep_moment *now, FILE *rows, throng_error *error)
{
    if (done == 0) {
        TRY(sweep_plan_choose(&job->plan, now->run, &job->setup, error));
        TRY(scene_setup_open(&job->setup, typed.device, &job->world, error));
        job->times = (timing){0};
    } else {
        TRY(timing_step(&job->times, job->world, NULL, error));
    }
    if (!is_measured(job, done))
        return THRONG_OK;
    now->ms_per_step = done > 0 ? timing_median_ms(&job->times) : NAN;
    now->seconds += job->times.total_ms / 1e3;
    job->times = (timing){0};
    return sweep_write_rows(&job->table, now, job->world, rows, error);
}

/* Makes ready what a crash in the coming step would leave behind. */
static throng_status expect_crash(sweep *job, const sweep_moment *now, throng_error *error)
{
    static char message[128];
    static crash_note note;
    growing_text *row = &job->crash_row;
    rewind(row->stream);
    sweep_write_failure(&job->table, now, "the run crashed its process, as a rule's stray index can",
                        row->stream);
    TRY(text_finish(row, error));
    snprintf(message, sizeof message, "Run %u crashed. %s\n", now->run,
             *job->crash_path ? "It is recorded as failed when the sweep resumes."
                              : "With --output FILE.csv, a sweep can go on after that.");
    note = (crash_note){message, *job->crash_path ? job->crash_path : NULL, row->bytes, row->size};
    crash_expect(&note);
    return THRONG_OK;
}

/* Writes the run's rows, and sets `*run` to NO_RUN if it is interrupted. */
static throng_status perform_run(sweep *job, uint32_t *run, FILE *rows, throng_error *error)
{
    sweep_moment now = {.run = *run};
    for (uint64_t done = 0; done <= job->steps; done++) {
        TRY(tend_helpers(job, false, error));
        if (interrupt_requested()) {
            *run = NO_RUN;
            break;
        }
        now.step = job->first_step + done;
        TRY(expect_crash(job, &now, error));
        const throng_status status = advance(job, (uint32_t)done, &now, rows, error);
        crash_expect(NULL);
        if (status == THRONG_OK)
            continue;
        if (status == THRONG_NO_DEVICE)
            return status;
        sweep_write_failure(&job->table, &now, error->message, rows);
        if (status == THRONG_DEVICE_FAILED) {
            throng_world_destroy(job->world);
            job->world = NULL;
        }
        break;
    }
    return THRONG_OK;
}

static uint32_t ask_leader(const growing_text *text)
{
    crew.send(0, text->bytes, text->size);
    letter answer;
    crew.receive(true, &answer);
    uint32_t run = 0;
    memcpy(&run, answer.bytes, sizeof run);
    free(answer.bytes);
    return run;
}

/* Performs and reports `*run`, unless that is NO_RUN, and replaces it with the next. */
static throng_status take_turn(sweep *job, uint32_t *run, growing_text *text, throng_error *error)
{
    report head = {.run = *run};
    TRY(text_open(text, error));
    fwrite(&head, sizeof head, 1, text->stream);
    if (head.run != NO_RUN)
        TRY(perform_run(job, &head.run, text->stream, error));
    TRY(text_finish(text, error));
    head.wants_more = !interrupt_requested();
    memcpy(text->bytes, &head, sizeof head);
    if (crew_leads())
        TRY(file_report(job, text->bytes, text->size, &head, error));
    *run = crew_leads() ? deal_run(job) : ask_leader(text);
    return THRONG_OK;
}

static throng_status take_turns(sweep *job, throng_error *error)
{
    uint32_t run = NO_RUN;
    do {
        growing_text text = {0};
        const throng_status status = take_turn(job, &run, &text, error);
        text_free(&text);
        TRY(status);
    } while (run != NO_RUN);
    return tend_helpers(job, true, error);
}

/* All that decides the rows, but for the number of seeds. */
static throng_status write_record(sweep *job, FILE *stream, throng_error *error)
{
    fprintf(stream, SWEEP_RECORD_HEADING "# steps %u\n# every %u\n", job->steps, job->every);
    sweep_plan_describe(&job->plan, stream);
    if (typed.scene.start || typed.scene.load) {
        uint64_t hash = 0;
        TRY(from_world(job->world, throng_state_hash(job->world, &hash), error));
        fprintf(stream, "# first state_hash %016" PRIx64 "\n", hash);
    }
    return scene_print(job->setup.scene, stream, error);
}

static throng_status open_book(sweep *job, growing_text *header, growing_text *record, throng_error *error)
{
    TRY(text_open(header, error));
    sweep_write_header(&job->table, header->stream);
    TRY(text_finish(header, error));
    TRY(text_open(record, error));
    TRY(write_record(job, record->stream, error));
    TRY(text_finish(record, error));
    const uint64_t moments = job->every ? ((uint64_t)job->steps + job->every - 1) / job->every + 1 : 1;
    const sweep_identity identity = {header->bytes, record->bytes,
                                     moments * throng_scene_kind_count(throng_world_scene(job->world)),
                                     job->inputs, COUNT_OF(job->inputs)};
    return sweep_book_open(&job->book, typed.output ? typed.output : "-", job->plan.runs, &identity, error);
}

static throng_status begin_leading(sweep *job, throng_error *error)
{
    growing_text header = {0};
    growing_text record = {0};
    const throng_status status = open_book(job, &header, &record, error);
    text_free(&header);
    text_free(&record);
    TRY(status);
    summary_announce(throng_world_device(job->world));
    if (job->book.recorded_count > 0)
        fprintf(stderr, "Resuming %s, which has %u of the %u runs.\n", typed.output, job->book.recorded_count,
                job->plan.runs);
    job->resumed = job->book.recorded_count;
    job->helpers = crew.team.ranks - 1;
    job->bar = progress_begin("runs");
    return THRONG_OK;
}

/* A first world shows what would fail in every run, such as a rule that does not compile. */
static throng_status prepare(sweep *job, const char *source, throng_error *error)
{
    uint32_t seeds = 1;
    TRY(option_whole("--steps", typed.steps, 0, &job->steps, error));
    TRY(option_whole("--every", typed.every, 1, &job->every, error));
    TRY(option_whole("--seeds", typed.seeds, 1, &seeds, error));
    TRY(scene_setup_load(&job->setup, source, &typed.scene, error));
    TRY(sweep_plan_make(&job->plan, typed.varied, seeds, &typed.scene, &job->setup, error));
    job->setup.stays_empty = true;
    TRY(scene_setup_open(&job->setup, typed.device, &job->world, error));
    job->setup.stays_empty = false;
    throng_counters counters;
    throng_world_counters(job->world, &counters, sizeof counters);
    job->first_step = counters.steps;
    job->steps = typed.steps ? job->steps : scene_usual_steps(job->world);
    const char *measures = typed.measure ? typed.measure : "polarisation,milling,nearest,speed";
    return sweep_table_make(&job->table, &job->plan, measures, job->world, error);
}

static throng_status conclude(const sweep_book *book, throng_error *error)
{
    if (book->recorded_count < book->runs)
        fprintf(stderr, "Interrupted after %u of %u runs.%s\n", book->recorded_count, book->runs,
                book->resumable ? " The same command resumes the sweep." : "");
    if (book->failed_count > 0)
        return fail(error, COMMAND_FAILED, "%u of %u runs failed; the table's error column says why",
                    book->failed_count, book->runs);
    return THRONG_OK;
}

static throng_status perform(sweep *job, const char *source, throng_error *error)
{
    TRY(prepare(job, source, error));
    if (crew_leads())
        TRY(begin_leading(job, error));
    if (crew_any(job->book.resumable))
        snprintf(job->crash_path, sizeof job->crash_path, "%s" SWEEP_CRASHES_ENDING, typed.output);
    TRY(text_open(&job->crash_row, error));
    crash_watch();
    interrupt_defer();
    const throng_status status = take_turns(job, error);
    progress_end(&job->bar);
    TRY(status);
    return conclude(&job->book, error);
}

static throng_status sweep_scene(const char *source, throng_error *error)
{
    sweep job = {.inputs = {source, typed.scene.start, typed.scene.load}};
    const throng_status status = perform(&job, source, error);
    sweep_book_close(&job.book);
    text_free(&job.crash_row);
    throng_world_destroy(job.world);
    sweep_plan_free(&job.plan);
    scene_setup_free(&job.setup);
    return status;
}

const command sweep_command = {
    .name = "sweep",
    .operand = "[SCENE]",
    .summary = "Run a scene over a grid of knobs and seeds, and tabulate measures",
    .details =
        "VALUES is a list with commas between. An item may be a range, FIRST..LAST:STEP, and a vector\n"
        "goes in brackets. A failed run is recorded, and the others go on. After Ctrl-C or a kill, the\n"
        "same command resumes its --output.\n\n"
        "Examples:\n"
        "  throng sweep vicsek --vary parameters.noise=0..1:0.1 --seeds 5 --output order.csv\n"
        "  throng sweep flock --vary agents=1e4,1e5 --vary speed.max=10,20 --every 20 --measure y\n",
    .options = options,
    .run = sweep_scene,
};

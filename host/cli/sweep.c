/* throng sweep: run a scene over a grid of knobs and seeds. Each rank has a child that performs its runs. The
 * leading rank keeps the file, and hands runs to the others as they come free. */
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "cli/child.h"
#include "cli/crew.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "cli/sweep_book.h"
#include "cli/sweep_runner.h"

static sweep_options typed;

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

/* How long a rank waits for its runner before it looks for letters, or only for Ctrl-C. */
enum { LETTER_PATIENCE_MS = 1, INTERRUPT_PATIENCE_MS = 20 };

/* A helper's letter is this and then the run's rows. The answer is its next run. */
typedef struct report {
    uint32_t run; /* NO_RUN if it has none to report */
    uint32_t wants_more;
} report;

typedef struct sweep {
    const char *inputs[3];
    child runner;
    message outline; /* from the first runner */
    /* The leader's. */
    sweep_book book;
    uint32_t resumed; /* runs that it had at the start */
    uint32_t next_run;
    uint32_t helpers; /* that will write again */
    progress bar;
} sweep;

static uint32_t deal_run(sweep *job)
{
    while (job->next_run < job->book.runs && job->book.recorded[job->next_run])
        job->next_run++;
    return job->next_run < job->book.runs && !interrupt_requested() ? job->next_run++ : NO_RUN;
}

static throng_status file_rows(sweep *job, uint32_t run, const char *rows, size_t size, throng_error *error)
{
    if (run != NO_RUN)
        TRY(sweep_book_add(&job->book, run, rows, size, error));
    progress_show(&job->bar, job->book.recorded_count - job->resumed, job->book.runs - job->resumed);
    return THRONG_OK;
}

/* Answers the letters that have come, or with `to_the_end` all that will. */
static throng_status tend_helpers(sweep *job, bool to_the_end, throng_error *error)
{
    for (letter received; job->helpers > 0 && crew.receive(to_the_end, &received);) {
        report head;
        memcpy(&head, received.bytes, sizeof head);
        const throng_status status =
            file_rows(job, head.run, received.bytes + sizeof head, received.size - sizeof head, error);
        free(received.bytes);
        TRY(status);
        const uint32_t run = head.wants_more ? deal_run(job) : NO_RUN;
        job->helpers -= run == NO_RUN;
        crew.send(received.from, &run, sizeof run);
    }
    return THRONG_OK;
}

/* Reports the rows of `*run`, and replaces it with the next. */
static throng_status ask_leader(uint32_t *run, const message *rows, throng_error *error)
{
    const report head = {*run, !interrupt_requested()};
    char *bytes = malloc(sizeof head + rows->size);
    if (!bytes)
        return fail_no_memory(error);
    memcpy(bytes, &head, sizeof head);
    if (rows->bytes)
        memcpy(bytes + sizeof head, rows->bytes, rows->size);
    crew.send(0, bytes, sizeof head + rows->size);
    free(bytes);
    letter answer;
    crew.receive(true, &answer);
    memcpy(run, answer.bytes, sizeof *run);
    free(answer.bytes);
    return THRONG_OK;
}

/* Takes the runner's answer, which the caller frees. SWEEP_CRASHED also stands for a crash that left no word,
 * as when a stack overflows. A runner that was killed is no fault of the run's. */
static throng_status hear_runner(sweep *job, message *answer, throng_error *error)
{
    if (message_receive(job->runner.link, answer) && answer->status != SWEEP_CRASHED)
        return answer->status == THRONG_OK ? THRONG_OK : fail(error, answer->status, "%s", answer->bytes);
    const int ending = child_end(&job->runner, false);
    if (WIFSIGNALED(ending) && (WTERMSIG(ending) == SIGKILL || WTERMSIG(ending) == SIGXCPU))
        return fail(error, COMMAND_FAILED,
                    "the process that performs the runs was killed, as for want of memory");
    return fail(error, SWEEP_CRASHED, "the process that performs the runs crashed outside any run");
}

/* Gives its outline, which the caller frees. */
static throng_status start_runner(sweep *job, message *outline, throng_error *error)
{
    sweep_place place = {crew.team.rank, crew.max_cores, ""};
    snprintf(place.gpu, sizeof place.gpu, "%s", crew.gpu ? crew.gpu : "");
    TRY(child_start(&job->runner, error));
    message_send(job->runner.link, THRONG_OK, &place, sizeof place);
    return hear_runner(job, outline, error);
}

/* A new runner reads the inputs again. */
static throng_status replace_runner(sweep *job, throng_error *error)
{
    const message *first = &job->outline;
    const size_t start = offsetof(sweep_outline, rows_per_run);
    message outline = {0};
    throng_status status = start_runner(job, &outline, error);
    if (status == THRONG_BAD_INPUT)
        status = fail(error, COMMAND_FAILED, "a run crashed, and the sweep cannot read its inputs again: %s",
                      error->message);
    else if (status == THRONG_OK &&
             (outline.size != first->size ||
              memcmp(outline.bytes + start, first->bytes + start, first->size - start) != 0))
        status = fail(error, COMMAND_FAILED, "the scene or the start has changed since the sweep began");
    free(outline.bytes);
    return status;
}

/* Leaves `rows` empty if it is interrupted. */
static throng_status order_run(sweep *job, sweep_order order, message *rows, throng_error *error)
{
    message_send(job->runner.link, THRONG_OK, &order, sizeof order);
    do {
        TRY(tend_helpers(job, false, error));
        if (interrupt_requested()) {
            child_end(&job->runner, true);
            return THRONG_OK;
        }
    } while (!child_has_news(&job->runner, job->helpers > 0 ? LETTER_PATIENCE_MS : INTERRUPT_PATIENCE_MS));
    return hear_runner(job, rows, error);
}

static throng_status perform_run(sweep *job, uint32_t run, message *rows, throng_error *error)
{
    const throng_status status = order_run(job, (sweep_order){.run = run}, rows, error);
    if (status != SWEEP_CRASHED)
        return status;
    sweep_order obituary = {.run = run, .has_crashed = true};
    if (rows->size == sizeof obituary.crashed_at)
        memcpy(&obituary.crashed_at, rows->bytes, rows->size);
    free(rows->bytes);
    *rows = (message){0};
    TRY(replace_runner(job, error));
    return order_run(job, obituary, rows, error);
}

/* Performs and reports `*run`, unless that is NO_RUN, and replaces it with the next. */
static throng_status take_turn(sweep *job, uint32_t *run, message *rows, throng_error *error)
{
    if (*run != NO_RUN)
        TRY(perform_run(job, *run, rows, error));
    *run = rows->bytes ? *run : NO_RUN;
    if (!crew_leads())
        return ask_leader(run, rows, error);
    TRY(file_rows(job, *run, rows->bytes, rows->size, error));
    *run = deal_run(job);
    return THRONG_OK;
}

static throng_status take_turns(sweep *job, throng_error *error)
{
    uint32_t run = NO_RUN;
    do {
        message rows = {0};
        const throng_status status = take_turn(job, &run, &rows, error);
        free(rows.bytes);
        TRY(status);
    } while (run != NO_RUN);
    const int ending = child_end(&job->runner, false);
    TRY(tend_helpers(job, true, error));
    /* A helper's failure would cost the others the runs that they have in hand. */
    if (ending != 0 && crew_leads())
        return fail(error, COMMAND_FAILED, "the process that performed the runs crashed after the last");
    return THRONG_OK;
}

static throng_status begin_leading(sweep *job, throng_error *error)
{
    sweep_outline outline;
    memcpy(&outline, job->outline.bytes, sizeof outline);
    const char *header = job->outline.bytes + sizeof outline;
    const sweep_identity identity = {header, header + strlen(header) + 1, outline.rows_per_run, job->inputs,
                                     COUNT_OF(job->inputs)};
    TRY(sweep_book_open(&job->book, typed.output ? typed.output : "-", (uint32_t)outline.runs, &identity,
                        error));
    summary_announce(&outline.device);
    if (job->book.recorded_count > 0)
        fprintf(stderr, "Resuming %s, which has %u of the %u runs.\n", typed.output, job->book.recorded_count,
                job->book.runs);
    job->resumed = job->book.recorded_count;
    job->helpers = crew.team.ranks - 1;
    job->bar = progress_begin("runs");
    return THRONG_OK;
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

static throng_status perform(sweep *job, throng_error *error)
{
    TRY(start_runner(job, &job->outline, error));
    if (crew_leads())
        TRY(begin_leading(job, error));
    interrupt_defer();
    const throng_status status = take_turns(job, error);
    progress_end(&job->bar);
    TRY(status);
    return conclude(&job->book, error);
}

static throng_status sweep_scene(const char *source, throng_error *error)
{
    if (child_link_to_parent() >= 0) {
        sweep_runner_serve(source, &typed);
        return THRONG_OK;
    }
    sweep job = {.inputs = {source, typed.scene.start, typed.scene.load}};
    const throng_status status = perform(&job, error);
    child_end(&job.runner, true);
    sweep_book_close(&job.book);
    free(job.outline.bytes);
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

/* Appends runs to a sweep's file, and reads them back to resume. */
#include "cli/sweep_book.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/scene_options.h"
#include "cli/sweep_rows.h"

#define START_AFRESH "; choose another name, or delete it to start afresh"

static bool ends_with(const char *text, size_t size, const char *ending)
{
    return size >= strlen(ending) && memcmp(text + size - strlen(ending), ending, strlen(ending)) == 0;
}

static void note_run(sweep_book *book, uint32_t run, bool failed)
{
    book->recorded[run] = true;
    book->recorded_count++;
    book->failed_count += failed;
}

/* How much of `text` the stream goes on with. */
static size_t read_matching(FILE *stream, const char *text)
{
    size_t length = 0;
    while (text[length] && getc(stream) == (unsigned char)text[length])
        length++;
    return length;
}

/* Writes a kept record as this release would: the sweep's options, which are its opening comments, and then
 * its scene, in which any knob that is newer than the record has its default. */
static bool renew_record(FILE *kept, const char *path, FILE *renewed)
{
    char *line = NULL;
    size_t room = 0;
    rewind(kept);
    while (getline(&line, &room, kept) > 0 && *line == '#')
        fputs(line, renewed);
    free(line);
    throng_error unused;
    throng_scene *scene = NULL;
    const bool is_written = throng_scene_load(path, &scene, &unused) == THRONG_OK &&
                            scene_print(scene, renewed, &unused) == THRONG_OK;
    throng_scene_destroy(scene);
    return is_written;
}

/* Leaves `same` alone if the kept record cannot be read as a scene. Else it is how far the two agree. */
static bool matches_once_renewed(FILE *kept, const char *path, const char *record, size_t *same)
{
    char *text = NULL;
    size_t size = 0;
    FILE *renewed = open_memstream(&text, &size);
    if (!renewed)
        return false;
    const bool is_written = renew_record(kept, path, renewed);
    const bool is_whole = fclose(renewed) == 0 && is_written;
    if (is_whole)
        for (*same = 0; record[*same] && record[*same] == text[*same];)
            ++*same;
    free(text);
    return is_whole && *same == size && !record[*same];
}

static throng_status check_record(const char *name, const char *path, const char *record, throng_error *error)
{
    FILE *stream = fopen(path, "r");
    if (!stream)
        return refuse(error, "%s: cannot be resumed without %s (%s)" START_AFRESH, name, path,
                      strerror(errno));
    size_t same = read_matching(stream, record);
    const bool equal =
        (!record[same] && getc(stream) == EOF) || matches_once_renewed(stream, path, record, &same);
    fclose(stream);
    if (equal)
        return THRONG_OK;
    const char *line = record + same;
    while (line > record && line[-1] != '\n')
        line--;
    return refuse(error, "%s: is from another sweep, since %s lacks '%.*s'" START_AFRESH, name, path,
                  (int)strcspn(line, "\n"), line);
}

/* The user did not name that file, and it may well be a scene: `--output order` beside order.yaml. */
static throng_status check_record_place(const char *name, const char *path, throng_error *error)
{
    FILE *stream = fopen(path, "r");
    if (!stream)
        return THRONG_OK;
    const bool is_record = read_matching(stream, SWEEP_RECORD_HEADING) == strlen(SWEEP_RECORD_HEADING);
    fclose(stream);
    return is_record
               ? THRONG_OK
               : refuse(error, "%s: its scene would replace %s, which no sweep wrote; choose another name",
                        name, path);
}

static throng_status write_record(const char *name, const char *path, const sweep_identity *identity,
                                  throng_error *error)
{
    TRY(check_record_place(name, path, error));
    return output_replace(path, identity->record, identity->inputs, identity->input_count, error);
}

typedef struct reading {
    char *line;
    size_t room;
    off_t whole; /* bytes up to the end of the last whole run */
} reading;

/* A kill can only cut the last run short. Runs past the plan's are left from a start with more seeds. */
static throng_status read_runs(sweep_book *book, uint64_t rows_per_run, reading *in, throng_error *error)
{
    FILE *stream = book->file.stream;
    unsigned long open_run = 0;
    uint64_t rows = 0;
    ssize_t size = 0;
    for (unsigned long long number = 2;
         (size = getline(&in->line, &in->room, stream)) > 0 && in->line[size - 1] == '\n'; number++) {
        char *rest = NULL;
        const unsigned long run = strtoul(in->line, &rest, 10);
        const bool failed = ends_with(in->line, (size_t)size, SWEEP_ROW_FAILED);
        const bool is_row =
            rest != in->line && *rest == ',' && (failed || ends_with(in->line, (size_t)size, SWEEP_ROW_OK));
        if (!is_row || (rows > 0 && run != open_run) || (run < book->runs && book->recorded[run]))
            return refuse(
                error,
                "%s:%llu: is not as the sweep wrote it; each run's rows must be whole, together and "
                "there once" START_AFRESH,
                book->file.name, number);
        open_run = run;
        if (++rows < rows_per_run && !failed)
            continue;
        if (run < book->runs)
            note_run(book, (uint32_t)run, failed);
        rows = 0;
        in->whole = ftello(stream);
    }
    return ferror(stream) ? refuse(error, "%s: cannot read: %s", book->file.name, strerror(errno))
                          : THRONG_OK;
}

/* The record is written before the header, so a file with a whole header has one. */
static throng_status resume(sweep_book *book, const sweep_identity *identity, throng_error *error)
{
    FILE *stream = book->file.stream;
    const char *name = book->file.name;
    char record_path[PATH_MAX];
    snprintf(record_path, sizeof record_path, "%s" SCENE_RECORD_ENDING, name);
    rewind(stream);
    const bool begun = !identity->header[read_matching(stream, identity->header)];
    if (!begun && !feof(stream))
        return refuse(error,
                      "%s: does not begin with this sweep's header, so it is another's, or a spreadsheet has "
                      "saved it again" START_AFRESH,
                      name);
    reading in = {.whole = begun ? ftello(stream) : 0};
    TRY(begun ? check_record(name, record_path, identity->record, error)
              : write_record(name, record_path, identity, error));
    const throng_status status = read_runs(book, identity->rows_per_run, &in, error);
    free(in.line);
    TRY(status);
    if (ftruncate(fileno(stream), in.whole) != 0)
        return fail(error, THRONG_FILE_FAILED, "%s: cannot write: %s", name, strerror(errno));
    TRY(output_seek(&book->file, (uint64_t)in.whole, error));
    return begun ? THRONG_OK : output_write(&book->file, identity->header, strlen(identity->header), error);
}

throng_status sweep_book_open(sweep_book *book, const char *name, uint32_t runs,
                              const sweep_identity *identity, throng_error *error)
{
    book->runs = runs;
    book->recorded = calloc(runs, sizeof *book->recorded);
    if (!book->recorded)
        return fail_no_memory(error);
    TRY(output_open(&book->file, name, identity->inputs, identity->input_count, error));
    book->resumable = *book->file.draft_path;
    if (!book->resumable)
        return output_write(&book->file, identity->header, strlen(identity->header), error);
    output_close(&book->file);
    const bool is_new = access(name, F_OK) != 0;
    /* The lock must not pass to a child. */
    book->file.stream = fopen(name, "a+e");
    if (!book->file.stream)
        return refuse(error, "%s: cannot write: %s", name, strerror(errno));
    /* Some clusters' file systems have no locks, and fail in another way. */
    if (flock(fileno(book->file.stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return refuse(error, "%s: another sweep is writing it; throng-mpi shares one sweep among processes",
                      name);
    const throng_status status = resume(book, identity, error);
    if (status != THRONG_OK && is_new)
        unlink(book->file.target);
    return status;
}

throng_status sweep_book_add(sweep_book *book, uint32_t run, const char *rows, size_t size,
                             throng_error *error)
{
    TRY(output_write(&book->file, rows, size, error));
    if (book->resumable && fdatasync(fileno(book->file.stream)) != 0)
        return fail(error, THRONG_FILE_FAILED, "%s: cannot write: %s", book->file.name, strerror(errno));
    note_run(book, run, ends_with(rows, size, SWEEP_ROW_FAILED));
    return THRONG_OK;
}

void sweep_book_close(sweep_book *book)
{
    output_close(&book->file);
    free(book->recorded);
}

/* Reading a --start file. */
#include "cli/population.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/csv_table.h"
#include "cli/number_text.h"

enum { X, Y, Z, VX, VY, VZ, KIND, STEP, COLUMN_COUNT };
static const char *const column_names[COLUMN_COUNT] = {"x", "y", "z", "vx", "vy", "vz", "kind", "step"};
static const char *const required_names[] = {"x", "y", "z", NULL};
static const size_t absent = SIZE_MAX;
static const char digits[] = "0123456789";

/* In metres, or metres a second: as far out as a box can be centred. */
static const double largest_value = 1e8;

typedef struct reader {
    population *start;
    size_t capacity;
    const char *kind_names[THRONG_MAX_KINDS];
    uint32_t kind_count;
    size_t places[COLUMN_COUNT];
    size_t header_count;
    char first_step[32];
    /* "1,234" may be a thousand or so, or one and a bit. It counts as a decimal only if another number
     * in the file can be nothing else, and none has a decimal point. Until then it is in `doubt`. */
    char decimal_mark;
    uint64_t decimal_mark_line;
    bool comma_is_proved;
    throng_error doubt;
} reader;

static throng_status take_header(void *context, const csv_row *row, throng_error *error)
{
    reader *file = context;
    file->header_count = row->count;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        const size_t place = csv_row_find(row, column_names[column], 0);
        file->places[column] = place < row->count ? place : absent;
        if (csv_row_find(row, column_names[column], place + 1) < row->count)
            return refuse_row(error, row, "the header has two columns '%s'; rename one",
                              column_names[column]);
    }
    return THRONG_OK;
}

static bool may_be_thousands(const char *text)
{
    text += strspn(text, "+-");
    const size_t leading = strspn(text, digits);
    return leading >= 1 && leading <= 3 && *text != '0' && strspn(text + leading + 1, digits) == 3 &&
           !text[leading + 4];
}

static throng_status note_decimal_mark(reader *file, const csv_row *row, size_t column, char mark,
                                       throng_error *error)
{
    const char *text = row->fields[file->places[column]];
    if (!file->decimal_mark) {
        file->decimal_mark = mark;
        file->decimal_mark_line = row->line;
        (void)refuse_row(&file->doubt, row,
                         "%s: the comma in '%.40s' may mark decimals or thousands; save the file with "
                         "decimal points and no thousands separators",
                         column_names[column], text);
    }
    if (mark != file->decimal_mark)
        return refuse_row(error, row,
                          "%s: '%.40s' has a '%c' where a number on line %llu has a '%c'; use one decimal "
                          "mark, and no thousands separators",
                          column_names[column], text, mark, (unsigned long long)file->decimal_mark_line,
                          file->decimal_mark);
    file->comma_is_proved |= mark == ',' && !may_be_thousands(text);
    return THRONG_OK;
}

/* Reads a number with either decimal mark, and gives that mark or 0. */
static bool read_any_decimal(char *text, double *number, char *written_mark)
{
    char *mark = text + strcspn(text, ".,");
    *written_mark = *mark;
    if (*written_mark)
        *mark = '.';
    char *end = NULL;
    *number = strtod(text, &end);
    *mark = *written_mark;
    /* strtod also takes "nan", "inf" and hexadecimal. */
    return !*end && !text[strspn(text, "0123456789+-.,eE")];
}

static throng_status read_number(reader *file, const csv_row *row, size_t column, double *number,
                                 throng_error *error)
{
    char *text = row->fields[file->places[column]];
    char written_mark = 0;
    if (!read_short_decimal(text, number, &written_mark) && !read_any_decimal(text, number, &written_mark))
        return refuse_row(error, row,
                          "%s: '%.40s' is not a finite number; write it like -1234.5, with no unit or "
                          "thousands separator",
                          column_names[column], text);
    if (fabs(*number) > largest_value)
        return refuse_row(error, row, "%s: %.40s is outside the range from %g to %g", column_names[column],
                          text, -largest_value, largest_value);
    return written_mark ? note_decimal_mark(file, row, column, written_mark, error) : THRONG_OK;
}

static bool find_kind(const reader *file, const char *text, int (*compare)(const char *, const char *),
                      uint32_t *kind)
{
    uint32_t matches = 0;
    for (uint32_t i = 0; i < file->kind_count; i++) {
        if (compare(text, file->kind_names[i]) == 0) {
            *kind = i;
            matches++;
        }
    }
    return matches == 1;
}

static throng_status read_kind(const reader *file, const csv_row *row, uint32_t *kind, throng_error *error)
{
    const char *text = row->fields[file->places[KIND]];
    if (find_kind(file, text, strcmp, kind) || find_kind(file, text, strcasecmp, kind))
        return THRONG_OK;
    /* A column of reals, as NumPy saves, has "1.0" or "1.000e+00". */
    char *end = NULL;
    const double number = strtod(text, &end);
    if (*end == ',')
        end += 1 + strspn(end + 1, "0");
    if (!*end && number >= 0 && number < file->kind_count && number == floor(number)) {
        *kind = (uint32_t)number;
        return THRONG_OK;
    }
    (void)refuse_row(error, row, "kind: '%.40s' is not one of the scene's kinds, by name or number from 0",
                     text);
    failure_hint(error, text, file->kind_names, file->kind_count, sizeof *file->kind_names);
    return THRONG_BAD_INPUT;
}

static throng_status check_one_step(reader *file, const csv_row *row, throng_error *error)
{
    const char *step = file->places[STEP] < row->count ? row->fields[file->places[STEP]] : "";
    if (file->start->count + file->start->others == 0)
        snprintf(file->first_step, sizeof file->first_step, "%s", step);
    if (strncmp(step, file->first_step, sizeof file->first_step - 1) != 0)
        return refuse_row(error, row,
                          "step: '%.40s' follows '%s', so this is a trajectory of several steps; keep the "
                          "header and the rows of one step",
                          step, file->first_step);
    return THRONG_OK;
}

static throng_status check_shape(const reader *file, const csv_row *row, throng_error *error)
{
    if (row->count > file->header_count)
        return refuse_row(error, row,
                          "the row has %zu fields and the header %zu; name every column, and quote a field "
                          "that holds the separator",
                          row->count, file->header_count);
    for (size_t column = X; column <= KIND; column++) {
        const size_t place = file->places[column];
        if (place != absent && (place >= row->count || !*row->fields[place]))
            return refuse_row(error, row, "%s: the value is missing; fill it in or remove the row",
                              column_names[column]);
    }
    return THRONG_OK;
}

static throng_status append(reader *file, const csv_row *row, const starter *agent, throng_error *error)
{
    population *start = file->start;
    const uint32_t number = start->count + start->others;
    if (number == UINT32_MAX)
        return refuse_row(error, row, "the file is over the limit of %u rows", UINT32_MAX);
    if (start->shared && number / SHARED_BLOCK % crew.team.ranks != crew.team.rank) {
        start->others++;
        return THRONG_OK;
    }
    if (start->count == file->capacity) {
        file->capacity = file->capacity * 2 + 1024;
        starter *grown = realloc(start->agents, file->capacity * sizeof *grown);
        if (!grown)
            return fail_no_memory(error);
        start->agents = grown;
    }
    start->agents[start->count++] = *agent;
    return THRONG_OK;
}

static throng_status take_row(void *context, const csv_row *row, throng_error *error)
{
    reader *file = context;
    TRY(check_shape(file, row, error));
    starter agent = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        TRY(read_number(file, row, X + axis, &agent.position[axis], error));
        if (file->places[VX + axis] != absent)
            TRY(read_number(file, row, VX + axis, &agent.velocity[axis], error));
    }
    if (file->places[KIND] != absent)
        TRY(read_kind(file, row, &agent.kind, error));
    if (file->places[STEP] != absent)
        TRY(check_one_step(file, row, error));
    return append(file, row, &agent, error);
}

throng_status population_read_csv(population *start, const char *path, const throng_scene *scene,
                                  throng_error *error)
{
    reader file = {.start = start, .kind_count = throng_scene_kind_count(scene)};
    for (uint32_t kind = 0; kind < file.kind_count; kind++)
        file.kind_names[kind] = throng_scene_kind_name(scene, kind);
    TRY(csv_table_read(path, required_names, take_header, take_row, &file, error));
    if (file.decimal_mark == ',' && !file.comma_is_proved)
        return refuse(error, "%s", file.doubt.message);
    return THRONG_OK;
}

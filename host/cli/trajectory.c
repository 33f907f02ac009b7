/* A trajectory: every agent's columns at chosen steps, streamed out as CSV. */
#include "cli/trajectory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <csv.h>

#include "cli/number_text.h"

enum { MOST_COLUMNS = 256, BUFFER_BYTES = 1 << 18 };

/* From this far out a position may be the world's origin plus a float, and needs a double's digits. */
static const double far_position = 1024;

typedef enum spelling { AS_WHOLE, AS_KIND, AS_FLOAT, AS_POSITION, AS_DOUBLE } spelling;

typedef union cell {
    double real;
    uint64_t whole;
} cell;

struct trajectory {
    throng_world *world;
    output_file *file;
    throng_output columns[MOST_COLUMNS];
    uint32_t exact_types[MOST_COLUMNS];
    uint32_t column_count;
    cell *cells; /* one row after another */
    size_t cell_capacity;
    char *kind_names[THRONG_MAX_KINDS]; /* as CSV fields */
    size_t longest_row;
    char *buffer; /* BUFFER_BYTES, and room for one more row */
};

static throng_status add_column(trajectory *writer, const char *name, throng_error *error)
{
    if (strcmp(name, "step") == 0)
        return THRONG_OK;
    for (uint32_t i = 0; i < writer->column_count; i++)
        if (strcmp(name, writer->columns[i].name) == 0)
            return THRONG_OK;
    throng_column_info known[MOST_COLUMNS];
    uint32_t count = throng_columns(writer->world, known, MOST_COLUMNS);
    count = count < MOST_COLUMNS ? count : MOST_COLUMNS;
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(name, known[i].name) != 0)
            continue;
        const bool real = known[i].type == THRONG_F32 || known[i].type == THRONG_F64;
        writer->exact_types[writer->column_count] = known[i].type;
        writer->columns[writer->column_count++] =
            (throng_output){.name = known[i].name, .type = real ? THRONG_F64 : THRONG_U64};
        return THRONG_OK;
    }
    failure_write(error, "--columns: there is no column '%s'", name);
    failure_hint(error, name, &known[0].name, count, sizeof *known);
    return THRONG_BAD_INPUT;
}

static throng_status choose_columns(trajectory *writer, const char *list, throng_error *error)
{
    static const char separators[] = ", ";
    TRY(add_column(writer, "id", error));
    if (!list[strspn(list, separators)])
        return refuse(error, "--columns names no column; give a list such as x,y,z");
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        char name[128];
        const size_t length = strcspn(list, separators);
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        TRY(add_column(writer, name, error));
        list += length;
    }
    return THRONG_OK;
}

static char *as_csv_field(const char *text)
{
    const size_t length = strlen(text);
    if (!strpbrk(text, ",;\" \t\r\n"))
        return strdup(text);
    const size_t size = csv_write(NULL, 0, text, length);
    char *field = calloc(size + 1, 1);
    if (field)
        csv_write(field, size, text, length);
    return field;
}

static throng_status prepare_text(trajectory *writer, throng_error *error)
{
    const throng_scene *scene = throng_world_scene(writer->world);
    writer->longest_row = (size_t)(writer->column_count + 1) * NUMBER_TEXT_SIZE;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        writer->kind_names[kind] = as_csv_field(throng_scene_kind_name(scene, kind));
        if (!writer->kind_names[kind])
            return fail_no_memory(error);
        writer->longest_row += strlen(writer->kind_names[kind]);
    }
    writer->buffer = malloc(BUFFER_BYTES + writer->longest_row);
    return writer->buffer ? THRONG_OK : fail_no_memory(error);
}

throng_status trajectory_create(throng_world *world, const char *columns, output_file *file,
                                trajectory **made, throng_error *error)
{
    trajectory *writer = *made = calloc(1, sizeof *writer);
    if (!writer)
        return fail_no_memory(error);
    writer->world = world;
    writer->file = file;
    /* With its kinds, a step of the trajectory is all that --start needs. */
    const bool mixed = throng_scene_kind_count(throng_world_scene(world)) > 1;
    const char *usual = mixed ? "x,y,z,vx,vy,vz,kind" : "x,y,z,vx,vy,vz";
    TRY(choose_columns(writer, columns ? columns : usual, error));
    TRY(prepare_text(writer, error));
    fputs("step", file->stream);
    for (uint32_t i = 0; i < writer->column_count; i++)
        fprintf(file->stream, ",%s", writer->columns[i].name);
    return output_write(file, "\n", 1, error);
}

static throng_status read_cells(trajectory *writer, uint32_t agents, throng_error *error)
{
    const size_t needed = (size_t)agents * writer->column_count;
    if (needed > writer->cell_capacity) {
        free(writer->cells);
        writer->cells = malloc(needed * sizeof(cell));
        writer->cell_capacity = writer->cells ? needed : 0;
        if (!writer->cells)
            return fail_no_memory(error);
    }
    for (uint32_t i = 0; i < writer->column_count; i++) {
        writer->columns[i].data = writer->cells + i;
        writer->columns[i].stride = writer->column_count * (uint32_t)sizeof(cell);
    }
    return from_world(writer->world,
                      throng_read(writer->world, NULL, agents, writer->columns, writer->column_count), error);
}

static spelling choose_spelling(const trajectory *writer, uint32_t column, uint32_t agents)
{
    if (writer->columns[column].type == THRONG_U64)
        return strcmp(writer->columns[column].name, "kind") == 0 ? AS_KIND : AS_WHOLE;
    if (writer->exact_types[column] == THRONG_F32)
        return AS_FLOAT;
    /* One value that is no float shows that the origin is elsewhere, and then none can be shortened. */
    for (size_t i = 0; i < agents; i++) {
        const double value = writer->cells[i * writer->column_count + column].real;
        if (value != (float)value)
            return AS_DOUBLE;
    }
    return AS_POSITION;
}

static char *put_cell(const trajectory *writer, char *text, cell value, spelling how)
{
    if (how == AS_WHOLE)
        return put_whole(text, value.whole);
    if (how == AS_KIND)
        return stpcpy(text, writer->kind_names[value.whole]);
    if (how == AS_FLOAT || (how == AS_POSITION && fabs(value.real) < far_position))
        return put_float(text, (float)value.real);
    return put_double(text, value.real);
}

throng_status trajectory_write(trajectory *writer, uint64_t step, throng_error *error)
{
    const uint32_t agents = throng_agent_count(writer->world);
    const uint32_t column_count = writer->column_count;
    if (agents == 0)
        return THRONG_OK;
    TRY(read_cells(writer, agents, error));
    spelling spellings[MOST_COLUMNS];
    for (uint32_t column = 0; column < column_count; column++)
        spellings[column] = choose_spelling(writer, column, agents);

    const cell *next = writer->cells;
    char *text = writer->buffer;
    for (uint32_t agent = 0; agent < agents; agent++) {
        text = put_whole(text, step);
        for (uint32_t column = 0; column < column_count; column++) {
            *text++ = ',';
            text = put_cell(writer, text, *next++, spellings[column]);
        }
        *text++ = '\n';
        if (text - writer->buffer >= BUFFER_BYTES || agent + 1 == agents) {
            TRY(output_write(writer->file, writer->buffer, (size_t)(text - writer->buffer), error));
            text = writer->buffer;
        }
    }
    return THRONG_OK;
}

void trajectory_destroy(trajectory *writer)
{
    if (!writer)
        return;
    for (size_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        free(writer->kind_names[kind]);
    free(writer->cells);
    free(writer->buffer);
    free(writer);
}

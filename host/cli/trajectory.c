/* Chooses a trajectory's format and columns, and reads the agents for it. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/scene_options.h"
#include "cli/trajectory_format.h"

/* Pages keep the memory small, and each costs a world that is split over ranks a pass through its agents. */
enum { PAGES = 64, LEAST_PAGE = 16384, MOST_PAGE = 1 << 22 };

static bool ends_with(const char *name, const char *ending)
{
    return strlen(name) >= strlen(ending) && strcasecmp(name + strlen(name) - strlen(ending), ending) == 0;
}

throng_status trajectory_check_name(const char *name, throng_error *error)
{
    static const char *const others[] = {".npz", ".vtk", ".vtp", ".vtu", ".h5", ".parquet", ".xlsx", ".gz"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (ends_with(name, others[i]))
            return refuse(error,
                          "--trajectory does not write %s; end the name with .csv, with .npy for NumPy, or "
                          "with .pvd for ParaView",
                          others[i]);
    return THRONG_OK;
}

static const trajectory_format *format_for(const char *name)
{
    static const trajectory_format *const named[] = {&npy_format, &paraview_format};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (ends_with(name, named[i]->ending))
            return named[i];
    return &csv_format;
}

const field *trajectory_field(const trajectory *writer, const char *name)
{
    for (uint32_t i = 0; i < writer->field_count; i++)
        if (strcmp(name, writer->fields[i].name) == 0)
            return &writer->fields[i];
    return NULL;
}

static void append_field(trajectory *writer, const char *name, uint32_t type)
{
    field *added = &writer->fields[writer->field_count++];
    *added = (field){name, type, writer->row_size};
    writer->row_size += field_size(added);
}

static throng_status add_column(trajectory *writer, const char *name, throng_error *error)
{
    if (trajectory_field(writer, name))
        return THRONG_OK;
    throng_column_info known[MOST_FIELDS - 1];
    uint32_t count = throng_columns(writer->world, known, COUNT_OF(known));
    count = count < COUNT_OF(known) ? count : COUNT_OF(known);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(name, known[i].name) == 0) {
            append_field(writer, known[i].name, known[i].type);
            return THRONG_OK;
        }
    }
    failure_write(error, "--columns: there is no column '%s'", name);
    failure_hint(error, name, &known[0].name, count, sizeof *known);
    return THRONG_BAD_INPUT;
}

static throng_status add_columns(trajectory *writer, const char *list, throng_error *error)
{
    char name[LISTED_NAME_SIZE];
    if (!option_next_name(&(const char *){list}, name))
        return refuse(error, "--columns names no column; give a list such as x,y,z");
    while (option_next_name(&list, name))
        TRY(add_column(writer, name, error));
    return THRONG_OK;
}

static throng_status write_scene(trajectory *writer, const char *const *inputs, size_t input_count,
                                 throng_error *error)
{
    snprintf(writer->scene_name, sizeof writer->scene_name, "%s" SCENE_RECORD_ENDING, writer->file->name);
    TRY(output_open(&writer->scene_file, writer->scene_name, inputs, input_count, error));
    TRY(scene_print(throng_world_scene(writer->world), writer->scene_file.stream, error));
    return output_flush(&writer->scene_file, error);
}

static throng_status begin_format(trajectory *writer, const char *const *inputs, size_t input_count,
                                  throng_error *error)
{
    const trajectory_format *format = writer->format;
    if (format->keeps_scene && !*writer->file->draft_path)
        return refuse(error, "%s: a %s trajectory needs a regular file, not a pipe or a device",
                      writer->file->name, format->ending);
    if (format->keeps_scene)
        TRY(write_scene(writer, inputs, input_count, error));
    writer->state = calloc(1, format->state_size);
    return writer->state ? format->begin(writer, error) : fail_no_memory(error);
}

throng_status trajectory_create(throng_world *world, const char *name, const char *columns, output_file *file,
                                const char *const *inputs, size_t input_count, trajectory **made,
                                throng_error *error)
{
    trajectory *writer = *made = calloc(1, sizeof *writer);
    if (!writer)
        return fail_no_memory(error);
    writer->world = world;
    writer->file = file;
    writer->format = format_for(name);
    /* With its kinds, a step of the trajectory is all that --start needs. */
    const bool mixed = throng_scene_kind_count(throng_world_scene(world)) > 1;
    const char *usual = mixed ? "x,y,z,vx,vy,vz,kind" : "x,y,z,vx,vy,vz";
    append_field(writer, "step", THRONG_U64);
    TRY(add_columns(writer, writer->format->required, error));
    TRY(add_columns(writer, columns ? columns : usual, error));
    const uint32_t page = throng_agent_count(world) / PAGES + 1;
    writer->page_capacity = page < LEAST_PAGE ? LEAST_PAGE : page > MOST_PAGE ? MOST_PAGE : page;
    writer->rows = calloc(writer->page_capacity, writer->row_size);
    if (!writer->rows)
        return fail_no_memory(error);
    return file ? begin_format(writer, inputs, input_count, error) : THRONG_OK;
}

static throng_status read_page(trajectory *writer, uint64_t step, uint32_t *cursor, uint32_t *count,
                               throng_error *error)
{
    throng_output outputs[MOST_FIELDS];
    for (uint32_t i = 1; i < writer->field_count; i++) {
        const field *one = &writer->fields[i];
        outputs[i - 1] = (throng_output){one->name, writer->rows + one->offset, writer->row_size, one->type};
    }
    const throng_status status = throng_read_page(writer->world, cursor, writer->page_capacity, outputs,
                                                  writer->field_count - 1, count);
    TRY(from_world(writer->world, status, error));
    for (size_t row = 0; row < *count; row++)
        memcpy(writer->rows + row * writer->row_size, &step, sizeof step);
    return THRONG_OK;
}

throng_status trajectory_write(trajectory *writer, uint64_t step, throng_error *error)
{
    if (writer->file && writer->format->begin_step)
        TRY(writer->format->begin_step(writer, step, throng_agent_count(writer->world), error));
    for (uint32_t cursor = 0, count = 0; cursor != THRONG_NO_PAGE;) {
        TRY(read_page(writer, step, &cursor, &count, error));
        if (count > 0)
            TRY(writer->format->write_page(writer, count, error));
    }
    return THRONG_OK;
}

throng_status trajectory_commit(trajectory *writer, throng_error *error)
{
    if (!writer->file)
        return THRONG_OK;
    if (writer->format->end)
        TRY(writer->format->end(writer, error));
    if (writer->format->keeps_scene)
        TRY(output_commit(&writer->scene_file, error));
    return output_commit(writer->file, error);
}

void trajectory_destroy(trajectory *writer)
{
    if (!writer)
        return;
    if (writer->state && writer->format->destroy)
        writer->format->destroy(writer);
    output_close(&writer->scene_file);
    free(writer->state);
    free(writer->rows);
    free(writer);
}

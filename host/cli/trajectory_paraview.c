/* A trajectory for ParaView: a .pvd file that lists a VTK PolyData file for each step, in a folder beside it.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output_folder.h"
#include "cli/trajectory_format.h"

#define FOLDER_ENDING "_steps"

/* One of a step's arrays. Its parts are fields, or there are none and it counts the agents off. */
typedef struct vtk_array {
    const char *name;
    const field *parts[3];
    uint32_t part_count;
    uint64_t start; /* among the appended bytes; it begins with its length */
} vtk_array;

enum { WIDEST_VALUE = 3 * sizeof(double) };
enum { POINTS, VERTICES, FIRST_DATA };

typedef struct paraview_state {
    output_folder folder;
    output_file step_file;
    vtk_array arrays[MOST_FIELDS];
    uint32_t array_count;
    uint64_t appended; /* where those bytes begin in the step's file */
    uint32_t written;  /* agents */
    char *values;      /* a page of one array */
} paraview_state;

static bool add_vector(trajectory *writer, const char *name, const char *x, const char *y, const char *z)
{
    paraview_state *self = writer->state;
    const vtk_array vector = {
        name, {trajectory_field(writer, x), trajectory_field(writer, y), trajectory_field(writer, z)}, 3, 0};
    const bool whole = vector.parts[0] && vector.parts[1] && vector.parts[2];
    if (whole)
        self->arrays[self->array_count++] = vector;
    return whole;
}

static bool is_in_an_array(const paraview_state *self, const field *one)
{
    for (const vtk_array *array = self->arrays; array < self->arrays + self->array_count; array++)
        if (one == array->parts[0] || one == array->parts[1] || one == array->parts[2])
            return true;
    return false;
}

static throng_status begin(trajectory *writer, throng_error *error)
{
    paraview_state *self = writer->state;
    add_vector(writer, "position", "x", "y", "z");
    self->arrays[self->array_count++] = (vtk_array){.name = "connectivity"};
    add_vector(writer, "velocity", "vx", "vy", "vz");
    for (const field *one = writer->fields + 1; one < writer->fields + writer->field_count; one++)
        if (!is_in_an_array(self, one))
            self->arrays[self->array_count++] = (vtk_array){one->name, {one}, 1, 0};
    self->values = malloc((size_t)writer->page_capacity * WIDEST_VALUE);
    if (!self->values)
        return fail_no_memory(error);
    char folder[PATH_MAX];
    const char *name = writer->file->name;
    snprintf(folder, sizeof folder, "%.*s" FOLDER_ENDING, (int)(strlen(name) - strlen(".pvd")), name);
    TRY(output_folder_open(&self->folder, folder, "step-*.vtp", error));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<VTKFile type=\"Collection\" "
          "version=\"1.0\">\n<Collection>\n",
          writer->file->stream);
    return output_flush(writer->file, error);
}

static uint64_t bytes_per_agent(const vtk_array *array)
{
    return array->part_count ? array->part_count * field_size(array->parts[0]) : sizeof(int32_t);
}

static void declare(FILE *stream, const vtk_array *array)
{
    static const char *const types[] = {"Int32", [THRONG_F32] = "Float32", [THRONG_F64] = "Float64",
                                        [THRONG_U32] = "UInt32", [THRONG_U64] = "UInt64"};
    fprintf(
        stream,
        "<DataArray Name=\"%s\" type=\"%s\" NumberOfComponents=\"%u\" format=\"appended\" offset=\"%" PRIu64
        "\"/>\n",
        array->name, types[array->part_count ? array->parts[0]->type : 0], array->part_count == 3 ? 3 : 1,
        array->start);
}

/* One cell holds every point, since ParaView draws only points that are in a cell. */
static void describe_step(paraview_state *self, uint32_t agents)
{
    FILE *stream = self->step_file.stream;
    fprintf(stream,
            "<?xml version=\"1.0\"?>\n"
            "<VTKFile type=\"PolyData\" version=\"1.0\" byte_order=\"%sEndian\" header_type=\"UInt64\">\n"
            "<PolyData>\n<Piece NumberOfPoints=\"%u\" NumberOfVerts=\"%d\">\n<Points>\n",
            is_little_endian() ? "Little" : "Big", agents, agents > 0);
    declare(stream, &self->arrays[POINTS]);
    fputs("</Points>\n<Verts>\n", stream);
    declare(stream, &self->arrays[VERTICES]);
    fprintf(
        stream,
        "<DataArray Name=\"offsets\" type=\"Int32\" format=\"ascii\">%u</DataArray>\n</Verts>\n<PointData>\n",
        agents);
    for (uint32_t i = FIRST_DATA; i < self->array_count; i++)
        declare(stream, &self->arrays[i]);
    fputs("</PointData>\n</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_", stream);
    self->appended = (uint64_t)ftello(stream);
}

static void list_step(trajectory *writer, uint64_t step, const char *name)
{
    const paraview_state *self = writer->state;
    FILE *stream = writer->file->stream;
    fprintf(stream, "<DataSet timestep=\"%" PRIu64 "\" file=\"", step);
    const char *slash = strrchr(self->folder.name, '/');
    for (const char *at = slash ? slash + 1 : self->folder.name; *at; at++)
        fprintf(stream, strchr("&<>\"\t\n\r", *at) ? "&#%d;" : "%c", *at);
    fprintf(stream, "/%s\"/>\n", name);
}

static throng_status end_step(paraview_state *self, throng_error *error)
{
    return self->step_file.stream ? output_commit(&self->step_file, error) : THRONG_OK;
}

/* Lays out the whole file, and leaves gaps for the pages to fill. */
static throng_status begin_step(trajectory *writer, uint64_t step, uint32_t agents, throng_error *error)
{
    paraview_state *self = writer->state;
    char name[48];
    snprintf(name, sizeof name, "step-%06" PRIu64 ".vtp", step);
    TRY(end_step(self, error));
    TRY(output_folder_add(&self->folder, name, &self->step_file, error));
    list_step(writer, step, name);
    uint64_t end = 0;
    for (vtk_array *array = self->arrays; array < self->arrays + self->array_count; array++) {
        array->start = end;
        end += sizeof(uint64_t) + agents * bytes_per_agent(array);
    }
    describe_step(self, agents);
    for (const vtk_array *array = self->arrays; array < self->arrays + self->array_count; array++) {
        TRY(output_seek(&self->step_file, self->appended + array->start, error));
        TRY(output_write(&self->step_file, &(uint64_t){agents * bytes_per_agent(array)}, sizeof(uint64_t),
                         error));
    }
    TRY(output_seek(&self->step_file, self->appended + end, error));
    fputs("\n</AppendedData>\n</VTKFile>\n", self->step_file.stream);
    self->written = 0;
    return output_flush(&self->step_file, error);
}

/* The sizes are constants in each copy, which makes it one instruction. */
static void gather(const trajectory *writer, const vtk_array *array, uint32_t count)
{
    const paraview_state *self = writer->state;
    const size_t stride = bytes_per_agent(array);
    for (size_t row = 0; array->part_count == 0 && row < count; row++)
        memcpy(self->values + row * stride, &(uint32_t){self->written + (uint32_t)row}, sizeof(uint32_t));
    for (size_t part = 0; part < array->part_count; part++) {
        const size_t size = field_size(array->parts[part]);
        const char *from = writer->rows + array->parts[part]->offset;
        char *to = self->values + part * size;
        for (size_t row = 0; row < count; row++, from += writer->row_size, to += stride)
            size == sizeof(float) ? memcpy(to, from, sizeof(float)) : memcpy(to, from, sizeof(double));
    }
}

static throng_status write_page(trajectory *writer, uint32_t count, throng_error *error)
{
    paraview_state *self = writer->state;
    for (const vtk_array *array = self->arrays; array < self->arrays + self->array_count; array++) {
        const uint64_t size = bytes_per_agent(array);
        gather(writer, array, count);
        TRY(output_seek(&self->step_file,
                        self->appended + array->start + sizeof(uint64_t) + self->written * size, error));
        TRY(output_write(&self->step_file, self->values, count * size, error));
    }
    self->written += count;
    return THRONG_OK;
}

static throng_status end(trajectory *writer, throng_error *error)
{
    paraview_state *self = writer->state;
    TRY(end_step(self, error));
    fputs("</Collection>\n</VTKFile>\n", writer->file->stream);
    TRY(output_flush(writer->file, error));
    return output_folder_commit(&self->folder, error);
}

static void destroy(trajectory *writer)
{
    paraview_state *self = writer->state;
    output_close(&self->step_file);
    output_folder_close(&self->folder);
    free(self->values);
}

const trajectory_format paraview_format = {
    .ending = ".pvd",
    .required = "id,x,y,z",
    .keeps_scene = true,
    .state_size = sizeof(paraview_state),
    .begin = begin,
    .begin_step = begin_step,
    .write_page = write_page,
    .end = end,
    .destroy = destroy,
};

/* A trajectory as CSV, with numbers that read back exactly. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/csv_table.h"
#include "cli/number_text.h"
#include "cli/threads.h"
#include "cli/trajectory_format.h"

/* Spelling takes several times as long as writing, so threads each take blocks of rows. */
enum { BLOCK_ROWS = 512, BLOCKS_AT_ONCE = 64 };

/* From this far out a position may be the world's origin plus a float, and needs a double's digits. */
static const double far_position = 1024;

typedef enum spelling { AS_NARROW, AS_WIDE, AS_KIND, AS_FLOAT, AS_POSITION, AS_DOUBLE } spelling;

typedef struct csv_state {
    spelling spellings[MOST_FIELDS];
    char *kind_names[THRONG_MAX_KINDS]; /* as CSV fields */
    uint32_t first_row, end_row;        /* those of the page that are in hand */
    char *texts;                        /* of their blocks, `block_room` bytes apart */
    size_t block_room;
    size_t lengths[BLOCKS_AT_ONCE];
} csv_state;

typedef union cell {
    uint32_t narrow;
    uint64_t wide;
    float single;
    double real;
} cell;

static spelling first_spelling(const field *one)
{
    if (one->type == THRONG_U32)
        return strcmp(one->name, "kind") == 0 ? AS_KIND : AS_NARROW;
    return one->type == THRONG_U64 ? AS_WIDE : one->type == THRONG_F32 ? AS_FLOAT : AS_POSITION;
}

static throng_status begin(trajectory *writer, throng_error *error)
{
    csv_state *self = writer->state;
    const throng_scene *scene = throng_world_scene(writer->world);
    size_t longest_row = (size_t)writer->field_count * NUMBER_TEXT_SIZE;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        self->kind_names[kind] = csv_field(throng_scene_kind_name(scene, kind));
        if (!self->kind_names[kind])
            return fail_no_memory(error);
        longest_row += strlen(self->kind_names[kind]);
    }
    self->block_room = BLOCK_ROWS * longest_row;
    self->texts = malloc(BLOCKS_AT_ONCE * self->block_room);
    if (!self->texts)
        return fail_no_memory(error);
    for (uint32_t i = 0; i < writer->field_count; i++) {
        self->spellings[i] = first_spelling(&writer->fields[i]);
        fprintf(writer->file->stream, "%s%c", writer->fields[i].name,
                i + 1 < writer->field_count ? ',' : '\n');
    }
    return output_flush(writer->file, error);
}

static cell cell_at(const trajectory *writer, size_t row, const field *one)
{
    const char *place = writer->rows + row * writer->row_size + one->offset;
    cell value;
    if (field_size(one) == sizeof value.narrow)
        memcpy(&value.narrow, place, sizeof value.narrow);
    else
        memcpy(&value.wide, place, sizeof value.wide);
    return value;
}

/* One position that is no float shows that the origin is elsewhere, and then none can be shortened. */
static void notice_origin(trajectory *writer, uint32_t count)
{
    csv_state *self = writer->state;
    for (uint32_t i = 0; i < writer->field_count; i++) {
        if (self->spellings[i] != AS_POSITION)
            continue;
        bool are_floats = true;
        for (size_t row = 0; row < count; row++) {
            const double value = cell_at(writer, row, &writer->fields[i]).real;
            are_floats &= value == (float)value;
        }
        self->spellings[i] = are_floats ? AS_POSITION : AS_DOUBLE;
    }
}

static char *put_cell(const csv_state *self, char *text, cell value, spelling how)
{
    if (how == AS_NARROW || how == AS_WIDE)
        return put_whole(text, how == AS_WIDE ? value.wide : value.narrow);
    if (how == AS_KIND)
        return stpcpy(text, self->kind_names[value.narrow]);
    if (how == AS_FLOAT)
        return put_float(text, value.single);
    return how == AS_POSITION && fabs(value.real) < far_position ? put_float(text, (float)value.real)
                                                                 : put_double(text, value.real);
}

static char *put_row(const trajectory *writer, char *text, size_t row)
{
    const csv_state *self = writer->state;
    for (uint32_t i = 0; i < writer->field_count; i++) {
        text = put_cell(self, text, cell_at(writer, row, &writer->fields[i]), self->spellings[i]);
        *text++ = ',';
    }
    text[-1] = '\n';
    return text;
}

static void spell_blocks(void *context, uint32_t first, uint32_t end)
{
    const trajectory *writer = context;
    csv_state *self = writer->state;
    for (uint32_t block = first; block < end; block++) {
        char *const start = self->texts + block * self->block_room;
        char *text = start;
        const uint32_t first_row = self->first_row + block * BLOCK_ROWS;
        for (uint32_t row = first_row; row < first_row + BLOCK_ROWS && row < self->end_row; row++)
            text = put_row(writer, text, row);
        self->lengths[block] = (size_t)(text - start);
    }
}

static throng_status write_page(trajectory *writer, uint32_t count, throng_error *error)
{
    csv_state *self = writer->state;
    notice_origin(writer, count);
    self->end_row = count;
    for (self->first_row = 0; self->first_row < count; self->first_row += BLOCKS_AT_ONCE * BLOCK_ROWS) {
        const uint32_t left = (count - self->first_row + BLOCK_ROWS - 1) / BLOCK_ROWS;
        const uint32_t blocks = left < BLOCKS_AT_ONCE ? left : BLOCKS_AT_ONCE;
        threads_share(NULL, spell_blocks, writer, blocks);
        for (uint32_t block = 0; block < blocks; block++)
            TRY(output_write(writer->file, self->texts + block * self->block_room, self->lengths[block],
                             error));
    }
    return THRONG_OK;
}

static void destroy(trajectory *writer)
{
    csv_state *self = writer->state;
    for (size_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        free(self->kind_names[kind]);
    free(self->texts);
}

const trajectory_format csv_format = {
    .ending = ".csv",
    .required = "id",
    .state_size = sizeof(csv_state),
    .begin = begin,
    .write_page = write_page,
    .destroy = destroy,
};

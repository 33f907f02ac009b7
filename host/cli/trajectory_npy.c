/* A trajectory in version 1.0 of NumPy's format: one array of records, which are the rows as they are read.
 */
#include <inttypes.h>

#include "cli/trajectory_format.h"

/* The format's magic, its version and the length of the rest of the header, which ends at a multiple of 64.
 */
enum { PREAMBLE_BYTES = 10, HEADER_ALIGNMENT = 64 };

typedef struct npy_state {
    uint64_t rows;
} npy_state;

/* The count has a fixed width, so the header is written again in place once it is known. */
static throng_status write_header(trajectory *writer, throng_error *error)
{
    const npy_state *self = writer->state;
    FILE *stream = writer->file->stream;
    TRY(output_seek(writer->file, PREAMBLE_BYTES, error));
    int length = fprintf(stream, "{'descr': [");
    for (const field *one = writer->fields; one < writer->fields + writer->field_count; one++)
        length += fprintf(stream, "('%s', '%c%c%u'), ", one->name, is_little_endian() ? '<' : '>',
                          one->type == THRONG_F32 || one->type == THRONG_F64 ? 'f' : 'u', field_size(one));
    length += fprintf(stream, "], 'fortran_order': False, 'shape': (%20" PRIu64 ",), }", self->rows);
    length += fprintf(stream, "%*s", HEADER_ALIGNMENT - (PREAMBLE_BYTES + length) % HEADER_ALIGNMENT, "\n");
    const unsigned char preamble[PREAMBLE_BYTES] = {
        0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (unsigned char)length, (unsigned char)(length >> 8)};
    TRY(output_seek(writer->file, 0, error));
    TRY(output_write(writer->file, preamble, sizeof preamble, error));
    return output_seek(writer->file, PREAMBLE_BYTES + (uint64_t)length, error);
}

static throng_status write_page(trajectory *writer, uint32_t count, throng_error *error)
{
    ((npy_state *)writer->state)->rows += count;
    return output_write(writer->file, writer->rows, (size_t)count * writer->row_size, error);
}

const trajectory_format npy_format = {
    .ending = ".npy",
    .required = "id",
    .keeps_scene = true,
    .state_size = sizeof(npy_state),
    .begin = write_header,
    .write_page = write_page,
    .end = write_header,
};

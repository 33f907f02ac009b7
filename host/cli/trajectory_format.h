/* What a trajectory's formats share. Each takes a step's agents in order of id, a page of rows at a time. */
#ifndef CLI_TRAJECTORY_FORMAT_H
#define CLI_TRAJECTORY_FORMAT_H

#include "cli/trajectory.h"

enum { MOST_FIELDS = 256 };

/* A column, in the type that holds it exactly. */
typedef struct field {
    const char *name;
    uint32_t type;
    uint32_t offset; /* in a row */
} field;

/* Its hooks may be NULL, but for `begin` and `write_page`. */
typedef struct trajectory_format {
    const char *ending;
    const char *required; /* columns that it always has */
    bool keeps_scene;     /* in a file beside it */
    size_t state_size;
    throng_status (*begin)(trajectory *writer, throng_error *error);
    throng_status (*begin_step)(trajectory *writer, uint64_t step, uint32_t agents, throng_error *error);
    throng_status (*write_page)(trajectory *writer, uint32_t count, throng_error *error);
    throng_status (*end)(trajectory *writer, throng_error *error);
    void (*destroy)(trajectory *writer);
} trajectory_format;

extern const trajectory_format csv_format, npy_format, paraview_format;

struct trajectory {
    throng_world *world;
    output_file *file;
    output_file scene_file;
    char scene_name[PATH_MAX];
    const trajectory_format *format;
    void *state;               /* the format's; starts zeroed */
    field fields[MOST_FIELDS]; /* "step" and "id" come first */
    uint32_t field_count;
    uint32_t row_size; /* rows have no padding */
    char *rows;
    uint32_t page_capacity;
};

static inline uint32_t field_size(const field *one)
{
    return one->type == THRONG_F32 || one->type == THRONG_U32 ? 4 : 8;
}

static inline bool is_little_endian(void)
{
    return *(const unsigned char *)&(uint32_t){1} == 1;
}

/* NULL if the trajectory has none of that name. */
const field *trajectory_field(const trajectory *writer, const char *name);

#endif

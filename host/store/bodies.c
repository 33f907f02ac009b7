/* The device scatters the bodies into slot order, so that the host finds any one in a single cache line or
 * two. */
#include "store/bodies.h"

enum { BODIES_PER_GROUP = 8192 };

static const char *const body_columns[] = {"x", "y", "z", "vx", "vy", "vz", "facing_x", "facing_z"};

_Static_assert(sizeof(body) == COUNT_OF(body_columns) * sizeof(uint32_t), "a body is a word for each column");

void bodies_destroy(body_view *self, const store *agents)
{
    window_destroy(agents->device, &self->gathered);
    self->bodies = NULL;
}

throng_status bodies_make_room(body_view *self, const store *agents, throng_error *error)
{
    const size_t bytes = agents->memory.capacity * sizeof(body);
    if (bytes <= self->gathered.backing.bytes)
        return THRONG_OK;
    bodies_destroy(self, agents);
    return window_create(agents->device, bytes, &self->gathered, error);
}

void bodies_gather(body_view *self, store *agents, const char *stage)
{
    Rows rows = {
        .count = agents->ids.living, .stride = agents->memory.stride, .columns = COUNT_OF(body_columns)};
    for (uint32_t listed = 0; listed < rows.columns; listed++)
        rows.column[listed] = columns_find(&agents->columns, body_columns[listed]);
    kernel *gather = agents->rows.by_slot;
    const bool is_read_in_place = self->gathered.mapped != NULL;
    window_shut(agents->device, &self->gathered);
    LAUNCH(agents->device, gather, stage, kernel_groups(gather, rows.count, BODIES_PER_GROUP),
           VALUE_ARGUMENT(rows), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(self->gathered.backing));
    if (is_read_in_place)
        self->bodies = window_open(agents->device, &self->gathered, 0);
}

void bodies_request(body_view *self, store *agents, const char *stage)
{
    bodies_gather(self, agents, stage);
    self->bodies = window_open(agents->device, &self->gathered, agents->ids.slots * sizeof(body));
}

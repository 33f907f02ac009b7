/* The look-ahead on its own, over every agent. Its results go to the sorted copy, which is idle between
 * steps. */
#include <stdlib.h>

#include "base/memory.h"
#include "level/queries.h"

enum { LOOKERS_PER_GROUP = 128 };

/* `words` has room for the ways' columns, the agents' slots, and a rank for every slot. */
static throng_status read_ways(const store *agents, uint32_t *words, throng_way *ways, throng_error *error)
{
    const size_t count = agents->ids.living;
    const size_t column_bytes = agents->memory.stride * sizeof *words;
    uint32_t *slots = words + WAY_COLUMNS * count;
    uint32_t *ranks = slots + count;
    for (size_t i = 0; i < WAY_COLUMNS; i++)
        device_download(agents->device, words + i * count, &agents->memory.sorted, i * column_bytes,
                        count * sizeof *words);
    store_download(agents, COLUMN_SLOT, 0, agents->ids.living, slots);
    for (uint32_t slot = 0, rank = 0; slot < agents->ids.slots; slot++) {
        ranks[slot] = rank;
        rank += (agents->ids.records[slot] & RECORD_ALIVE) != 0;
    }
    TRY(device_wait(agents->device, error));
    for (size_t place = 0; place < count; place++) {
        const float *reals = (const float *)words + place;
        const float *direction = reals + WAY_DIRECTION * count;
        ways[ranks[slots[place]]] = (throng_way){words[WAY_CHOICE * count + place],
                                                 reals[WAY_DISTANCE * count],
                                                 {direction[0], direction[count], direction[2 * count]}};
    }
    return THRONG_OK;
}

throng_status level_look_ahead(level *self, store *agents, Looking looking, throng_way *ways,
                               throng_error *error)
{
    looking.agents = agents->ids.living;
    looking.stride = agents->memory.stride;
    if (looking.agents == 0)
        return THRONG_OK;
    uint32_t *words = NULL;
    if (ways)
        TRY(RESIZE_ARRAY(words, (WAY_COLUMNS + 1) * (size_t)looking.agents + agents->ids.slots, error));
    const Level layout = level_for_kernels(self, agents->origin);
    kernel *launched = self->kernels.look_ahead;
    LAUNCH(self->device, launched, "look_ahead", kernel_groups(launched, looking.agents, LOOKERS_PER_GROUP),
           LEVEL_ARGUMENTS(self, layout), VALUE_ARGUMENT(looking), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(agents->memory.sorted));
    const throng_status status =
        ways ? read_ways(agents, words, ways, error) : device_wait(self->device, error);
    free(words);
    return status;
}

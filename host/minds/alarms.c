/* Finds the alarms that are due. A scan of one word a slot beats a queue: it gives slot order with no sort,
 * needs no upkeep when an alarm changes, and takes about a tenth of a nanosecond an agent. */
#include "minds/alarms.h"

#include <stdlib.h>

#include "base/memory.h"

enum { BLOCK = 32 };

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    alarm_clock *self = module;
    return GROW_ARRAY(self->due, self->room, (uint64_t)capacity + 1, error);
}

static void despawning(void *module, uint32_t slot)
{
    alarms_set(module, slot, 0);
}

void alarms_configure(alarm_clock *self, const char *name, column_table *columns)
{
    static const ledger_hooks hooks = {.reserve = reserve, .despawning = despawning};
    self->book.name = name;
    self->book.row_size = sizeof(moment);
    self->book.hooks = &hooks;
    self->book.module = self;
    columns_add_ledger(columns, &self->book);
}

void alarms_destroy(alarm_clock *self)
{
    ledger_close(&self->book);
    free(self->due);
}

static uint32_t is_due(moment alarm, moment now)
{
    return (uint32_t)(alarm == now) | (uint32_t)(alarm == ALARM_AT_ONCE);
}

/* A fixed count with no early exit, so that it compiles to vector comparisons. */
static bool has_due(const moment *block, moment now)
{
    uint32_t any = 0;
    for (uint32_t i = 0; i < BLOCK; i++)
        any |= is_due(block[i], now);
    return any;
}

uint32_t alarms_ring(alarm_clock *self, const id_table *ids, moment now)
{
    moment *alarms = self->book.rows;
    uint32_t *due = self->due;
    uint32_t count = 0;
    for (uint32_t first = 0; first < ids->slots; first += BLOCK) {
        const uint32_t end = ids->slots - first < BLOCK ? ids->slots : first + BLOCK;
        if (end - first == BLOCK && !has_due(alarms + first, now))
            continue;
        for (uint32_t slot = first; slot < end; slot++) {
            due[count] = slot;
            count += is_due(alarms[slot], now);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        alarms[due[i]] = 0;
    return count;
}

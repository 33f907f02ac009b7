/* Finds the alarms that are due. A scan of one word a slot beats a queue: it gives slot order with no sort,
 * needs no upkeep when an alarm changes, and takes well under a nanosecond an agent. */
#include "minds/alarms.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number_set.h"

enum { BLOCK = 32 };

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    alarm_clock *self = module;
    return GROW_ARRAY(self->due, self->room, capacity, error);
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

/* A bit for each. The count is fixed and the bits are a table, so that it compiles to vector operations. */
static uint32_t due_in_block(const moment *block, moment now)
{
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    static const uint32_t bits[BLOCK] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                         FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
    uint32_t due = 0;
#pragma GCC unroll 1 /* unrolled first, the loop would stay scalar */
    for (uint32_t i = 0; i < BLOCK; i++)
        due |= bits[i] & (0 - is_due(block[i], now));
    return due;
}

uint32_t alarms_ring(alarm_clock *self, const id_table *ids, moment now)
{
    moment *alarms = self->book.rows;
    uint32_t count = 0, first = 0;
    for (; ids->slots - first >= BLOCK; first += BLOCK)
        for (uint32_t due = due_in_block(alarms + first, now); due; due &= due - 1)
            self->due[count++] = first + lowest_bit(due);
    for (; first < ids->slots; first++)
        if (is_due(alarms[first], now))
            self->due[count++] = first;
    for (uint32_t i = 0; i < count; i++)
        alarms[self->due[i]] = 0;
    return count;
}

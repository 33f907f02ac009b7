/* The column table, and the columns that every world has. */
#include "store/columns.h"

#include <string.h>

enum { OPEN = COLUMN_READABLE | COLUMN_WRITABLE | COLUMN_STATE };

static const column fixed_columns[FIXED_COLUMNS] = {
    [COLUMN_X] = {"x", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_Y] = {"y", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_Z] = {"z", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_VX] = {"vx", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_VY] = {"vy", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_VZ] = {"vz", THRONG_F32, OPEN, .most = FURTHEST_PLACE},
    [COLUMN_SLOT] = {".slot", THRONG_U32, .flags = 0},
    [COLUMN_KIND] = {"kind", THRONG_U32, .flags = OPEN | COLUMN_CATEGORY},
    [COLUMN_NEIGHBOURS] = {"neighbours", THRONG_U32, .flags = COLUMN_READABLE},
};

static const column id_column = {"id", THRONG_U64, .flags = COLUMN_READABLE | COLUMN_STATE};
static const column tag_column = {"tag", THRONG_U64, OPEN, .most = (double)UINT64_MAX};

void columns_start(column_table *self, uint32_t kinds)
{
    memcpy(self->rows, fixed_columns, sizeof fixed_columns);
    self->rows[COLUMN_KIND].most = (double)kinds - 1;
    self->count = FIXED_COLUMNS;
    self->ledger_row_count = self->ledger_count = 0;
}

throng_status columns_add(column_table *self, const column *added, throng_error *error)
{
    if (columns_find(self, added->name) != NO_COLUMN)
        return fail(error, THRONG_BAD_INPUT, "the world already has a column named '%s'", added->name);
    if (added->ledger) {
        self->ledger_rows[self->ledger_row_count++] = *added;
        return THRONG_OK;
    }
    if (self->count == MOST_COLUMNS)
        return fail(error, THRONG_BAD_INPUT, "the scene needs more than the limit of %d columns",
                    MOST_COLUMNS);
    const uint32_t place = added->flags & COLUMN_PASSING ? self->count : columns_kept(self);
    memmove(&self->rows[place + 1], &self->rows[place], (self->count++ - place) * sizeof *added);
    self->rows[place] = *added;
    return THRONG_OK;
}

void columns_add_ledger(column_table *self, ledger *added)
{
    self->ledgers[self->ledger_count++] = added;
}

uint32_t columns_next(const column_table *self, uint32_t number)
{
    if (number + 1 == self->count)
        return COLUMN_TAG;
    return number + 1 == FIRST_LEDGER_COLUMN + self->ledger_row_count ? NO_COLUMN : number + 1;
}

const column *columns_row(const column_table *self, uint32_t number)
{
    if (number >= FIRST_LEDGER_COLUMN)
        return &self->ledger_rows[number - FIRST_LEDGER_COLUMN];
    return number == COLUMN_ID ? &id_column : number == COLUMN_TAG ? &tag_column : &self->rows[number];
}

uint32_t columns_find(const column_table *self, const char *name)
{
    for (uint32_t number = 0; number != NO_COLUMN; number = columns_next(self, number))
        if (strcmp(columns_row(self, number)->name, name) == 0)
            return number;
    return strcmp(name, id_column.name) == 0 ? COLUMN_ID : NO_COLUMN;
}

uint32_t columns_kept(const column_table *self)
{
    uint32_t kept = self->count;
    while (self->rows[kept - 1].flags & COLUMN_PASSING)
        kept--;
    return kept;
}

uint32_t column_initial_word(const column *row)
{
    if (row->type != THRONG_F32)
        return (uint32_t)row->initial;
    uint32_t word = 0;
    memcpy(&word, &(float){(float)row->initial}, sizeof word);
    return word;
}

uint32_t columns_describe(const column_table *self, throng_column_info *described, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t number = COLUMN_ID; number != NO_COLUMN;
         number = number == COLUMN_ID ? 0 : columns_next(self, number)) {
        const column *row = columns_row(self, number);
        if (!(row->flags & COLUMN_READABLE))
            continue;
        /* A position is the origin plus a float, which only a double holds. */
        if (described && count < capacity)
            described[count] = (throng_column_info){row->name, number <= COLUMN_Z ? THRONG_F64 : row->type,
                                                    (row->flags & COLUMN_WRITABLE) != 0,
                                                    .category = (row->flags & COLUMN_CATEGORY) != 0};
        count++;
    }
    return count;
}

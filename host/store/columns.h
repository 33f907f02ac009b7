/* The column table: what each agent has. It drives allocation, reading, writing, hashing and snapshots. */
#ifndef STORE_COLUMNS_H
#define STORE_COLUMNS_H

#include <throng/agents.h>

#include "base/status.h"
#include "kernels/layout.h"

enum {
    COLUMN_READABLE = 1, /* callers see it */
    COLUMN_WRITABLE = 2,
    COLUMN_STATE = 4,    /* later steps depend on it, so it is hashed */
    COLUMN_PASSING = 8,  /* it means nothing between steps */
    COLUMN_CATEGORY = 16 /* its values tell agents apart, and measure nothing */
};

/* The limit on a coordinate or a velocity. Squares of sums of these stay far within a float's range. */
#define FURTHEST_PLACE 1e9

typedef struct ledger ledger;

typedef struct column {
    char name[32];
    uint32_t type;  /* THRONG_F32 or THRONG_U32, but for the id and the tag */
    uint32_t flags; /* COLUMN_... */
    double initial;
    double most; /* the greatest magnitude that a caller may write */
    /* Of a category's first values. The module keeps them until it is next configured. */
    const char *const *labels;
    uint32_t label_count;
    ledger *ledger; /* NULL on the device; else the column is the word at `offset` in each row of this */
    size_t offset;
} column;

enum { MOST_LEDGERS = 16, MOST_LEDGER_COLUMNS = 32 };

/* A device column's number is its place here. The fixed ones come first, and the passing ones last. */
typedef struct column_table {
    column rows[MOST_COLUMNS];
    uint32_t count;
    column ledger_rows[MOST_LEDGER_COLUMNS];
    uint32_t ledger_row_count;
    ledger *ledgers[MOST_LEDGERS];
    uint32_t ledger_count;
} column_table;

/* The numbers of the host's columns, and of none. */
enum {
    COLUMN_ID = MOST_COLUMNS,
    COLUMN_TAG,
    FIRST_LEDGER_COLUMN,
    NO_COLUMN = FIRST_LEDGER_COLUMN + MOST_LEDGER_COLUMNS
};

/* The fixed columns alone, for a scene with that many kinds. */
void columns_start(column_table *self, uint32_t kinds);

/* Adding may renumber the passing columns, so look numbers up once the table is whole. */
throng_status columns_add(column_table *self, const column *added, throng_error *error);

void columns_add_ledger(column_table *self, ledger *added);

/* Goes through every column but the id, from 0 until it gives NO_COLUMN. */
uint32_t columns_next(const column_table *self, uint32_t number);

const column *columns_row(const column_table *self, uint32_t number);
uint32_t columns_find(const column_table *self, const char *name);

/* How many are not passing. */
uint32_t columns_kept(const column_table *self);

uint32_t column_initial_word(const column *row);

/* As throng_columns. */
uint32_t columns_describe(const column_table *self, throng_column_info *described, uint32_t capacity);

#endif

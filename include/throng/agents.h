/* Agents in bulk: spawning, despawning, and writing and reading their columns.
 *
 * Columns go by name: "x", "y", "z", "vx", "vy", "vz", "kind", "tag" (64 bits of the caller's), and
 * the read-only "id" and "neighbours" (how many the agent saw in the last step). "position" and
 * "velocity" stand for three values in a row. A batch applies whole or not at all. */
#ifndef THRONG_AGENTS_H
#define THRONG_AGENTS_H

#include "world.h"

/* Never 0. Ids depend only on the order of spawns and despawns, and are refused once despawned. */
typedef uint64_t throng_id;

/* For `kinds`, which has a bit for each kind that is wanted. */
#define THRONG_ALL_KINDS 0xFFFFFFFFU

/* Real columns take either real type, and whole-number columns either whole type that holds them.
 * Far from (0, 0, 0), only THRONG_F64 carries a position at the accuracy that the world keeps. */
enum { THRONG_F32 = 1, THRONG_F64 = 2, THRONG_U32 = 3, THRONG_U64 = 4 };

/* The caller's memory for one column: agent i's value is `i * stride` bytes from `data`. An input
 * with a stride of 0 gives every agent the same value. The world keeps neither pointer. */
typedef struct throng_input {
    const char *name;
    const void *data;
    uint32_t stride;
    uint32_t type;
} throng_input;

typedef struct throng_output {
    const char *name;
    void *data;
    uint32_t stride;
    uint32_t type;
} throng_output;

typedef struct throng_column_info {
    const char *name; /* lives until the world's scene next changes */
    uint32_t type;    /* the type that holds every value exactly */
    uint32_t writable;
    uint32_t category; /* 1 if its values tell agents apart, as "kind" does, and measure nothing */
    uint32_t reserved;
} throng_column_info;

/* Fills at most `capacity` entries, one for each single-valued column, and returns how many exist. */
THRONG_API uint32_t throng_columns(const throng_world *world, throng_column_info *columns, uint32_t capacity);

/* The name of a category's value, or NULL if it has none. It lives as the column's name does. */
THRONG_API const char *throng_column_label(const throng_world *world, const char *name, uint32_t value);

/* It does not wait for a step in flight, whose end may remove agents. */
THRONG_API uint32_t throng_agent_count(const throng_world *world);

/* Makes room for `agents` in all, so that spawning up to that number does not move the columns. */
THRONG_API throng_status throng_reserve(throng_world *world, uint32_t agents);

/* Adds `count` agents. Columns left out are 0. `ids` receives their ids, and may be NULL. */
THRONG_API throng_status throng_spawn(throng_world *world, uint32_t count, const throng_input *inputs,
                                      uint32_t input_count, throng_id *ids);

/* Removes agents. An id may appear once. */
THRONG_API throng_status throng_despawn(throng_world *world, const throng_id *ids, uint32_t count);

/* Write and read the columns of `count` agents. NULL for `ids` means every agent, and `count` must
 * then be their number; they come in order of id. In a write, an id may appear once. */
THRONG_API throng_status throng_write(throng_world *world, const throng_id *ids, uint32_t count,
                                      const throng_input *inputs, uint32_t input_count);
THRONG_API throng_status throng_read(throng_world *world, const throng_id *ids, uint32_t count,
                                     const throng_output *outputs, uint32_t output_count);

#define THRONG_NO_PAGE UINT32_MAX

/* Reads every agent in order of id, a page of at most `capacity` at a time. Start `cursor` at 0, and call
 * until it is THRONG_NO_PAGE. `count` receives the page's length, which may be 0. */
THRONG_API throng_status throng_read_page(throng_world *world, uint32_t *cursor, uint32_t capacity,
                                          const throng_output *outputs, uint32_t output_count,
                                          uint32_t *count);

#endif

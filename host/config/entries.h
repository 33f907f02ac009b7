/* The entries of a scene's collections. Errors give only the cause; the caller adds the place. */
#ifndef CONFIG_ENTRIES_H
#define CONFIG_ENTRIES_H

#include "config/layers.h"

/* Of an entry and its ancestors. It bounds the cost of finding a value. */
enum { MAX_GENERATIONS = 32 };

/* The table of the collection that the first `length` bytes name; else NULL. */
scene_table *entries_table(const throng_scene *scene, const char *name, size_t length);

/* NO_ENTRY if no entry has the first `length` bytes as its name. */
uint32_t entries_number(const scene_table *table, const char *name, size_t length);

/* The same, but a failure that offers the nearest name. */
throng_status entries_find(const scene_table *table, const char *name, size_t length, uint32_t *entry,
                           throng_error *error);

/* Checks the name and the limit, and adds an entry with no parent. */
throng_status entries_add(const throng_scene *scene, scene_table *table, const char *name, size_t length,
                          int32_t layer, throng_error *error);

/* Adds a copy of `entry` that states nothing, unchecked. */
throng_status entries_append(scene_table *table, scene_entry entry, throng_error *error);

/* Whether `entry` may extend `parent`, without a cycle or too long a chain. */
throng_status entries_check_parent(const scene_table *table, uint32_t entry, uint32_t parent,
                                   throng_error *error);

#endif

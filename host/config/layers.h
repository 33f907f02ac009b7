/* The inside of a scene: a table for the world and for each collection, of what each entry states.
 *
 * One rule resolves every knob: the nearest entry that states it, in its latest layer, or else the default.
 * The world is a table with one entry, which has no name. */
#ifndef CONFIG_LAYERS_H
#define CONFIG_LAYERS_H

#include "config/scene.h"
#include "config/statement.h"

enum { MAX_SCENE_FILES = 16 };

/* A layer is the index of a scene file, from the most extended on, or one of these. */
enum { LAYER_DEFAULT = -1, LAYER_OVERRIDE = MAX_SCENE_FILES };

/* The first of a scene's tables. */
enum { WORLD_TABLE, KIND_TABLE };

typedef struct scene_file {
    char *name;   /* a path as it was given, a built-in scene's name, or the caller's name for a text */
    char *source; /* what loads it again from any folder; NULL for a text in memory */
    size_t folder_length; /* of the start of `name` that paths in the file are relative to */
    bool trusted;         /* code in it needs no leave */
    bool sealed;          /* it may not bring in other files */
} scene_file;

typedef struct scene_row {
    knob knob;
    const knob_group *group; /* NULL for a row that the scene adds: a reaction or a parameter */
    statement *fallback;
    char *texts; /* such a row's name, unit and help */
} scene_row;

/* What one entry states for one row. Each may be NULL. */
typedef struct scene_slot {
    statement *loaded; /* by the latest file that states it */
    statement *override;
} scene_slot;

typedef struct scene_entry {
    char name[NAME_SIZE];
    uint32_t parent;       /* or NO_ENTRY */
    int32_t layer;         /* the latest to add it or to give it a parent */
    uint32_t extends_line; /* in that layer; else 0 */
    uint32_t reaction_row; /* a kind's "reactions.KIND" */
    scene_slot *slots;     /* by row, as far as the last that it states */
    uint32_t slot_count;
} scene_entry;

typedef struct scene_table {
    const knob_collection *collection; /* NULL for the world */
    scene_row *rows;
    uint32_t row_count;
    scene_entry *entries;
    uint32_t entry_count;
    uint32_t *by_name; /* a hash table of the entries' numbers, made with the first entry */
} scene_table;

struct throng_scene {
    scene_table *tables;
    uint32_t table_count;
    scene_file files[MAX_SCENE_FILES];
    uint32_t file_count;
    scene_rule rule;
};

/* A value, and the entry that states it: NO_ENTRY for a default. */
typedef struct resolved {
    const statement *value;
    uint32_t entry;
} resolved;

/* The collection must be one of the scene's; NULL is the world. */
scene_table *layers_table(const throng_scene *scene, const knob_collection *collection);

/* The row at `place` in the order that rows are shown: those of groups, then reactions, then parameters.
 * They are stored in the order that they were added, which differs between equal scenes. */
uint32_t layers_shown_row(const throng_scene *scene, const scene_table *table, uint32_t place);

/* "default", "override", or the name of the layer's file. */
const char *layers_name(const throng_scene *scene, int32_t layer);

/* Keeps a copy of `file` as the next layer's. */
throng_status layers_add_file(throng_scene *scene, const scene_file *file, throng_error *error);

/* Adds a row that belongs to no group, or replaces one if `index` is not the count of rows. Copies its texts.
 */
throng_status layers_put_row(const throng_scene *scene, scene_table *table, uint32_t index, const knob *row,
                             throng_error *error);

/* Adds the "reactions.KIND" row of a kind that is about to be added. */
throng_status layers_add_reaction(const throng_scene *scene, scene_entry *kind, throng_error *error);

/* Copies `value` into its layer for one entry or a run of kinds: into all of them or none. */
throng_status layers_state(scene_entry *entries, uint32_t count, uint32_t row, const statement *value,
                           throng_error *error);
void layers_remove_override(scene_entry *entry, uint32_t row);

/* What the entry itself states, in the latest layer up to `top`; else NULL. */
const statement *layers_stated(const scene_entry *entry, uint32_t row, int32_t top);

/* The value that holds for the entry. A "reactions.KIND" row that nothing states takes another row's. */
resolved layers_resolve(const scene_table *table, uint32_t entry, uint32_t row);

#endif

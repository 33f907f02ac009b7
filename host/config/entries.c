/* Adds, finds and lists the entries of collections. */
#include "config/entries.h"

#include <stdlib.h>
#include <string.h>

#include <xxhash.h>

#include "base/spelling.h"
#include "config/knob_path.h"

const knob_collection kind_collection = {"kinds", "kind", THRONG_MAX_KINDS, "The kinds of agent"};

static bool is_named(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

scene_table *entries_table(const throng_scene *scene, const char *name, size_t length)
{
    for (uint32_t i = KIND_TABLE; i < scene->table_count; i++)
        if (is_named(scene->tables[i].collection->name, name, length))
            return &scene->tables[i];
    return NULL;
}

/* At most half of them are ever full. */
static size_t bucket_count(const scene_table *table)
{
    return 2 * (size_t)(table->collection ? table->collection->limit : 1);
}

/* The bucket that holds the name's entry, or else the empty one where it would go. */
static uint32_t *find_bucket(const scene_table *table, const char *name, size_t length)
{
    size_t at = XXH3_64bits(name, length) % bucket_count(table);
    while (table->by_name[at] != NO_ENTRY && !is_named(table->entries[table->by_name[at]].name, name, length))
        at = (at + 1) % bucket_count(table);
    return &table->by_name[at];
}

uint32_t entries_number(const scene_table *table, const char *name, size_t length)
{
    return table->entry_count > 0 ? *find_bucket(table, name, length) : NO_ENTRY;
}

throng_status entries_find(const scene_table *table, const char *name, size_t length, uint32_t *entry,
                           throng_error *error)
{
    *entry = entries_number(table, name, length);
    if (*entry != NO_ENTRY)
        return THRONG_OK;
    char word[2 * NAME_SIZE];
    text_format(word, sizeof word, "%.*s", (int)length, name);
    const knob_collection *collection = table->collection;
    if (table->entry_count == 0)
        return fail(error, THRONG_BAD_INPUT, "no %s is named '%s'; the scene has no %s", collection->noun,
                    word, collection->name);
    const char *nearest = table->entries[0].name;
    for (uint32_t i = 1; i < table->entry_count; i++)
        nearest = nearest_name(word, (const char *[]){nearest, table->entries[i].name}, 2);
    return fail(error, THRONG_BAD_INPUT, "no %s is named '%s'; the nearest is '%s'", collection->noun, word,
                nearest);
}

static throng_status make_room(scene_table *table, throng_error *error)
{
    if (!table->by_name) {
        table->by_name = malloc(bucket_count(table) * sizeof *table->by_name);
        if (!table->by_name)
            return fail_no_memory(error);
        memset(table->by_name, 0xff, bucket_count(table) * sizeof *table->by_name); /* NO_ENTRY */
    }
    const size_t count = table->entry_count;
    if ((count & (count - 1)) != 0) /* the room is a power of two */
        return THRONG_OK;
    scene_entry *grown = realloc(table->entries, (count ? 2 * count : 1) * sizeof *grown);
    if (!grown)
        return fail_no_memory(error);
    table->entries = grown;
    return THRONG_OK;
}

/* Needs room. */
static void append(scene_table *table, scene_entry entry)
{
    entry.slots = NULL;
    entry.slot_count = 0;
    *find_bucket(table, entry.name, strlen(entry.name)) = table->entry_count;
    table->entries[table->entry_count++] = entry;
}

throng_status entries_append(scene_table *table, scene_entry entry, throng_error *error)
{
    TRY(make_room(table, error));
    append(table, entry);
    return THRONG_OK;
}

throng_status entries_add(const throng_scene *scene, scene_table *table, const char *name, size_t length,
                          int32_t layer, throng_error *error)
{
    const knob_collection *collection = table->collection;
    const bool is_kind = collection == &kind_collection;
    TRY(check_name(name, length, error));
    scene_entry added = {.parent = NO_ENTRY, .layer = layer};
    memcpy(added.name, name, length);
    if (is_named("none", name, length) ||
        (is_kind && (is_named("own", name, length) || is_named("others", name, length))))
        return fail(error, THRONG_BAD_INPUT, "'%s' has its own meaning; choose another name", added.name);
    if (entries_number(table, name, length) != NO_ENTRY)
        return fail(error, THRONG_BAD_INPUT, "another %s already has that name", collection->noun);
    if (table->entry_count == collection->limit)
        return fail(error, THRONG_BAD_INPUT, "a scene is limited to %u %s", collection->limit,
                    collection->name);
    TRY(make_room(table, error));
    if (is_kind)
        TRY(layers_add_reaction(scene, &added, error));
    append(table, added);
    return THRONG_OK;
}

static throng_status refuse_cycle(const scene_table *table, uint32_t entry, uint32_t parent,
                                  throng_error *error)
{
    char circle[MAX_GENERATIONS * (NAME_SIZE + 2)] = "";
    text_add_to_list(circle, sizeof circle, table->entries[entry].name);
    for (; parent != entry; parent = table->entries[parent].parent)
        text_add_to_list(circle, sizeof circle, table->entries[parent].name);
    return fail(error, THRONG_BAD_INPUT, "the %s extend one another in a cycle: %s, %s",
                table->collection->name, circle, table->entries[entry].name);
}

throng_status entries_check_parent(const scene_table *table, uint32_t entry, uint32_t parent,
                                   throng_error *error)
{
    uint32_t generations = 1;
    for (uint32_t ancestor = parent; ancestor != NO_ENTRY; ancestor = table->entries[ancestor].parent) {
        if (ancestor == entry)
            return refuse_cycle(table, entry, parent, error);
        if (++generations > MAX_GENERATIONS)
            return fail(error, THRONG_BAD_INPUT,
                        "the chain of %s that extend one another is over the limit of %d",
                        table->collection->name, MAX_GENERATIONS);
    }
    return THRONG_OK;
}

uint32_t scene_entry_count(const throng_scene *scene, const knob_collection *collection)
{
    return layers_table(scene, collection)->entry_count;
}

const char *scene_entry_name(const throng_scene *scene, const knob_collection *collection, uint32_t entry)
{
    return layers_table(scene, collection)->entries[entry].name;
}

uint32_t scene_entry_parent(const throng_scene *scene, const knob_collection *collection, uint32_t entry)
{
    return layers_table(scene, collection)->entries[entry].parent;
}

throng_status scene_find_entry(const throng_scene *scene, const knob_collection *collection, const char *name,
                               uint32_t *entry, throng_error *error)
{
    return entries_find(layers_table(scene, collection), name, strlen(name), entry, error);
}

uint32_t throng_scene_collection_count(const throng_scene *scene)
{
    return scene ? scene->table_count - KIND_TABLE : 0;
}

throng_status throng_scene_collection(const throng_scene *scene, uint32_t index, throng_collection_info *info,
                                      throng_error *error)
{
    if (!scene || !info)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_collection: an argument is NULL");
    if (index >= throng_scene_collection_count(scene))
        return fail(error, THRONG_BAD_INPUT, "there is no collection %u; the scene has %u", index,
                    throng_scene_collection_count(scene));
    const knob_collection *collection = scene->tables[KIND_TABLE + index].collection;
    *info = (throng_collection_info){collection->name, collection->noun, collection->help, collection->limit};
    return THRONG_OK;
}

static throng_status refuse_collection(const throng_scene *scene, const char *name, throng_error *error)
{
    char list[512] = "";
    for (uint32_t i = KIND_TABLE; i < scene->table_count; i++)
        text_add_to_list(list, sizeof list, scene->tables[i].collection->name);
    return fail(error, THRONG_BAD_INPUT, "%.200s: no such collection; there are %s", name, list);
}

throng_status throng_scene_add_entry(throng_scene *scene, const char *collection, const char *name,
                                     const char *extends, throng_error *error)
{
    if (!scene || !collection || !name)
        return fail(error, THRONG_BAD_INPUT, "the scene, the collection or the entry's name is NULL");
    scene_table *table = entries_table(scene, collection, strlen(collection));
    if (!table)
        return refuse_collection(scene, collection, error);
    uint32_t parent = NO_ENTRY;
    if (extends)
        TRY(blame_field("extends", entries_find(table, extends, strlen(extends), &parent, error), error));
    TRY(blame_field("extends", entries_check_parent(table, table->entry_count, parent, error), error));
    TRY(blame_field(name, entries_add(scene, table, name, strlen(name), LAYER_OVERRIDE, error), error));
    table->entries[table->entry_count - 1].parent = parent;
    return THRONG_OK;
}

uint32_t throng_scene_entry_count(const throng_scene *scene, const char *collection)
{
    const scene_table *table =
        scene && collection ? entries_table(scene, collection, strlen(collection)) : NULL;
    return table ? table->entry_count : 0;
}

const char *throng_scene_entry_name(const throng_scene *scene, const char *collection, uint32_t entry)
{
    if (entry >= throng_scene_entry_count(scene, collection))
        return NULL;
    return entries_table(scene, collection, strlen(collection))->entries[entry].name;
}

throng_status throng_scene_add_kind(throng_scene *scene, const char *name, const char *extends,
                                    throng_error *error)
{
    return throng_scene_add_entry(scene, kind_collection.name, name, extends, error);
}

uint32_t throng_scene_kind_count(const throng_scene *scene)
{
    return throng_scene_entry_count(scene, kind_collection.name);
}

const char *throng_scene_kind_name(const throng_scene *scene, uint32_t kind)
{
    return throng_scene_entry_name(scene, kind_collection.name, kind);
}

/* Builds a document from libyaml's events. Its own loader would accept duplicate keys, and take
 * quadratic time over deep nesting before anything could be refused. */
#include "config/document.h"

#include <stdlib.h>
#include <string.h>

#include <yaml.h>

/* A finished node, and how much it stands for once its aliases are expanded. */
typedef struct subtree {
    const node *root;
    uint32_t nodes;
    uint32_t depth;
} subtree;

typedef struct anchor {
    char *name;
    subtree tree;
} anchor;

typedef struct builder {
    document *file;
    const char *bytes;
    yaml_parser_t parser;
    yaml_event_t event; /* the latest */
    uint32_t nodes;
    uint32_t anchor_count;
    anchor anchors[DOCUMENT_MAX_ANCHORS];
    throng_error *error;
} builder;

static throng_status refuse_at(const builder *build, yaml_mark_t mark)
{
    throng_error *error = build->error;
    return fail(error, THRONG_BAD_INPUT, "%s:%zu:%zu: %s", build->file->name, mark.line + 1, mark.column + 1,
                error ? error->message : "");
}

#define refuse_event(build, ...)                                                                             \
    (error_write((build)->error, __VA_ARGS__), refuse_at(build, (build)->event.start_mark))

/* libyaml gives only a byte offset for text that it cannot decode. */
static throng_status refuse_encoding(const builder *build)
{
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < build->parser.problem_offset; i++) {
        mark.line += build->bytes[i] == '\n';
        mark.column = build->bytes[i] == '\n' ? 0 : mark.column + 1;
    }
    error_write(build->error, "%s; save the file as plain UTF-8 text", build->parser.problem);
    return refuse_at(build, mark);
}

static throng_status refuse_syntax(const builder *build)
{
    const yaml_parser_t *parser = &build->parser;
    if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t')
        error_write(build->error, "YAML allows no tab here; indent with spaces");
    else if (parser->context && parser->context_mark.line != parser->problem_mark.line)
        error_write(build->error, "%s %s from line %zu", parser->problem, parser->context,
                    parser->context_mark.line + 1);
    else
        error_write(build->error, "%s", parser->problem);
    return refuse_at(build, parser->problem_mark);
}

static throng_status advance(builder *build)
{
    yaml_event_delete(&build->event);
    if (yaml_parser_parse(&build->parser, &build->event))
        return THRONG_OK;
    if (build->parser.error == YAML_MEMORY_ERROR)
        return fail_no_memory(build->error);
    return build->parser.error == YAML_READER_ERROR ? refuse_encoding(build) : refuse_syntax(build);
}

/* Counts nodes that lie `depth` maps and lists down against the limits. */
static throng_status count_nodes(builder *build, uint32_t nodes, uint32_t depth)
{
    build->nodes += nodes;
    if (build->nodes > DOCUMENT_MAX_NODES)
        return refuse_event(build,
                            "with its aliases expanded, the file is over the limit of %d keys and values",
                            DOCUMENT_MAX_NODES);
    if (depth > DOCUMENT_MAX_DEPTH)
        return refuse_event(build, "the nesting is over the limit of %d levels", DOCUMENT_MAX_DEPTH);
    return THRONG_OK;
}

/* A node at the latest event. NULL if memory runs out. */
static node *new_node(builder *build, node_type type, const char *text)
{
    const size_t size = strlen(text) + 1;
    node *made = calloc(1, sizeof *made + size);
    if (!made)
        return NULL;
    made->type = type;
    made->line = (uint32_t)build->event.start_mark.line + 1;
    made->column = (uint32_t)build->event.start_mark.column + 1;
    made->is_block = type == NODE_TEXT && build->event.data.scalar.style >= YAML_LITERAL_SCALAR_STYLE;
    memcpy(made->text, text, size);
    made->older = build->file->newest;
    build->file->newest = made;
    return made;
}

static throng_status append(builder *build, node *parent, node_entry entry)
{
    const bool full = (parent->count & (parent->count - 1)) == 0; /* the room is a power of two */
    if (full) {
        node_entry *grown =
            realloc(parent->entries, (parent->count ? 2 * (size_t)parent->count : 1) * sizeof *grown);
        if (!grown)
            return fail_no_memory(build->error);
        parent->entries = grown;
    }
    parent->entries[parent->count++] = entry;
    return THRONG_OK;
}

static node_entry *find_entry(const node *map, const char *key)
{
    for (uint32_t i = 0; i < map->count; i++)
        if (strcmp(map->entries[i].key->text, key) == 0)
            return &map->entries[i];
    return NULL;
}

static throng_status add_pair(builder *build, node *map, node_entry pair)
{
    if (pair.key->type == NODE_LIST || pair.key->type == NODE_MAP)
        return fail_at(build->file, pair.key, "key", build->error, "must be a name, not a list or a map");
    return append(build, map, pair);
}

typedef struct placed_key {
    const node *key;
    uint32_t place;
} placed_key;

static int compare_keys(const void *one, const void *other)
{
    const placed_key *first = one;
    const placed_key *second = other;
    const int order = strcmp(first->key->text, second->key->text);
    return order ? order : (first->place > second->place) - (first->place < second->place);
}

/* Takes the key from each pair that repeats an earlier one's. The first `own` pairs may not repeat. */
static throng_status strike_repeats(const builder *build, node *map, const placed_key *sorted, uint32_t own)
{
    for (const placed_key *at = sorted + 1; at < sorted + map->count; at++) {
        if (strcmp(at->key->text, at[-1].key->text) != 0)
            continue;
        if (at->place < own)
            return fail_at(build->file, at->key, at->key->text, build->error,
                           "duplicate key; it is also on line %u", at[-1].key->line);
        map->entries[at->place].key = NULL;
    }
    return THRONG_OK;
}

/* Sorting finds the repeats, so that a map of thousands of keys is not quadratic. */
static throng_status drop_repeats(const builder *build, node *map, uint32_t own)
{
    if (map->count < 2)
        return THRONG_OK;
    placed_key *sorted = malloc(map->count * sizeof *sorted);
    if (!sorted)
        return fail_no_memory(build->error);
    for (uint32_t i = 0; i < map->count; i++)
        sorted[i] = (placed_key){map->entries[i].key, i};
    qsort(sorted, map->count, sizeof *sorted, compare_keys);
    const throng_status status = strike_repeats(build, map, sorted, own);
    free(sorted);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->count; i++)
        if (map->entries[i].key)
            map->entries[kept++] = map->entries[i];
    map->count = kept;
    return status;
}

static throng_status merge_map(builder *build, node *map, const node *source)
{
    if (source->type != NODE_MAP)
        return fail_at(build->file, source, "<<", build->error, "only maps can be merged");
    for (uint32_t i = 0; i < source->count; i++)
        TRY(append(build, map, source->entries[i]));
    return THRONG_OK;
}

/* Expands a merge key. As YAML defines it, the map's own keys win, then those of the earliest map merged. */
static throng_status finish_map(builder *build, node *map)
{
    TRY(drop_repeats(build, map, map->count));
    node_entry *merge = find_entry(map, "<<");
    if (!merge)
        return THRONG_OK;
    const node *sources = merge->value;
    map->count--;
    memmove(merge, merge + 1, (size_t)(map->entries + map->count - merge) * sizeof *merge);
    const bool several = sources->type == NODE_LIST;
    for (uint32_t i = 0; i < (several ? sources->count : 1); i++)
        TRY(merge_map(build, map, several ? sources->entries[i].value : sources));
    return drop_repeats(build, map, 0);
}

static throng_status read_node(builder *build, uint32_t depth, subtree *tree);

/* Reads the child that starts at the latest event, and moves past it. */
static throng_status read_child(builder *build, uint32_t depth, subtree *parent, const node **child)
{
    subtree tree = {0};
    TRY(read_node(build, depth + 1, &tree));
    *child = tree.root;
    parent->nodes += tree.nodes;
    if (parent->depth <= tree.depth)
        parent->depth = tree.depth + 1;
    return advance(build);
}

static throng_status read_collection(builder *build, uint32_t depth, subtree *tree)
{
    const bool is_map = build->event.type == YAML_MAPPING_START_EVENT;
    node *collection = new_node(build, is_map ? NODE_MAP : NODE_LIST, "");
    if (!collection)
        return fail_no_memory(build->error);
    *tree = (subtree){collection, .nodes = 1, .depth = 1};
    TRY(count_nodes(build, 1, depth + 1));
    TRY(advance(build));
    while (build->event.type != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        node_entry entry = {0};
        if (is_map)
            TRY(read_child(build, depth, tree, &entry.key));
        TRY(read_child(build, depth, tree, &entry.value));
        TRY(is_map ? add_pair(build, collection, entry) : append(build, collection, entry));
    }
    return is_map ? finish_map(build, collection) : THRONG_OK;
}

bool spells_null(const char *text)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(text, spellings[i]) == 0)
            return true;
    return false;
}

static throng_status read_scalar(builder *build, uint32_t depth, subtree *tree)
{
    const char *text = (const char *)build->event.data.scalar.value;
    if (strlen(text) != build->event.data.scalar.length)
        return refuse_event(build, "text cannot hold a NUL character");
    const bool unquoted = build->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (unquoted && strstr(text, "\xC2\xA0")) /* pasted from a web page, and invisible */
        return refuse_event(build, "YAML takes the no-break space here for a letter; type a plain space");
    *tree =
        (subtree){new_node(build, unquoted && spells_null(text) ? NODE_EMPTY : NODE_TEXT, text), .nodes = 1};
    return tree->root ? count_nodes(build, 1, depth) : fail_no_memory(build->error);
}

static throng_status read_alias(builder *build, uint32_t depth, subtree *tree)
{
    const char *name = (const char *)build->event.data.alias.anchor;
    for (uint32_t i = build->anchor_count; i-- > 0;) { /* the latest of a name counts */
        if (strcmp(build->anchors[i].name, name) != 0)
            continue;
        *tree = build->anchors[i].tree;
        if (!tree->root)
            return refuse_event(build, "*%.64s: an alias cannot lie inside its own anchor", name);
        return count_nodes(build, tree->nodes, depth + tree->depth);
    }
    return refuse_event(build, "*%.64s: no anchor of that name comes before it", name);
}

/* Notes the anchor, if the node has one, and gives the place to keep the finished node. */
static throng_status open_anchor(builder *build, const yaml_char_t *name, subtree **anchored)
{
    if (!name)
        return THRONG_OK;
    if (build->anchor_count == DOCUMENT_MAX_ANCHORS)
        return refuse_event(build, "the file is over the limit of %d anchors", DOCUMENT_MAX_ANCHORS);
    anchor *opened = &build->anchors[build->anchor_count++];
    opened->name = strdup((const char *)name);
    *anchored = &opened->tree;
    return opened->name ? THRONG_OK : fail_no_memory(build->error);
}

/* YAML's own tags, such as !!float, change nothing, as the field decides the type. */
static throng_status check_tag(const builder *build, const char *tag)
{
    static const char standard[] = "tag:yaml.org,2002:";
    if (tag && strncmp(tag, standard, strlen(standard)) != 0)
        return refuse_event(build, "%.64s: custom tags are not supported; remove it", tag);
    return THRONG_OK;
}

/* Reads from the node's first event, the latest, to its last. */
static throng_status read_node(builder *build, uint32_t depth, subtree *tree)
{
    const yaml_event_t *event = &build->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(build, depth, tree);
    const bool is_scalar = event->type == YAML_SCALAR_EVENT;
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
#define PROPERTY(name)                                                                                       \
    (is_scalar ? event->data.scalar.name                                                                     \
     : is_map  ? event->data.mapping_start.name                                                              \
               : event->data.sequence_start.name)
    subtree *anchored = tree;
    TRY(check_tag(build, (const char *)PROPERTY(tag)));
    TRY(open_anchor(build, PROPERTY(anchor), &anchored));
#undef PROPERTY
    TRY(is_scalar ? read_scalar(build, depth, tree) : read_collection(build, depth, tree));
    *anchored = *tree;
    return THRONG_OK;
}

static throng_status read_stream(builder *build)
{
    TRY(advance(build)); /* to the stream's start */
    TRY(advance(build)); /* to the document's */
    if (build->event.type == YAML_STREAM_END_EVENT)
        return THRONG_OK;
    subtree whole = {0};
    TRY(advance(build));
    TRY(read_node(build, 0, &whole));
    build->file->root = whole.root;
    TRY(advance(build)); /* to the document's end */
    TRY(advance(build));
    if (build->event.type != YAML_STREAM_END_EVENT)
        return refuse_event(build, "a second YAML document starts here; a file holds only one");
    return THRONG_OK;
}

throng_status document_parse(document *file, const char *name, const char *bytes, size_t size,
                             throng_error *error)
{
    *file = (document){.name = name};
    if (size > DOCUMENT_MAX_BYTES)
        return fail(error, THRONG_BAD_INPUT, "%s: the text is over the limit of %d bytes", name,
                    DOCUMENT_MAX_BYTES);
    builder build = {.file = file, .bytes = bytes, .error = error};
    if (!yaml_parser_initialize(&build.parser))
        return fail_no_memory(error);
    yaml_parser_set_input_string(&build.parser, (const unsigned char *)bytes, size);
    const throng_status status = read_stream(&build);
    for (uint32_t i = 0; i < build.anchor_count; i++)
        free(build.anchors[i].name);
    yaml_event_delete(&build.event);
    yaml_parser_delete(&build.parser);
    return status;
}

void document_destroy(document *file)
{
    while (file->newest) {
        node *newest = file->newest;
        file->newest = newest->older;
        free(newest->entries);
        free(newest);
    }
}

const node *node_find(const node *map, const char *key)
{
    const node_entry *entry = find_entry(map, key);
    return entry ? entry->value : NULL;
}

throng_status document_blame(const document *file, const node *place, const char *field, throng_status status,
                             throng_error *error)
{
    if (status != THRONG_BAD_INPUT || !error)
        return status;
    return fail(error, status, "%s:%u:%u: %.200s: %s", file->name, place->line, place->column, field,
                error->message);
}

/* A YAML file as a tree, in which every node knows its place in the file. */
#ifndef CONFIG_DOCUMENT_H
#define CONFIG_DOCUMENT_H

#include "base/status.h"

enum {
    DOCUMENT_MAX_BYTES = 8 << 20,
    DOCUMENT_MAX_DEPTH = 64,      /* of maps and lists inside one another */
    DOCUMENT_MAX_NODES = 1000000, /* with each alias counted as all that it stands for */
    DOCUMENT_MAX_ANCHORS = 1000
};

typedef enum node_type { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP } node_type;

/* An item of a list, or a pair of a map. A map's keys are distinct, and are not lists or maps. */
typedef struct node_entry {
    const struct node *key; /* NULL in a list */
    const struct node *value;
} node_entry;

/* An alias is the node that it names, and a merge key is replaced by the pairs that it brings. */
typedef struct node {
    node_type type;
    uint32_t line; /* from 1, as is the column */
    uint32_t column;
    uint32_t count;
    bool is_block; /* text under | or >, which starts on the next line */
    node_entry *entries;
    struct node *older; /* links all of a document's nodes, to free them */
    char text[];        /* empty in a list or a map */
} node;

typedef struct document {
    const char *name; /* for messages; borrowed */
    const node *root; /* NULL if the file holds only comments */
    node *newest;
} document;

/* The caller destroys the document whether or not this succeeds. */
throng_status document_parse(document *file, const char *name, const char *bytes, size_t size,
                             throng_error *error);
void document_destroy(document *file);

/* Whether YAML reads this text, unquoted, as no value. */
bool spells_null(const char *text);

/* The value of a map's key, or NULL. */
const node *node_find(const node *map, const char *key);

/* Passes `status` on. If that is bad input, first puts "file:line:column: field: " before its cause. */
throng_status document_blame(const document *file, const node *place, const char *field, throng_status status,
                             throng_error *error);

#define fail_at(file, place, field, error, ...)                                                              \
    (document_blame(file, place, field, fail(error, THRONG_BAD_INPUT, __VA_ARGS__), error),                  \
     (throng_status)THRONG_BAD_INPUT)

#endif

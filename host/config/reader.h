/* Reads one YAML map into a scene, as one layer. */
#ifndef CONFIG_READER_H
#define CONFIG_READER_H

#include "config/layers.h"

enum { NEWEST_FORMAT = 1 };

typedef struct reader {
    throng_scene *scene;
    const document *file;
    const scene_file *origin;
    int32_t layer;
    throng_error *error;
} reader;

/* Whether `root` is a map in a format that this version reads. */
throng_status check_layer(const document *file, const node *root, throng_error *error);

/* Reads a checked map, all but its `extends`. */
throng_status read_layer(const reader *read, const node *root);

/* Sees a pair, with the keys that lead to it joined by dots, so that nested and dotted keys read alike. */
typedef throng_status visitor(const reader *read, const char *path, node_entry pair);

throng_status visit_pairs(const reader *read, const char *section, const node *map, visitor *visit);

/* A map, or nothing, which is a map whose lines are all commented out. */
bool holds_keys(const node *value);

/* As document_blame, in the reader's file. */
throng_status reader_blame(const reader *read, const node *place, const char *path, throng_status status);

/* Whether the path leads to the rule's code, parameters or fields. Knobs may share the section "rule". */
bool is_rule_key(const char *path);

/* The visitor for such a path. */
throng_status read_rule_key(const reader *read, const char *path, node_entry pair);

#endif

/* The knob table: how a module declares its values, and the struct that it reads them into.
 *
 * A module lists its groups in host/world/scenes.c. Parsing, checks, overrides, saving and the reference
 * page follow from that. host/motion/target_knobs.c is an example with a collection. */
#ifndef CONFIG_KNOB_H
#define CONFIG_KNOB_H

#include <stdbool.h>
#include <stddef.h>

#include <throng/scene.h>

enum { NAME_SIZE = 32 };

/* In place of an entry's number: "none". */
#define NO_ENTRY UINT32_MAX

/* Named entries with knobs of their own. A scene has the collections that its groups belong to. */
typedef struct knob_collection {
    const char *name; /* a key at the top of a scene file, with which no world knob's name may begin */
    const char *noun; /* for one entry */
    uint32_t limit;
    const char *help;
} knob_collection;

extern const knob_collection kind_collection;

typedef struct knob_points {
    const double (*items)[3];
    uint32_t count;
} knob_points;

typedef struct knob_name {
    char text[NAME_SIZE];
    uint32_t index; /* among the row's choices or the entries that it refers to; else NO_ENTRY */
} knob_name;

typedef struct knob_names {
    const knob_name *items;
    uint32_t count;
} knob_names;

/* One row. Its field in the module's struct is, by type:
 *
 *     real                      double; "auto" reads as NaN, and only reals and vectors may allow it
 *     vector                    double[3]
 *     integer, choice, switch   uint32_t
 *     reference                 uint32_t: an entry's number, or NO_ENTRY; the default must be "none"
 *     text, path                const char *, never NULL; a path is absolute or empty
 *     points                    knob_points; `least` and `most` bound each coordinate
 *     outline                   const struct statement *, for config/outline.h
 *     names                     knob_names; with `refers_to`, the default must be "[]" */
typedef struct knob {
    const char *name;
    uint32_t type; /* THRONG_KNOB_... */
    size_t offset;
    const char *unit;
    double least;
    double most;
    const char *default_text;
    const char *help;
    const char *const *choices; /* of a choice, and optionally of names; ends with NULL */
    bool allows_auto;
    const knob_collection *refers_to; /* of a reference, and optionally of names */
} knob;

/* A module's rows: of each kind, of each entry of `collection`, or else of the world. */
typedef struct knob_group {
    const knob *knobs;
    size_t count;
    bool per_kind;
    const knob_collection *collection;
} knob_group;

#endif

/* What the parts of the compiler share. Those that take no place in a file give only an error's cause. */
#ifndef MINDS_COMPILING_H
#define MINDS_COMPILING_H

#include "base/memory.h"
#include "minds/tree.h"
#include "minds/tree_knobs.h"

/* A node, and the file to blame it on. Where a key is absent, the node is NULL. */
typedef struct cited {
    const document *file;
    const node *at;
} cited;

/* A tree of the scene, opened. */
typedef struct tree_source {
    const char *name;
    document outlines[TREE_OUTLINES];
    selector select;
} tree_source;

/* Where a state is written. One that uses another tree is also that tree's root, and its names end there. */
typedef struct state_source {
    const char *name;
    cited key;
    cited keys;
    const tree_source *home; /* the tree that it is written in */
    const tree_source *used; /* or NULL */
} state_source;

typedef struct named_task {
    const char *name;
    const tree_source *home;
    uint16_t term;
} named_task;

enum { MOST_NAMED_TASKS = 32 };

typedef struct compiler {
    const throng_scene *scene;
    const throng_vocabulary *own;
    const tree_source *sources;
    uint32_t kind; /* whose knobs count; NO_ENTRY for the defaults */
    state_tree *made;
    throng_error *error;
    state_source states[MOST_STATES];

    /* Where an expression stands. */
    const tree_source *home;
    uint32_t owner;                     /* the state whose frame it may add to */
    uint32_t blamed;                    /* the state that messages name */
    named_task named[MOST_NAMED_TASKS]; /* the tasks whose outputs it can read */
    uint32_t named_count;
    uint32_t nesting;
    bool is_default; /* it is an input's default, which the tree's own names do not reach */
} compiler;

/* A compiled expression. */
typedef struct operand {
    uint16_t term;
    uint32_t type;
    name_set names;
} operand;

/* Makes room for one more row, and gives it zeroed. */
#define ADD_ROW(build, table, added) add_row(build, &(table), sizeof *(table).rows, added)
throng_status add_row(compiler *self, void *table, size_t row_size, void *added);

throng_status add_text(compiler *self, const char *text, uint32_t *place);
throng_status add_term(compiler *self, term added, uint32_t type, operand *result);
throng_status add_constant(compiler *self, float number, uint32_t type, operand *result);
throng_status add_points(compiler *self, knob_points points, uint32_t type, operand *result);

/* Takes words of the owner's frame. */
throng_status take_memory(compiler *self, uint32_t words, uint16_t *place);

/* A use of the word, whose inputs have the right types. It is folded if it can be. */
throng_status apply_word(compiler *self, const word *used, const operand *inputs, uint32_t count,
                         operand *result);

/* Gives the value the port's type, or fails. An agent serves as its place, and either as whether it is. */
throng_status convert(compiler *self, const port *wanted, operand *value);

/* The first test of a chain for a switch. */
throng_status add_condition(compiler *self, operand value, uint16_t *first);

/* A switch that changes only once `condition` has lasted. */
throng_status add_timer(compiler *self, operand condition, operand seconds, bool both_ways, operand *result);

/* `wanted` may be NULL, for any type. */
throng_status compile_text(compiler *self, const char *text, const port *wanted, operand *result);
throng_status compile_node(compiler *self, const node *source, const port *wanted, operand *result);
throng_status compile_default(compiler *self, const word *used, const port *input, operand *result);

/* What a name that has no brackets stands for. `hint`, which may be NULL, is the set that is expected. */
throng_status compile_name(compiler *self, const char *name, const name_set *hint, operand *result);
bool find_in_set(const name_set *set, const throng_scene *scene, const char *name, uint32_t *number);
throng_status refuse_word(const compiler *self, const char *name, bool is_task, const name_set *hint);
throng_status show_fact(compiler *self, const char *name, operand value);

/* These take a place, and add to the owner. */
throng_status blame_key(const compiler *self, cited place, const char *key, throng_status status);
throng_status check_keys(const compiler *self, cited map, const char *const *keys);
throng_status compile_key(compiler *self, cited map, const char *key, const port *wanted, uint16_t *made);
throng_status compile_condition(compiler *self, cited map, const char *key, uint16_t *first, uint32_t *text);
throng_status compile_choice(const compiler *self, cited map, const char *key, const char *const *choices,
                             uint32_t *choice);
throng_status compile_tasks(compiler *self, cited list, const char *key);
throng_status compile_transitions(compiler *self, cited list);

#define refuse(self, place, key, ...)                                                                        \
    blame_key(self, place, key, fail((self)->error, THRONG_BAD_INPUT, __VA_ARGS__))

static inline bool is_given(cited place)
{
    return place.at && place.at->type != NODE_EMPTY;
}

static inline cited cited_key(cited map, const char *key)
{
    return (cited){map.file, map.at && map.at->type == NODE_MAP ? node_find(map.at, key) : NULL};
}

/* A list's items, where one alone needs no brackets. */
static inline uint32_t item_count(cited list)
{
    return !is_given(list) ? 0 : list.at->type == NODE_LIST ? list.at->count : 1;
}

static inline cited cited_item(cited list, uint32_t index)
{
    return (cited){list.file, list.at->type == NODE_LIST ? list.at->entries[index].value : list.at};
}

#endif

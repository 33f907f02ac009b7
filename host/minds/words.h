/* The tables of facts and tasks: how a file declares the words that trees are written in.
 *
 * To add some, write their functions against minds/thinker.h, list them in a word_list, and name that list in
 * vocabulary.c. Compiling, checking, inspection and docs/vocabulary.md follow from the rows. basic_tasks.c is
 * a short example. */
#ifndef MINDS_WORDS_H
#define MINDS_WORDS_H

#include <throng/vocabulary.h>

#include "base/status.h"
#include "config/knob.h"

typedef struct thinker thinker;
typedef struct term term;

enum {
    TYPE_SWITCH = THRONG_TYPE_SWITCH,
    TYPE_NUMBER = THRONG_TYPE_NUMBER,
    TYPE_POINT = THRONG_TYPE_POINT,
    TYPE_AGENT = THRONG_TYPE_AGENT,
    TYPE_TASK = THRONG_TYPE_TASK,
    TYPE_NAME = THRONG_TYPE_NAME,
    TYPE_ROUTE = THRONG_TYPE_ROUTE
};

/* From the store's origin. Nowhere, its first number is NaN. */
typedef struct spot {
    float at[3];
} spot;

typedef enum task_status {
    TASK_RUNNING = THRONG_TASK_RUNNING,
    TASK_SUCCEEDED = THRONG_TASK_SUCCEEDED,
    TASK_FAILED = THRONG_TASK_FAILED
} task_status;

/* A switch is the number 0 or 1, and a name is its place in its set, or -1 for none. A fact changes nothing,
 * since the inspector reads it too. */
typedef float number_fn(thinker *self, const term *use);
typedef spot point_fn(thinker *self, const term *use);
typedef throng_id agent_fn(thinker *self, const term *use);

/* Called at each decision, first with `self->starting`. Its memory starts zeroed, and is aligned to 4. A
 * snapshot may have put anything there. */
typedef task_status task_fn(thinker *self, const term *use, void *memory);

/* Called once after the task ends or is cut short. That may be between steps, so it reads no input or body.
 */
typedef void stop_fn(thinker *self, const term *use, void *memory);

/* What a name may be: one of three sources is set. */
typedef struct name_set {
    const char *noun;
    const char *const *choices; /* ends with NULL */
    const knob_collection *collection;
    const char *(*name)(const throng_scene *scene, uint32_t number); /* NULL past the last */
} name_set;

/* NULL past the last. */
const char *name_in_set(const name_set *set, const throng_scene *scene, uint32_t number);

typedef struct port {
    const char *name; /* NULL past the last */
    uint32_t type;
    const char *default_text; /* an expression; NULL if the tree must give one */
    const name_set *names;
} port;

/* Two common inputs: a number, whose default may be NULL, and a point that is the target's unless given. */
#define NUMBER_INPUT(name, usual)                                                                            \
    {                                                                                                        \
        name, TYPE_NUMBER, .default_text = (usual)                                                           \
    }
#define TARGET_INPUT(name)                                                                                   \
    {                                                                                                        \
        name, TYPE_POINT, .default_text = "target.position"                                                  \
    }

typedef struct word {
    const char *name;
    uint32_t type;
    const char *help;
    number_fn *number; /* one of these four, by the type */
    point_fn *point;
    agent_fn *agent;
    task_fn *run;
    stop_fn *stop; /* may be NULL */
    port inputs[THRONG_MAX_INPUTS];
    port outputs[THRONG_MAX_OUTPUTS];
    const name_set *names; /* of a fact whose type is a name */
    uint32_t memory;       /* a task's, in bytes */
    /* Whatever changes the fact, or gives the task more to do, wakes the mind: through an event that the word
     * lists, minds_wake, or the thinker's own alarm. Without this, a mind that uses the word decides at every
     * turn, which is always right, and only slower. */
    bool wakes;
    bool pure;       /* its number follows from its inputs alone, so that constants fold */
    uint64_t events; /* a bit for each type of event that must wake a mind whose tree has the word */
} word;

typedef struct word_list {
    const word *words;
    size_t count;
} word_list;

extern const word_list function_words, own_fact_words, sense_words, ability_words;
extern const word_list basic_tasks, moving_tasks, roaming_tasks, query_tasks, approach_tasks, circling_tasks;
extern const word_list pack_words, squad_words, band_words;

extern const name_set event_names, signal_names, kind_names, query_names, speed_names;

/* The built-in words and then the caller's, which may be NULL. NULL past the last. */
const word *vocabulary_word(const throng_vocabulary *own, uint32_t index);

/* Tasks and facts have separate names. NULL if there is none. */
const word *vocabulary_find(const throng_vocabulary *own, const char *name, bool is_task);

/* A caller's word. Its row's functions are those of caller_words.c, which find the rest from the row. */
typedef struct caller_word {
    word row;
    throng_word_fn *run;
    void *context;
    char name[NAME_SIZE];
    char port_names[THRONG_MAX_INPUTS + THRONG_MAX_OUTPUTS][NAME_SIZE];
    char defaults[THRONG_MAX_INPUTS][4 * NAME_SIZE];
} caller_word;

/* Gives the row the functions that suit its type. */
void caller_word_connect(word *row);

#endif

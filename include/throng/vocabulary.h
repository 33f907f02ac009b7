/* The words that state trees are written in, and how a program adds its own facts, conditions and tasks.
 *
 *     throng_word hungry;
 *     throng_word_init(&hungry, sizeof hungry);
 *     hungry.name = "hungry";
 *     hungry.run = is_hungry;
 *     throng_vocabulary_add(words, &hungry, &error);
 *     world_def.vocabulary = words;
 *
 * docs/minds.md has the details. */
#ifndef THRONG_VOCABULARY_H
#define THRONG_VOCABULARY_H

#include "agents.h"

enum { THRONG_MAX_INPUTS = 6, THRONG_MAX_OUTPUTS = 4, THRONG_MAX_TASK_MEMORY = 256, THRONG_MAX_WORDS = 256 };

/* What a word or a port stands for. A condition is a fact whose type is a switch. */
enum {
    THRONG_TYPE_SWITCH = 0,
    THRONG_TYPE_NUMBER = 1,
    THRONG_TYPE_POINT = 2,
    THRONG_TYPE_AGENT = 3, /* or an actor */
    THRONG_TYPE_TASK = 4,
    THRONG_TYPE_NAME = 5, /* this and the next are only for built-in words */
    THRONG_TYPE_ROUTE = 6
};

/* Its type decides which member counts. Numbers and points are kept as floats. */
typedef struct throng_value {
    double number;   /* for a switch, 0 or 1 */
    double point[3]; /* NaN for nowhere */
    throng_id agent; /* 0 for nobody */
} throng_value;

/* An input or an output. */
typedef struct throng_port {
    const char *name;         /* NULL past the last */
    const char *default_text; /* an input's expression where the tree gives none; NULL if it must */
    const char *noun;         /* in a listing, what a name is of, such as "ability"; else NULL */
    uint32_t type;
    uint32_t reserved;
} throng_port;

enum { THRONG_TASK_RUNNING = 0, THRONG_TASK_SUCCEEDED = 1, THRONG_TASK_FAILED = 2 };

/* Why a task is called. It stops once for each start: when it ends, its state is left, or its agent goes,
 * but not when the world is destroyed or loaded over. */
enum { THRONG_TASK_START = 0, THRONG_TASK_UPDATE = 1, THRONG_TASK_STOP = 2 };

typedef struct throng_word_call {
    throng_id agent;
    uint64_t tag;
    double position[3];
    double velocity[3];
    double seconds;                           /* since the world began */
    throng_value inputs[THRONG_MAX_INPUTS];   /* zeros at a stop, as are the position and the velocity */
    throng_value outputs[THRONG_MAX_OUTPUTS]; /* to fill in: a task's, as it left them, or a fact's value */
    void *memory; /* a task's own bytes, zeroed at its start, and aligned to 8. They are hashed and saved */
    uint32_t kind;
    uint32_t phase; /* of a task */
} throng_word_call;

/* Runs on the thread that called into the world, and must not call the world. A task returns
 * THRONG_TASK_RUNNING, _SUCCEEDED or _FAILED, and what a fact returns is ignored. */
typedef uint32_t throng_word_fn(void *context, throng_word_call *call);

typedef struct throng_word {
    uint32_t size;
    uint32_t type;    /* a fact's, or THRONG_TYPE_TASK; the default is a switch */
    const char *name; /* ASCII letters, digits, _ and dots; at most 31, with a letter first */
    const char *help; /* may be NULL */
    const char *noun; /* as a port's */
    throng_word_fn *run;
    void *context; /* must outlive the worlds that have the word */
    throng_port inputs[THRONG_MAX_INPUTS];
    throng_port outputs[THRONG_MAX_OUTPUTS]; /* of a task */
    uint32_t memory;                         /* bytes that a task keeps from call to call */
    /* With 0 (the default), a mind that has used the word decides again at its next turn. With 1 it may
     * sleep, and you call throng_minds_wake when the word has news. */
    uint32_t wakes;
} throng_word;

/* Fills in the defaults: a switch with no name, function or port. Pass the struct's sizeof. Ignores NULL. */
THRONG_API void throng_word_init(throng_word *word, uint32_t size);

/* A vocabulary starts with the built-in words. A world copies it, so it may be destroyed at any time. */
THRONG_API throng_status throng_vocabulary_create(throng_vocabulary **vocabulary, throng_error *error);

/* Accepts NULL. */
THRONG_API void throng_vocabulary_destroy(throng_vocabulary *vocabulary);

/* Copies the word and its texts, but for `help`, which must be static. It hides a built-in word of its name.
 * Tasks and facts have separate names. A second word of one name, or one past THRONG_MAX_WORDS, is refused.
 */
THRONG_API throng_status throng_vocabulary_add(throng_vocabulary *vocabulary, const throng_word *word,
                                               throng_error *error);

/* Here and below, NULL stands for the built-in words alone. Fills an initialised `word` with all but its
 * function, and gives 0 past the last. The texts live as long as the vocabulary. */
THRONG_API uint32_t throng_vocabulary_word(const throng_vocabulary *vocabulary, uint32_t index,
                                           throng_word *word);

/* Compiles the scene's trees as a world would, with no device. */
THRONG_API throng_status throng_vocabulary_check(const throng_vocabulary *vocabulary,
                                                 const throng_scene *scene, throng_error *error);

/* Such as "number"; NULL past the last type. The text is static. */
THRONG_API const char *throng_type_name(uint32_t type);

#endif

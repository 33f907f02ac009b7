/* A state tree, compiled for one kind into flat tables that refer to each other by index.
 *
 * The kind's knobs are constants in it, and what follows from constants alone is worked out already. States
 * and memory are laid out alike for all the kinds that share a tree, whatever their knobs. */
#ifndef MINDS_TREE_H
#define MINDS_TREE_H

#include "minds/words.h"

enum { MOST_STATES = 256, MOST_DEPTH = 12, MOST_TERMS = 16384, MOST_MEMORY_WORDS = 1024 };
enum { NO_STATE = UINT16_MAX, NO_TERM = UINT16_MAX, NO_PLACE = UINT16_MAX };

/* One use of a word, or a constant, which has no function. */
struct term {
    union {
        number_fn *number;
        point_fn *point;
        agent_fn *agent;
    };
    const word *word;
    float constant;
    uint16_t inputs[THRONG_MAX_INPUTS];
    uint16_t place; /* in the agent's memory, in words; or of a constant's first point */
    uint16_t count; /* of a constant's points */
    uint16_t own;   /* the place of a task's own bytes */
    bool both_ways; /* of a timer */
    uint16_t owner; /* the state in whose part of the memory `place` is */
    bool drifts;    /* it can change without waking the mind */
};

/* A condition is a chain of tests, each of whether a number lies in a range, that ends at one of these. */
enum { TEST_FAILS, TEST_PASSES, FIRST_TEST };

typedef struct test {
    float least;
    float most;
    uint16_t term;
    uint16_t next[2]; /* outside the range, and inside */
} test;

/* A condition that must last before it counts. Its memory is a timed_condition. */
typedef struct timer {
    uint16_t condition;
    uint16_t seconds; /* a term */
    uint16_t place;
    bool both_ways; /* it must also stay false to stop counting */
} timer;

typedef struct timed_condition {
    uint32_t counts;
    uint32_t changes_at; /* a moment, while the condition differs from `counts` */
} timed_condition;

/* How a state ended. It has lapsed if it no longer applies. */
typedef enum outcome { OUTCOME_NONE, OUTCOME_SUCCESS, OUTCOME_FAILURE, OUTCOME_LAPSE, OUTCOMES } outcome;

typedef enum trigger { ON_TICK, ON_SUCCESS, ON_FAILURE, ON_EVENT, ON_SIGNAL } trigger;

typedef struct transition {
    trigger trigger;
    uint32_t detail; /* which event or signal */
    float priority;
    outcome ends; /* the owner, if it has no target */
    uint16_t owner;
    uint16_t target;
    uint16_t condition;
    uint16_t delay; /* a term, or NO_TERM */
    uint16_t place; /* of the moment that the delay ends */
    uint32_t text;  /* the condition's */
} transition;

typedef enum selector {
    SELECT_LADDER,
    SELECT_FIRST,
    SELECT_SEQUENCE,
    SELECT_RANDOM,
    SELECT_UTILITY
} selector;

typedef struct span {
    uint16_t first;
    uint16_t end;
} span;

#define FOR_EACH_IN(index, run) for (uint32_t index = (run).first; (index) < (run).end; (index)++)

/* State 0 is the root, and siblings are adjacent. */
typedef struct state {
    uint16_t when; /* this and the next two are conditions */
    uint16_t stays;
    uint16_t firm;
    bool needs_child; /* it applies only if one of its children does */
    uint8_t depth;
    selector select;
    span children;
    span transitions;
    span timers;
    span meanwhile; /* this and the next are of the tree's tasks */
    span steps;
    span frame;                /* its part of the memory, which is zeroed when it is entered */
    uint16_t path[MOST_DEPTH]; /* from the root to itself, and then NO_STATE */
    uint16_t score;            /* this and the next three are terms; it is also the weight */
    uint16_t margin;
    uint16_t retry;
    uint16_t cooldown;
    uint16_t entered; /* the place of the moment that it was entered, if anything reads that */
    uint32_t mode;    /* THRONG_MODE_... */
    uint32_t label;   /* this and the next two are places in the texts */
    uint32_t when_text;
    uint32_t stays_text;
} state;

/* A fact that the inspector shows. */
typedef struct shown_fact {
    uint32_t text;
    uint32_t type;
    name_set names;
    uint16_t term;
} shown_fact;

#define TABLE_OF(type)                                                                                       \
    struct {                                                                                                 \
        type *rows; /* NOLINT(bugprone-macro-parentheses) */                                                 \
        uint32_t count;                                                                                      \
        uint32_t room;                                                                                       \
    }

typedef struct world_point {
    double at[3];
} world_point;

/* An agent's memory holds the frames of its active states, and from `bars` on a moment for each state, before
 * which it may not be entered. A task's part of a frame is its progress, its outputs, then its own bytes. */
typedef struct state_tree {
    TABLE_OF(state) states;
    TABLE_OF(term) terms;
    TABLE_OF(test) tests;
    TABLE_OF(timer) timers;
    TABLE_OF(transition) transitions;
    TABLE_OF(uint16_t) tasks; /* terms */
    TABLE_OF(world_point) points;
    TABLE_OF(shown_fact) shown;
    TABLE_OF(char) texts;
    uint32_t bars;
    uint64_t events;  /* a bit for each type that it listens for */
    uint64_t shape;   /* a hash of all that gives an agent's state and memory their meaning */
    uint64_t content; /* a hash of its expressions and constants */
} state_tree;

void state_tree_destroy(state_tree *self);

static inline const char *tree_text(const state_tree *self, uint32_t place)
{
    return self->texts.rows + place;
}

/* In words. A point has a fourth, which says whether it is set. */
static inline uint32_t output_size(uint32_t type)
{
    return type == TYPE_POINT ? 4 : type == TYPE_AGENT ? 2 : 1;
}

/* Where a task keeps that output; past its last output, its own bytes. */
static inline uint32_t output_place(const term *task, uint32_t output)
{
    uint32_t place = task->place + 1U;
    for (uint32_t i = 0; i < output && task->word->outputs[i].name; i++)
        place += output_size(task->word->outputs[i].type);
    return place;
}

#endif

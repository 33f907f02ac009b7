/* The words behind an expression's signs, and those that the compiler puts in by itself. */
#ifndef MINDS_OPERATORS_H
#define MINDS_OPERATORS_H

#include "minds/tree.h"

enum {
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_NOT,
    OPERATOR_AT_MOST,
    OPERATOR_AT_LEAST,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_MORE,
    OPERATOR_PLUS,
    OPERATOR_MINUS,
    OPERATOR_TIMES,
    OPERATOR_OVER,
    OPERATOR_SAME_AGENT,
    OPERATOR_IS_SOMEBODY,
    OPERATOR_IS_SOMEWHERE,
    OPERATOR_PLACE_OF,
    OPERATORS
};

extern const word operators[OPERATORS];

/* The compiler gives these two their memory. */
extern const word *const steady_word, *const elapsed_word;

/* Each reads its term's place. */
spot read_constant_point(thinker *self, const term *use);
float read_timer(thinker *self, const term *use);

/* A term that reads a task's output. */
term output_term(const term *task, uint32_t output);

#endif

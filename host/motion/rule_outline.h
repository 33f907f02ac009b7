/* The outline of a user's rule: what its text declares. */
#ifndef MOTION_RULE_OUTLINE_H
#define MOTION_RULE_OUTLINE_H

#include "config/scene.h"

enum { MOST_RULE_NAMES = 512 };

enum {
    NAME_FUNCTION = 1,
    NAME_MACRO = 2,
    NAME_TAG = 4,    /* of a struct, a union or an enum */
    NAME_PLAIN = 8,  /* a constant, an enumerator or a typedef */
    NAME_MEMBER = 16 /* the text also has it after . or -> */
};

/* A name at file scope. */
typedef struct rule_name {
    const char *text; /* within the rule's code */
    int length;
    uint32_t line;
    uint32_t roles;                      /* NAME_... */
    uint64_t uses[MOST_RULE_NAMES / 64]; /* a bit for each function or macro that it leads to */
} rule_name;

typedef struct rule_outline {
    rule_name names[MOST_RULE_NAMES];
    uint32_t count;
} rule_outline;

/* Fills a zeroed outline. Refuses, with the user's file and line, what a driver would crash on, would
 * blame on the engine's own text, or would run differently from another driver. */
throng_status rule_outline_read(const scene_rule *rule, rule_outline *outline, throng_error *error);

/* NULL if the rule does not declare it. */
const rule_name *rule_outline_find(const rule_outline *outline, const char *name);

#endif

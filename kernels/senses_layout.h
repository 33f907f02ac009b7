/* What the host and the senses' kernels share. */
#ifndef KERNELS_SENSES_LAYOUT_H
#define KERNELS_SENSES_LAYOUT_H

#include "points_layout.h"

enum { MOST_SIGHTINGS = 8, SENSE_SIGHT = 0, SENSE_HEARING = 1, SENSES = 2 };

/* Relationships are ranked by their weight, the heaviest at 0, and equal weights have one rank. */
enum { UNNOTICED = 7, RANKS = 8 };

/* "Who" is an agent's slot, an actor's with this bit, or ABSENT. These are in the order of their ids. */
#define WHO_IS_ACTOR 0x80000000U

typedef struct Attention {
    float range;
    unsigned ranks[RANKS];        /* by relationship */
    unsigned ranked_kinds[RANKS]; /* by rank, a bit for each kind that has it or a better one */
} Attention;

typedef struct SenseKind {
    Attention senses[SENSES];
    float lose_radius;
    float sure_radius;
    float cone; /* as a flock's */
    float cosine;
    float sine; /* of half the field of view */
    float eye_height;
    unsigned interval; /* steps between looks */
    unsigned candidates;
    unsigned flies; /* so when it faces a point, it may be looking up or down */
} SenseKind;

/* An agent's overrides are halves of words: 0, or one more than an actor's slot, over a relationship. */
enum { OVERRIDE_WORDS = 2, OVERRIDE_SHIFT = 3 };

/* Each slot has a place for each belief, and a word apart: its generation, over a bit for each place in use.
 */
typedef struct Sighting {
    unsigned who;
    unsigned generation;
    float position[3]; /* when it was last in plain view */
    float velocity[3];
} Sighting;

typedef struct Sensing {
    PointTree agents;
    PointTree marks; /* the actors for sight, and the noises for hearing */
    unsigned body_words;
    unsigned places;
    unsigned step;
    unsigned walled;
    unsigned overridden; /* 1 if any agent has had an override */
} Sensing;

/* Reports follow this header, in any order. Each is a slot, a word of contents, and then a Loss for each
 * place that was lost, who was seen for each place that was gained, and the number of each noise that was
 * heard. */
enum { REPORTED_WORDS, REPORTED_TESTS, REPORTS_START = 4 };
enum { REPORT_HEAD = 2, LOST_SHIFT = 0, GAINED_SHIFT = 8, HEARD_SHIFT = 16 };

enum { LOST_FROM_VIEW, LOST_TO_COVER, LOST_OUTRANKED, LOST_GONE };

typedef struct Loss {
    unsigned cause;
    float position[3];
    float velocity[3];
} Loss;

enum { LOSS_WORDS = sizeof(Loss) / 4 };

#endif

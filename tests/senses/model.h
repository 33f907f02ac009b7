/* Sight and hearing by brute force in float64, written from docs/senses.md. */
#ifndef TESTS_SENSES_MODEL_H
#define TESTS_SENSES_MODEL_H

#include "stage.h"

enum { KINDS = 3, ACTORS = 12, MOST_FIGURES = 1400, MOST_NOISES = 400 };

/* What the model counts, after each cause of loss. */
enum { OUTCOME_SEEN = THRONG_LOST_GONE + 1, OUTCOME_HEARD, OUTCOMES };

typedef struct species {
    double radius, lose_radius, field_of_view, eye_height, sure_radius, hearing;
    uint32_t interval, candidates, sees, hears; /* the last two have a bit for each relationship */
    uint32_t regards[KINDS], fallback;
} species;

typedef struct sighting {
    throng_id target;
    double position[3];
} sighting;

typedef struct figure {
    agent body;
    uint32_t stance;
    uint32_t override; /* the agent's, for the first actor */
    sighting seen[THRONG_MAX_BELIEFS];
    uint32_t seen_count;
} figure;

typedef struct model {
    generator random;
    throng_world *world;
    triangle_list walls;
    species kinds[KINDS];
    figure figures[MOST_FIGURES]; /* the actors, and then the agents */
    uint32_t count, places, step;
    double reach[3];
    throng_noise noises[MOST_NOISES];
    uint32_t noise_count;
    uint32_t totals[OUTCOMES];
} model;

/* Steps the world, and fails unless its events of sight and hearing are exactly the model's. */
void step_and_compare(model *self);

#endif

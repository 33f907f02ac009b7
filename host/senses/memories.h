/* How beliefs are kept, for the senses' own files and for the world that steps them.
 *
 * Confidence is a line from its last change, and a target in sight is wherever its body is. So a belief is
 * touched only by a stimulus, and at the steps when its awareness changes. */
#ifndef SENSES_MEMORIES_H
#define SENSES_MEMORIES_H

#include "senses/beliefs.h"
#include "senses/relationships.h"

/* Beyond any place or velocity, and far from overflowing a prediction. */
#define WILDEST 1e16f

typedef struct memory {
    throng_id target;
    float position[3];
    float velocity[3];
    float confidence; /* at the step `since` */
    float rate;       /* in a step */
    float cap;
    uint32_t since;
    uint32_t sensed;  /* the step of the last stimulus */
    uint8_t stimulus; /* THRONG_STIMULUS_NONE in a free place, which is all zeros */
    uint8_t relationship;
    uint8_t told_threat; /* the least level */
    uint8_t announced;   /* the awareness that the news has told of */
    uint8_t in_sight;
    uint8_t took_cover;
    uint8_t expired;
    uint8_t unused;
    float lead; /* seconds that a teller's prediction had already run */
} memory;

/* An agent's row is this, its memories, and then the id in each of the device's places of sight, or 0. */
typedef struct attention {
    uint32_t news; /* for the next step */
    uint32_t unused;
} attention;

/* One kind's numbers, by the step. */
typedef struct belief_rules {
    float rise;
    float decay;
    float from_noise;
    float from_damage;
    float thresholds[THRONG_AWARENESS_TRACKED + 1]; /* from THRONG_AWARENESS_SUSPECTED on */
    float threats[THRONG_THREAT_HIGH + 1];          /* the least score of each level */
    float weights[THRONG_RELATIONSHIPS];
    float prediction; /* s */
    uint32_t memory;
} belief_rules;

/* Starts zeroed, but for the first two. */
struct beliefs {
    relationships *relationships;
    actor_list *actors;
    ledger rows; /* closed unless the relationships are active */
    uint32_t places;
    belief_rules rules[THRONG_MAX_KINDS];
    float seconds; /* of a step */
    uint32_t now;  /* the step that is thinking, or else the last that did */

    /* By slot. They follow from the rows. */
    uint8_t *holdings; /* a bit for each memory in use */
    uint32_t *due;     /* no later than the step at which it next needs a visit, which is harmless early */
    uint32_t (*reports)[SENSES]; /* where the device's lie in this step's words, or 0 */
    bool all_due;

    news *news;
    uint32_t news_count;
    uint32_t room;
};

void beliefs_destroy(beliefs *self);

/* After the relationships. */
void beliefs_configure(beliefs *self, const throng_scene *scene, double step_rate, column_table *columns);

/* Takes in the device's reports, whose noises are the list's, and the blows that have landed. Adds the
 * events, and makes the news. */
throng_status beliefs_update(beliefs *self, const uint32_t *reports, const noise_list *noises,
                             const health *wounds, throng_error *error);

static inline attention *attention_of(const beliefs *self, uint32_t slot)
{
    return ledger_row(&self->rows, slot);
}

static inline memory *memories_of(const beliefs *self, uint32_t slot)
{
    return (memory *)(attention_of(self, slot) + 1);
}

static inline throng_id *sighted_by(const beliefs *self, uint32_t slot)
{
    return (throng_id *)(memories_of(self, slot) + self->places);
}

static inline const belief_rules *rules_of(const beliefs *self, uint32_t slot)
{
    return &self->rules[ids_kind(&self->actors->agents->ids, slot)];
}

#define FOR_EACH_MEMORY(held, self, slot)                                                                    \
    for (uint32_t held##_place = 0; (self)->holdings[slot] >> held##_place; held##_place++)                  \
        for (memory * (held) = memories_of(self, slot) + held##_place;                                       \
             (held) && (self)->holdings[slot] >> held##_place & 1; (held) = NULL)

/* For `due`: so far ahead that a visit then costs nothing. */
enum { NOT_SOON = 1 << 30 };

/* A belief about nobody is never about one who is gone. */
static inline bool is_gone(const beliefs *self, throng_id id)
{
    return id && !figure_is_alive(self->actors, id);
}

static inline const float *memory_position(const beliefs *self, const memory *held)
{
    return held->in_sight ? figure_body(self->actors, held->target)->position : held->position;
}

float memory_confidence(const memory *held, const belief_rules *rules, uint32_t now);
uint32_t memory_awareness(const memory *held, const belief_rules *rules, uint32_t now);

/* NULL if the agent has none about the target. */
memory *memory_about(const beliefs *self, uint32_t slot, throng_id target);

/* Something that an agent senses or is told, about a target that is not gone. */
typedef struct stimulus {
    throng_id target;
    const float *position;
    const float *velocity; /* NULL if it is not known */
    float confidence;      /* that the belief rises to */
    uint32_t type;         /* THRONG_STIMULUS_... */
    uint32_t relationship;
    uint32_t threat; /* that it is told of */
} stimulus;

/* Returns the memory, or NULL if all that the agent holds matter more. */
memory *memory_take(beliefs *self, uint32_t slot, const stimulus *sensed);

/* Starts a new line of confidence from now, if the rate or the cap is not what it should be. */
void memory_set_course(const beliefs *self, memory *held, const belief_rules *rules);

void memory_erase(beliefs *self, uint32_t slot, memory *held);
void beliefs_add_news(beliefs *self, uint32_t slot, uint32_t what);

#endif

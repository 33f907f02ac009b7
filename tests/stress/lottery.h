/* Draws arguments, of which most are sound, and then one call from among those that are offered. */
#ifndef TESTS_LOTTERY_H
#define TESTS_LOTTERY_H

#include "support/test.h"

typedef struct outcome {
    const char *call; /* as it is written; NULL if none was drawn */
    throng_status status;
    bool is_whole_or_nothing; /* which a step that runs out of memory is not */
} outcome;

typedef struct lottery {
    generator random;
    bool is_hostile; /* some of its arguments go wrong */
    uint32_t options_to_pass;
    outcome result;
} lottery;

/* Draws one of `options` places. With none, it takes no option, and lottery_offered then counts them. */
lottery lottery_open(uint64_t seed, uint32_t options);
uint32_t lottery_offered(const lottery *self);

/* Each makes the call if it is the one that was drawn. The second is for one that may stop halfway, and the
 * third for one that gives a text, which is read to its end, or NULL. */
#define OPTION(self, call) OFFER(self, lottery_note(self, (outcome){#call, call, true}))
#define PARTIAL_OPTION(self, call) OFFER(self, lottery_note(self, (outcome){#call, call, false}))
#define TEXT_OPTION(self, call) OFFER(self, lottery_note(self, (outcome){#call, read_through(call), true}))
#define OFFER(self, taken) (void)((self)->options_to_pass-- == 0 && (taken))

bool lottery_note(lottery *self, outcome made);
throng_status read_through(const char *text);

#define ONE_OF(self, ...) ONE_FROM(self, ((const char *[]){__VA_ARGS__}))
#define ONE_FROM(self, array) (array)[random_below(&(self)->random, COUNT_OF(array))]

/* Each gives what is asked for, or in a hostile draw now and then something absurd. */
double real(lottery *self, double least, double most);
uint32_t whole(lottery *self, uint32_t count);
throng_id spoilt(lottery *self, throng_id id);
const char *word(lottery *self, const char *sound);

/* Any knob of any entry, with a value that is near its own. */
typedef struct knob_turn {
    char path[256];
    double numbers[3];
    uint32_t count; /* of the numbers; 0 where the text holds the value */
    const char *text;
} knob_turn;

knob_turn any_knob_turn(lottery *self, const throng_scene *scene);

/* Where an answer goes, until the next. It is on the heap for the sanitiser's sake, and no call may need
 * more.
 */
#define ANSWERS(type, count) ((type *)answers(sizeof(type) * (count)))
void *answers(size_t bytes);

#endif

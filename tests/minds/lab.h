/* A world for trying trees: one kind of flier, "subject", whose tree is "t", and words that the test
 * controls.
 *
 *     facts   a, b, c, d   numbers, from `dials`; all four are read at every turn
 *             quiet        the same as `d`, but its mind may sleep
 *     tasks   mark: N      adds "N " to the journal, and succeeds
 *             work: N      adds "+N ", runs until `a` is N (success) or -N (failure), and adds "-N "
 *
 * It steps at 10 Hz, and minds decide at each step unless the test says otherwise. */
#ifndef TESTS_LAB_H
#define TESTS_LAB_H

#include "senses/stage.h"

enum { LAB_AGENTS = 2000 };

typedef struct lab {
    throng_world *world;
    throng_vocabulary *words;
    throng_id subject;           /* the first, whose tag is 0 */
    double dials[LAB_AGENTS][4]; /* by tag */
    char journal[4096];
    char warnings[4096];
} lab;

extern lab bench;

/* `tree` is the YAML under "t:", in any indentation, and `more` is further lines of the scene. */
const char *lab_scene(const char *tree, const char *more);

/* Starts over with one subject, in the same world if there is one. */
void lab_start(const char *tree, const char *more);
void lab_end(void);

/* Those after the first have tags from 1 on. Gives all the ids. */
const throng_id *lab_fill(uint32_t count);

void set_dials(double a, double b, double c, double d);

/* The agent's "state". */
const char *state_of(throng_world *world, throng_id id);

/* The journal so far, which is then emptied. */
const char *take_journal(void);

/* The first of the last step's; else NULL. */
const throng_event *find_event(const throng_world *world, uint32_t type);

/* Steps until there is one, and gives how many steps that took. Fails after `most`. */
uint32_t run_until_event(throng_world *world, uint32_t type, uint32_t most);
uint32_t run_until_state(throng_world *world, throng_id id, const char *state, uint32_t most);

throng_value ask(throng_world *world, throng_id id, const char *expression);
const char *described(throng_world *world, throng_id id);

#define ASSERT_STATE_AFTER(steps, expected)                                                                  \
    do {                                                                                                     \
        run_steps(bench.world, steps);                                                                       \
        const char *found_state = state_of(bench.world, bench.subject);                                      \
        ck_assert_str_eq(found_state, "t" expected);                                                         \
    } while (0)

#define ASSERT_JOURNAL(expected)                                                                             \
    do {                                                                                                     \
        const char *found_journal = take_journal();                                                          \
        ck_assert_str_eq(found_journal, expected);                                                           \
    } while (0)

#endif

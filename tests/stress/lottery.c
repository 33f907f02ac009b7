/* Sound and absurd arguments. */
#include "lottery.h"

#include <float.h>
#include <math.h>

lottery lottery_open(uint64_t seed, uint32_t options)
{
    lottery made = {.random = {seed}};
    made.is_hostile = random_below(&made.random, 3) == 0;
    made.options_to_pass = options ? random_below(&made.random, options) : UINT32_MAX;
    return made;
}

uint32_t lottery_offered(const lottery *self)
{
    return UINT32_MAX - self->options_to_pass;
}

bool lottery_note(lottery *self, outcome made)
{
    self->result = made;
    return true;
}

throng_status read_through(const char *text)
{
    ck_assert(!text || strlen(text) < sizeof(throng_error));
    return THRONG_OK;
}

void *answers(size_t bytes)
{
    static void *last;
    free(last);
    last = calloc(1, bytes ? bytes : 1);
    return last;
}

static bool goes_wrong(lottery *self)
{
    return self->is_hostile && random_below(&self->random, 6) == 0;
}

double real(lottery *self, double least, double most)
{
    static const double absurd[] = {NAN, NAN, INFINITY, -INFINITY, DBL_MAX, -1e30, 3e9, 1e-300, 0, -1, 500};
    return goes_wrong(self) ? ONE_FROM(self, absurd) : random_between(&self->random, least, most);
}

uint32_t whole(lottery *self, uint32_t count)
{
    static const uint32_t absurd[] = {7, 32, 255, 0x80000000, UINT32_MAX};
    return goes_wrong(self) ? ONE_FROM(self, absurd) : random_below(&self->random, count);
}

throng_id spoilt(lottery *self, throng_id id)
{
    const throng_id wrong[] = {0, id + 1, id - 1, id ^ THRONG_ACTOR_BIT, id + (1ULL << 44), UINT64_MAX};
    return goes_wrong(self) ? ONE_FROM(self, wrong) : id;
}

const char *word(lottery *self, const char *sound)
{
    return goes_wrong(self) ? ONE_OF(self, NULL, "", "nonsense", "%s%n", "\xff(") : sound;
}

static const char *any_entry(lottery *self, const throng_scene *scene, const char *collection)
{
    return throng_scene_entry_name(scene, collection,
                                   whole(self, throng_scene_entry_count(scene, collection)));
}

/* NULL removes the override. */
static const char *any_text_for(lottery *self, const throng_scene *scene, const throng_knob_info *knob)
{
    uint32_t choices = 0;
    while (knob->choices && knob->choices[choices])
        choices++;
    if (random_below(&self->random, 4) == 0)
        return ONE_OF(self, NULL, "none", "auto", "[]");
    if (choices > 0)
        return knob->choices[random_below(&self->random, choices)];
    if (knob->refers_to)
        return any_entry(self, scene, knob->refers_to);
    if (knob->type == THRONG_KNOB_POINTS)
        return ONE_OF(self, "[[1, 0, 2]]", "[[-8, 0, 3], [7, 2, -6], [7, 2, -6]]");
    return knob->type == THRONG_KNOB_SWITCH ? ONE_OF(self, "true", "false") : ONE_OF(self, "", "wild", "red");
}

knob_turn any_knob_turn(lottery *self, const throng_scene *scene)
{
    knob_turn turn = {0};
    throng_knob_info knob;
    throng_scene_knob(scene, random_below(&self->random, throng_scene_knob_count(scene)), &knob, NULL);
    const char *entry = knob.collection ? any_entry(self, scene, knob.collection) : NULL;
    if (entry)
        snprintf(turn.path, sizeof turn.path, "%s.%s.%s", knob.collection, entry, knob.name);
    else
        snprintf(turn.path, sizeof turn.path, "%s", knob.name);
    if (knob.type > THRONG_KNOB_VECTOR) {
        turn.text = word(self, any_text_for(self, scene, &knob));
        return turn;
    }
    throng_knob_value value = {0};
    throng_scene_get(scene, turn.path, &value, NULL);
    turn.count = knob.type == THRONG_KNOB_VECTOR ? 3 : 1;
    for (uint32_t i = 0; i < turn.count; i++) {
        const double own = value.is_auto || value.numbers[i] == 0 ? 1 : value.numbers[i];
        turn.numbers[i] = own * (knob.type == THRONG_KNOB_INTEGER ? whole(self, 3) : real(self, 0.5, 1.5));
    }
    return turn;
}

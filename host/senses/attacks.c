/* Actors' attacks: each strikes the first of its few nearest agents that no wall hides. */
#include <string.h>

#include "level/queries.h"
#include "senses/probes.h"
#include "store/script.h"

enum { MOST_TRIED = 16 };

typedef struct victims {
    uint32_t slots[MOST_TRIED];
    float squares[MOST_TRIED];
    uint32_t count;
} victims;

static bool may_strike(const health *wounds, const command *order, uint32_t slot)
{
    const store *agents = wounds->actors->agents;
    if (ids_is_corpse(&agents->ids, slot) || wounds->kinds[ids_kind(&agents->ids, slot)].most == 0)
        return false;
    if (!order || order->column == NO_COLUMN)
        return true;
    return order->value == (order->column == COLUMN_KIND
                                ? ids_kind(&agents->ids, slot)
                                : ledger_word(columns_row(&agents->columns, order->column), slot));
}

static victims nearest_victims(const health *wounds, const actor *attacker)
{
    victims found = {0};
    const float *from = attacker->body.position;
    float bar = (float)(attacker->def.attack_range * attacker->def.attack_range);
    FOR_EACH_LIVING(slot, &wounds->actors->agents->ids) {
        const float *at = wounds->actors->view->bodies[slot].position;
        const float x = at[0] - from[0], y = at[1] - from[1], z = at[2] - from[2],
                    square = x * x + y * y + z * z;
        if (square > bar || (square == bar && found.count == MOST_TRIED) ||
            !may_strike(wounds, attacker->attack, slot))
            continue;
        found.count += found.count < MOST_TRIED;
        uint32_t place = found.count - 1;
        for (; place > 0 && square < found.squares[place - 1]; place--) {
            found.slots[place] = found.slots[place - 1];
            found.squares[place] = found.squares[place - 1];
        }
        found.slots[place] = slot;
        found.squares[place] = square;
        bar = found.count == MOST_TRIED ? found.squares[MOST_TRIED - 1] : bar;
    }
    return found;
}

/* From the actor's eyes to the middle of each body. */
static throng_status strike(probes *self, health *wounds, const actor *attacker, throng_error *error)
{
    const victims found = nearest_victims(wounds, attacker);
    throng_line lines[MOST_TRIED];
    uint8_t clear[MOST_TRIED] = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        memcpy(lines[i].from, attacker->pose.position, sizeof lines->from);
        for (uint32_t axis = 0; axis < 3; axis++)
            lines[i].to[axis] =
                self->agents->origin[axis] + self->view->bodies[found.slots[i]].position[axis];
        lines[i].from[1] += EYES_IN_HEIGHT * actor_height(attacker);
        lines[i].to[1] += self->shapes[ids_kind(&self->agents->ids, found.slots[i])].half_height;
    }
    TRY(level_lines_of_sight(self->level, lines, found.count, clear, error));
    for (uint32_t i = 0; i < found.count; i++)
        if (clear[i])
            return health_strike(wounds,
                                 (throng_blow){ids_of_slot(&self->agents->ids, found.slots[i]), attacker->id,
                                               attacker->def.attack_damage},
                                 error);
    return THRONG_OK;
}

throng_status probes_attack(probes *self, health *wounds, throng_error *error)
{
    FOR_EACH_ACTOR(one, wounds->actors) {
        const double *at = one->pose.position;
        if (one->attacking && one->health > 0) {
            if (wounds->active)
                TRY(strike(self, wounds, one, error));
            TRY(noises_add(wounds->actors->noises,
                           &(throng_noise){{at[0], at[1], at[2]}, one->id, one->def.attack_loudness}, error));
        }
        one->attacking = false;
        one->attack = NULL;
    }
    return THRONG_OK;
}

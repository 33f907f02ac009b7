/* What the director does to all the members of one pack, and to each one's flags. */
#include <string.h>

#include "groups/packs.h"

void pack_set_flags(packs *self, uint32_t slot, uint32_t flags)
{
    pack_member *member = pack_member_at(self, slot);
    const uint32_t role = flags & PACK_CALLER_FLAGS     ? THRONG_PACK_ROLE_CALLER
                          : flags & THRONG_PACK_WAITING ? THRONG_PACK_ROLE_WAITING
                                                        : 1 + pack_of(self, slot)->mode;
    if (member->flags != flags || member->role != role)
        groups_wake(self->all, slot);
    member->flags = flags;
    member->role = role;
}

/* None of these bears on the role, and the mind that asks is awake. */
void packs_take_flags_down(packs *self, uint32_t slot, uint32_t flags)
{
    if (pack_flags_of(self, slot) & flags)
        pack_member_at(self, slot)->flags &= ~flags;
}

void pack_set_mode(packs *self, uint32_t number, uint32_t mode)
{
    pack *one = pack_at(self, number);
    one->mode = mode;
    one->stage = THRONG_PACK_IDLE;
    one->next_answer = one->arrived = 0;
    one->stage_ends = one->flees_at = 0;
    one->target = mode < THRONG_PACK_HUNTING ? 0 : one->target;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        pack_set_flags(self, slot, 0);
}

void pack_survey(packs *self, uint32_t number)
{
    pack *one = pack_at(self, number);
    if (one->surveyed_before == packs_now(self) + 1)
        return;
    one->surveyed_before = packs_now(self) + 1;
    double sum[3] = {0};
    FOR_EACH_MEMBER(slot, &self->roster, number)
        for (uint32_t axis = 0; axis < 3; axis++)
            sum[axis] += packs_position(self, slot)[axis];
    for (uint32_t axis = 0; axis < 3; axis++)
        one->centre[axis] = (float)(sum[axis] / one->head.size);
    uint32_t nearest = one->head.first;
    float least = INFINITY;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const float distance = distance_between(packs_position(self, slot), one->centre);
        nearest = distance < least ? slot : nearest;
        least = distance < least ? distance : least;
    }
    memcpy(one->middle, packs_position(self, nearest), sizeof one->middle);
}

nav_place pack_footing(const navmesh *ground, const pack *one)
{
    return navmesh_snap(ground, one->middle, FOOTING_SLACK, FOOTING_SLACK);
}

throng_status pack_emit(const packs *self, uint32_t type, uint32_t slot, throng_id other,
                        const float point[3], double amount, throng_error *error)
{
    const group_news told = {type, roster_group_of(&self->roster, slot), other, (float)amount};
    return groups_emit(self->all, slot, point, told, error);
}

static bool comes_before(ranked one, ranked other)
{
    return one.key != other.key ? one.key < other.key : one.item < other.item;
}

/* Shell's sort, since qsort may allocate. */
void put_in_order(ranked *items, uint32_t count)
{
    for (uint32_t gap = count / 4 | 1; gap > 0; gap = gap == 1 ? 0 : gap / 3 | 1) {
        for (uint32_t i = gap; i < count; i++) {
            const ranked next = items[i];
            uint32_t place = i;
            for (; place >= gap && comes_before(next, items[place - gap]); place -= gap)
                items[place] = items[place - gap];
            items[place] = next;
        }
    }
}

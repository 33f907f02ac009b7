/* Short forms of the squads' calls. */
#include "barracks.h"

void assign_squad(throng_world *world, throng_id who, const char *name)
{
    ASSERT_WORLD_OK(world, throng_squad_assign(world, &who, 1, name));
}

throng_squad squad_of(throng_world *world, throng_id who)
{
    throng_squad squad;
    ASSERT_WORLD_OK(world, throng_squad_of(world, who, &squad));
    return squad;
}

throng_squad_member squad_row_of(throng_world *world, throng_id who)
{
    throng_squad_member members[16];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_squad_members(world, who, 0, members, COUNT_OF(members), &count));
    for (uint32_t i = 0; i < count && i < COUNT_OF(members); i++)
        if (members[i].agent == who)
            return members[i];
    return (throng_squad_member){0};
}

bool claim(throng_world *world, throng_id who, uint32_t role)
{
    uint32_t granted = 0;
    ASSERT_WORLD_OK(world, throng_squad_claim(world, who, role, &granted));
    return granted;
}

throng_share_report share(throng_world *world, throng_id sender, throng_id target, uint32_t flags)
{
    throng_share_report report;
    ASSERT_WORLD_OK(world, throng_squad_share(world, sender, target, flags, &report));
    return report;
}

void tip_off(throng_world *world, throng_id who, throng_id target, float confidence, uint32_t threat)
{
    const throng_belief told = {target, .position = {0, 0, 100}, .confidence = confidence, .threat = threat,
                                .relationship = THRONG_RELATIONSHIP_ENEMY};
    ASSERT_WORLD_OK(world, throng_tell(world, &who, 1, &told));
}

void write_fear(throng_world *world, throng_id who, float fear)
{
    ASSERT_WORLD_OK(world, throng_write(world, &who, 1, &(throng_input){"fear", &fear, 0, THRONG_F32}, 1));
}

uint32_t events_within(throng_world *world, uint32_t type, uint32_t steps)
{
    uint32_t count = 0;
    for (; steps > 0; steps--) {
        run_steps(world, 1);
        count += count_events(world, type);
    }
    return count;
}

/* Works out each agent's record. Smoothing would not stop an animation restarting, so a value instead stays
 * until another has clearly won, and then for a while. */
#include "minds/records.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "config/scene.h"
#include "minds/abilities.h"
#include "minds/minds.h"

typedef struct held_record {
    throng_record now;
    throng_record sent;
    uint32_t gait_step; /* the low bits of the steps at which these last changed */
    uint32_t travel_step;
    uint32_t sight_step;
} held_record;

#define AT(field) offsetof(record_settings, field)

static const knob rows[] = {
    {"record.walk", THRONG_KNOB_REAL, AT(walk), "m/s", 0, 1e4, "0.25", .help = "The speed at which it walks"},
    {"record.run", THRONG_KNOB_REAL, AT(run), "m/s", 0, 1e4, "2.5", .help = "The speed at which it runs"},
    {"record.sprint", THRONG_KNOB_REAL, AT(sprint), "m/s", 0, 1e4, "5.5",
     .help = "The speed at which it sprints"},
    {"record.margin", THRONG_KNOB_REAL, AT(margin), "", 0, 0.5, "0.2",
     .help = "How far past an edge, as a share of the speed or of an eighth of a turn, counts as over it"},
    {"record.hold", THRONG_KNOB_REAL, AT(hold), "s", 0, 1e3, "0.2",
     .help =
         "How long a mode must last to show, and the least time between changes of gait, travel or sight"},
};

const knob_group record_knobs = {rows, COUNT_OF(rows), .per_kind = true};

const char *const mode_names[] = {"idle",   "patrol", "alert",  "search", "chase",
                                  "attack", "flee",   "return", NULL};

const char *throng_mode_name(uint32_t mode)
{
    return mode < THRONG_MODE_DEAD ? mode_names[mode] : mode == THRONG_MODE_DEAD ? "dead" : NULL;
}

const char *throng_gait_name(uint32_t gait)
{
    static const char *const names[] = {"still", "walk", "run", "sprint"};
    return gait < COUNT_OF(names) ? names[gait] : NULL;
}

void records_destroy(record_book *self)
{
    free(self->held);
    free(self->changed);
}

void records_configure(record_book *self, const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++)
        scene_read(scene, &record_knobs, kind, &self->kinds[kind]);
}

/* Each edge lies further off on the side away from the gait that it has. */
static uint8_t gait_of(const body *one, const record_settings *settings, uint8_t gait, double margin)
{
    const double speed = distance_between(one->velocity, (float[3]){0});
    const double edges[] = {settings->walk, settings->run, settings->sprint};
    uint8_t found = THRONG_GAIT_STILL;
    while (found < COUNT_OF(edges) && speed > edges[found] * (found < gait ? 1 - margin : 1 + margin))
        found++;
    return found;
}

static uint8_t travel_of(const body *one, uint8_t travel, double margin)
{
    const float ahead = one->velocity[0] * one->facing[0] + one->velocity[2] * one->facing[1];
    const float right = one->velocity[2] * one->facing[0] - one->velocity[0] * one->facing[1];
    if (ahead == 0 && right == 0)
        return THRONG_TRAVEL_FORWARD;
    const float eighths = atan2f(right, ahead) * (4 / 3.14159265F);
    const float off = fabsf(eighths - (float)travel);
    return fminf(off, fabsf(8 - off)) <= 0.5 + margin ? travel : (uint8_t)(eighths + 8.5F) % 8;
}

static void settle(uint8_t *value, uint8_t wanted, uint32_t *changed_at, uint32_t step, uint32_t hold)
{
    if (*value == wanted || step - *changed_at < hold)
        return;
    *value = wanted;
    *changed_at = step;
}

static void update(const record_book *self, uint32_t slot, held_record *held)
{
    const surroundings *around = self->around;
    const id_table *ids = &around->agents->ids;
    const record_settings *settings = &self->kinds[ids_kind(ids, slot)];
    const uint32_t step = (uint32_t)*around->step;
    const uint32_t hold = steps_in((float)settings->hold, (float)around->space->step_rate);
    throng_record *record = &held->now;
    const bool is_new = record->agent != ids_of_slot(ids, slot), is_dead = ids_is_corpse(ids, slot);
    if (is_new)
        *held = (held_record){{.agent = ids_of_slot(ids, slot)}, {0}, step - hold, step - hold, step - hold};

    uint32_t lasted = 0;
    const uint32_t mode = is_dead ? THRONG_MODE_DEAD : minds_mode(around->minds, slot, &lasted);
    if (is_new || is_dead || lasted > hold)
        record->mode = (uint8_t)mode;
    record->ability = (uint8_t)abilities_current(around->abilities, slot);

    const body *one = &around->view->bodies[slot];
    const double margin = is_new ? 0 : settings->margin;
    settle(&record->gait, gait_of(one, settings, record->gait, margin), &held->gait_step, step, hold);
    if (figure_flies(around, record->agent))
        record->travel = THRONG_TRAVEL_FORWARD;
    else if (gait_of(one, settings, THRONG_GAIT_STILL, 0) != THRONG_GAIT_STILL)
        settle(&record->travel, travel_of(one, record->travel, margin), &held->travel_step, step, hold);

    belief target;
    if (is_dead || !minds_target(around->minds, slot, &target))
        target = (belief){0};
    record->target = target.target;
    record->awareness = target.awareness;
    record->threat = target.threat;
    settle(&record->sees_target, target.in_sight, &held->sight_step, step, target.target ? hold : 0);
}

static throng_status make_room(record_book *self, throng_error *error)
{
    const uint32_t before = self->held_room;
    TRY(GROW_ARRAY(self->held, self->held_room, self->around->agents->ids.slots, error));
    if (self->held_room > before)
        memset(self->held + before, 0, (self->held_room - before) * sizeof *self->held);
    return THRONG_OK;
}

throng_status records_read(record_book *self, const throng_id *ids, uint32_t count, throng_record *records,
                           throng_error *error)
{
    TRY(make_room(self, error));
    id_cursor cursor = ids_cursor(ids);
    for (uint32_t i = 0, slot = 0; i < count; i++) {
        ids_next_slots(&self->around->agents->ids, &cursor, &slot, 1);
        update(self, slot, &self->held[slot]);
        records[i] = self->held[slot].now;
    }
    return THRONG_OK;
}

throng_status records_changed(record_book *self, uint32_t *count, throng_error *error)
{
    const id_table *ids = &self->around->agents->ids;
    TRY(make_room(self, error));
    TRY(GROW_ARRAY(self->changed, self->changed_room, ids->living, error));
    FOR_EACH_LIVING(slot, ids) {
        held_record *held = &self->held[slot];
        update(self, slot, held);
        if (memcmp(&held->now, &held->sent, sizeof held->now) != 0)
            self->changed[(*count)++] = held->sent = held->now;
    }
    return THRONG_OK;
}

/* Tasks that go to a point, after it, or away from it. */
#include "base/angles.h"
#include "minds/moving.h"

static task_status move_to(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const spot goal = input_point(self, use, 0);
    const float within = input_number(self, use, 1);
    const task_status status = head_with(self, goal, within, input_point(self, use, 2));
    return self->alongside && status == TASK_SUCCEEDED ? TASK_RUNNING : status;
}

typedef struct pursuit {
    spot goal;
    moment stalled_since;
} pursuit;

static task_status chase(thinker *self, const term *use, void *memory)
{
    pursuit *kept = memory;
    const spot quarry = input_point(self, use, 0);
    const float distance = distance_to(self, quarry), within = input_number(self, use, 1);
    if (!is_somewhere(quarry))
        return TASK_FAILED;
    if (distance <= within) {
        kept->stalled_since = 0;
        return far_enough(self);
    }
    const task_settings *rules = task_settings_of(self);
    const float radius = (float)rules->chase.aim * within;
    if (self->starting || !(distance_apart(kept->goal, quarry) <= (float)rules->chase.replan * distance))
        kept->goal = quarry;
    const task_status going = head_for(self, kept->goal, radius);
    if (going == TASK_RUNNING) {
        if (orders_status(self->around->orders, self->slot) == THRONG_ROUTE_MOVING)
            kept->stalled_since = 0;
        return TASK_RUNNING;
    }
    if (!kept->stalled_since)
        kept->stalled_since = self->now;
    const float stalled = seconds_since(self, kept->stalled_since);
    if (going == TASK_FAILED)
        return stalled >= input_number(self, use, 2) ? TASK_FAILED : TASK_RUNNING;
    kept->goal = quarry;
    if (stalled >= (float)rules->chase.queue) {
        kept->stalled_since = 0;
        orders_stop(self->around->orders, self->slot);
        head_for(self, quarry, radius);
    }
    return TASK_RUNNING;
}

/* The place a `stride` away that is best for leaving a threat: straight away if that is open, and else
 * whichever turn gains most. Nowhere if none gains enough. */
static spot way_out(thinker *self, const term *use, spot threat, float stride)
{
    static const float turns[][2] = {{1, 0},  {0.7071F, 0.7071F},  {0.7071F, -0.7071F}, {0, 1},
                                     {0, -1}, {-0.7071F, 0.7071F}, {-0.7071F, -0.7071F}};
    const float *own = self->body->position;
    float away[2] = {own[0] - threat.at[0], own[2] - threat.at[2]};
    if (fabsf(away[0]) + fabsf(away[1]) < 0.01F) {
        random_stream dice = random_for(self, use);
        away[0] = (float)random_fraction(&dice) - 0.5F;
        away[1] = random_fraction(&dice) < 0.5 ? fabsf(away[0]) - 0.5F : 0.5F - fabsf(away[0]);
    }
    const float scale = stride / sqrtf(away[0] * away[0] + away[1] * away[1]);
    const float distance = distance_to(self, threat);
    spot best = NO_SPOT;
    const task_settings *rules = task_settings_of(self);
    float best_gain = (float)rules->flee.least_gain * stride;
    for (size_t i = 0;
         i < COUNT_OF(turns) && !(is_somewhere(best) && best_gain >= (float)rules->flee.good_gain * stride);
         i++) {
        const spot wished = {{own[0] + scale * (away[0] * turns[i][0] - away[1] * turns[i][1]), own[1],
                              own[2] + scale * (away[0] * turns[i][1] + away[1] * turns[i][0])}};
        const spot found = attainable_near(self, wished, fminf(0.5F * stride, 3));
        if (is_somewhere(found) && distance_apart(found, threat) - distance > best_gain) {
            best = found;
            best_gain = distance_apart(found, threat) - distance;
        }
    }
    return best;
}

typedef struct retreat {
    spot goal;
    spot threat;
    uint32_t is_under_way;
} retreat;

/* It keeps a goal until it is there, or the threat is nearer to that than it is. False if it is cornered. */
static bool back_off(thinker *self, const term *use, retreat *kept, float wanted)
{
    const bool is_cut_off = distance_apart(kept->goal, kept->threat) < distance_to(self, kept->goal);
    if (kept->is_under_way && !is_cut_off && head_for(self, kept->goal, 0.5F) == TASK_RUNNING)
        return true;
    /* It leaves on the level, where a first stride adds little to the distance from one above or below. */
    const spot abreast = {{kept->threat.at[0], self->body->position[1], kept->threat.at[2]}};
    const float rise = kept->threat.at[1] - abreast.at[1];
    const float across = sqrtf(fmaxf(wanted * wanted - rise * rise, 0));
    const task_settings *rules = task_settings_of(self);
    const float stride = fmaxf(across - distance_to(self, abreast) + 1, (float)rules->flee.least_stride);
    const spot goal = way_out(self, use, abreast, fminf(stride, (float)rules->flee.greatest_stride));
    kept->is_under_way = is_somewhere(goal);
    if (kept->is_under_way) {
        kept->goal = goal;
        head_for(self, goal, 0.5F);
    }
    return kept->is_under_way;
}

static task_status flee(thinker *self, const term *use, void *memory)
{
    retreat *kept = memory;
    const spot threat = input_point(self, use, 0);
    if (self->starting || is_somewhere(threat))
        kept->threat = is_somewhere(threat) ? threat : spot_at(self->body->position);
    const float wanted = input_number(self, use, 1);
    if (!(distance_to(self, kept->threat) < wanted)) {
        kept->is_under_way = false;
        return far_enough(self);
    }
    return back_off(self, use, kept, wanted) ? TASK_RUNNING : TASK_FAILED;
}

typedef struct stand_off {
    retreat backing;
    uint32_t is_closing;
} stand_off;

/* Once it moves, it goes on to the middle of the band, so that it does not dither at an edge. */
static task_status keep_distance(thinker *self, const term *use, void *memory)
{
    stand_off *kept = memory;
    const spot other = input_point(self, use, 0);
    if (!is_somewhere(other))
        return TASK_FAILED;
    kept->backing.threat = other;
    const float least = input_number(self, use, 1), most = input_number(self, use, 2);
    const float distance = distance_to(self, other), middle = (least + most) / 2;
    kept->is_closing = distance > (kept->is_closing ? middle : most);
    kept->backing.is_under_way = kept->backing.is_under_way && distance < middle;
    if (kept->is_closing)
        return head_for(self, other, least) == TASK_FAILED ? TASK_FAILED : TASK_RUNNING;
    const bool backs = distance < least || kept->backing.is_under_way;
    if (!backs || !back_off(self, use, &kept->backing, middle))
        stand_still(self);
    return TASK_RUNNING;
}

static task_status go_home(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const task_status status = head_for(self, home_of(self), input_number(self, use, 1));
    if (status != TASK_SUCCEEDED || !input_switch(self, use, 0))
        return status;
    health_restore(self->around->health, self->slot);
    beliefs_forget_all(self->around->beliefs, self->slot);
    self->target_is = TARGET_UNASKED;
    self->row->fear = 0;
    self->row->hurt_at = 0;
    return TASK_SUCCEEDED;
}

static task_status face(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const spot place = input_point(self, use, 0);
    look_at(self, place);
    if (self->alongside)
        return TASK_RUNNING;
    if (!is_somewhere(place))
        return TASK_FAILED;
    self->decides_again = true;
    const float cosine = (float)cosine_of_degrees(task_settings_of(self)->face_angle);
    return !mesh_of(self) || figure_faces(self, own_id(self), place, cosine) ? TASK_SUCCEEDED : TASK_RUNNING;
}

static const word tasks[] = {
    {"move_to", TYPE_TASK,
     "Succeeds on arriving, and fails as near as it can get. Those who name one `with` share a route. Under "
     "`meanwhile` it follows the point",
     .run = move_to, .stop = stop_moving,
     .inputs = {{"point", .type = TYPE_POINT},
                NUMBER_INPUT("within", "0.5"),
                {"with", TYPE_POINT, .default_text = "nowhere"}},
     .wakes = true},
    {"chase", TYPE_TASK,
     "Follows a moving point until it is that near. Fails after standing `give_up` seconds as near as it can "
     "get. Under `meanwhile` it goes on following",
     .run = chase, .stop = stop_moving,
     .inputs = {TARGET_INPUT("point"), NUMBER_INPUT("within", "1"), NUMBER_INPUT("give_up", "2")},
     .memory = sizeof(pursuit)},
    {"keep_distance", TYPE_TASK,
     "Closes or backs off to stay in the band. Fails if it cannot get near enough", .run = keep_distance,
     .stop = stop_moving,
     .inputs = {TARGET_INPUT("from"), NUMBER_INPUT("least", "5"), NUMBER_INPUT("most", "10")},
     .memory = sizeof(stand_off)},
    {"flee", TYPE_TASK,
     "Succeeds that far from the point, or with nowhere from where it began. Fails if it is cornered. Under "
     "`meanwhile` it stays that far",
     .run = flee, .stop = stop_moving, .inputs = {TARGET_INPUT("from"), NUMBER_INPUT("distance", "20")},
     .memory = sizeof(retreat)},
    {"go_home", TYPE_TASK,
     "Goes home. With `reset`, it there regains its health and forgets its beliefs and fear", .run = go_home,
     .stop = stop_moving,
     .inputs = {{"reset", TYPE_SWITCH, .default_text = "true"}, NUMBER_INPUT("within", "1")}, .wakes = true},
    {"face", TYPE_TASK, "Turns to the point, as a flier does at once. Under `meanwhile` it keeps facing it",
     .run = face, .stop = stop_looking, .inputs = {TARGET_INPUT("point")}, .wakes = true},
};

const word_list moving_tasks = {tasks, COUNT_OF(tasks)};

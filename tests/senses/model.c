/* What each agent should see and hear in a step. */
#include "model.h"

#include <math.h>

static const double weights[THRONG_RELATIONSHIPS] = {0.5, 1, 1.2, 1.5, 0.3, 0, 0};

typedef struct candidate {
    double weight, square;
    throng_id order;
    const figure *who;
    bool in_view, near;
} candidate;

static int by_rank(const void *one, const void *other)
{
    const candidate *a = one, *b = other;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->square != b->square ? (a->square > b->square) - (a->square < b->square)
                                  : (a->order > b->order) - (a->order < b->order);
}

static const figure *find_figure(const model *self, throng_id id)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (self->figures[i].body.id == id)
            return &self->figures[i];
    return NULL;
}

static uint32_t regard(const model *self, const figure *one, const figure *other)
{
    const species *own = &self->kinds[one->body.kind];
    if (!other)
        return THRONG_RELATIONSHIP_UNKNOWN;
    if (other == self->figures && one->override != THRONG_NO_OVERRIDE)
        return one->override;
    return other->body.kind < KINDS ? own->regards[other->body.kind] : own->fallback;
}

/* The actors are 2.5 m tall, or half that. */
static void eyes_of(const model *self, const figure *one, double eye[3])
{
    memcpy(eye, one->body.position, sizeof one->body.position);
    eye[1] += !(one->body.id & THRONG_ACTOR_BIT)    ? self->kinds[one->body.kind].eye_height
              : one->stance == THRONG_STANCE_CROUCH ? 1.125
                                                    : 2.25;
}

static double offset_between(const double from[3], const double to[3], double offset[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        offset[axis] = to[axis] - from[axis];
    return inner_product(offset, offset);
}

static const sighting *sighting_of(const figure *one, throng_id target)
{
    for (uint32_t i = 0; i < one->seen_count; i++)
        if (one->seen[i].target == target)
            return &one->seen[i];
    return NULL;
}

static candidate weigh(const model *self, const figure *one, const figure *other)
{
    const species *own = &self->kinds[one->body.kind];
    const sighting *before = sighting_of(one, other->body.id);
    const uint32_t relationship = regard(self, one, other);
    double eye[3], point[3], offset[3];
    eyes_of(self, one, eye);
    eyes_of(self, other, point);
    candidate made = {
        weights[relationship], offset_between(eye, point, offset), other->body.id, other, false, false};
    if (one == other || !(own->sees >> relationship & 1) ||
        sqrt(made.square) > (before ? own->lose_radius : own->radius))
        return made;
    const double sizes = length_of(one->body.velocity) * sqrt(made.square);
    made.in_view =
        sizes == 0 || own->field_of_view == 360 ||
        inner_product(offset, one->body.velocity) >= sizes * cos(own->field_of_view * acos(-1) / 360);
    made.near = before && distance_between(before->position, other->body.position) < own->sure_radius;
    return made;
}

static bool is_clear(const model *self, const figure *one, const figure *other)
{
    double eye[3], point[3], way[3];
    eyes_of(self, one, eye);
    eyes_of(self, other, point);
    const double length = sqrt(offset_between(eye, point, way));
    for (uint32_t axis = 0; length > 0 && axis < 3; axis++)
        way[axis] /= length;
    return length == 0 || first_crossing(&self->walls, eye, way, 0).distance > length;
}

/* The step's events for one agent, which are taken as they are found. */
typedef struct claims {
    throng_event events[3 * THRONG_MAX_BELIEFS];
    uint32_t count;
} claims;

static claims claims_about(const model *self, throng_id id)
{
    claims made = {0};
    uint32_t count = 0;
    const throng_event *events = throng_events(self->world, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].agent == id && events[i].type >= THRONG_EVENT_SEEN &&
            events[i].type <= THRONG_EVENT_HEARD)
            made.events[made.count++] = events[i];
    return made;
}

static void expect(claims *made, uint32_t type, throng_id other, uint32_t detail, const double position[3])
{
    for (throng_event *event = made->events; event < made->events + made->count; event++) {
        if (event->type == type && event->other == other && event->detail == detail &&
            distance_between(event->position, position) == 0) {
            *event = made->events[--made->count];
            return;
        }
    }
    ck_abort_msg("there is no '%s' of %llx with the detail %u", throng_event_name(type),
                 (unsigned long long)other, detail);
}

static uint32_t cause_of_loss(const model *self, const figure *one, throng_id target, const candidate *tried,
                              uint32_t tried_count)
{
    const figure *other = find_figure(self, target);
    if (!other)
        return THRONG_LOST_GONE;
    for (uint32_t i = 0; i < tried_count; i++)
        if (tried[i].who == other)
            return THRONG_LOST_TO_COVER;
    const candidate now = weigh(self, one, other);
    return now.in_view || now.near ? THRONG_LOST_OUTRANKED : THRONG_LOST_FROM_VIEW;
}

static void look(model *self, figure *one, claims *made)
{
    static candidate list[MOST_FIGURES];
    uint32_t count = 0, tried = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        list[count] = weigh(self, one, &self->figures[i]);
        count += list[count].in_view || list[count].near;
    }
    qsort(list, count, sizeof *list, by_rank);
    figure next = *one;
    next.seen_count = 0;
    for (; tried < count && tried < self->kinds[one->body.kind].candidates && next.seen_count < self->places;
         tried++) {
        const figure *other = list[tried].who;
        const double *at = other->body.position;
        const sighting *before = sighting_of(one, other->body.id);
        if (list[tried].in_view && is_clear(self, one, other)) {
            next.seen[next.seen_count++] = (sighting){other->body.id, {at[0], at[1], at[2]}};
            if (!before)
                expect(made, THRONG_EVENT_SEEN, other->body.id, regard(self, one, other), at);
            self->totals[OUTCOME_SEEN] += !before;
        } else if (list[tried].near) {
            next.seen[next.seen_count++] = *before;
        }
    }
    for (const sighting *before = one->seen; before < one->seen + one->seen_count; before++) {
        if (sighting_of(&next, before->target))
            continue;
        const uint32_t cause = cause_of_loss(self, one, before->target, list, tried);
        expect(made, THRONG_EVENT_LOST, before->target, cause, before->position);
        self->totals[cause]++;
    }
    *one = next;
}

static void listen(model *self, const figure *one, const figure *const *sources, claims *made)
{
    const species *own = &self->kinds[one->body.kind];
    candidate list[MOST_NOISES];
    uint32_t count = 0;
    double ear[3], offset[3];
    eyes_of(self, one, ear);
    for (uint32_t i = 0; i < self->noise_count; i++) {
        const uint32_t relationship = regard(self, one, sources[i]);
        const double square = offset_between(ear, self->noises[i].position, offset);
        if (sources[i] != one && own->hears >> relationship & 1 && own->hearing > 0 &&
            sqrt(square) <= own->hearing * self->noises[i].loudness)
            list[count++] = (candidate){weights[relationship], square, i, sources[i], false, false};
    }
    qsort(list, count, sizeof *list, by_rank);
    for (uint32_t i = 0, taken = 0; i < count && taken < self->places; i++) {
        uint32_t first = 0;
        while (list[first].who != list[i].who)
            first++;
        const throng_noise *noise = &self->noises[list[i].order];
        taken += first == i;
        if (first < i || sighting_of(one, noise->instigator))
            continue;
        expect(made, THRONG_EVENT_HEARD, noise->instigator, regard(self, one, list[i].who), noise->position);
        self->totals[OUTCOME_HEARD]++;
    }
}

void step_and_compare(model *self)
{
    const figure *sources[MOST_NOISES];
    for (uint32_t i = 0; i < self->noise_count; i++)
        sources[i] = find_figure(self, self->noises[i].instigator);
    run_steps(self->world, 1);
    for (figure *one = self->figures + ACTORS; one < self->figures + self->count; one++) {
        claims made = claims_about(self, one->body.id);
        if (((one->body.id >> 24) + self->step) % self->kinds[one->body.kind].interval == 0)
            look(self, one, &made);
        listen(self, one, sources, &made);
        if (made.count > 0)
            ck_abort_msg("step %u has a '%s' too many", self->step, throng_event_name(made.events[0].type));
    }
    self->step++;
}

/* Queues the senses' kernels, and fetches their reports. */
#include "senses/sensors.h"

#include <math.h>
#include <string.h>

#include "base/angles.h"

enum {
    SIGHT_GRAIN = 1024,
    HEARING_GRAIN = 4096,
    /* Order only saves time. Where the cost of a stale one is bounded, it serves for this many steps. */
    STEPS_BETWEEN_SORTS = 32,
    MOST_SEEN_IN_STALE_ORDER = 4096,
    LEAST_FETCH = 1024,
    RECENT_SOURCES = 256
};

static store *agents_of(const sensors *self)
{
    return self->beliefs->actors->agents;
}

static void release_slots(sensors *self)
{
    device *owner = agents_of(self)->device;
    buffer_destroy(owner, &self->records);
    buffer_destroy(owner, &self->overrides);
    buffer_destroy(owner, &self->held);
    buffer_destroy(owner, &self->sightings);
    self->capacity = 0;
}

static void release_marks(mark_set *set, device *owner)
{
    table_destroy(&set->marks);
    point_tree_destroy(&set->tree, owner);
}

void sensors_destroy(sensors *self)
{
    if (!self->beliefs)
        return;
    device *owner = agents_of(self)->device;
    release_slots(self);
    point_tree_destroy(&self->agents, owner);
    release_marks(&self->actors, owner);
    release_marks(&self->noises, owner);
    buffer_destroy(owner, &self->reports);
    staging_destroy(owner, &self->copy);
    table_destroy(&self->kinds);
    program_destroy(self->program);
}

static Attention attention_for(const relationships *regard, uint32_t kind, double range,
                               const knob_names *notices)
{
    const double *weights = regard->settings[kind].weights;
    Attention made = {.range = (float)range};
    uint32_t noticed = 0;
    for (uint32_t i = 0; range > 0 && i < notices->count; i++)
        noticed |= 1U << notices->items[i].index;
    for (uint32_t own = 0; own < RANKS; own++) {
        made.ranks[own] = noticed >> own & 1 ? 0 : UNNOTICED;
        for (uint32_t other = 0; noticed >> own & 1 && other < THRONG_RELATIONSHIPS; other++)
            made.ranks[own] += (float)weights[other] > (float)weights[own];
    }
    for (uint32_t other = 0; other < regard->kind_count; other++)
        for (uint32_t rank = made.ranks[regard->between_kinds[other][kind]]; rank < UNNOTICED; rank++)
            made.ranked_kinds[rank] |= 1U << other;
    return made;
}

static SenseKind row_for(const relationships *regard, uint32_t kind, double step_rate)
{
    const sense_settings *own = &regard->settings[kind];
    const double cosine = cosine_of_degrees(own->field_of_view / 2);
    return (SenseKind){
        .senses = {attention_for(regard, kind, own->sight_radius, &own->sight_notices),
                   attention_for(regard, kind, own->hearing_range, &own->hearing_notices)},
        .lose_radius = (float)own->lose_radius,
        .sure_radius = (float)own->sure_radius,
        .cone = own->field_of_view < 360 ? (float)(cosine * fabs(cosine)) : ALL_ROUND,
        .cosine = (float)cosine,
        .sine = (float)sine_of_degrees(own->field_of_view / 2),
        .eye_height = (float)own->eye_height,
        .interval = (uint32_t)fmax(round(own->interval * step_rate), 1),
        .candidates = own->candidates,
        .flies = own->flies,
    };
}

static throng_status build_kernels(sensors *self, throng_error *error)
{
    device *owner = agents_of(self)->device;
    TRY(point_kernels_build(self->points, owner, error));
    if (!self->program) {
        const throng_status built =
            program_build(owner, "#include \"hearing.cl\"\n#include \"sight.cl\"\n", &self->program, error);
        TRY(built == THRONG_BAD_INPUT ? THRONG_DEVICE_FAILED : built);
    }
    TRY(program_kernel(self->program, "sense_sight", &self->sight, error));
    return program_kernel(self->program, "sense_hearing", &self->hearing, error);
}

throng_status sensors_configure(sensors *self, double step_rate, throng_error *error)
{
    const relationships *regard = self->beliefs->relationships;
    self->has_sight = self->has_hearing = false;
    if (!regard->active)
        return THRONG_OK;
    TRY(table_resize(&self->kinds, agents_of(self)->device, regard->kind_count * sizeof(SenseKind), error));
    for (uint32_t kind = 0; kind < regard->kind_count; kind++) {
        ((SenseKind *)self->kinds.rows)[kind] = row_for(regard, kind, step_rate);
        self->has_sight |= regard->settings[kind].sight_radius > 0;
        self->has_hearing |= regard->settings[kind].hearing_range > 0;
    }
    return (self->has_sight || self->has_hearing) && !self->hearing ? build_kernels(self, error) : THRONG_OK;
}

void sensors_commit(sensors *self)
{
    const uint32_t places = self->beliefs->rows.open_size ? self->beliefs->places : 0;
    if (places != self->places) {
        release_slots(self);
        self->has_looked = false;
    }
    self->places = places;
}

static bool looks(const sensors *self)
{
    return self->has_sight || self->has_looked;
}

/* Keeps the content, and clears the rest. */
static throng_status grow_buffer(device *owner, buffer *grown, size_t bytes, throng_error *error)
{
    if (bytes <= grown->bytes)
        return THRONG_OK;
    buffer larger;
    TRY(buffer_create(owner, bytes, &larger, error));
    device_copy(owner, &larger, 0, grown, 0, grown->bytes);
    device_fill(owner, &larger, grown->bytes, bytes - grown->bytes, 0);
    const throng_status status = device_wait(owner, error);
    buffer_destroy(owner, grown);
    *grown = larger;
    return status;
}

/* Each interval has its share of the slots look in any step. */
static throng_status make_room_for_reports(sensors *self, throng_error *error)
{
    const SenseKind *kinds = self->kinds.rows;
    uint64_t lookers = 0;
    for (uint32_t kind = 0; kind < self->beliefs->relationships->kind_count; kind++) {
        uint32_t first = 0;
        while (kinds[first].interval != kinds[kind].interval)
            first++;
        lookers += first == kind ? self->capacity / kinds[kind].interval + 1 : 0;
    }
    const uint64_t words = REPORTS_START +
                           (lookers < self->capacity ? lookers : self->capacity) *
                               (REPORT_HEAD + self->places * (LOSS_WORDS + 1)) +
                           (uint64_t)(self->has_hearing ? self->capacity : 0) * (REPORT_HEAD + self->places);
    if (words * sizeof(uint32_t) <= self->reports.bytes)
        return THRONG_OK;
    if (words > UINT32_MAX)
        return fail(error, THRONG_NO_MEMORY, "so many agents cannot look so often; raise sight.interval");
    device *owner = agents_of(self)->device;
    buffer_destroy(owner, &self->reports);
    return buffer_create(owner, words * sizeof(uint32_t), &self->reports, error);
}

/* How much is reported shows only in what comes back, and asking again waits for the bodies to move. So a
 * step asks for twice the recent peak. */
static uint32_t words_to_fetch(const sensors *self)
{
    const uint64_t wanted = 2 * (uint64_t)self->expected + LEAST_FETCH,
                   all = self->reports.bytes / sizeof(uint32_t);
    return (uint32_t)(wanted < all ? wanted : all);
}

static throng_status make_room_for_copy(sensors *self, throng_error *error)
{
    const size_t bytes = words_to_fetch(self) * sizeof(uint32_t);
    if (bytes <= self->copy.backing.bytes)
        return THRONG_OK;
    staging_destroy(agents_of(self)->device, &self->copy);
    return staging_create(agents_of(self)->device, bytes + bytes / 2, &self->copy, error);
}

static throng_status make_room_for_marks(mark_set *set, device *owner, uint32_t room, throng_error *error)
{
    TRY(table_resize(&set->marks, owner, ((size_t)room + 1) * sizeof(Mark), error));
    return point_tree_reserve(&set->tree, owner, room, error);
}

throng_status sensors_make_room(sensors *self, throng_error *error)
{
    if (!looks(self) && !self->has_hearing)
        return THRONG_OK;
    const actor_list *actors = self->beliefs->actors;
    device *owner = actors->agents->device;
    const size_t capacity = actors->agents->memory.capacity, word = sizeof(uint32_t);
    if (!self->hearing)
        TRY(build_kernels(self, error));
    TRY(grow_buffer(owner, &self->records, capacity * word, error));
    const size_t overriders = self->beliefs->relationships->overridden ? capacity : 1;
    TRY(grow_buffer(owner, &self->overrides, overriders * OVERRIDE_WORDS * word, error));
    TRY(grow_buffer(owner, &self->held, capacity * word, error));
    TRY(grow_buffer(owner, &self->sightings, capacity * self->places * sizeof(Sighting), error));
    self->beliefs->relationships->overrides_changed |= self->capacity != capacity;
    self->capacity = (uint32_t)capacity;
    self->agents.borrows_keys = true;
    TRY(point_tree_reserve(&self->agents, owner, self->capacity, error));
    TRY(make_room_for_marks(&self->actors, owner, actors->room, error));
    TRY(make_room_for_marks(&self->noises, owner, self->has_hearing ? actors->noises->room : 0, error));
    TRY(make_room_for_reports(self, error));
    return make_room_for_copy(self, error);
}

static bool agents_are_looked_for(const sensors *self)
{
    const id_table *ids = &agents_of(self)->ids;
    const SenseKind *kinds = self->kinds.rows;
    uint32_t noticed = 0;
    for (uint32_t kind = 0; kind < self->beliefs->relationships->kind_count; kind++)
        noticed |= ids->population[kind] ? kinds[kind].senses[SENSE_SIGHT].ranked_kinds[UNNOTICED - 1] : 0;
    return ids_population(ids, noticed) > 0;
}

static void place_agents(sensors *self)
{
    store *agents = agents_of(self);
    relationships *regard = self->beliefs->relationships;
    const uint32_t slots = agents->ids.slots;
    point_source source = {"perceive",
                           slots,
                           {.body_words = sizeof(body) / sizeof(uint32_t)},
                           &self->beliefs->actors->view->gathered.backing,
                           &self->records,
                           .unboxed = !agents_are_looked_for(self),
                           .keys = {agents->memory.sorted, agents->memory.scratch}};
    agents->located = false; /* the step has no other use for either until its sort */
    for (uint32_t kind = 0; kind < regard->kind_count; kind++) {
        source.filling.lift[kind] = ((const SenseKind *)self->kinds.rows)[kind].eye_height;
        source.filling.strength[kind] = 1;
    }
    source.sorts = ++self->unsorted_steps >= STEPS_BETWEEN_SORTS || slots - slots / 8 > self->agents.known ||
                   (!source.unboxed && slots > MOST_SEEN_IN_STALE_ORDER);
    self->unsorted_steps = source.sorts ? 0 : self->unsorted_steps;
    device_upload(agents->device, &self->records, 0, agents->ids.records, slots * sizeof(uint32_t));
    if (regard->overridden && regard->overrides_changed) {
        device_upload(agents->device, &self->overrides, 0, regard->overrides.rows,
                      slots * regard->overrides.open_size);
        regard->overrides_changed = false;
    }
    point_tree_build(&self->agents, agents->device, self->points, &source);
}

static void place_marks(sensors *self, mark_set *set, uint32_t count, bool sorts)
{
    set->marks.bytes = count * sizeof(Mark);
    table_upload(&set->marks);
    point_tree_build(
        &set->tree, agents_of(self)->device, self->points,
        &(point_source){"perceive", count, {0}, &set->marks.buffer, &self->records, .sorts = sorts});
}

static void place_actors(sensors *self)
{
    const actor_list *actors = self->beliefs->actors;
    Mark *marks = self->actors.marks.rows;
    for (uint32_t slot = 0; slot < actors->slots; slot++) {
        const actor *one = &actors->items[slot];
        marks[slot] = (Mark){.lift = (float)(EYES_IN_HEIGHT * actor_height(one)),
                             .strength = 1,
                             .class_number = one->health > 0 ? FIRST_ACTOR_CLASS + slot : ABSENT,
                             .generation = (uint32_t)(one->id & LAST_GENERATION)};
        memcpy(marks[slot].position, one->body.position, sizeof marks->position);
        memcpy(marks[slot].velocity, one->body.velocity, sizeof marks->velocity);
    }
    place_marks(self, &self->actors, actors->slots, self->unsorted_steps == 0);
}

/* A crowd that fires at one target makes the same noise many times, and only the first can be anyone's
 * choice. */
static bool repeats(const Mark *noise, const Mark *earlier)
{
    return noise->who == earlier->who && noise->strength <= earlier->strength &&
           noise->position[0] == earlier->position[0] && noise->position[1] == earlier->position[1] &&
           noise->position[2] == earlier->position[2];
}

static void place_noises(sensors *self)
{
    const noise_list *noises = self->beliefs->actors->noises;
    Mark *marks = self->noises.marks.rows;
    const Mark *recent[RECENT_SOURCES] = {0};
    for (uint32_t i = 0; i < noises->count; i++) {
        const throng_noise *noise = &noises->items[i];
        const uint32_t class_number = relationships_class(self->beliefs->relationships, noise->instigator);
        marks[i] = (Mark){.strength = (float)noise->loudness,
                          .class_number = class_number,
                          .generation = (uint32_t)(noise->instigator & LAST_GENERATION),
                          .who = class_number == CLASS_OF_NOBODY ? ABSENT : who_of(noise->instigator)};
        for (uint32_t axis = 0; axis < 3; axis++)
            marks[i].position[axis] = (float)(noise->position[axis] - agents_of(self)->origin[axis]);
        const Mark **last = &recent[marks[i].who % RECENT_SOURCES];
        if (*last && repeats(&marks[i], *last))
            marks[i].class_number = ABSENT;
        else
            *last = &marks[i];
    }
    self->noises.tree.known = 0;
    place_marks(self, &self->noises, noises->count, noises->count > MOST_ROOTS * LEAF_POINTS);
}

#define SENSE_ARGUMENTS(self, sensing, set)                                                                  \
    VALUE_ARGUMENT(sensing), BUFFER_ARGUMENT((self)->kinds.buffer),                                          \
        BUFFER_ARGUMENT((self)->beliefs->relationships->regard.buffer),                                      \
        BUFFER_ARGUMENT((self)->agents.words), BUFFER_ARGUMENT((set).tree.words),                            \
        BUFFER_ARGUMENT((set).marks.buffer),                                                                 \
        BUFFER_ARGUMENT((self)->beliefs->actors->view->gathered.backing), BUFFER_ARGUMENT((self)->records),  \
        BUFFER_ARGUMENT((self)->overrides), BUFFER_ARGUMENT((self)->held),                                   \
        BUFFER_ARGUMENT((self)->sightings), BUFFER_ARGUMENT((self)->reports)

static void look(sensors *self, Sensing sensing)
{
    const store *agents = agents_of(self);
    place_actors(self);
    sensing.marks = self->actors.tree.layout;
    const Level walls = sensing.walled ? level_for_kernels(self->level, agents->origin) : (Level){0};
    const buffer *words = sensing.walled ? &self->level->words : &self->records; /* unread in the open */
    /* A GPU's thread takes enough places that most find a looker among them. */
    uint32_t shared = device_info(agents->device)->lanes == 1 ? UINT32_MAX : 1;
    for (uint32_t kind = 0; kind < self->beliefs->relationships->kind_count; kind++) {
        const uint32_t interval = ((const SenseKind *)self->kinds.rows)[kind].interval;
        shared = interval > 0 && interval < shared ? interval : shared;
    }
    LAUNCH(agents->device, self->sight, "sight",
           kernel_groups(self->sight, agents->ids.slots / shared, SIGHT_GRAIN),
           SENSE_ARGUMENTS(self, sensing, self->actors), VALUE_ARGUMENT(walls), BUFFER_ARGUMENT(*words));
    self->has_looked = true;
}

static void listen(sensors *self, Sensing sensing)
{
    const store *agents = agents_of(self);
    place_noises(self);
    sensing.marks = self->noises.tree.layout;
    LAUNCH(agents->device, self->hearing, "hearing",
           kernel_groups(self->hearing, agents->ids.slots, HEARING_GRAIN),
           SENSE_ARGUMENTS(self, sensing, self->noises));
}

void sensors_queue(sensors *self, uint64_t step)
{
    device *owner = agents_of(self)->device;
    /* The rehearsal of an empty world listens too, so that no driver compiles at the first noise. */
    const bool listens =
        self->has_hearing && (self->beliefs->actors->noises->count > 0 || agents_of(self)->ids.slots == 0);
    self->fetched = 0;
    if (!looks(self) && !listens)
        return;
    table_upload(&self->kinds);
    table_upload(&self->beliefs->relationships->regard);
    device_fill(owner, &self->reports, 0, REPORTS_START * sizeof(uint32_t), 0);
    place_agents(self);
    const Sensing sensing = {.agents = self->agents.layout,
                             .body_words = sizeof(body) / sizeof(uint32_t),
                             .places = self->places,
                             .step = (uint32_t)(step & INT32_MAX),
                             .walled = self->level->count > 0,
                             .overridden = self->beliefs->relationships->overridden};
    if (looks(self))
        look(self, sensing);
    if (listens)
        listen(self, sensing);
    self->fetched = words_to_fetch(self);
    device_download(owner, self->copy.data, &self->reports, 0, self->fetched * sizeof(uint32_t));
}

throng_status sensors_collect(sensors *self, const uint32_t **reports, uint64_t *tests, throng_error *error)
{
    const uint32_t *words = self->fetched ? self->copy.data : NULL;
    const uint32_t fetched = self->fetched;
    self->fetched = 0;
    *reports = words;
    *tests = words ? (uint64_t)words[REPORTED_TESTS + 1] << 32 | words[REPORTED_TESTS] : 0;
    if (!words)
        return THRONG_OK;
    const uint32_t count = REPORTS_START + words[REPORTED_WORDS];
    self->expected -= self->expected / 64;
    self->expected = count > self->expected ? count : self->expected;
    if (count <= fetched)
        return THRONG_OK;
    TRY(make_room_for_copy(self, error));
    *reports = self->copy.data;
    device_download(agents_of(self)->device, self->copy.data, &self->reports, 0, count * sizeof *words);
    return device_wait(agents_of(self)->device, error);
}

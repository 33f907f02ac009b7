/* No series of calls breaks a scene or a vocabulary, and one that is refused changes nothing. */
#include "../config/scene_checks.h"
#include "lottery.h"
#include "menagerie.h"
#include "shortage.h"

typedef struct workshop {
    throng_scene *scene;
    throng_vocabulary *words;
    throng_error error;
} workshop;

static const char *any_name(lottery *lots)
{
    return word(lots, ONE_OF(lots, "wolf", "guard", "flower", "roam", "cub", "pull", "none", "a.b", "int"));
}

static void offer_edits(workshop *self, lottery *lots)
{
    throng_scene *scene = self->scene;
    throng_error *error = &self->error;
    const knob_turn turn = any_knob_turn(lots, scene);
    throng_collection_info collection = {0};
    throng_scene_collection(scene, whole(lots, throng_scene_collection_count(scene)), &collection, NULL);
    const char *name = any_name(lots), *parent = whole(lots, 2) ? any_name(lots) : NULL;
    const double amount = real(lots, -1, 3);
    for (int weight = 0; weight < 8; weight++)
        OPTION(lots, turn.count ? throng_scene_set_numbers(scene, turn.path, turn.numbers, turn.count, error)
                                : throng_scene_set(scene, turn.path, turn.text, error));
    OPTION(lots, throng_scene_add_entry(scene, word(lots, collection.name), name, parent, error));
    OPTION(lots, throng_scene_add_kind(scene, name, parent, error));
    OPTION(lots, throng_scene_add_parameter(scene, name, amount, 0, real(lots, 1, 4), parent, parent, error));
    OPTION(lots, throng_scene_add_field(scene, name, amount, error));
    OPTION(lots, throng_scene_set_rule(scene, "rule.cl", word(lots, "int x;"), error));
    OPTION(lots, throng_scene_rescale(scene, whole(lots, 500), error));
}

/* A call that makes a scene leaves NULL if it fails. */
static throng_status make_and_drop(workshop *self, lottery *lots)
{
    const uint32_t way = random_below(&lots->random, 4);
    const char *text = word(lots, way == 1 ? throng_builtin_scene(whole(lots, 8)) : menagerie_cast);
    throng_scene *made = NULL;
    const throng_status status = way == 0   ? throng_scene_create(&made, &self->error)
                                 : way == 1 ? throng_scene_load(text, &made, &self->error)
                                 : way == 2 ? throng_scene_parse("s.yaml", text, &made, &self->error)
                                            : throng_scene_copy(self->scene, &made, &self->error);
    ck_assert((status == THRONG_OK) == (made != NULL));
    throng_scene_destroy(made);
    return status;
}

static void offer_readings(workshop *self, lottery *lots)
{
    const throng_scene *scene = self->scene;
    throng_error *error = &self->error;
    const uint32_t part = whole(lots, 2), room = random_below(&lots->random, 4000), index = whole(lots, 40);
    uint32_t size = 0;
    for (int weight = 0; weight < 2; weight++)
        OPTION(lots, make_and_drop(self, lots));
    OPTION(lots, throng_scene_write(scene, part, ANSWERS(char, room), room, &size, error));
    OPTION(lots, throng_scene_save(scene, part, whole(lots, 4) ? "s.yaml" : NULL, error));
    OPTION(lots, throng_scene_knob(scene, index, ANSWERS(throng_knob_info, 1), error));
    TEXT_OPTION(lots, throng_scene_kind_name(scene, index));
    TEXT_OPTION(lots, throng_scene_file(scene, index));
    TEXT_OPTION(lots, throng_scene_untrusted_code(scene));
}

static uint32_t do_nothing(void *context, throng_word_call *call)
{
    (void)context, (void)call;
    return THRONG_TASK_SUCCEEDED;
}

static void offer_words(workshop *self, lottery *lots)
{
    throng_word own;
    throng_word_init(&own, sizeof own);
    own.name = word(lots, ONE_OF(lots, "hungry", "dig", "alerted", "wait", "own.word", "9"));
    own.type = whole(lots, THRONG_TYPE_NAME);
    own.run = do_nothing;
    own.memory = own.type == THRONG_TYPE_TASK ? whole(lots, 20) : 0;
    own.inputs[0] = (throng_port){any_name(lots), word(lots, "1"), .type = whole(lots, THRONG_TYPE_TASK)};
    OPTION(lots, throng_vocabulary_add(self->words, &own, &self->error));
    OPTION(lots, throng_vocabulary_check(self->words, self->scene, &self->error));
}

static lottery offer_all(workshop *self, uint64_t seed, uint32_t options)
{
    lottery lots = lottery_open(seed, options);
    offer_edits(self, &lots);
    offer_readings(self, &lots);
    offer_words(self, &lots);
    return lots;
}

/* The overrides of a scene that was parsed from memory are all that it states. */
static void call_through_a_shortage(workshop *self, uint32_t options, generator *random)
{
    const uint64_t seed = random_bits(random);
    const char *before = scene_yaml(self->scene, THRONG_WRITE_OVERRIDES);
    bool was_short = true;
    for (uint32_t granted = 0; was_short; granted += 1 + random_below(random, 3 * granted + 1)) {
        self->error.message[0] = '\0';
        shortage_begin(granted, seed & 1);
        const outcome made = offer_all(self, seed, options).result;
        was_short = shortage_end();
        if (made.status == THRONG_OK)
            return;
        const bool has_cause =
            made.status == THRONG_BAD_INPUT || (was_short && made.status == THRONG_NO_MEMORY);
        ck_assert_msg(has_cause && self->error.message[0], "%s gave %d: %s", made.call, made.status,
                      self->error.message);
        ck_assert_msg(strcmp(scene_yaml(self->scene, THRONG_WRITE_OVERRIDES), before) == 0,
                      "%s changed the scene: %s", made.call, self->error.message);
    }
}

static void batter_a_scene(generator *random)
{
    enum { CALLS = 150 };
    workshop self = {.scene = parse_scene(format_text("%s%s", menagerie_yard, menagerie_cast))};
    ASSERT_OK(throng_vocabulary_create(&self.words, &self.error), self.error.message);
    const lottery blank = offer_all(&self, 0, 0);
    for (int call = 0; call < CALLS; call++)
        call_through_a_shortage(&self, lottery_offered(&blank), random);
    throng_scene *rewritten = parse_scene(scene_yaml(self.scene, THRONG_WRITE_WHOLE));
    ck_assert(strcmp(scene_values(rewritten), scene_values(self.scene)) == 0);
    throng_scene_destroy(rewritten);
    throng_scene_destroy(self.scene);
    throng_vocabulary_destroy(self.words);
}

TEST(a_refused_call_leaves_a_scene_as_it_was_and_the_rest_one_that_loads_back)
{
    generator random = seeded(0);
    for (uint32_t round = 0; round < lengthened(1); round++)
        batter_a_scene(&random);
}

TEST(every_list_of_names_ends_with_null)
{
    static const char *(*const lists[])(uint32_t) = {
        throng_awareness_name,    throng_builtin_scene,  throng_event_name,      throng_gait_name,
        throng_mode_name,         throng_pack_mode_name, throng_pack_stage_name, throng_phase_name,
        throng_relationship_name, throng_role_name,      throng_route_name,      throng_share_check_text,
        throng_stimulus_name,     throng_threat_name,    throng_type_name};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        uint32_t count = 0;
        while (lists[list](count))
            ck_assert_uint_gt(strlen(lists[list](count++)), 0);
        ck_assert_uint_gt(count, 1);
        ck_assert(!lists[list](count + 1) && !lists[list](0x80000000) && !lists[list](UINT32_MAX));
    }
}

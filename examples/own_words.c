/* A game's own fact and task in a state tree: miners dig while the game says that it is day. */
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

static const char village[] =
    "level: {shape: box, size: [40, 1, 40], position: [0, -0.5, 0]}\n"
    "kinds:\n"
    "  miner:\n"
    "    spawn: {count: 5, centre: [0, 0, 0], size: [6, 0, 6]}\n"
    "    body.type: walker\n"
    "    mind.tree: miner\n"
    "trees:\n"
    "  miner:\n"
    "    states:\n"
    "      work: {when: is_day, do: [move_to: {point: [4, 0, 4], within: 3}, dig: {seconds: 1}]}\n"
    "      sleep: {do: go_home}\n";

typedef struct game {
    int hour;
    int ore;
} game;

static uint32_t is_day(void *context, throng_word_call *call)
{
    const game *state = context;
    call->outputs[0].number = state->hour >= 6 && state->hour < 18;
    return 0;
}

/* What a task must remember goes in its memory, which snapshots keep. */
static uint32_t dig(void *context, throng_word_call *call)
{
    double *began = call->memory;
    if (call->phase == THRONG_TASK_START)
        *began = call->seconds;
    if (call->phase == THRONG_TASK_STOP || call->seconds - *began < call->inputs[0].number)
        return THRONG_TASK_RUNNING;
    ((game *)context)->ore++;
    return THRONG_TASK_SUCCEEDED;
}

static void check(throng_status status, const char *message)
{
    if (status != THRONG_OK) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static throng_vocabulary *make_words(game *state)
{
    throng_error error;
    throng_vocabulary *words;
    check(throng_vocabulary_create(&words, &error), error.message);

    throng_word word;
    throng_word_init(&word, sizeof word);
    word.name = "is_day";
    word.run = is_day;
    word.context = state;
    check(throng_vocabulary_add(words, &word, &error), error.message);

    word.name = "dig";
    word.type = THRONG_TYPE_TASK;
    word.run = dig;
    word.inputs[0] = (throng_port){.name = "seconds", .type = THRONG_TYPE_NUMBER};
    word.memory = sizeof(double);
    check(throng_vocabulary_add(words, &word, &error), error.message);
    return words;
}

int main(void)
{
    game state = {0};
    throng_error error;
    throng_scene *scene;
    check(throng_scene_parse("the village", village, &scene, &error), error.message);
    throng_vocabulary *words = make_words(&state);
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = scene;
    def.vocabulary = words;
    throng_world *world;
    check(throng_world_create(&def, &world, &error), error.message);
    throng_vocabulary_destroy(words);
    throng_scene_destroy(scene);

    for (state.hour = 0; state.hour < 24; state.hour++) {
        for (int step = 0; step < 60; step++)
            check(throng_step(world), throng_world_error(world));
        if (state.hour % 6 == 5)
            printf("by %d:00 they have dug %d ore\n", state.hour + 1, state.ore);
    }
    throng_world_destroy(world);
    return EXIT_SUCCESS;
}

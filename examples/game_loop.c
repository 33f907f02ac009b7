/* A game's loop: it drives a player past sentries, draws each frame while the device takes the next step, and
 * acts on events. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { FRAMES = 450, FRAMES_A_SECOND = 30 };

static const char yard[] = "extends: sentries\n"
                           "senses.later_names: [players]\n"
                           "kinds.sentry.relationships.enemy: [raider, players]\n";

static void check(throng_status status, const char *message)
{
    if (status != THRONG_OK) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) check(call, throng_world_error(world))

static throng_world *make_world(void)
{
    throng_error error;
    throng_scene *scene;
    check(throng_scene_parse("the game", yard, &scene, &error), error.message);
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = scene;
    throng_world *world;
    check(throng_world_create(&def, &world, &error), error.message);
    throng_scene_destroy(scene);
    return world;
}

static throng_id add_player(throng_world *world)
{
    throng_actor_def def;
    throng_actor_def_init(&def, sizeof def);
    def.team = "players";
    def.health = 500;
    def.position[0] = def.position[2] = -12;
    throng_id player;
    CHECK(throng_actor_add(world, &def, &player));
    return player;
}

/* In place of a controller: east at a walk, with a swing of the sword every second. */
static void drive(throng_world *world, throng_id player, int frame)
{
    const throng_actor_pose pose = {.position = {-12 + 1.5 * frame / FRAMES_A_SECOND, 0, -12}};
    CHECK(throng_actors_pose(world, &player, 1, &pose));
    if (frame % FRAMES_A_SECOND == 0)
        CHECK(throng_actor_attack(world, player));
}

/* In place of a renderer. Watched columns are the last step's, and reading them does not wait. */
static void draw(throng_world *world, int frame)
{
    throng_watched_column x;
    CHECK(throng_watched(world, "x", &x));
    uint32_t east = 0;
    for (uint32_t row = 0; row < x.count; row++)
        east += x.origin + ((const float *)x.data)[row] > 0;
    if (frame % (5 * FRAMES_A_SECOND) == 0)
        printf("frame %d: %u of %u agents are in the east\n", frame, east, x.count);
}

static void handle_events(const throng_world *world, throng_id player)
{
    uint32_t count;
    const throng_event *events = throng_events(world, &count);
    for (const throng_event *event = events; event < events + count; event++) {
        if (event->type == THRONG_EVENT_DETECTED && event->other == player)
            printf("agent %" PRIu64 " has spotted the player\n", event->agent);
        else if (event->type == THRONG_EVENT_DAMAGED && event->agent == player)
            printf("the player loses %g health\n", event->amount);
        else if (event->type == THRONG_EVENT_DIED && event->other == player)
            printf("the player has killed agent %" PRIu64 "\n", event->agent);
    }
}

int main(void)
{
    throng_world *world = make_world();
    const throng_id player = add_player(world);
    CHECK(throng_watch(world, (const char *[]){"position"}, 1));
    for (int frame = 0; frame < FRAMES; frame++) {
        drive(world, player, frame);
        CHECK(throng_step_begin(world));
        draw(world, frame);
        CHECK(throng_step_finish(world));
        handle_events(world, player);
    }
    throng_world_destroy(world);
    return EXIT_SUCCESS;
}

/* Driving an actor with the keyboard and the mouse. */
#include "desk.h"

/* A step is a quarter of a second, in which a walk covers 0.5 m and a crouch 0.25 m. */
static const char yard[] = "world.step_rate: 4\n"
                           "level: {shape: box, size: [40, 1, 40], position: [0, -0.5, 0]}\n"
                           "obstacles: {shed: {size: [4, 2, 4], position: [4, 1, 0]}}\n"
                           "actors: {coin: {clue: true, position: [0, 0, 9]}, player: {}}\n";

static throng_actor_info saved_player(command viewer)
{
    throng_world *world = saved_world(viewer);
    throng_actor_info info;
    ASSERT_WORLD_OK(world, throng_actor_read(world, throng_actor_find(world, "player"), &info, sizeof info));
    throng_world_destroy(world);
    return info;
}

TEST(an_actor_walks_crouches_stops_at_a_wall_and_can_be_put_on_a_roof)
{
    write_text("yard.yaml", format_text("%skinds: {idler: {}}", yard));
    const command viewer = OPEN_VIEWER("yard.yaml", "--no-panels", "--camera=0,89.9,20,0,0,0");
    /* 27 pixels to a metre, so this is from the player to the shed, and back. */
    send_input("mousemove 420 200 mousedown 1 mousemove 540 200 mouseup 1");
    ck_assert_double_eq_tol(saved_player(viewer).pose.position[1], 2, 0.02);
    send_input("mousedown 1 mousemove 420 200 mouseup 1");

    send_input("keydown w key period period keyup w key c keydown d key period keyup d");
    throng_actor_info player = saved_player(viewer);
    ck_assert_double_eq_tol(player.pose.position[0], 0.25, 0.01);
    ck_assert_double_eq_tol(player.pose.position[2], -1, 0.01);
    ck_assert_uint_eq(player.pose.stance, THRONG_STANCE_CROUCH);

    send_input("key c keydown d key period period period period period keyup d");
    player = saved_player(viewer);
    ck_assert_double_eq_tol(player.pose.position[0], 2 - player.def.radius, 0.01);
    ck_assert_double_eq_tol(player.pose.position[1], 0, 0.001);
    viewer_quit(viewer);
}

TEST(an_attack_hurts_and_a_thrown_noise_is_heard_where_the_pointer_is)
{
    write_text("yard.yaml",
               format_text("%skinds: {guard: {spawn: {count: 1, centre: [-5, 1, 0], size: [0, 0, 0]},\n"
                           "  health.max: 100, hearing.range: 30, speed: {min: 0, max: 0}}}",
                           yard));
    const command viewer = OPEN_VIEWER("yard.yaml", "--no-panels", "--camera=0,89.9,20,0,0,0");
    send_input("mousemove 420 63 key q period period");
    throng_world *world = saved_world(viewer);
    throng_belief belief = {0};
    uint32_t beliefs = 0;
    ASSERT_WORLD_OK(world, throng_read_beliefs(world, NULL, 1, 1, &belief, &beliefs));
    ck_assert(beliefs == 1 && belief.stimulus == THRONG_STIMULUS_HEARING && belief.target == 0);
    ck_assert_double_eq_tol(belief.position[2], -5, 0.1);
    throng_world_destroy(world);

    send_input("key e period period");
    world = saved_world(viewer);
    float health = 0;
    ASSERT_WORLD_OK(world, throng_read(world, NULL, 1,
                                       &(throng_output){"health", &health, sizeof health, THRONG_F32}, 1));
    ck_assert_float_eq(health, 75);
    throng_world_destroy(world);
    viewer_quit(viewer);
}

/* Draws actors, sight cones, noises and beliefs, and puts beliefs into words. */
#include "world/sense_views.h"

#include <math.h>

/* s. How long a noise's ring stays. */
#define ECHO_TIME 1.0

static const double up[3] = {0, 1, 0};

static const ink awareness_inks[] = {[THRONG_AWARENESS_UNDETECTED] = INK_GREEN,
                                     [THRONG_AWARENESS_EXPIRED] = INK_GREEN,
                                     [THRONG_AWARENESS_SUSPECTED] = INK_YELLOW,
                                     [THRONG_AWARENESS_DETECTED] = INK_ORANGE,
                                     [THRONG_AWARENESS_TRACKED] = INK_RED};

static void draw_actor(canvas *sheet, const actor *one)
{
    const double *at = one->pose.position, *way = one->pose.facing, radius = one->def.radius;
    const double top = at[1] + (one->health > 0 ? actor_height(one) : 0), reach = radius + 0.6;
    const ink colour = one->health == 0 ? INK_GREY : one->confidence_cap < 1 ? INK_VIOLET : INK_WHITE;
    draw_ring(sheet, at, up, radius, colour);
    draw_ring(sheet, (double[]){at[0], top, at[2]}, up, radius, colour);
    for (uint32_t side = 0; side < 4; side++) {
        const double x = at[0] + radius * ((side == 0) - (side == 1)),
                     z = at[2] + radius * ((side == 2) - (side == 3));
        draw_line(sheet, (double[]){x, at[1], z}, (double[]){x, top, z}, colour);
    }
    draw_arrow(sheet, (double[]){at[0], top, at[2]},
               (double[]){at[0] + reach * way[0], top + reach * way[1], at[2] + reach * way[2]}, colour);
    if (one->health > 0 && one->health < one->def.health)
        draw_sector(sheet, (double[]){at[0], top + 0.2, at[2]}, way, 360 * one->health / one->def.health,
                    radius, INK_RED);
}

throng_status draw_actors(throng_world *world, canvas *sheet)
{
    FOR_EACH_ACTOR(one, &world->actors) {
        if (one->def.clue)
            draw_cross(sheet, one->pose.position, one->def.radius, INK_VIOLET);
        else
            draw_actor(sheet, one);
    }
    return THRONG_OK;
}

static const sense_settings *eyes_of(const throng_world *world, const subject *one, double eye[3])
{
    const sense_settings *own = &world->relationships.settings[one->kind];
    for (uint32_t axis = 0; axis < 3; axis++)
        eye[axis] = one->position[axis] + up[axis] * own->eye_height;
    return own;
}

/* A cone has the colour of the agent's awareness of its greatest threat. */
throng_status draw_sight(throng_world *world, canvas *sheet)
{
    if (!world->sensors.has_sight)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    for (uint32_t i = 0; i < sheet->subject_count; i++) {
        const subject *one = &sheet->subjects[i];
        const uint32_t slot = slot_of_id(one->id);
        double eye[3];
        const sense_settings *own = eyes_of(world, one, eye);
        if (own->sight_radius == 0 || ids_is_corpse(&world->agents.ids, slot))
            continue;
        const float *facing = world->view.bodies[slot].facing;
        const bool faces = facing[0] != 0 || facing[1] != 0;
        const double ahead[3] = {facing[0], 0, facing[1]}, *way = faces ? ahead : one->velocity;
        const double angle = way[0] != 0 || way[1] != 0 || way[2] != 0 ? own->field_of_view : 360;
        belief first = {0};
        beliefs_first(&world->beliefs, slot, UINT32_MAX, &first);
        const ink colour = awareness_inks[first.awareness];
        const bool flat = faces || world->space.planar;
        (flat ? draw_sector : draw_cone)(sheet, eye, way, angle, own->sight_radius, ink_faded(colour, 0.7));
        if (sheet->agent)
            (flat ? draw_sector : draw_cone)(sheet, eye, way, angle, own->lose_radius,
                                             ink_faded(colour, 0.25));
    }
    return THRONG_OK;
}

/* A ring reaches as far as the keenest kind hears the noise, or else the chosen agent. */
throng_status draw_noises(throng_world *world, canvas *sheet)
{
    const relationships *regard = &world->relationships;
    double range = 0;
    for (uint32_t kind = 0; kind < regard->kind_count; kind++)
        if (!sheet->agent || kind == ids_kind(&world->agents.ids, slot_of_id(sheet->agent)))
            range = fmax(range, regard->settings[kind].hearing_range);
    for (uint32_t i = 0; i < ECHOES && range > 0; i++) {
        const echo *heard = &world->noises.echoes[i];
        const double left =
            1 - (double)(world->counters.steps - 1 - heard->step) / world->space.step_rate / ECHO_TIME;
        if (heard->noise.loudness == 0 || left <= 0)
            continue;
        draw_ring(sheet, heard->noise.position, up, range * heard->noise.loudness,
                  ink_faded(INK_CYAN, 0.8 * left));
        draw_cross(sheet, heard->noise.position, 0.2, ink_faded(INK_CYAN, left));
    }
    return THRONG_OK;
}

throng_status draw_beliefs(throng_world *world, canvas *sheet)
{
    if (!world->relationships.active)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    for (uint32_t i = 0; i < sheet->subject_count; i++) {
        belief ranked[THRONG_MAX_BELIEFS];
        double eye[3];
        eyes_of(world, &sheet->subjects[i], eye);
        const uint32_t count = beliefs_read(&world->beliefs, slot_of_id(sheet->subjects[i].id), ranked);
        for (uint32_t place = 0; place < count; place++) {
            const throng_belief held = world_show_belief(world, &ranked[place]);
            const ink colour = awareness_inks[held.awareness];
            if (held.awareness == THRONG_AWARENESS_EXPIRED)
                continue;
            draw_line(sheet, eye, held.position, ink_faded(colour, held.in_sight ? 0.8 : 0.25));
            if (held.in_sight)
                continue;
            draw_cross(sheet, held.position, 0.5, colour);
            draw_ring(sheet, held.position, up, 0.5, colour);
            if (held.velocity[0] != 0 || held.velocity[1] != 0 || held.velocity[2] != 0)
                draw_arrow(sheet, held.position, held.predicted, ink_faded(colour, 0.6));
        }
    }
    return THRONG_OK;
}

throng_status describe_beliefs(throng_world *world, throng_id agent, description *text)
{
    if (!world->relationships.active)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    belief ranked[THRONG_MAX_BELIEFS];
    const uint32_t count = beliefs_read(&world->beliefs, slot_of_id(agent), ranked);
    for (uint32_t place = 0; place < count; place++) {
        const throng_belief held = world_show_belief(world, &ranked[place]);
        char label[NAME_SIZE], name[2 * NAME_SIZE], source[2 * NAME_SIZE] = "in sight";
        text_format(label, sizeof label, "belief %u", place + 1);
        name_figure(&world->actors, world->scene, held.target, name, sizeof name);
        if (!held.in_sight)
            text_format(source, sizeof source, "%s %.1f s ago%s", throng_stimulus_name(held.stimulus),
                        held.age, held.took_cover ? ", took cover" : "");
        describe(text, label, "%s, %s, %s (%.2f), threat %s, %s, at %.1f, %.1f, %.1f m", name,
                 throng_relationship_name(held.relationship), throng_awareness_name(held.awareness),
                 held.confidence, throng_threat_name(held.threat), source, held.position[0], held.position[1],
                 held.position[2]);
    }
    return THRONG_OK;
}

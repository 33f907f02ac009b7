/* The one pass over the agents that a frame makes. It writes straight into OpenGL's memory, in order and
 * without reading it back, and works in blocks so that the arithmetic is vectorised apart from the choices.
 */
#include "figures.h"

#include <math.h>

#include "cli/measure.h"

/* In points. A figure that is any shorter shows no direction, and costs many times a dot. */
#define SHORTEST_FIGURE 4.5F
#define LONGEST_ENLARGED 15.0F
#define BALL_WIDTH 15.0F
#define NARROWEST_ACTOR 11.0F

/* Agents are enlarged until their squares would cover this share of the window. */
#define COVERED_SHARE 0.3F

look figure_look(const swarm *agents, uint32_t kind, const camera *view, float size, float scale)
{
    look own = agents->looks[kind];
    const float room = sqrtf(COVERED_SHARE * view->size[1] * view->size[1] / fmaxf((float)agents->count, 1));
    const float wanted = fminf(room, LONGEST_ENLARGED * scale) * (float)view->distance / view->focal_length;
    const float factor = size * fmaxf(1, wanted / fmaxf(2 * own.radius, own.height));
    own.radius *= factor;
    own.height *= factor;
    return own;
}

static uint8_t dot_width(float pixels)
{
    const float units = pixels * DOT_UNITS_A_PIXEL;
    return (uint8_t)(units < UINT8_MAX ? units : UINT8_MAX);
}

typedef struct placing {
    const swarm *agents;
    const camera *view;
    float shift[3];
    look looks[THRONG_MAX_KINDS];
    float lengths[THRONG_MAX_KINDS]; /* in pixels, from a metre away */
    float shortest;                  /* in pixels */
    float margin;                    /* in metres, round what is in view */
} placing;

/* Fills in offsets from the eye, and the reciprocal of each depth, which is 0 for an agent out of view. */
static void measure_block(const placing *job, size_t first, size_t count,
                          float places[restrict 3][PAINTED_AT_ONCE], float *restrict nearness)
{
    const camera view = *job->view;
    const float *const *position = job->agents->position;
    const float across = view.size[0] / 2 / view.focal_length, upwards = view.size[1] / 2 / view.focal_length;
    for (size_t i = 0; i < count; i++) {
        const float x = places[0][i] = position[0][first + i] + job->shift[0];
        const float y = places[1][i] = position[1][first + i] + job->shift[1];
        const float z = places[2][i] = position[2][first + i] + job->shift[2];
        const float depth = x * view.forward[0] + y * view.forward[1] + z * view.forward[2];
        const float right = x * view.right[0] + z * view.right[2];
        const float up = x * view.up[0] + y * view.up[1] + z * view.up[2];
        const int seen = (depth > 1e-3F) & (fabsf(right) < depth * across + job->margin) &
                         (fabsf(up) < depth * upwards + job->margin);
        nearness[i] = seen ? 1 / depth : 0;
    }
}

/* Raises the least length of a figure, so that the figures go to the nearest agents if not all can have one.
 */
static float affordable_length(const placing *job, uint32_t most_figures)
{
    const swarm *agents = job->agents;
    if (agents->count <= most_figures)
        return 0;
    double lengths[SAMPLE_SIZE];
    const uint32_t count = swarm_sample_size(agents);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = swarm_sample_row(agents, i);
        float places[3][PAINTED_AT_ONCE], nearness = 0;
        measure_block(job, row, 1, places, &nearness);
        lengths[i] = nearness * job->lengths[agents->kind[row]];
    }
    qsort(lengths, count, sizeof *lengths, compare_reals);
    return (float)lengths[count - 1 - (uint32_t)(0.7 * count * most_figures / agents->count)];
}

/* False for a flier at rest, which points nowhere and is drawn as a ball. */
static bool find_heading(const swarm *agents, uint32_t row, uint32_t shape, float heading[3])
{
    for (int axis = 0; axis < 3; axis++)
        heading[axis] = agents->velocity[axis][row];
    if (shape == SHAPE_DART)
        return heading[0] * heading[0] + heading[1] * heading[1] + heading[2] * heading[2] > 1e-12F;
    if (agents->facing[0] && agents->facing[1]) {
        heading[0] = agents->facing[0][row];
        heading[2] = agents->facing[1][row];
    }
    heading[1] = 0;
    heading[2] += 1e-6F;
    return true;
}

static bool is_dead(const swarm *agents, uint32_t row)
{
    return agents->health && agents->health[row] <= 0 && agents->is_mortal[agents->kind[row]];
}

static void place_block(figure_batch *batch, const placing *job, uint32_t first, uint32_t count,
                        const colour *colours)
{
    float places[3][PAINTED_AT_ONCE], nearness[PAINTED_AT_ONCE];
    measure_block(job, first, count, places, nearness);
    dot *next = batch->dots + batch->dot_count;
    for (uint32_t i = 0; i < count; i++) {
        if (nearness[i] == 0 && !batch->keeps_unseen)
            continue;
        const uint32_t kind = job->agents->kind[first + i];
        const look *own = &job->looks[kind];
        const float x = places[0][i], y = places[1][i], z = places[2][i];
        const float pixels =
            (nearness[i] > 0 ? nearness[i] : 1 / (float)job->view->distance) * job->lengths[kind];
        const bool dead = is_dead(job->agents, first + i);
        colour tint = dead ? corpse_colour : colours[i];
        float heading[3];
        if (pixels > job->shortest && batch->figure_counts[own->shape] < batch->most_figures &&
            find_heading(job->agents, first + i, own->shape, heading)) {
            batch->figures[own->shape][batch->figure_counts[own->shape]++] =
                (figure){{x, y, z},
                         tint,
                         {heading[0], heading[1], heading[2]},
                         own->radius,
                         own->height * (dead ? CORPSE_HEIGHT : 1)};
        } else {
            tint.opacity = dot_width(0.5F * pixels);
            *next++ = (dot){{x, own->shape == SHAPE_PAWN ? y + own->height / 2 : y, z}, tint};
        }
    }
    batch->dot_count = (uint32_t)(next - batch->dots);
}

void figures_add_agents(figure_batch *batch, const swarm *agents, colouring *colours, const camera *view)
{
    placing job = {.agents = agents, .view = view};
    camera_offset(view, agents->origin, job.shift);
    for (uint32_t kind = 0; kind < agents->kind_count; kind++) {
        job.looks[kind] = figure_look(agents, kind, view, batch->size, batch->scale);
        const float length = fmaxf(2 * job.looks[kind].radius, job.looks[kind].height);
        job.lengths[kind] = length * view->focal_length;
        job.margin = fmaxf(job.margin, 2 * length);
    }
    job.shortest = fmaxf(SHORTEST_FIGURE * batch->scale, affordable_length(&job, batch->most_figures));

    colouring_begin_frame(colours, agents);
    for (uint32_t first = 0; first < agents->count; first += PAINTED_AT_ONCE) {
        const uint32_t count =
            agents->count - first < PAINTED_AT_ONCE ? agents->count - first : PAINTED_AT_ONCE;
        colour painted[PAINTED_AT_ONCE];
        colouring_paint(colours, agents, first, count, painted);
        place_block(batch, &job, first, count, painted);
    }
}

look marker_look(const marker *one, const camera *view, float scale)
{
    float pixel[2];
    const float point = scale * camera_project(view, one->position, pixel) / view->focal_length;
    if (one->body.shape != SHAPE_PAWN)
        return (look){SHAPE_DART, BALL_WIDTH / 2 * point, BALL_WIDTH / 2 * point};
    const float factor = fmaxf(1, NARROWEST_ACTOR / 2 * point / one->body.radius);
    return (look){SHAPE_PAWN, factor * one->body.radius, factor * one->body.height};
}

void figures_add_markers(figure_batch *batch, const annotations *notes, const camera *view)
{
    for (uint32_t i = 0; i < notes->marker_count; i++) {
        const marker *one = &notes->markers[i];
        const look own = marker_look(one, view, batch->scale);
        figure made = {{0}, one->tint, {one->facing[0], 0, one->facing[2]}, own.radius, own.height};
        camera_offset(view, one->position, made.place);
        if (own.shape == SHAPE_PAWN) {
            batch->figures[SHAPE_PAWN][batch->figure_counts[SHAPE_PAWN]++] = made;
            continue;
        }
        /* A point has one depth, so a floor would hide half of a ball that lies on it. */
        dot ball = {{0.98F * made.place[0], 0.98F * made.place[1], 0.98F * made.place[2]}, one->tint};
        ball.tint.opacity = dot_width(BALL_WIDTH * batch->scale);
        batch->dots[batch->dot_count++] = ball;
    }
}

/* The generators: where a query's points are. */
#include "base/angles.h"
#include "base/memory.h"
#include "level/spatial_batch.h"

enum { SCATTER_DIRECTIONS = 1024 };

static void add_offset(query_plan *self, double right, double ahead)
{
    self->offsets[self->point_count][0] = (float)right;
    self->offsets[self->point_count++][1] = (float)ahead;
}

static double grid_steps(const query_settings *knobs)
{
    return floor(knobs->radius / knobs->spacing + 1e-9);
}

static void lay_grid(query_plan *self)
{
    const query_settings *knobs = &self->knobs;
    const int32_t steps = (int32_t)grid_steps(knobs);
    for (int32_t z = -steps; z <= steps; z++)
        for (int32_t x = -steps; x <= steps; x++)
            if (sqrt(x * x + z * z) * knobs->spacing >= knobs->inner_radius)
                add_offset(self, x * knobs->spacing, z * knobs->spacing);
}

/* With no inner radius the rings are evenly spaced from the centre, but none is on it. An arc has points at
 * both ends, and whole rings are staggered. */
static void lay_rings(query_plan *self)
{
    const query_settings *knobs = &self->knobs;
    const double inner = knobs->inner_radius > 0 ? knobs->inner_radius : knobs->radius / knobs->rings;
    for (uint32_t ring = 0; ring < knobs->rings; ring++) {
        const double radius =
            knobs->rings == 1 ? knobs->radius : inner + (knobs->radius - inner) * ring / (knobs->rings - 1);
        for (uint32_t i = 0; i < knobs->points; i++) {
            const double degrees = knobs->angle == 360 ? 360 * (i + 0.5 * (ring % 2)) / knobs->points
                                   : knobs->points == 1
                                       ? 0
                                       : knobs->angle * ((double)i / (knobs->points - 1) - 0.5);
            add_offset(self, radius * sine_of_degrees(degrees), radius * cosine_of_degrees(degrees));
        }
    }
}

static void lay_directions(query_plan *self)
{
    for (uint32_t i = 0; i < SCATTER_DIRECTIONS; i++) {
        const double degrees = self->knobs.angle * ((i + 0.5) / SCATTER_DIRECTIONS - 0.5);
        add_offset(self, sine_of_degrees(degrees), cosine_of_degrees(degrees));
    }
    self->point_count = self->knobs.points;
}

throng_status plan_lay_out(query_plan *self, const char *name, throng_error *error)
{
    query_settings *knobs = &self->knobs;
    const bool is_grid = knobs->generator == GENERATE_GRID;
    if (isnan(knobs->angle) || is_grid)
        knobs->angle = knobs->generator == GENERATE_CONE ? 90 : 360;
    if (knobs->generator == GENERATE_RING)
        knobs->rings = 1;
    else if (knobs->inner_radius > knobs->radius)
        return fail(error, THRONG_BAD_INPUT, "queries.%s.inner_radius: %g is more than its radius of %g",
                    name, knobs->inner_radius, knobs->radius);
    if (knobs->generator == GENERATE_SCATTER) {
        TRY(RESIZE_ARRAY(self->offsets, SCATTER_DIRECTIONS, error));
        lay_directions(self);
        return THRONG_OK;
    }
    const double side = 2 * grid_steps(knobs) + 1;
    const double count = is_grid ? side * side : (double)knobs->rings * knobs->points;
    if (count > THRONG_MAX_QUERY_POINTS)
        return fail(error, THRONG_BAD_INPUT, "queries.%s has %.0f points, and the limit is %d; %s", name,
                    count, THRONG_MAX_QUERY_POINTS,
                    is_grid ? "raise its spacing" : "give it fewer rings or points");
    TRY(RESIZE_ARRAY(self->offsets, (size_t)count, error));
    (is_grid ? lay_grid : lay_rings)(self);
    return THRONG_OK;
}

void job_heading(const query_job *job, uint32_t from, uint32_t towards, float heading[2])
{
    const spatial_context *own = &job->request.contexts[from];
    double x = own->facing[0];
    double z = own->facing[1];
    const float *other = job->request.contexts[towards].position;
    if (towards != ALONG_FACING && (other[0] != own->position[0] || other[2] != own->position[2])) {
        x = (double)other[0] - own->position[0];
        z = (double)other[2] - own->position[2];
    }
    const double length = sqrt(x * x + z * z);
    heading[0] = length > 0 ? (float)(x / length) : 0;
    heading[1] = length > 0 ? (float)(z / length) : 1;
}

/* Evenly by area. */
static void scatter(const query_plan *plan, random_stream *stream, float offset[2])
{
    const double inner = plan->knobs.inner_radius * plan->knobs.inner_radius;
    const double outer = plan->knobs.radius * plan->knobs.radius;
    const float radius = (float)sqrt(inner + (outer - inner) * random_fraction(stream));
    const float *direction = plan->offsets[random_next(stream) % SCATTER_DIRECTIONS];
    offset[0] = radius * direction[0];
    offset[1] = radius * direction[1];
}

void job_generate(const spatial *owner, const query_job *job, candidate *points)
{
    const query_plan *plan = job_plan(owner, job);
    const float *centre = job->request.contexts[plan->knobs.around].position;
    /* Whole circles keep to the world's axes, so that turning on the spot does not change the pick. */
    float ahead[2] = {0, 1};
    if (plan->knobs.angle < 360)
        job_heading(job, plan->knobs.around, plan->knobs.towards, ahead);
    random_stream stream = job_random(owner, job, RANDOM_QUERY_POINTS);
    for (uint32_t i = 0; i < plan->point_count; i++) {
        float offset[2];
        if (plan->knobs.generator == GENERATE_SCATTER)
            scatter(plan, &stream, offset);
        else
            memcpy(offset, plan->offsets[i], sizeof offset);
        points[i].place = (nav_place){{centre[0] + (offset[0] * ahead[1] + offset[1] * ahead[0]), centre[1],
                                       centre[2] + (offset[1] * ahead[1] - offset[0] * ahead[0])},
                                      NO_POLYGON};
    }
}

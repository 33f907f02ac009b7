/* Shapes from lines. */
#include "base/canvas.h"

#include <math.h>
#include <string.h>

#include "base/angles.h"

enum { DEGREES_PER_LINE = 10 };

/* A point, and three unit axes at right angles. `side` is level wherever it can be. */
typedef struct frame {
    const double *centre;
    double ahead[3], side[3], above[3];
} frame;

static frame frame_along(const double centre[3], const double direction[3])
{
    frame axes = {centre, .ahead = {0, 1, 0}, .side = {1, 0, 0}};
    const double level = hypot(direction[0], direction[2]);
    const double length = hypot(level, direction[1]);
    for (int axis = 0; axis < 3 && length > 0; axis++)
        axes.ahead[axis] = direction[axis] / length;
    if (level > 0)
        memcpy(axes.side, (double[]){direction[2] / level, 0, -direction[0] / level}, sizeof axes.side);
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        axes.above[axis] = axes.ahead[next] * axes.side[last] - axes.ahead[last] * axes.side[next];
    }
    return axes;
}

static void point_in(const frame *axes, double along, double side, double above, double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = axes->centre[axis] + along * axes->ahead[axis] + side * axes->side[axis] +
                      above * axes->above[axis];
}

/* The point `radius` away, `tilt` degrees off the way ahead, and `roll` degrees round it from the side. */
static void point_at(const frame *axes, double radius, double tilt, double roll, double point[3])
{
    const double across = radius * sine_of_degrees(tilt);
    point_in(axes, radius * cosine_of_degrees(tilt), across * cosine_of_degrees(roll),
             across * sine_of_degrees(roll), point);
}

void draw_line(canvas *self, const double from[3], const double to[3], ink colour)
{
    if (canvas_is_full(self))
        return;
    self->lines[self->count++] = (throng_draw_line){
        {from[0], from[1], from[2]},
        {to[0], to[1], to[2]},
        {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour},
        self->overlay,
    };
}

/* Each point is the last one turned, since an overlay may have a ring for every agent. */
static void draw_rim(canvas *self, const frame *axes, double radius, double tilt, ink colour)
{
    const double along = radius * cosine_of_degrees(tilt);
    const double cosine = cosine_of_degrees(DEGREES_PER_LINE), sine = sine_of_degrees(DEGREES_PER_LINE);
    double side = radius * sine_of_degrees(tilt), above = 0, from[3], to[3];
    point_in(axes, along, side, above, from);
    for (int roll = 0; roll < 360 && !canvas_is_full(self); roll += DEGREES_PER_LINE) {
        const double turned = side * cosine - above * sine;
        above = side * sine + above * cosine;
        side = turned;
        point_in(axes, along, side, above, to);
        draw_line(self, from, to, colour);
        memcpy(from, to, sizeof from);
    }
}

/* An arc to each side of the way ahead, with its two radii unless it closes. */
static void draw_fan(canvas *self, const frame *axes, double radius, double whole_angle, double roll,
                     ink colour)
{
    const int pieces = (int)ceil(fmin(whole_angle, 360) / DEGREES_PER_LINE);
    double from[3], to[3];
    point_at(axes, radius, -whole_angle / 2, roll, from);
    if (whole_angle < 360)
        draw_line(self, axes->centre, from, colour);
    for (int piece = 1; piece <= pieces && !canvas_is_full(self); piece++) {
        point_at(axes, radius, whole_angle * ((double)piece / pieces - 0.5), roll, to);
        draw_line(self, from, to, colour);
        memcpy(from, to, sizeof from);
    }
    if (whole_angle < 360)
        draw_line(self, from, axes->centre, colour);
}

void draw_arrow(canvas *self, const double from[3], const double to[3], ink colour)
{
    const double back[3] = {from[0] - to[0], from[1] - to[1], from[2] - to[2]};
    const frame axes = frame_along(to, back);
    draw_line(self, from, to, colour);
    for (int roll = 0; roll < 360; roll += 90) {
        double barb[3];
        point_at(&axes, 0.2 * hypot(hypot(back[0], back[1]), back[2]), 20, roll, barb);
        draw_line(self, to, barb, colour);
    }
}

void draw_cross(canvas *self, const double centre[3], double radius, ink colour)
{
    for (int axis = 0; axis < 3; axis++) {
        double from[3] = {centre[0], centre[1], centre[2]}, to[3] = {centre[0], centre[1], centre[2]};
        from[axis] -= radius;
        to[axis] += radius;
        draw_line(self, from, to, colour);
    }
}

void draw_box(canvas *self, const double centre[3], const double size[3], ink colour)
{
    double corners[8][3];
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = centre[axis] + size[axis] * ((corner >> axis & 1) - 0.5);
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            if (!(corner >> axis & 1))
                draw_line(self, corners[corner], corners[corner | 1 << axis], colour);
}

void draw_ring(canvas *self, const double centre[3], const double axis[3], double radius, ink colour)
{
    const frame axes = frame_along(centre, axis);
    draw_rim(self, &axes, radius, 90, colour);
}

void draw_sphere(canvas *self, const double centre[3], double radius, ink colour)
{
    draw_cone(self, centre, (double[]){0, 1, 0}, 360, radius, colour);
}

void draw_cone(canvas *self, const double apex[3], const double direction[3], double whole_angle,
               double radius, ink colour)
{
    const frame axes = frame_along(apex, direction);
    draw_fan(self, &axes, radius, whole_angle, 0, colour);
    draw_fan(self, &axes, radius, whole_angle, 90, colour);
    draw_rim(self, &axes, radius, whole_angle < 360 ? whole_angle / 2 : 90, colour);
}

void draw_sector(canvas *self, const double apex[3], const double direction[3], double whole_angle,
                 double radius, ink colour)
{
    const bool upright = direction[0] == 0 && direction[2] == 0;
    const frame axes = frame_along(apex, (double[]){direction[0], 0, upright ? 1 : direction[2]});
    draw_fan(self, &axes, radius, whole_angle, 0, colour);
}

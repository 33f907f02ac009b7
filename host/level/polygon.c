/* Ear clipping, in the plane of the two axes that show most of the face. */
#include "level/polygon.h"

#include <math.h>
#include <string.h>

typedef struct outline {
    const triangle_mesh *shape;
    uint32_t axes[2]; /* in which it runs anticlockwise */
    uint32_t count;
    uint32_t vertices[MOST_CORNERS];
} outline;

static const float *corner_of(const outline *self, uint32_t place)
{
    return self->shape->vertices[self->vertices[place % self->count]];
}

/* Above 0 where the way from a through b to c turns left. */
static double turn(const uint32_t axes[2], const float *a, const float *b, const float *c)
{
    const uint32_t x = axes[0];
    const uint32_t y = axes[1];
    return ((double)b[x] - a[x]) * ((double)c[y] - a[y]) - ((double)b[y] - a[y]) * ((double)c[x] - a[x]);
}

static void choose_axes(outline *self)
{
    double most = -1;
    self->axes[0] = self->axes[1] = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t axes[2] = {axis, (axis + 1) % 3};
        double area = 0;
        for (uint32_t i = 1; i + 1 < self->count; i++)
            area += turn(axes, corner_of(self, 0), corner_of(self, i), corner_of(self, i + 1));
        if (fabs(area) > most) {
            most = fabs(area);
            self->axes[0] = axes[area < 0];
            self->axes[1] = axes[area >= 0];
        }
    }
}

/* Whether the corner after `place` can be cut off. A corner may appear twice, where a hole is bridged. */
static bool is_ear(const outline *self, uint32_t place)
{
    const float *a = corner_of(self, place);
    const float *b = corner_of(self, place + 1);
    const float *c = corner_of(self, place + 2);
    if (same_point(a, b) || same_point(b, c))
        return true;
    if (!(turn(self->axes, a, b, c) > 0))
        return false;
    for (uint32_t i = 3; i < self->count; i++) {
        const float *other = corner_of(self, place + i);
        if (turn(self->axes, c, a, other) >= 0 && turn(self->axes, a, b, other) >= 0 &&
            turn(self->axes, b, c, other) >= 0 && !same_point(other, a) && !same_point(other, b) &&
            !same_point(other, c))
            return false;
    }
    return true;
}

throng_status polygon_add(triangle_mesh *self, uint32_t base, const unsigned *corners, uint32_t count,
                          throng_error *error)
{
    if (count > MOST_CORNERS)
        return fail(error, THRONG_BAD_INPUT,
                    "a face has %u corners, and the limit is %d; export it as triangles", count,
                    MOST_CORNERS);
    if (count < 3)
        return THRONG_OK;
    outline face;
    face.shape = self;
    face.count = count;
    for (uint32_t i = 0; i < count; i++)
        face.vertices[i] = base + corners[i];
    choose_axes(&face);
    /* A face that crosses itself may run out of ears, and what is left of it then becomes a fan. */
    for (uint32_t place = 0, misses = 0; face.count > 2;) {
        if (face.count > 3 && misses < face.count && !is_ear(&face, place)) {
            place = (place + 1) % face.count;
            misses++;
            continue;
        }
        const uint32_t tip = (place + 1) % face.count;
        mesh_add_triangle(self, face.vertices[place], face.vertices[tip],
                          face.vertices[(tip + 1) % face.count]);
        misses = misses < face.count ? 0 : misses;
        face.count--;
        memmove(&face.vertices[tip], &face.vertices[tip + 1], (face.count - tip) * sizeof *face.vertices);
        place -= tip < place;
    }
    return THRONG_OK;
}

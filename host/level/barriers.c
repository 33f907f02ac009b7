/* Follows one line through the parts' trees. */
#include "level/barriers.h"

/* From the level's origin. */
typedef struct segment {
    double start[3];
    double span[3];
} segment;

static double volume_of(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Two triangles give the edge that they share opposite sides, so no line slips between them. */
static bool crosses_half(const segment *line, const Leaf *leaf, uint32_t half)
{
    double corners[3][3];
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            corners[i][axis] = leaf->corners[i ? i + half : 0][axis] - line->start[axis];
    double sides[3];
    for (uint32_t i = 0; i < 3; i++)
        sides[i] = volume_of(line->span, corners[i], corners[(i + 1) % 3]);
    const double sum = sides[0] + sides[1] + sides[2];
    if (sum == 0 || sides[0] * sum < 0 || sides[1] * sum < 0 || sides[2] * sum < 0)
        return false;
    const double share = volume_of(corners[0], corners[1], corners[2]) / sum;
    return share >= 0 && share <= 1;
}

static bool crosses_leaf(void *line, const Leaf *leaf)
{
    return crosses_half(line, leaf, 0) || crosses_half(line, leaf, 1);
}

static bool crosses(segment line, const level_part *part)
{
    double low[3], high[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        low[axis] = line.start[axis] + fmin(line.span[axis], 0);
        high[axis] = line.start[axis] + fmax(line.span[axis], 0);
    }
    return part_visit_leaves(part, low, high, crosses_leaf, &line);
}

static bool is_in_line_with(const level *self, const level_part *part, const double point[3])
{
    const segment upright = {{point[0], part->low[1] - self->origin[1] - 1, point[2]},
                             {0, part->high[1] - part->low[1] + 2, 0}};
    return crosses(upright, part);
}

bool level_bars_way_out(const level *self, const double from[3], const double to[3])
{
    segment line;
    for (uint32_t axis = 0; axis < 3; axis++) {
        line.start[axis] = from[axis] - self->origin[axis];
        line.span[axis] = to[axis] - from[axis];
    }
    for (const level_part *part = self->parts; part != self->parts + self->count; part++)
        if (crosses(line, part) && !(part->obstacle && is_in_line_with(self, part, line.start)))
            return true;
    return false;
}

/* Pairs a part's triangles into leaves, puts them where its pose says, and keeps a tree over them. */
#include "level/part.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/origin.h"

_Static_assert(sizeof(Leaf) == LEAF_WORDS * sizeof(uint32_t), "leaves keep the links' alignment");

/* A leaf's triangles are next to each other in the mesh, as the halves of a quad are. */
typedef struct pairing {
    const float *corners[4];
    uint32_t triangles; /* 0 for one with no area, which nothing can hit */
} pairing;

typedef struct placing {
    level_part *part;
    double rows[3][4]; /* the pose as a matrix, to the level's origin */
    uint32_t *firsts;  /* each leaf's first triangle, while the part is being built */
} placing;

throng_status pose_check(const throng_pose *given, throng_pose *checked, throng_error *error)
{
    const double *turn = given->rotation;
    const double square = turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3];
    if (!isnormal(square))
        return fail(error, THRONG_BAD_INPUT,
                    "rotation: (%g, %g, %g, %g) is not a quaternion; no turn is (0, 0, 0, 1)", turn[0],
                    turn[1], turn[2], turn[3]);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(fabs(given->position[axis]) <= FURTHEST_COORDINATE))
            return fail(error, THRONG_BAD_INPUT, "position: %g is not a number within %g m",
                        given->position[axis], FURTHEST_COORDINATE);
    *checked = *given;
    for (uint32_t i = 0; i < 4; i++)
        checked->rotation[i] /= sqrt(square);
    return THRONG_OK;
}

bool same_pose(const throng_pose *one, const throng_pose *other)
{
    bool same = one->rotation[3] == other->rotation[3];
    for (uint32_t i = 0; i < 3; i++)
        same &= one->position[i] == other->position[i] && one->rotation[i] == other->rotation[i];
    return same;
}

void pose_matrix(const throng_pose *pose, const double origin[3], double rows[3][4])
{
    const double *turn = pose->rotation;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t j = (i + 1) % 3;
        const uint32_t k = (i + 2) % 3;
        rows[i][i] = 1 - 2 * (turn[j] * turn[j] + turn[k] * turn[k]);
        rows[i][j] = 2 * (turn[i] * turn[j] - turn[k] * turn[3]);
        rows[i][k] = 2 * (turn[i] * turn[k] + turn[j] * turn[3]);
        rows[i][3] = pose->position[i] - origin[i];
    }
}

static double turned(const double row[4], double x, double y, double z)
{
    return row[0] * x + row[1] * y + row[2] * z;
}

void part_choose_origin(const level_part *self, double origin[3])
{
    const float *point = self->middle;
    double rows[3][4];
    pose_matrix(&self->pose, (const double[3]){0}, rows);
    for (uint32_t axis = 0; axis < 3; axis++)
        origin[axis] = origin_near(turned(rows[axis], point[0], point[1], point[2]) + rows[axis][3]);
}

static float area_round(const float *const *points, uint32_t count)
{
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box_add_point(&bounds, points[i]);
    return box_area(&bounds);
}

/* The next triangle joins if it shares an edge, and one box round both is no worse than a box round each.
 * That is judged before the pose, so the leaves never depend on where a part has been. */
static pairing pair_up(const triangle_mesh *shape, uint32_t triangle)
{
    const float *own[3];
    const float *next[3];
    const bool last = triangle + 1 == shape->triangle_count;
    for (uint32_t i = 0; i < 3; i++) {
        own[i] = shape->vertices[shape->triangles[triangle][i]];
        next[i] = shape->vertices[shape->triangles[triangle + !last][i]];
    }
    const pairing lone = {{own[0], own[1], own[2], own[0]}, mesh_has_area(shape, triangle)};
    if (last || !lone.triangles || !mesh_has_area(shape, triangle + 1))
        return lone;
    uint32_t shared = 0;
    uint32_t own_tip = 0 + 1 + 2;
    uint32_t next_tip = 0 + 1 + 2;
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t j = 0; j < 3; j++)
            if (same_point(own[i], next[j])) {
                shared++;
                own_tip -= i;
                next_tip -= j;
            }
    if (shared != 2)
        return lone;
    const pairing both = {{own[(own_tip + 2) % 3], own[own_tip], own[(own_tip + 1) % 3], next[next_tip]}, 2};
    return area_round(both.corners, 4) <= area_round(own, 3) + area_round(next, 3) ? both : lone;
}

/* Returns the padded box round them. */
static box place_corners(const placing *job, const pairing *pair, float corners[4][3])
{
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < 4; i++) {
        const float *point = pair->corners[i];
        for (uint32_t axis = 0; axis < 3; axis++)
            corners[i][axis] =
                (float)(turned(job->rows[axis], point[0], point[1], point[2]) + job->rows[axis][3]);
        box_add_point(&bounds, corners[i]);
    }
    float greatest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        greatest = bounds.high[axis] > greatest ? bounds.high[axis] : greatest;
        greatest = -bounds.low[axis] > greatest ? -bounds.low[axis] : greatest;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds.low[axis] -= greatest * ROUNDING_SLACK;
        bounds.high[axis] += greatest * ROUNDING_SLACK;
    }
    return bounds;
}

static void place_leaf(const placing *job, uint32_t triangle, Leaf *leaf)
{
    const pairing pair = pair_up(&job->part->mesh, triangle);
    const box bounds = place_corners(job, &pair, leaf->corners);
    memset(leaf->padding, 0, sizeof leaf->padding);
    memcpy(leaf->low, bounds.low, sizeof leaf->low);
    memcpy(leaf->high, bounds.high, sizeof leaf->high);
    leaf->part = job->part->id;
    for (uint32_t i = 0; i < 2; i++) {
        leaf->triangles[i] = triangle + (i < pair.triangles ? i : 0);
        double normal[3];
        mesh_normal(&job->part->mesh, leaf->triangles[i], normal);
        const double scale = 1 / sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
        for (uint32_t axis = 0; axis < 3; axis++)
            leaf->faces[i].normal[axis] =
                (float)(turned(job->rows[axis], normal[0], normal[1], normal[2]) * scale);
    }
}

Leaf *part_leaves(const level_part *self)
{
    return (Leaf *)(self->words + (size_t)self->node_count * node_words(self->node_width));
}

static void write_leaves(void *context, uint32_t first, uint32_t end)
{
    const placing *job = context;
    for (uint32_t i = first; i < end; i++)
        place_leaf(job, job->firsts[i], &part_leaves(job->part)[i]);
}

static void note_placing(level_part *self, const double origin[3])
{
    box bounds = EMPTY_BOX;
    for (uint32_t leaf = 0; leaf < self->leaf_count; leaf++)
        for (uint32_t i = 0; i < 4; i++)
            box_add_point(&bounds, part_leaves(self)[leaf].corners[i]);
    for (uint32_t axis = 0; axis < 3; axis++) {
        self->low[axis] = origin[axis] + bounds.low[axis];
        self->high[axis] = origin[axis] + bounds.high[axis];
    }
    self->uploaded = false;
}

static void note_edges(level_part *self, const pairing *pair)
{
    for (uint32_t i = 0; i < 4; i++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float edge = fabsf(pair->corners[i][axis] - pair->corners[(i + 1) % 4][axis]);
            self->longest_edge = edge > self->longest_edge ? edge : self->longest_edge;
        }
}

/* Gives the plan an item for each leaf, whose link is the leaf's number. */
static void plan_leaves(const placing *job, tree_plan *plan)
{
    const triangle_mesh *shape = &job->part->mesh;
    for (uint32_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        const pairing pair = pair_up(shape, triangle);
        float corners[4][3];
        if (pair.triangles > 0) {
            job->firsts[plan->count] = triangle;
            plan->items[plan->count] = (tree_item){place_corners(job, &pair, corners), plan->count};
            plan->count++;
            note_edges(job->part, &pair);
        }
        triangle += pair.triangles == 2;
    }
}

static throng_status build_with(placing *job, tree_plan *plan, const job_system *jobs, throng_error *error)
{
    level_part *self = job->part;
    TRY(tree_reserve(plan, self->mesh.triangle_count, error));
    TRY(RESIZE_ARRAY(job->firsts, self->mesh.triangle_count, error));
    plan_leaves(job, plan);
    if (plan->count == 0)
        return fail(error, THRONG_BAD_INPUT, "none of the mesh's triangles has any area");
    self->leaf_count = plan->count;
    self->node_count = tree_divide(plan, PART_LEVELS, jobs);
    TRY(RESIZE_ARRAY(self->words, part_words(self), error));
    jobs_run(jobs, write_leaves, job, self->leaf_count);
    const uint32_t first_leaf = self->node_count * node_words(self->node_width);
    for (tree_item *item = plan->items; item < plan->items + plan->count; item++)
        item->link = first_leaf + item->link * LEAF_WORDS + LINKS_TO_LEAF;
    self->bounds = tree_write(plan, self->words);
    return THRONG_OK;
}

throng_status part_build(level_part *self, const double *origin, uint32_t node_width, const job_system *jobs,
                         throng_error *error)
{
    double sum[3] = {0};
    for (uint32_t i = 0; i < self->mesh.vertex_count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            sum[axis] += self->mesh.vertices[i][axis];
    for (uint32_t axis = 0; axis < 3; axis++)
        self->middle[axis] = (float)(sum[axis] / self->mesh.vertex_count);
    double own_origin[3];
    part_choose_origin(self, own_origin);
    self->node_width = node_width;
    tree_plan plan = {.width = node_width};
    origin = origin ? origin : own_origin;
    placing job = {.part = self};
    pose_matrix(&self->pose, origin, job.rows);
    const throng_status status = build_with(&job, &plan, jobs, error);
    tree_destroy(&plan);
    free(job.firsts);
    if (status == THRONG_OK)
        note_placing(self, origin);
    return status;
}

/* Fits the boxes of a node's branches, or a leaf, to the pose, and returns the box round them. */
static box refit(const placing *job, uint32_t link)
{
    if (link & LINKS_TO_LEAF) {
        Leaf *leaf = (Leaf *)(job->part->words + (link - LINKS_TO_LEAF));
        place_leaf(job, leaf->triangles[0], leaf);
        return box_between(leaf->low, leaf->high);
    }
    const tree_node fitted = {job->part->words + link, job->part->node_width};
    box sum = EMPTY_BOX;
    for (uint32_t i = 0; node_link(fitted, i); i++) {
        const box bounds = refit(job, link + node_link(fitted, i));
        node_set_branch(fitted, i, node_link(fitted, i), &bounds);
        box_add(&sum, &bounds);
    }
    return sum;
}

void part_refit(level_part *self, const double origin[3])
{
    placing job = {.part = self};
    pose_matrix(&self->pose, origin, job.rows);
    self->bounds = refit(&job, 0);
    note_placing(self, origin);
}

typedef struct visiting {
    const double *low;
    const double *high;
    leaf_visitor *visit;
    void *context;
} visiting;

static bool visit_below(const level_part *self, const visiting *job, uint32_t link)
{
    if (link & LINKS_TO_LEAF)
        return job->visit(job->context, (const Leaf *)(self->words + (link - LINKS_TO_LEAF)));
    const tree_node opened = {self->words + link, self->node_width};
    const uint32_t within = node_branches_within(opened, job->low, job->high);
    for (uint32_t i = 0; within >> i; i++)
        if (within >> i & 1 && visit_below(self, job, link + node_link(opened, i)))
            return true;
    return false;
}

bool part_visit_leaves(const level_part *self, const double low[3], const double high[3], leaf_visitor *visit,
                       void *context)
{
    return visit_below(self, &(visiting){low, high, visit, context}, 0);
}

uint32_t part_words(const level_part *self)
{
    return self->node_count * node_words(self->node_width) + self->leaf_count * LEAF_WORDS;
}

void part_destroy(level_part *self)
{
    mesh_destroy(&self->mesh);
    free(self->words);
    *self = (level_part){0};
}

/* One part of a level: its triangles, its pose, and the tree that follows from them. */
#ifndef LEVEL_PART_H
#define LEVEL_PART_H

#include "level/mesh.h"
#include "level/tree.h"

enum { PART_NAME_SIZE = 64 };

typedef struct level_part {
    /* Plain data, from which part_build makes the rest. */
    triangle_mesh mesh;
    throng_pose pose;
    throng_part_id id;
    uint32_t obstacle;
    uint64_t recipe;        /* a hash of the knobs that a scene's part was made from; 0 for the caller's */
    throng_pose scene_pose; /* that its knobs last gave, which the caller may since have changed */
    char name[PART_NAME_SIZE];

    uint64_t revision;
    float middle[3];    /* the mean of the mesh's vertices */
    float longest_edge; /* of its leaves, along an axis of the mesh */
    double low[3];      /* the box round it in the world */
    double high[3];
    box bounds;      /* round its padded leaves, from the level's origin */
    uint32_t *words; /* nodes and then leaves, as on the device */
    uint32_t node_width;
    uint32_t node_count;
    uint32_t leaf_count;
    uint32_t offset; /* of its words in the level's buffer */
    bool uploaded;
} level_part;

/* Refuses a pose that is not finite. The copy's rotation has unit length. */
throng_status pose_check(const throng_pose *given, throng_pose *checked, throng_error *error);

bool same_pose(const throng_pose *one, const throng_pose *other);

/* The rows of a matrix that takes a mesh's points to where the pose puts them, from `origin`. */
void pose_matrix(const throng_pose *pose, const double origin[3], double rows[3][4]);

/* The origin that suits a part which is built. */
void part_choose_origin(const level_part *self, double origin[3]);

/* Leaves and boxes are from `origin`, or if that is NULL from the one that suits the part. */
throng_status part_build(level_part *self, const double *origin, uint32_t node_width, const job_system *jobs,
                         throng_error *error);

/* Brings the leaves and boxes up to date with the pose. The tree keeps its shape. */
void part_refit(level_part *self, const double origin[3]);

/* Returns true to hear of no more. */
typedef bool leaf_visitor(void *context, const Leaf *leaf);

/* Visits, in no order, the leaves whose boxes touch one that is from the level's origin. Returns whether the
 * visitor stopped it. */
bool part_visit_leaves(const level_part *self, const double low[3], const double high[3], leaf_visitor *visit,
                       void *context);

/* In the mesh's order. The tree's own depends on the device, so no result may follow that. */
Leaf *part_leaves(const level_part *self);
uint32_t part_words(const level_part *self);
void part_destroy(level_part *self);

#endif

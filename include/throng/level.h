/* The level: the triangles that agents meet, and rays through them.
 *
 * A level is made of parts, which come and go while the world runs. A part is fixed, or an obstacle,
 * which can also move. Both sides of a triangle block. docs/levels.md has the details. */
#ifndef THRONG_LEVEL_H
#define THRONG_LEVEL_H

#include "agents.h"

/* Counts from 1 in the order of adding, and is never used again. */
typedef uint32_t throng_part_id;

enum {
    THRONG_SHAPE_TRIANGLES = 0,
    THRONG_SHAPE_FILE = 1,
    THRONG_SHAPE_BOX = 2, /* these three are centred, and fill `extent` */
    THRONG_SHAPE_SPHERE = 3,
    THRONG_SHAPE_CYLINDER = 4, /* upright */
    THRONG_SHAPE_CITY = 5      /* towers on a ground at height 0, within `extent` */
};

enum { THRONG_UP_Y = 0, THRONG_UP_Z = 1 };
enum { THRONG_MAX_PARTS = 65536, THRONG_MAX_TRIANGLES = 20000000, THRONG_MAX_DIRECTIONS = 4096 };

/* A part is turned about its own (0, 0, 0), which is then put at `position`. */
typedef struct throng_pose {
    double position[3];
    double rotation[4]; /* a quaternion x, y, z, w of any length but 0; no turn is 0, 0, 0, 1 */
} throng_pose;

/* Start from throng_part_def_init. The world keeps none of the pointers. */
typedef struct throng_part_def {
    uint32_t size;
    uint32_t shape;    /* THRONG_SHAPE_...; triangles by default */
    uint32_t obstacle; /* 1 if it may move; 0 by default */
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t up;             /* THRONG_UP_..., for triangles and files */
    const float *vertices;   /* x, y, z for each */
    const uint32_t *indices; /* three for each triangle; NULL takes the vertices three at a time */
    const char *file;
    double scale;     /* metres in a unit of the triangles or the file; 1 by default */
    double extent[3]; /* the sides of a built-in shape; 1 m by default */
    uint32_t sides;   /* round a sphere or a cylinder; 24 by default */
    uint32_t seed;    /* of a city */
    throng_pose pose;
} throng_part_def;

typedef struct throng_part_info {
    uint32_t size;
    throng_part_id id;
    uint32_t obstacle;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t reserved;
    uint64_t revision; /* the level's, when the part was added or last moved */
    const char *name;  /* "level", "obstacles.NAME" or empty; it lives until the level next changes */
    /* In metres with Y up, before the pose. They never change, and live as long as the part. */
    const float *vertices;
    const uint32_t *indices;
    throng_pose pose; /* with a rotation of unit length */
    double low[3];    /* the box round it in the world */
    double high[3];
} throng_part_info;

/* Pass the struct's sizeof. */
THRONG_API void throng_part_def_init(throng_part_def *def, uint32_t size);

/* Builds the new part's tree alone. `id` may be NULL. */
THRONG_API throng_status throng_part_add(throng_world *world, const throng_part_def *def, throng_part_id *id);

/* A part that the scene describes is removed by its knobs instead. */
THRONG_API throng_status throng_part_remove(throng_world *world, throng_part_id id);

/* Moves an obstacle, in a time that follows its own triangles. */
THRONG_API throng_status throng_part_move(throng_world *world, throng_part_id id, const throng_pose *pose);

/* The parts, in the order of their ids. Pass the struct's sizeof. Past the last, THRONG_BAD_INPUT, with no
 * message. */
THRONG_API uint32_t throng_part_count(const throng_world *world);
THRONG_API throng_status throng_part_at(const throng_world *world, uint32_t index, throng_part_info *info,
                                        uint32_t size);

/* Grows whenever a part is added, moved or removed. */
THRONG_API uint64_t throng_level_revision(const throng_world *world);

typedef struct throng_ray {
    double origin[3];
    float direction[3]; /* of any length but 0 */
    float length;       /* metres; may be infinite */
} throng_ray;

typedef struct throng_line {
    double from[3];
    double to[3];
} throng_line;

typedef struct throng_sphere {
    double centre[3];
    double radius;
} throng_sphere;

/* Of equally near triangles, that of the lowest part and then the lowest number. */
typedef struct throng_hit {
    throng_part_id part; /* 0 if nothing was found; the distance is then the whole length, and the rest 0 */
    uint32_t triangle;
    float distance;
    float normal[3]; /* of unit length, on the side that the query came from */
} throng_hit;

/* The first triangle along each ray. */
THRONG_API throng_status throng_cast_rays(throng_world *world, const throng_ray *rays, uint32_t count,
                                          throng_hit *hits);

/* 1 for each line that touches no triangle, else 0. */
THRONG_API throng_status throng_lines_of_sight(throng_world *world, const throng_line *lines, uint32_t count,
                                               uint8_t *clear);

/* The surface within each sphere that is nearest to its centre. The normal points from there to the centre.
 */
THRONG_API throng_status throng_nearest_surfaces(throng_world *world, const throng_sphere *spheres,
                                                 uint32_t count, throng_hit *hits);

typedef struct throng_way {
    uint32_t choice; /* 0 for the heading, else 1 more than the direction's number */
    float distance;  /* that is free that way; less than was asked only if every way is blocked */
    float direction[3];
} throng_way;

/* Every agent looks `distance` along its velocity. Where that is blocked, it takes the first clear one of
 * `directions` over a sphere, nearest its heading first, or else the longest; with no directions, its
 * distance is 0. No agent changes. `ways` receives one for each agent, in throng_read's order, or is NULL.
 * Its time on the device is the stage "look_ahead". */
THRONG_API throng_status throng_look_ahead(throng_world *world, float distance, uint32_t directions,
                                           throng_way *ways);

#endif

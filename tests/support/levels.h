/* Levels for tests, and a brute force in float64 over their triangles. A failure fails the test. */
#ifndef TESTS_LEVELS_H
#define TESTS_LEVELS_H

#include "worlds.h"

throng_part_def define_part(uint32_t shape);
throng_part_id add_part(throng_world *world, const throng_part_def *def);
void move_part(throng_world *world, throng_part_id id, const double position[3]); /* and undoes any turn */
void remove_parts(throng_world *world);
throng_part_info part_at(const throng_world *world, uint32_t index);

/* Triangles of all sizes and lies, some in pairs, within about `reach` of (0, 0, 0). */
throng_part_def random_triangles(generator *random, uint32_t count, double reach);
throng_pose random_pose(generator *random, const double centre[3], double reach);
void random_unit_vector(generator *random, double vector[3]);

typedef struct placed_triangle {
    double corners[3][3];
    double normal[3]; /* of unit length by its winding, or 0 */
    double area;
    throng_part_id part;
    uint32_t number;
} placed_triangle;

typedef struct triangle_list {
    placed_triangle *items;
    uint32_t count;
} triangle_list;

/* Every triangle of the level, where its part's pose puts it. */
triangle_list level_triangles(const throng_world *world);

typedef struct crossing {
    double distance; /* infinite for none */
    const placed_triangle *triangle;
} crossing;

/* The first triangle along a unit direction. Each is first grown by `margin` metres, or shrunk if that is
 * negative, so that two calls bracket whatever rounding may do at an edge. */
crossing first_crossing(const triangle_list *list, const double origin[3], const double direction[3],
                        double margin);

/* Makes the file the only part. Unless `text` is NULL, it is written there first. */
throng_status replace_with_file(throng_world *world, const char *path, const char *text);

/* Fails unless the level has that area, all of which faces up. */
void check_floor(const throng_world *world, double area);

double distance_to_triangle(const placed_triangle *triangle, const double point[3]);
double inner_product(const double one[3], const double other[3]);

#endif

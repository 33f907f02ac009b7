/* A camera that orbits a point.
 *
 * Places in the world are doubles. All that reaches OpenGL is a float offset from the eye, so a scene far
 * from (0, 0, 0) is as steady as one near it. Pixels count from the window's top left corner. */
#ifndef VIZ_CAMERA_H
#define VIZ_CAMERA_H

#include <stdbool.h>

/* Empty while a low side is above its high one. */
typedef struct box {
    double low[3], high[3];
} box;

box box_empty(void);
bool box_is_empty(const box *self);
void box_add_point(box *self, const double point[3]);
void box_add_box(box *self, const box *other);
double box_diagonal(const box *self);
void box_centre(const box *self, double centre[3]);

typedef struct camera {
    double focus[3];
    double yaw, pitch; /* degrees; at 0, 0 it looks along -Z, and a positive pitch looks down */
    double distance;
    /* The rest follows from those, in camera_settle. */
    double eye[3];
    float right[3], up[3], forward[3];
    float size[2];
    float focal_length; /* the pixels that a metre covers from a metre away */
} camera;

/* Call it after any change, before anything below. */
void camera_settle(camera *self, int width, int height);

void camera_orbit(camera *self, const float pixels[2]);
void camera_pan(camera *self, const float pixels[2]);
void camera_zoom(camera *self, float notches);

/* The least distance from the focus that shows all of the box within `width` pixels. */
double camera_fitting_distance(const camera *self, const box *shown, float width);

void camera_offset(const camera *self, const double point[3], float offset[3]);

/* Gives the point's pixel, and returns its depth, which is 0 or less behind the eye. */
float camera_project(const camera *self, const double point[3], float pixel[2]);

/* The direction through a pixel, of unit length. */
void camera_ray(const camera *self, const float pixel[2], float ray[3]);

/* Where the line through a pixel meets a plane. False if it misses, or nearly does. */
bool camera_meet_plane(const camera *self, const float pixel[2], const double on_plane[3],
                       const float normal[3], double point[3]);

#endif

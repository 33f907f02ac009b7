/* The orbiting camera, and the boxes that it frames. */
#include "camera.h"

#include <math.h>

#include <cglm/cglm.h>

#define VIEW_DEGREES 40.0F /* from the top of the window to its bottom */
#define STEEPEST_PITCH 89.9
#define NEAREST 0.05
#define FURTHEST 1e9

box box_empty(void)
{
    return (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

bool box_is_empty(const box *self)
{
    return self->low[0] > self->high[0];
}

void box_add_box(box *self, const box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        self->low[axis] = fmin(self->low[axis], other->low[axis]);
        self->high[axis] = fmax(self->high[axis], other->high[axis]);
    }
}

void box_add_point(box *self, const double point[3])
{
    box_add_box(self, &(box){{point[0], point[1], point[2]}, {point[0], point[1], point[2]}});
}

double box_diagonal(const box *self)
{
    const double *low = self->low, *high = self->high;
    return box_is_empty(self) ? 0 : hypot(hypot(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
}

void box_centre(const box *self, double centre[3])
{
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = (self->low[axis] + self->high[axis]) / 2;
}

static float dot_product(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void camera_settle(camera *self, int width, int height)
{
    self->pitch = fmax(-STEEPEST_PITCH, fmin(self->pitch, STEEPEST_PITCH));
    self->yaw = fmod(self->yaw, 360);
    self->distance = fmax(NEAREST, fmin(self->distance, FURTHEST));
    const float yaw = glm_rad((float)self->yaw), pitch = glm_rad((float)self->pitch);
    glm_vec3_copy((vec3){-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)}, self->forward);
    glm_vec3_copy((vec3){cosf(yaw), 0, -sinf(yaw)}, self->right);
    glm_vec3_cross(self->right, self->forward, self->up);
    for (int axis = 0; axis < 3; axis++)
        self->eye[axis] = self->focus[axis] - self->distance * self->forward[axis];
    self->size[0] = (float)width;
    self->size[1] = (float)height;
    self->focal_length = self->size[1] / 2 / tanf(glm_rad(VIEW_DEGREES / 2));
}

void camera_orbit(camera *self, const float pixels[2])
{
    const double degrees_a_pixel = 240 / self->size[1];
    self->yaw -= pixels[0] * degrees_a_pixel;
    self->pitch += pixels[1] * degrees_a_pixel;
}

void camera_pan(camera *self, const float pixels[2])
{
    const double metres_a_pixel = self->distance / self->focal_length;
    for (int axis = 0; axis < 3; axis++)
        self->focus[axis] += (pixels[1] * self->up[axis] - pixels[0] * self->right[axis]) * metres_a_pixel;
}

void camera_zoom(camera *self, float notches)
{
    self->distance *= pow(0.87, notches);
}

double camera_fitting_distance(const camera *self, const box *shown, float width)
{
    double distance = 4;
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset;
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = (float)((corner >> axis & 1 ? shown->high : shown->low)[axis] - self->focus[axis]);
        const float across = fabsf(dot_product(offset, self->right)) / width;
        const float upwards = fabsf(dot_product(offset, self->up)) / self->size[1];
        const float depth = 2.15F * self->focal_length * fmaxf(across, upwards);
        distance = fmax(distance, depth - dot_product(offset, self->forward));
    }
    return distance;
}

void camera_offset(const camera *self, const double point[3], float offset[3])
{
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (float)(point[axis] - self->eye[axis]);
}

float camera_project(const camera *self, const double point[3], float pixel[2])
{
    vec3 offset;
    camera_offset(self, point, offset);
    const float depth = dot_product(offset, self->forward);
    const float scale = depth > 0 ? self->focal_length / depth : 0;
    pixel[0] = self->size[0] / 2 + dot_product(offset, self->right) * scale;
    pixel[1] = self->size[1] / 2 - dot_product(offset, self->up) * scale;
    return depth;
}

void camera_ray(const camera *self, const float pixel[2], float ray[3])
{
    const float across = (pixel[0] - self->size[0] / 2) / self->focal_length;
    const float upwards = (self->size[1] / 2 - pixel[1]) / self->focal_length;
    for (int axis = 0; axis < 3; axis++)
        ray[axis] = self->forward[axis] + across * self->right[axis] + upwards * self->up[axis];
    glm_vec3_normalize(ray);
}

bool camera_meet_plane(const camera *self, const float pixel[2], const double on_plane[3],
                       const float normal[3], double point[3])
{
    vec3 ray, offset;
    camera_ray(self, pixel, ray);
    camera_offset(self, on_plane, offset);
    const float approach = dot_product(ray, normal), gap = dot_product(offset, normal);
    if (fabsf(approach) < 0.02F || gap * approach <= 0)
        return false;
    for (int axis = 0; axis < 3; axis++)
        point[axis] = self->eye[axis] + ray[axis] * gap / approach;
    return true;
}

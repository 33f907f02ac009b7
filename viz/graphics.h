/* OpenGL's chores: programs, vertex layouts, and the surface that a frame is drawn on. Every object goes when
 * the window closes. */
#ifndef VIZ_GRAPHICS_H
#define VIZ_GRAPHICS_H

#include <stdbool.h>

#include <glad/gl.h>

#include "cli/failure.h"

/* The texture unit of the level's shadow map. Unit 0 is the panels'. */
enum { SHADOW_UNIT = 1 };

/* Compiles a file of shaders/ for both stages, after common.glsl, with the macro `variant` defined. */
throng_status program_create(const char *source, const char *variant, GLuint *program, throng_error *error);

/* OpenGL takes offsets into a buffer as pointers. */
const void *buffer_offset(size_t bytes);

/* Feeds an attribute from the bound buffer: floats, or bytes that stand for 0 to 1. */
void bind_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/* Off the screen, so that a capture is whole even when the window is covered. It starts zeroed. */
typedef struct surface {
    int width, height, samples;
    GLuint sampled, resolved; /* framebuffers; the first is used only with several samples a pixel */
    GLuint stores[3];
} surface;

/* Binds the surface for the world's picture, after making it again if its size has changed. */
throng_status surface_begin(surface *self, int width, int height, int samples, throng_error *error);

/* Averages the samples. The panels are then drawn over the result, and glReadPixels reads it. */
void surface_resolve(const surface *self);

void surface_copy_to_window(const surface *self);

#endif

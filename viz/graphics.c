/* OpenGL's chores. */
#include "graphics.h"

#include "shaders.h"

static throng_status attach_stage(GLuint program, GLenum stage, const char *source, const char *variant,
                                  throng_error *error)
{
    const char *const pieces[] = {"#version 330 core\n#define ",
                                  stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT",
                                  "\n#define ",
                                  variant,
                                  "\n",
                                  SHADER_COMMON,
                                  "#line 1\n",
                                  source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof error->message, NULL, error->message);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? THRONG_OK : fail(error, COMMAND_FAILED, "OpenGL refused a shader: %s", error->message);
}

throng_status program_create(const char *source, const char *variant, GLuint *program, throng_error *error)
{
    *program = glCreateProgram();
    TRY(attach_stage(*program, GL_VERTEX_SHADER, source, variant, error));
    TRY(attach_stage(*program, GL_FRAGMENT_SHADER, source, variant, error));
    glLinkProgram(*program);
    GLint linked = 0;
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*program, sizeof error->message, NULL, error->message);
    if (!linked)
        return fail(error, COMMAND_FAILED, "OpenGL refused a program: %s", error->message);
    glUseProgram(*program);
    glUniform1i(glGetUniformLocation(*program, "shadow_map"), SHADOW_UNIT);
    return THRONG_OK;
}

const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

void bind_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, buffer_offset(offset));
}

static void attach_store(const surface *self, GLuint store, int samples, GLenum format, GLenum attachment)
{
    glBindRenderbuffer(GL_RENDERBUFFER, store);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, store);
}

static bool make_stores(surface *self)
{
    if (!self->resolved) {
        glGenFramebuffers(1, &self->sampled);
        glGenFramebuffers(1, &self->resolved);
        glGenRenderbuffers(COUNT_OF(self->stores), self->stores);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->resolved);
    attach_store(self, self->stores[0], 0, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    if (self->samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, self->sampled);
        attach_store(self, self->stores[1], self->samples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    attach_store(self, self->stores[2], self->samples, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    return glGetError() == GL_NO_ERROR && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

throng_status surface_begin(surface *self, int width, int height, int samples, throng_error *error)
{
    if (width != self->width || height != self->height) {
        self->width = width;
        self->height = height;
        self->samples = samples;
        if (!make_stores(self))
            return fail(error, COMMAND_FAILED, "OpenGL cannot draw %d by %d pixels; try a smaller --size",
                        width, height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, self->samples ? self->sampled : self->resolved);
    glViewport(0, 0, width, height);
    return THRONG_OK;
}

static void copy(const surface *self, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void surface_resolve(const surface *self)
{
    if (self->samples)
        copy(self, self->sampled, self->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, self->resolved);
}

void surface_copy_to_window(const surface *self)
{
    copy(self, self->resolved, 0);
}

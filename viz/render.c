/* A frame's upload, and its passes in order. */
#include "render.h"

#include <math.h>
#include <string.h>

#include <cglm/cglm.h>

#include "cli/measure.h"
#include "shaders.h"

enum { SHADOW_MAP_SIDE = 2048, SAMPLES = 4 };
enum { MOST_FIGURES = 250000, MOST_FRUGAL_FIGURES = 20000 };

/* The shadows of more would only be a blot. */
enum { MOST_SHADOWED_AGENTS = 30000 };

/* The block `Frame` of shaders/common.glsl. */
typedef struct frame_block {
    mat4 projection, sunlight;
    vec4 view_right, view_up, view_forward, sun, grid, level_shifts[MESH_COUNT];
    float ground, focus_distance, screen_scale;
} frame_block;

/* Where each part of the stream begins, in bytes. The frame's block is first. */
typedef struct stream_plan {
    size_t lines, figures[SHAPE_COUNT], dots, end;
} stream_plan;

const char *renderer_name(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name ? name : "";
}

static void create_shadow_map(renderer *self)
{
    static const GLint settings[][2] = {
        {GL_TEXTURE_MIN_FILTER, GL_LINEAR},
        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
    };
    glGenTextures(1, &self->shadow_map);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        glTexParameteri(GL_TEXTURE_2D, (GLenum)settings[i][0], settings[i][1]);
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &self->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

throng_status renderer_create(renderer *self, bool wants_quality, throng_error *error)
{
    static const struct {
        const char *source, *variant;
    } programs[PROGRAM_COUNT] = {
        [PROGRAM_BACKDROP] = {SHADER_BACKDROP, "PLAIN"},     [PROGRAM_LEVEL] = {SHADER_LEVEL, "PLAIN"},
        [PROGRAM_LEVEL_SHADOW] = {SHADER_LEVEL, "SHADOW"},   [PROGRAM_FIGURE] = {SHADER_FIGURE, "PLAIN"},
        [PROGRAM_FIGURE_SHADOW] = {SHADER_FIGURE, "SHADOW"}, [PROGRAM_DOT] = {SHADER_DOT, "PLAIN"},
        [PROGRAM_DOT_SHADOW] = {SHADER_DOT, "SHADOW"},       [PROGRAM_LINE] = {SHADER_LINE, "PLAIN"},
        [PROGRAM_HIDDEN_LINE] = {SHADER_LINE, "HIDDEN"},
    };
    for (size_t i = 0; i < PROGRAM_COUNT; i++)
        TRY(program_create(programs[i].source, programs[i].variant, &self->programs[i], error));
    self->is_frugal =
        !wants_quality && (strstr(renderer_name(), "llvmpipe") || strstr(renderer_name(), "softpipe"));
    glGenBuffers(1, &self->stream);
    glGenVertexArrays(1, &self->dot_layout);
    glGenVertexArrays(1, &self->empty_layout);
    shapes_create(self->shapes);
    create_shadow_map(self);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return THRONG_OK;
}

static void describe_view(frame_block *block, const picture *shown, float level_reach)
{
    camera view = *shown->view;
    const float distance = (float)view.distance;
    mat4 turn, lens;
    glm_look(GLM_VEC3_ZERO, view.forward, view.up, turn);
    glm_perspective(2 * atanf(view.size[1] / 2 / view.focal_length), view.size[0] / view.size[1],
                    0.02F * distance, 500 * distance + level_reach, lens);
    glm_mat4_mul(lens, turn, block->projection);
    glm_vec3_scale(view.right, view.size[0] / 2 / view.focal_length, block->view_right);
    glm_vec3_scale(view.up, view.size[1] / 2 / view.focal_length, block->view_up);
    glm_vec3_copy(view.forward, block->view_forward);

    const double decades = log10(view.distance / 16), spacing = pow(10, floor(decades));
    glm_vec4_copy((vec4){(float)fmod(view.eye[0], 100 * spacing), (float)fmod(view.eye[2], 100 * spacing),
                         (float)spacing, (float)(1 - decades + floor(decades))},
                  block->grid);
    block->ground = (float)(shown->ground - view.eye[1]);
    block->focus_distance = distance;
    block->screen_scale = shown->screen_scale;
}

/* The map is fixed to the level, so it is drawn again only when that changes. Its rim stays clear. */
static void describe_sun(frame_block *block, const scenery *level, const camera *view)
{
    glm_vec3_normalize_to((vec3){0.52F, 0.83F, 0.12F}, block->sun);
    for (int mesh = 0; mesh < MESH_COUNT; mesh++)
        camera_offset(view, level->meshes[mesh].centre, block->level_shifts[mesh]);
    const float radius = 0.51F * (float)box_diagonal(&level->extent);
    if (radius == 0)
        return;
    double centre[3];
    vec3 offset, down;
    box_centre(&level->extent, centre);
    camera_offset(view, centre, offset);
    glm_vec3_negate_to(block->sun, down);
    mat4 turn, lens;
    glm_look(offset, down, GLM_YUP, turn);
    glm_ortho(-radius, radius, -radius, radius, -radius, radius, lens);
    glm_mat4_mul(lens, turn, block->sunlight);
    block->sun[3] = 2 * radius / SHADOW_MAP_SIDE;
}

static stream_plan plan_stream(const picture *shown, uint32_t most_figures)
{
    const size_t markers = shown->notes->marker_count;
    stream_plan plan = {.lines = sizeof(frame_block)};
    plan.end = plan.lines + 2 * sizeof(dot) * shown->notes->line_count;
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        plan.figures[shape] = plan.end;
        plan.end += sizeof(figure) * (most_figures + markers);
    }
    plan.dots = plan.end;
    plan.end += sizeof(dot) * (shown->agents->count + markers);
    return plan;
}

static void write_lines(dot *ends, const annotations *notes, const camera *view)
{
    for (const throng_draw_line *line = notes->lines; line < notes->lines + notes->line_count; line++) {
        dot end = {.tint = {line->colour[0], line->colour[1], line->colour[2], line->colour[3]}};
        camera_offset(view, line->from, end.place);
        *ends++ = end;
        camera_offset(view, line->to, end.place);
        *ends++ = end;
    }
}

static void flush(renderer *self, size_t offset, size_t bytes)
{
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes);
    self->counts.uploaded_bytes += bytes;
}

/* All that changes from frame to frame goes through one mapping, and only the parts that were filled travel.
 */
static throng_status upload(renderer *self, const picture *shown, const stream_plan *plan,
                            figure_batch *batch, throng_error *error)
{
    glBindBuffer(GL_ARRAY_BUFFER, self->stream);
    if (plan->end > self->stream_bytes || plan->end < self->stream_bytes / 4) {
        self->stream_bytes = plan->end + plan->end / 8;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)self->stream_bytes, NULL, GL_STREAM_DRAW);
    }
    char *memory =
        glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)plan->end,
                         GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    if (!memory)
        return fail(error, THRONG_NO_MEMORY, "OpenGL has no room for %u agents; try fewer, or 'throng run'",
                    shown->agents->count);
    const double start_ms = clock_ms();
    frame_block block = {0};
    describe_view(&block, shown, (float)box_diagonal(&self->level.extent));
    describe_sun(&block, &self->level, shown->view);
    memcpy(memory, &block, sizeof block);
    write_lines((dot *)(memory + plan->lines), shown->notes, shown->view);
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        batch->figures[shape] = (figure *)(memory + plan->figures[shape]);
    batch->dots = (dot *)(memory + plan->dots);
    figures_add_agents(batch, shown->agents, shown->colours, shown->view);
    figures_add_markers(batch, shown->notes, shown->view);
    self->counts.packing_ms = clock_ms() - start_ms;

    flush(self, 0, plan->figures[0]);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        flush(self, plan->figures[shape], sizeof(figure) * batch->figure_counts[shape]);
        self->counts.figures += batch->figure_counts[shape];
    }
    flush(self, plan->dots, sizeof(dot) * batch->dot_count);
    self->counts.dots = batch->dot_count;
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, self->stream, 0, sizeof block);
    return THRONG_OK;
}

static void draw_dots(renderer *self, int program, GLenum primitive, size_t offset, uint32_t count)
{
    if (count == 0)
        return;
    glUseProgram(self->programs[program]);
    glBindVertexArray(self->dot_layout);
    bind_attribute(0, 3, GL_FLOAT, sizeof(dot), offset + offsetof(dot, place));
    bind_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(dot), offset + offsetof(dot, tint));
    glDrawArrays(primitive, 0, (GLsizei)count);
    self->counts.draw_calls++;
}

static void draw_figures(renderer *self, int program, const stream_plan *plan, const figure_batch *batch)
{
    glUseProgram(self->programs[program]);
    glEnable(GL_CULL_FACE);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        if (batch->figure_counts[shape] == 0)
            continue;
        const size_t offset = plan->figures[shape];
        glBindVertexArray(self->shapes[shape].layout);
        bind_attribute(0, 3, GL_FLOAT, sizeof(figure), offset + offsetof(figure, place));
        bind_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(figure), offset + offsetof(figure, tint));
        bind_attribute(2, 3, GL_FLOAT, sizeof(figure), offset + offsetof(figure, heading));
        bind_attribute(3, 2, GL_FLOAT, sizeof(figure), offset + offsetof(figure, radius));
        glDrawElementsInstanced(GL_TRIANGLES, self->shapes[shape].index_count, GL_UNSIGNED_BYTE, NULL,
                                (GLsizei)batch->figure_counts[shape]);
        self->counts.draw_calls++;
    }
    glDisable(GL_CULL_FACE);
}

static void draw_shadow_map(renderer *self)
{
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glViewport(0, 0, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(self->programs[PROGRAM_LEVEL_SHADOW]);
    self->counts.draw_calls += scenery_draw(&self->level);
}

/* The backdrop is last and furthest, so that it is not worked out behind the level. */
static void draw_setting(renderer *self)
{
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(self->programs[PROGRAM_LEVEL]);
    self->counts.draw_calls += 1 + scenery_draw(&self->level);
    glUseProgram(self->programs[PROGRAM_BACKDROP]);
    glBindVertexArray(self->empty_layout);
    glDepthFunc(GL_LEQUAL);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LESS);
}

/* The stencil lets a pixel darken once, however many shadows fall on it. */
static void draw_agents_shadows(renderer *self, const stream_plan *plan, const figure_batch *batch)
{
    glEnable(GL_BLEND);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    glDepthMask(GL_FALSE);
    draw_figures(self, PROGRAM_FIGURE_SHADOW, plan, batch);
    draw_dots(self, PROGRAM_DOT_SHADOW, GL_POINTS, plan->dots, batch->dot_count);
    glDepthMask(GL_TRUE);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
}

static void draw_lines(renderer *self, const picture *shown, const stream_plan *plan)
{
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glLineWidth(shown->screen_scale);
    draw_dots(self, PROGRAM_LINE, GL_LINES, plan->lines, 2 * shown->notes->line_count);
    glDepthFunc(GL_GEQUAL);
    draw_dots(self, PROGRAM_HIDDEN_LINE, GL_LINES, plan->lines, 2 * shown->notes->line_count);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

throng_status renderer_draw(renderer *self, const picture *shown, throng_error *error)
{
    self->counts = (render_counts){0};
    bool level_changed = false;
    TRY(scenery_update(&self->level, shown->world, &level_changed, error));
    const uint32_t agents = shown->agents->count,
                   limit = self->is_frugal ? MOST_FRUGAL_FIGURES : MOST_FIGURES;
    figure_batch batch = {
        .most_figures = agents < limit ? agents : limit,
        .size = shown->agent_size,
        .scale = shown->screen_scale,
        .keeps_unseen = agents <= MOST_SHADOWED_AGENTS && !self->is_frugal,
    };
    const stream_plan plan = plan_stream(shown, batch.most_figures);
    TRY(upload(self, shown, &plan, &batch, error));
    if (level_changed)
        draw_shadow_map(self);

    TRY(surface_begin(&self->target, (int)shown->view->size[0], (int)shown->view->size[1],
                      self->is_frugal ? 0 : SAMPLES, error));
    draw_setting(self);
    if (batch.keeps_unseen)
        draw_agents_shadows(self, &plan, &batch);
    draw_figures(self, PROGRAM_FIGURE, &plan, &batch);
    draw_dots(self, PROGRAM_DOT, GL_POINTS, plan.dots, batch.dot_count);
    draw_lines(self, shown, &plan);
    glDisable(GL_DEPTH_TEST);
    surface_resolve(&self->target);
    return THRONG_OK;
}

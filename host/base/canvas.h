/* Where overlays draw: shapes built from lines, in world coordinates. A full canvas drops what follows. */
#ifndef BASE_CANVAS_H
#define BASE_CANVAS_H

#include <stdbool.h>

#include <throng/draw.h>

/* 0xRRGGBBAA. */
typedef uint32_t ink;
#define INK_GREY 0x8593a8ffU
#define INK_WHITE 0xf2f5faffU
#define INK_RED 0xff5d5dffU
#define INK_ORANGE 0xffa03cffU
#define INK_YELLOW 0xffe066ffU
#define INK_GREEN 0x62e08affU
#define INK_CYAN 0x5cd6f5ffU
#define INK_VIOLET 0xc08cffffU

/* An agent that a per-agent overlay draws round. */
typedef struct subject {
    throng_id id;
    double position[3];
    double velocity[3];
    uint32_t kind;
} subject;

typedef struct canvas {
    throng_draw_line *lines;
    uint32_t capacity;
    uint32_t count;
    uint32_t overlay;
    throng_id agent;                       /* 0 for the whole world */
    subject subjects[THRONG_DRAWN_AGENTS]; /* that agent or a sample; filled for per-agent overlays */
    uint32_t subject_count;
} canvas;

/* For leaving a long loop early. */
static inline bool canvas_is_full(const canvas *self)
{
    return self->count == self->capacity;
}

/* `opacity` is from 0 to 1. */
static inline ink ink_faded(ink colour, double opacity)
{
    return (colour & 0xffffff00U) | (uint32_t)(opacity * 255);
}

/* An axis or a direction has any length. Where that is 0, it points up. Angles are in degrees. */
void draw_line(canvas *self, const double from[3], const double to[3], ink colour);
void draw_arrow(canvas *self, const double from[3], const double to[3], ink colour);
void draw_cross(canvas *self, const double centre[3], double radius, ink colour);
void draw_box(canvas *self, const double centre[3], const double size[3], ink colour);
void draw_ring(canvas *self, const double centre[3], const double axis[3], double radius, ink colour);
void draw_sphere(canvas *self, const double centre[3], double radius, ink colour);

/* The part of a sphere within `whole_angle` round the direction, up to 360. */
void draw_cone(canvas *self, const double apex[3], const double direction[3], double whole_angle,
               double radius, ink colour);

/* The same seen from above: a level slice of a disc. */
void draw_sector(canvas *self, const double apex[3], const double direction[3], double whole_angle,
                 double radius, ink colour);

#endif

/* The finer numbers of the built-in tasks, which each kind has once for all their uses. */
#ifndef MINDS_TASK_KNOBS_H
#define MINDS_TASK_KNOBS_H

#include "config/knob.h"

/* It is compared as it lies, so it has no padding. */
typedef struct task_settings {
    double bounds_share;
    double face_angle;
    double query_interval;
    struct {
        double replan, aim, queue;
    } chase;
    struct {
        double least_stride, greatest_stride, least_gain, good_gain;
    } flee;
    struct {
        double arrival, slowest, grace, glance, glance_angle;
    } roam;
    struct {
        double leg, ahead, passing;
    } circle;
    struct {
        double ask_standing, ask_moving, replan, arrival;
        double held_pace, held_closing, setting_off, crowd;
        double pause, longest_pause, still;
    } close_in;
} task_settings;

extern const knob_group task_knobs;

#endif

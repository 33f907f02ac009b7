/* The viewer's state, and the actions that its keys and panels share. */
#ifndef VIZ_VIEWER_H
#define VIZ_VIEWER_H

#include "capture.h"
#include "controls.h"
#include "playback.h"
#include "render.h"
#include "session.h"
#include "window.h"

/* An error stays until it is dismissed or replaced. Other news fades. */
typedef struct notice {
    char text[sizeof(throng_error)];
    bool is_error;
    double since_ms;
} notice;

enum { REQUEST_NONE, REQUEST_RESTART, REQUEST_SWITCH };

/* Work that may take seconds, and so waits until a frame has said that it is coming. */
typedef struct request {
    int type;
    char source[PATH_MAX];
    bool has_agents, has_seed;
    uint32_t agents, seed;
} request;

/* Starts zeroed, and must not move. */
typedef struct viewer {
    window screen;
    session run;
    playback play;
    swarm agents;
    colouring colours;
    annotations notes;
    camera view;
    renderer painter;
    film recording;
    drag grip;
    notice news;
    notice reload_failure; /* apart, so that other news does not hide that the files are still broken */
    request pending;
    double ground;
    float agent_size;
    bool shows_panels, shows_help, wants_screenshot;
    const char *snapshot_path; /* NULL names it after the scene */
    double frame_ms;           /* the last frame's own cost, apart from its steps */
    /* What viewer_gather last saw. */
    uint32_t seen_beginnings, seen_changes;
    uint64_t seen_steps;
    char watched[COLOURING_NAME_SIZE];
} viewer;

/* Brings the agents, the annotations and the camera up to date with the world. */
throng_status viewer_gather(viewer *app, throng_error *error);

picture viewer_picture(viewer *app);

void viewer_say(viewer *app, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Shows a failure in the window and on standard error. Returns whether all was well. */
bool viewer_report(viewer *app, throng_status status, const throng_error *error);

/* The same for what a call to the world returned. */
bool viewer_report_call(viewer *app, throng_status status);

void viewer_request(viewer *app, const request *wanted);

/* Carries out the pending request, opens a dropped file, and reloads files that have changed. */
void viewer_attend(viewer *app);

void viewer_step_once(viewer *app);
void viewer_save(viewer *app);
void viewer_load(viewer *app);
void viewer_toggle_film(viewer *app);
void viewer_frame_action(viewer *app);

/* 0, or a pixel with no agent near it, lets the agent go. */
void viewer_select(viewer *app, throng_id agent);
void viewer_select_at(viewer *app, const float pixel[2]);

/* The camera follows the selected agent or nothing, and in either case no actor. */
void viewer_follow(viewer *app, bool follows);

/* 0, or a clue, lets the actor go. */
void viewer_drive(viewer *app, throng_id actor);

/* The driven actor's marker, or NULL. */
const marker *viewer_driven(const viewer *app);

#endif

/* What the host and the kernels of fliers share: goals, the look-ahead and containment. */
#ifndef KERNELS_FLIGHT_LAYOUT_H
#define KERNELS_FLIGHT_LAYOUT_H

enum { PHASE_IDLE, PHASE_TRAVELLING, PHASE_CLUSTERING, PHASE_ARRIVED, PHASES };

/* Values of the column `target` beside the targets' numbers. */
#define TARGET_OF_KIND 0xFFFFFFFEU
#define TARGET_NONE 0xFFFFFFFFU

#define NO_POINT 0xFFFFFFFFU

/* From each point of a sphere to the next, in 2^-32 of a turn. */
#define GOLDEN_TURN 0x9E3779B9U

/* The columns of a world that has targets or goals. */
enum { FOLLOWER_TARGET, FOLLOWER_PHASE, FOLLOWER_POINT, FOLLOWER_COLUMNS };

/* An agent's own goal, which comes before its target while the share of its top speed is above 0. */
enum { OWN_GOAL_PLACE = 0, OWN_GOAL_PACE = 3, OWN_GOAL_RADIUS = 4, OWN_GOAL_COLUMNS = 5 };

/* One kind's numbers. Rates are those that give the knob's decay over one whole step. */
#define FLIER_FIELDS(real, bits)                                                                             \
    bits target;                                                                                             \
    bits points;                                                                                             \
    bits directions;                                                                                         \
    real max_speed;                                                                                          \
    real max_acceleration;                                                                                   \
    real body_radius;                                                                                        \
    real travel_rate;                                                                                        \
    real travel_flocking;                                                                                    \
    real arrival_radius;                                                                                     \
    real leaving_radius;                                                                                     \
    real sphere_radius;                                                                                      \
    real cluster_rate;                                                                                       \
    real cluster_flocking;                                                                                   \
    real reach;                                                                                              \
    real whim; /* the chance in a step of picking again */                                                   \
    real look_seconds;                                                                                       \
    real swerve_rate

typedef struct FlierKind {
    FLIER_FIELDS(float, unsigned);
} FlierKind;

/* One launch over the agents. A column that the world lacks is 0. */
typedef struct Flight {
    unsigned agents;
    unsigned stride;
    unsigned fliers; /* a bit for each kind */
    unsigned targets;
    unsigned follower; /* the first of its columns */
    unsigned own_goal;
    unsigned facing;    /* its x, which its z follows; 0 if a rule turns the fliers */
    float longest_edge; /* of the level's triangles, along an axis */
} Flight;

/* The level as kernels/walls.h asks it. A program for open air never defines it. */
typedef struct Walls Walls;

enum { OBSTACLE_STILL, OBSTACLE_MOVED, OBSTACLE_ADDED };

/* An obstacle, in the agents' frame, and what it has done since they last met it. */
typedef struct Obstacle {
    unsigned root;
    unsigned change; /* OBSTACLE_... */
    float low[3];
    float high[3];
    float move[3][4]; /* the rows of a matrix that takes its former points to where they are now */
} Obstacle;

#endif

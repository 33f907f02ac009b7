/* The layouts that the host and the kernels share. Every field is four bytes, so both pack them alike. */
#ifndef KERNELS_LAYOUT_H
#define KERNELS_LAYOUT_H

/* A state buffer is a run of columns, each `stride` words long. */
enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_SLOT, /* the part of the id that orders it */
    COLUMN_KIND,
    COLUMN_NEIGHBOURS,
    FIXED_COLUMNS,
    MOST_COLUMNS = 72,
    /* In the sorted copy, where last step's count is of no use: how many agents a member of a crowded
     * bin stands for. 0 hides it. */
    COLUMN_WEIGHT = COLUMN_NEIGHBOURS
};

/* Columns and the table of bins have this many words to spare, so that a whole vector can be loaded
 * from any place in them. */
enum { SPARE_WORDS = 16 };

/* A batch of agents on its way to or from the caller. */
typedef struct Rows {
    unsigned count;
    unsigned first; /* the place that appended agents start at */
    unsigned stride;
    unsigned columns;
    unsigned column[MOST_COLUMNS];
} Rows;

enum { BOUNDS_OPEN, BOUNDS_STEER, BOUNDS_WRAP };

/* A team of ranks cuts space into layers along one axis. A layer is a cell of the widest search, but the two
 * at the ends also take all beyond them. */
typedef struct Layers {
    unsigned axis;
    float cells_per_metre;
    int lowest; /* the cell that is layer 0 */
    unsigned count;
} Layers;

typedef struct Span {
    unsigned first;
    unsigned length;
} Span;

typedef struct Zone {
    Layers layers;
    Span wanted;
    Span unwanted; /* a hole in that */
} Zone;

/* Time, chance and the box for one step. Positions are relative to the world's origin. */
typedef struct Space {
    float seconds;
    unsigned key[2]; /* made of the seed and the step's number */
    unsigned planar;
    unsigned bounds;
    float low[3];
    float high[3];
    float calm_low[3]; /* the box less its margin */
    float calm_high[3];
    float turn[3];     /* m/s^2 for each metre outside the calm part */
    unsigned steering; /* the first of its columns; 0 if nothing steers */
    unsigned walled;   /* containment follows the move, and does its wrapping */
    Zone zone;         /* if it has layers, a team has no use for the results of agents elsewhere */
} Space;

/* The passing columns of kernels/steering.h. */
enum { STEERING_PUSH = 0, STEERING_FLOCKING = 3, STEERING_OTHERS, STEERING_TOP_SPEED, STEERING_COLUMNS };

/* The sort's columns of scratch, each as long as a state column. */
enum { SCRATCH_BIN, SCRATCH_RANK, SCRATCH_KEY, SCRATCH_COLUMNS };

enum { BINS_PER_CELL = 4, LEAST_BIN_LIMIT = 1024 };

/* One sort and the search that follows it. */
typedef struct Grid {
    Space space;
    unsigned agents;
    unsigned stride;
    unsigned columns; /* that the sort copies */
    unsigned kept;    /* those of them that outlast the step */
    float range;      /* no pair is further apart; a cell is slightly wider */
    float cells_per_metre;
    unsigned narrow;     /* the wrapped box is so small that two images of an agent could be in range */
    unsigned seen_kinds; /* a bit for each kind that is sorted */
    unsigned bin_limit;
    unsigned crowding_limit;
    unsigned moves; /* 1 for the step's last search, which sorts every agent and moves it */
} Grid;

/* How cells map to bins. The device chooses it for each sort, and it never changes a result. */
typedef struct Table {
    int low[3]; /* cells are clamped to these; x counts quarter-cells */
    int high[3];
    int row;       /* bins from one y to the next */
    int layer;     /* and from one z to the next */
    unsigned fold; /* a mask on the bin's number */
    unsigned bins;
    unsigned span; /* agents at most this many bins apart can search together */
} Table;

/* What a user's rule did besides moving. The host clears it once it has acted. */
typedef struct Outcome {
    unsigned removed;     /* agents, whose slots begin the scratch */
    unsigned broken_slot; /* the least with a value that is not finite; else NO_SLOT */
} Outcome;

#define NO_SLOT 0xFFFFFFFFU

/* What the stages of a step leave for each other and for the host. */
typedef struct Tally {
    int extent_low[3]; /* in cells, as in Table */
    int extent_high[3];
    Table table;
    unsigned crowded; /* some bin holds more than the crowding limit */
    /* Running totals, which the host takes differences of. */
    unsigned sampled_agents;
    unsigned pair_tests[2]; /* low word, high word */
    Outcome outcome;
} Tally;

/* The most work-groups in a scan. Their totals lie before the bins, in the same buffer. */
enum { SCAN_GROUPS = 512 };

/* One kind's numbers for one search. Kernels hold the same fields with a lane for each agent. */
#define FLOCK_FIELDS(real, bits)                                                                             \
    bits flocks; /* a bit for each kind that this search finds for that reaction */                          \
    bits avoids;                                                                                             \
    bits chases;                                                                                             \
    real radius;                                                                                             \
    real avoid_radius;                                                                                       \
    real chase_radius;                                                                                       \
    real cone; /* c|c|, where c is the cosine of half the field of view */                                   \
    real separation_radius;                                                                                  \
    real separation;                                                                                         \
    real alignment;                                                                                          \
    real cohesion;                                                                                           \
    real avoid;                                                                                              \
    real chase;                                                                                              \
    real seek;                                                                                               \
    real target[3];                                                                                          \
    real min_speed;                                                                                          \
    real max_speed;                                                                                          \
    real max_acceleration

typedef struct FlockKind {
    FLOCK_FIELDS(float, unsigned);
} FlockKind;

/* What a flock's inner loop must attend to. It is compiled for each usual mix. */
enum {
    FLOCK_CONES = 1,
    FLOCK_KINDS = 2,
    FLOCK_STRANGERS = 4, /* kinds that are avoided or chased */
    FLOCK_WEIGHTS = 8,
    FLOCK_PLANAR = 16,
    FLOCK_NARROW = 32
};

/* The `cone` that every direction passes. */
#define ALL_ROUND (-2.0f)

/* Columns in which earlier searches of a step hand their results to the last. */
enum { CARRIED_FLOCKING = 0, CARRIED_REACTING = 3, CARRIED_NEIGHBOURS = 6, FLOCK_CARRIED_COLUMNS = 7 };

typedef struct FlockPass {
    unsigned first_kind; /* where this search's rows begin in the table of kinds */
    unsigned features;
    unsigned carried; /* the first carried column */
    unsigned resumes; /* 1 if an earlier search has written them */
} FlockPass;

enum { MOST_NEAREST = 32, MOST_SUM_WORDS = 32 };

/* A kind's row for a user's rule: these words, and then the parameters. */
enum { RULE_KIND_RADIUS, RULE_KIND_NEAREST, RULE_KIND_PARAMETERS };

/* Earlier searches carry each agent's position, velocity, fields, removal and count of neighbours. */
enum { RULE_CARRIED_BESIDE_FIELDS = 8 };

/* In a team, a rule's outcome travels with each agent, in place of its count of neighbours. */
#define FATE_BROKEN 0xFFFFFFFEU
#define FATE_REMOVED 0xFFFFFFFFU

typedef struct RulePass {
    unsigned looking_kinds; /* a bit for each kind that this search serves */
    unsigned first_field;   /* columns */
    unsigned carried;
    unsigned resumes; /* as in FlockPass */
    unsigned step;
    float origin[3];
    unsigned marks_fates;
} RulePass;

#endif

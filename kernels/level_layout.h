/* The level as the host lays it out and the kernels read it: one buffer of words.
 *
 * It begins with the spiral and the clearance field. Then come the trees, one for each part, and two
 * above those: over the fixed parts, and over the obstacles. */
#ifndef KERNELS_LEVEL_LAYOUT_H
#define KERNELS_LEVEL_LAYOUT_H

enum {
    MOST_DIRECTIONS = 4096,
    MOST_FIELD_CELLS = 1 << 18,
    SPIRAL_COSINES = 0, /* of each multiple of the golden angle */
    SPIRAL_SINES = MOST_DIRECTIONS,
    FIELD_START = 2 * MOST_DIRECTIONS,
    TREES_START = FIELD_START + MOST_FIELD_CELLS
};

/* A node has a branch for each lane, so that one ray meets all of them at once. */
#define BRANCHES_FOR(lanes) ((lanes) > 4 ? (lanes) : 4)

enum {
    MOST_BRANCHES = 16,
    PART_LEVELS = 18, /* the builder keeps to these, which bounds the walks' stacks */
    TOP_LEVELS = 10,
    TREE_LEVELS = PART_LEVELS + TOP_LEVELS
};

/* A node's columns, each of which has a word for each branch. */
enum {
    NODE_LOW = 0,
    NODE_HIGH = 3,
    NODE_LINK = 6, /* words from this node to the child, modulo 2^32, plus LINKS_TO_LEAF if it is one */
    /* As a float, the box's longest side, or 0 for a leaf. Its lowest two bits are the axis along which the
     * node's branches are in order. */
    NODE_SHAPE = 7,
    NODE_COLUMNS = 8
};

/* Nodes and leaves begin at multiples of LEAF_WORDS, so a link has room for its flag and a lane's number. */
enum { LEAF_WORDS = 32, LINKS_TO_LEAF = MOST_BRANCHES, SHAPE_AXIS = 3 };

/* Times the greatest coordinate of a point, more than it adds to the rounding of any test. A leaf's box is
 * padded for its corners, and a ray pads every box for its origin. */
#define ROUNDING_SLACK 0x1p-19f

/* An unused branch is a point here, which nothing reaches. */
#define NOWHERE 1e30f

typedef struct Face {
    float normal[3]; /* by the triangle's winding */
} Face;

/* Two triangles that share an edge: corners 0, 1, 2 and 0, 2, 3. A lone one repeats corner 0 as 3, and
 * its face and number. */
typedef struct Leaf {
    float corners[4][3];
    Face faces[2];
    float low[3];
    float high[3];
    unsigned triangles[2];
    unsigned part;
    unsigned padding[5];
} Leaf;

#define NO_PART 0xFFFFFFFFu

enum { TREE_OF_PARTS, TREE_OF_OBSTACLES, TREES };

typedef struct Level {
    unsigned roots[TREES]; /* 0 for a tree that is empty */
    float shift[3];        /* turns the caller's positions into the level's */
    /* The field holds the distance from each cell's centre to the fixed parts, or a lower bound on it. */
    unsigned cells[3];
    float first_centre[3];
    float cell_size;
    float cells_per_metre;
} Level;

/* One of a caller's batch, and its answer. */
typedef struct Query {
    float point[3];
    float length;
    float direction[3];
    unsigned cell; /* that the host sorts by */
} Query;

typedef struct Answer {
    unsigned part; /* 0 for none */
    unsigned triangle;
    float distance;
    float normal[3];
} Answer;

/* If `order` is not 0, the batch has the queries' numbers from that word on, sorted by place. */
typedef struct Batch {
    unsigned count;
    unsigned order;
} Batch;

/* A look-ahead by every agent, and the columns that it leaves. */
typedef struct Looking {
    unsigned agents;
    unsigned stride;
    unsigned planar;
    unsigned directions;
    float distance;
} Looking;

enum { WAY_CHOICE = 0, WAY_DISTANCE = 1, WAY_DIRECTION = 2, WAY_COLUMNS = 5 };

#endif

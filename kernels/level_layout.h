/* The level as the host lays it out and the kernels read it: one buffer of words.
 *
 * It begins with the spiral and the clearance field. Then come the trees, one for each part, and two
 * above those: over the fixed parts, and over the obstacles. */
#ifndef KERNELS_LEVEL_LAYOUT_H
#define KERNELS_LEVEL_LAYOUT_H

/* Lets a GPU load four words at once. */
#ifdef __OPENCL_VERSION__
#define IN_QUADS __attribute__((aligned(16)))
#else
#define IN_QUADS
#endif

enum {
    MOST_DIRECTIONS = 4096,
    MOST_FIELD_CELLS = 1 << 18,
    SPIRAL_COSINES = 0, /* of each multiple of the golden angle */
    SPIRAL_SINES = MOST_DIRECTIONS,
    FIELD_START = 2 * MOST_DIRECTIONS,
    TREES_START = FIELD_START + MOST_FIELD_CELLS
};

enum {
    BRANCHES = 4,
    PART_LEVELS = 18, /* the builder keeps to these, which bounds the traversal's stack */
    TOP_LEVELS = 10,
    STACK_DEPTH = (BRANCHES - 1) * (PART_LEVELS + TOP_LEVELS) + 4,
    LINKS_TO_LEAF = 1,
    SHAPE_AXIS = 3
};

/* Times the greatest coordinate of a point, more than it adds to the rounding of any test. A leaf's box is
 * padded for its corners, and a ray pads every box for its origin. */
#define ROUNDING_SLACK 0x1p-19f

/* An unused branch is a point here, which nothing reaches. */
#define NOWHERE 1e30f

typedef struct IN_QUADS Branch {
    float low[3];
    unsigned link; /* words from this node to the child, modulo 2^32, plus LINKS_TO_LEAF if it is one */
    float high[3];
    /* As a float, the box's longest side, or 0 for a leaf. Its lowest two bits are the axis along which the
     * node's branches are in order. */
    unsigned shape;
} Branch;

typedef struct Node {
    Branch branches[BRANCHES];
} Node;

typedef struct Face {
    float normal[3]; /* by the triangle's winding */
    unsigned triangle;
} Face;

/* Two triangles that share an edge: corners 0, 1, 2 and 0, 2, 3. A lone one repeats corner 0 as 3, and
 * its face. */
typedef struct IN_QUADS Leaf {
    float corners[4][3];
    Face faces[2];
    float low[3];
    unsigned part;
    float high[3];
    unsigned flat; /* 1 if the two faces have one normal */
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

/* The columns of a batch of queries. Answers overwrite them. */
enum { QUERY_POINT = 0, QUERY_LENGTH = 3, QUERY_DIRECTION = 4, QUERY_COLUMNS = 7 };
enum { ANSWER_PART = 0, ANSWER_TRIANGLE = 1, ANSWER_DISTANCE = 2, ANSWER_NORMAL = 3, ANSWER_COLUMNS = 6 };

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

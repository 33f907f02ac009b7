/* Text files that the build puts into the library. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

typedef struct embedded_file {
    const char *name; /* without its folder, or a scene's ending: "lanes.h", "flock" */
    const char *text;
} embedded_file;

/* kernels/ and examples/scenes/. Each list ends with a NULL name. */
extern const embedded_file embedded_kernels[];
extern const embedded_file embedded_scenes[];

#endif

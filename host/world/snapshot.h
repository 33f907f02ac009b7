/* The inside of a snapshot: a header, named sections and a checksum. docs/snapshots.md has the format. */
#ifndef WORLD_SNAPSHOT_H
#define WORLD_SNAPSHOT_H

#include <throng/snapshot.h>

#include "base/bytes.h"

/* The first byte is not text, and the line ends show a transfer that changed them. */
#define SNAPSHOT_MAGIC "\x89THRONG\r\n\x1A\n"

enum {
    SNAPSHOT_VERSION = 1,
    SNAPSHOT_HEADER_BYTES = sizeof SNAPSHOT_MAGIC + sizeof(uint32_t) + sizeof(uint64_t),
    SNAPSHOT_CHECKSUM_BYTES = sizeof(uint64_t),
    MOST_SECTIONS = 32
};

typedef struct section {
    char name[32];
    byte_reader content;
} section;

struct throng_snapshot {
    char *name;  /* for messages */
    char *bytes; /* NULL if they are the caller's */
    uint32_t version;
    section sections[MOST_SECTIONS];
    uint32_t section_count;
    throng_scene *scene;
};

/* A row of the table of sections. Both functions leave their cause in the world's error. */
typedef struct section_type {
    const char *name;
    /* Called twice, first only to count. A section for which it puts nothing is left out. */
    throng_status (*save)(throng_world *world, byte_writer *out);
    /* Fills a module that is newly created. It trusts nothing that it reads, and may fail at any point, since
     * the modules are then destroyed. The caller checks the reader, and that nothing is left in it. */
    throng_status (*load)(throng_world *world, byte_reader *in);
    bool required; /* without this, a snapshot may lack the section, and `load` is then not called */
} section_type;

/* In the order of saving and loading. It ends with a row that has no name. */
extern const section_type section_types[];

/* NULL if the snapshot has none of that name. */
const section *snapshot_section(const throng_snapshot *snapshot, const char *name);

/* Brings the sections from the snapshot's version to this library's, and refuses any that it does not know.
 */
throng_status snapshot_migrate(throng_snapshot *snapshot, throng_error *error);

/* Gives the snapshot's sections to new modules. The world's scene is already a copy of the snapshot's. */
throng_status snapshot_restore(const throng_snapshot *snapshot, throng_world *world);

#endif

/* Snapshots: a whole world as bytes, from which a run goes on to the same bits on any device.
 *
 * The same state always gives the same bytes. docs/snapshots.md has the format. */
#ifndef THRONG_SNAPSHOT_H
#define THRONG_SNAPSHOT_H

#include "world.h"

/* An opened snapshot. It needs no device, and any number of worlds may load it, on any threads. */
typedef struct throng_snapshot throng_snapshot;

/* Replaces a file, whole or not at all. It keeps the mode and the symbolic links, and refuses a device or a
 * pipe. Like the two below, it holds no second copy of the agents. */
THRONG_API throng_status throng_world_save(throng_world *world, const char *path);

/* Gives the snapshot's size, and writes it to `bytes` unless that is NULL. A `capacity` below the size is
 * refused. */
THRONG_API throng_status throng_world_save_memory(throng_world *world, void *bytes, uint64_t capacity,
                                                  uint64_t *size);

/* Receives the next bytes, on the thread that called into the world. It must not call the world. Any status
 * but THRONG_OK ends the save, which then returns it. */
typedef throng_status throng_sink_fn(void *context, const void *bytes, uint64_t size);

/* Hands the bytes of a snapshot to `sink`, in order. */
THRONG_API throng_status throng_world_save_stream(throng_world *world, throng_sink_fn *sink, void *context);

/* Each opens a snapshot that the caller closes, and refuses one that is damaged, cut short or of a newer
 * format. The first reads the file into memory. The second borrows `bytes` until it is closed. */
THRONG_API throng_status throng_snapshot_open(const char *path, throng_snapshot **snapshot,
                                              throng_error *error);
THRONG_API throng_status throng_snapshot_open_memory(const void *bytes, uint64_t size,
                                                     throng_snapshot **snapshot, throng_error *error);

/* Accepts NULL. Worlds that loaded it do not need it. */
THRONG_API void throng_snapshot_close(throng_snapshot *snapshot);

/* The saved world's scene. It lives as long as the snapshot. */
THRONG_API const throng_scene *throng_snapshot_scene(const throng_snapshot *snapshot);

/* As throng_world_create, but the snapshot takes the place of the definition's `scene` and `populate`. A
 * rule that is not a built-in scene's needs `allow_code`, wherever the snapshot came from. */
THRONG_API throng_status throng_world_resume(const throng_world_def *def, const throng_snapshot *snapshot,
                                             throng_world **world, throng_error *error);

/* Replaces all that a world holds, whatever its kinds, or nothing if the snapshot is refused. The device
 * needs room for both meanwhile. Pointers into the old scene, level and events end here. */
THRONG_API throng_status throng_world_load(throng_world *world, const throng_snapshot *snapshot);

#endif

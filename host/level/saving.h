/* The level's section of a snapshot. It holds the triangles themselves, so loading needs no mesh file. */
#ifndef LEVEL_SAVING_H
#define LEVEL_SAVING_H

#include "base/bytes.h"
#include "level/level.h"

/* Puts nothing for a level that has never had a part. */
void level_save(const level *self, byte_writer *out);

/* Fills a new level. */
throng_status level_load(level *self, byte_reader *in, throng_error *error);

void pose_save(const throng_pose *pose, byte_writer *out);
throng_status pose_load(throng_pose *pose, byte_reader *in, throng_error *error);

#endif

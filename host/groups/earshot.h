/* Finds the voices that carry to a point, each by a reach of its own.
 *
 * It is a tree of boxes, halved at the median, so neither a pile nor one long reach makes a search go through
 * the rest. Fill it afresh for each pass: it holds nothing that a snapshot needs. Distances are straight,
 * also in a wrapped box. */
#ifndef GROUPS_EARSHOT_H
#define GROUPS_EARSHOT_H

#include "base/status.h"

/* Voices of one topic say much the same. Those of the last are all taken to differ. */
enum { OTHER_TOPICS = 63 };

typedef struct voice {
    float point[3];
    float reach;
    uint32_t speaker;
    uint32_t item; /* the caller's number for it */
    uint32_t topic;
} voice;

typedef struct voice_box voice_box;

/* Starts zeroed. To empty it, zero `count`. */
typedef struct earshot {
    voice *voices;
    voice_box *boxes;
    uint32_t count;
    uint32_t room;
    uint32_t box_room;
    uint64_t visits; /* voices and boxes that searches have looked at, since its owner zeroed this */
} earshot;

void earshot_destroy(earshot *self);

/* Add all the voices, and then arrange them. Both allocate only when there are more than ever before. */
throng_status earshot_add(earshot *self, voice added, throng_error *error);
throng_status earshot_arrange(earshot *self, throng_error *error);

/* Lists the items of the voices that reach the point, but for the listener's own, and gives how many. It
 * begins near the point and stops at `most` topics. Once it has `most` items it leaves repeats out, so
 * `items` needs room for twice that. The order follows from the calls alone. */
uint32_t earshot_listen(earshot *self, const float point[3], uint32_t listener, uint32_t *items,
                        uint32_t most);

#endif

/* A slot's record: the word that the host keeps for it, and shows to the kernels that deal in ids. */
#ifndef KERNELS_RECORD_LAYOUT_H
#define KERNELS_RECORD_LAYOUT_H

enum {
    RECORD_KIND = 31,
    RECORD_ALIVE = 32,   /* the slot holds an agent */
    RECORD_MARK = 64,    /* within a check for ids that are listed twice */
    RECORD_CORPSE = 128, /* its health has run out */
    GENERATION_SHIFT = 8
};

#endif

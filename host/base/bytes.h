/* Numbers and names as little-endian bytes, for snapshots.
 *
 * The first fault sticks, so a run of calls needs one check at its end. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "base/status.h"

/* Starts zeroed, and then only counts. To write, it needs a sink and a block to gather bytes in. */
typedef struct byte_writer {
    throng_status (*sink)(void *context, const void *bytes, uint64_t size);
    void *context;
    unsigned char *block; /* of WRITER_BLOCK bytes */
    size_t filled;
    uint64_t size; /* of all that was put */
    throng_status status;
} byte_writer;

enum { WRITER_BLOCK = 1 << 18 };

/* Whether values matter. If not, the caller may spare itself fetching them, and pass NULL for arrays. */
static inline bool bytes_wanted(const byte_writer *out)
{
    return out->sink && out->status == THRONG_OK;
}

void bytes_put(byte_writer *out, const void *bytes, size_t size);
void bytes_put_words(byte_writer *out, const void *words, size_t count); /* uint32_t or float */
void bytes_put_u32(byte_writer *out, uint32_t value);
void bytes_put_u64(byte_writer *out, uint64_t value);
void bytes_put_reals(byte_writer *out, const double *values, size_t count);
void bytes_put_name(byte_writer *out, const char *name);

/* Hands the rest to the sink, and returns the sink's first failure. */
throng_status bytes_flush(byte_writer *out);

/* After a fault, every read gives zeros. */
typedef struct byte_reader {
    const unsigned char *next;
    size_t left;
    const char *fault; /* static; NULL while all is well */
} byte_reader;

/* Splits off the next `count` items of `size` bytes. Take an array so before allocating for it, and no count
 * can ask for more than the input holds. */
byte_reader bytes_take(byte_reader *in, uint64_t count, size_t size);

void bytes_get_words(byte_reader *in, void *words, size_t count);
uint32_t bytes_get_u32(byte_reader *in);
uint64_t bytes_get_u64(byte_reader *in);
bool bytes_get_flag(byte_reader *in);                                /* a u32 that is 0 or 1 */
void bytes_get_reals(byte_reader *in, double *values, size_t count); /* that are finite */
void bytes_get_name(byte_reader *in, char *name, size_t size);       /* of printable ASCII */

/* Fails with THRONG_BAD_INPUT and the fault, if there was one. */
throng_status bytes_check(const byte_reader *in, throng_error *error);

#endif

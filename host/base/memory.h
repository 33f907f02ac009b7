/* Arrays on the heap. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/status.h"

/* Changes the length of the array that `pointer` points to, keeping its content. What it gains is not
 * cleared. On failure the array is as it was. */
#define RESIZE_ARRAY(pointer, count, error) resize_array(&(pointer), count, sizeof *(pointer), error)

/* Makes the array at least `count` long, with some to spare, and keeps its length in the uint32_t `room`. */
#define GROW_ARRAY(pointer, room, count, error)                                                              \
    grow_array(&(pointer), &(room), count, sizeof *(pointer), error)

/* Asks for memory that will soon be read. It is only a hint, and GCC drops the call of a function
 * that does nothing else, unless that is inlined first. */
#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define PREFETCH(address) ((void)(address))
#define ALWAYS_INLINE inline
#endif

throng_status resize_array(void *pointer, size_t count, size_t size, throng_error *error);
throng_status grow_array(void *pointer, uint32_t *room, uint64_t count, size_t size, throng_error *error);

#endif

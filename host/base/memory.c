/* Arrays on the heap. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

throng_status resize_array(void *pointer, size_t count, size_t size, throng_error *error)
{
    void *array = NULL;
    memcpy(&array, pointer, sizeof array);
    void *resized = count <= SIZE_MAX / size ? realloc(array, count ? count * size : 1) : NULL;
    if (!resized)
        return fail_no_memory(error);
    memcpy(pointer, &resized, sizeof resized);
    return THRONG_OK;
}

throng_status grow_array(void *pointer, uint32_t *room, uint64_t count, size_t size, throng_error *error)
{
    if (count <= *room)
        return THRONG_OK;
    if (count > UINT32_MAX)
        return fail_no_memory(error);
    const uint64_t ample = count + count / 2 + 16;
    const uint32_t length = ample < UINT32_MAX ? (uint32_t)ample : UINT32_MAX;
    TRY(resize_array(pointer, length, size, error));
    *room = length;
    return THRONG_OK;
}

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

/* What every part of the API shares: the version, statuses and error messages. */
#ifndef THRONG_STATUS_H
#define THRONG_STATUS_H

#include <stdint.h>

#if defined(__GNUC__)
#define THRONG_VISIBLE __attribute__((visibility("default")))
#else
#define THRONG_VISIBLE
#endif

#ifdef __cplusplus
#define THRONG_API extern "C" THRONG_VISIBLE
#else
#define THRONG_API THRONG_VISIBLE
#endif

/* The result of a call that can fail. A refused call changes nothing. */
typedef int32_t throng_status;
enum {
    THRONG_OK = 0,
    THRONG_BAD_INPUT = 1,     /* an argument, a knob's value or a file's content is wrong */
    THRONG_STALE_ID = 2,      /* the id names no living agent or actor */
    THRONG_NO_MEMORY = 3,     /* the host or the device cannot hold what was asked for */
    THRONG_NO_DEVICE = 4,     /* no OpenCL device works */
    THRONG_DEVICE_FAILED = 5, /* the driver reported a fault; the world can only be destroyed */
    THRONG_FILE_FAILED = 6    /* a file could not be written; one that cannot be read is bad input */
};

/* Why a call failed and how to mend it, as UTF-8 text. Calls that have no world or scene to keep
 * their message take a pointer to one of these, which may be NULL. */
typedef struct throng_error {
    char message[4096];
} throng_error;

/* The library's version, such as "0.1.0". The text is static. */
THRONG_API const char *throng_version(void);

#endif

/* The version, which the build supplies. */
#include <throng/status.h>

const char *throng_version(void)
{
    return THRONG_VERSION;
}

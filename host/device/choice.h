/* What the caller, or else the environment, asks of the device. */
#ifndef DEVICE_CHOICE_H
#define DEVICE_CHOICE_H

#include "device/listing.h"

/* Checks the def, and gives the device that it selects, with the def's lanes and work-group limit in
 * place of the device's own. `skip` and `more` are as in device_open. */
throng_status choose_device(const throng_world_def *def, uint32_t skip, listed_device *chosen, bool *more,
                            throng_error *error);

#endif

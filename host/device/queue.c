/* Queued work, its first fault and its timings. */
#include "device/driver.h"

#include <stdlib.h>
#include <string.h>

/* Several times what it costs to put a thread to sleep and wake it. */
enum { SHORT_WAIT_NANOSECONDS = 150000 };

/* A GPU that drives a display is reset when one launch takes about two seconds. So a kernel's launches go in
 * pieces, sized by its last ones to take a fortieth of that. The sizes are in groups for each compute unit.
 */
enum { PIECE_NANOSECONDS = 50000000, FIRST_PIECE = 8, LARGEST_PIECE = 256 };

static void note_fault(device *self, cl_int code, const char *doing)
{
    if (code == CL_SUCCESS || self->fault != CL_SUCCESS)
        return;
    self->fault = code;
    text_format(self->fault_doing, sizeof self->fault_doing, "%s", doing);
}

/* The place for the next command's event, or NULL if the command is to be skipped. Every command has an
 * event, because only that tells of a fault that came after the command was queued. */
static cl_event *begin_command(device *self, size_t amount, const char *doing)
{
    if (amount == 0 || self->fault != CL_SUCCESS)
        return NULL;
    if (self->command_count == self->command_room) {
        const size_t room = 2 * self->command_room + 64;
        pending *commands = realloc(self->commands, room * sizeof *commands);
        if (!commands) {
            note_fault(self, CL_OUT_OF_HOST_MEMORY, doing);
            return NULL;
        }
        self->commands = commands;
        self->command_room = room;
    }
    self->commands[self->command_count] = (pending){.doing = doing};
    return &self->commands[self->command_count].event;
}

static void end_command(device *self, cl_int code)
{
    note_fault(self, code, self->commands[self->command_count].doing);
    if (code == CL_SUCCESS)
        self->command_count++;
}

static throng_stage_time *find_stage(device *self, const char *name)
{
    for (uint32_t i = 0; i < self->stage_count; i++)
        if (strcmp(self->stages[i].name, name) == 0)
            return &self->stages[i];
    if (self->stage_count == MAX_STAGES)
        return NULL;
    self->stages[self->stage_count] = (throng_stage_time){.name = name};
    return &self->stages[self->stage_count++];
}

static void enter_stage(device *self, const char *stage)
{
    const char *ended = self->open_stage;
    self->open_stage = stage;
    if (ended && (!stage || strcmp(ended, stage) != 0))
        self->listener.stage_ended(self->listener.context, ended);
}

void device_listen(device *self, stage_listener listener)
{
    enter_stage(self, NULL);
    self->listener = listener;
}

/* With one lane, the offset along a second dimension tells the kernel the whole launch's size. */
static void queue_piece(device *self, kernel *launched, const launch *how, uint32_t first, uint32_t groups)
{
    cl_event *event = begin_command(self, groups, launched->name);
    if (!event)
        return;
    const bool one_lane = self->info.lanes == 1;
    pending *command = &self->commands[self->command_count];
    command->stage = how->stage ? find_stage(self, how->stage) : NULL;
    command->launched = one_lane ? launched : NULL;
    command->groups = groups;
    self->launch_count++;
    const size_t size = launched->group_size;
    const size_t offset[] = {first * size, how->groups};
    end_command(self, clEnqueueNDRangeKernel(self->queue, launched->handle, one_lane ? 2 : 1,
                                             one_lane ? offset : NULL, (const size_t[]){groups * size, 1},
                                             (const size_t[]){size, 1}, 0, NULL, event));
}

void device_launch(device *self, kernel *launched, const launch *how)
{
    if (self->listener.stage_ended && how->stage)
        enter_stage(self, how->stage);
    for (uint32_t i = 0; i < how->argument_count; i++)
        note_fault(self, clSetKernelArg(launched->handle, i, how->arguments[i].size, how->arguments[i].value),
                   launched->name);
    if (launched->piece_groups == 0)
        launched->piece_groups = self->info.lanes == 1 ? FIRST_PIECE * self->info.compute_units : UINT32_MAX;
    uint32_t first = 0;
    for (; how->groups - first > launched->piece_groups; first += launched->piece_groups) {
        queue_piece(self, launched, how, first, launched->piece_groups);
        /* A watchdog times all that a driver submits together. */
        device_flush(self);
    }
    queue_piece(self, launched, how, first, how->groups - first);
}

void device_upload(device *self, const buffer *to, size_t offset, const void *from, size_t bytes)
{
    cl_event *event = begin_command(self, bytes, "an upload");
    if (event)
        end_command(self, clEnqueueWriteBuffer(self->queue, to->handle, CL_FALSE, offset, bytes, from, 0,
                                               NULL, event));
}

void device_download(device *self, void *to, const buffer *from, size_t offset, size_t bytes)
{
    cl_event *event = begin_command(self, bytes, "a download");
    if (event)
        end_command(self, clEnqueueReadBuffer(self->queue, from->handle, CL_FALSE, offset, bytes, to, 0, NULL,
                                              event));
}

void device_copy(device *self, const buffer *to, size_t to_offset, const buffer *from, size_t from_offset,
                 size_t bytes)
{
    cl_event *event = begin_command(self, bytes, "a copy");
    if (event)
        end_command(self, clEnqueueCopyBuffer(self->queue, from->handle, to->handle, from_offset, to_offset,
                                              bytes, 0, NULL, event));
}

void device_fill(device *self, const buffer *to, size_t offset, size_t bytes, uint32_t word)
{
    cl_event *event = begin_command(self, bytes, "a fill");
    if (event)
        end_command(self, clEnqueueFillBuffer(self->queue, to->handle, &word, sizeof word, offset, bytes, 0,
                                              NULL, event));
}

void device_flush(device *self)
{
    note_fault(self, clFlush(self->queue), "queued work");
}

static bool read_clock(cl_event event, cl_profiling_info moment, cl_ulong *nanoseconds)
{
    return clGetEventProfilingInfo(event, moment, sizeof *nanoseconds, nanoseconds, NULL) == CL_SUCCESS;
}

/* Positive until the command ends; then CL_COMPLETE, which is 0, or an error code. */
static cl_int state_of(const pending *command)
{
    cl_int state = CL_COMPLETE;
    const cl_int code =
        clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return code == CL_SUCCESS ? state : code;
}

/* Sleeping and waking can take longer than a small world's whole step, so where the last wait was short
 * this one starts by polling. Long waits never poll: that would take a core from a CPU device. */
static cl_int finish_queue(device *self)
{
    const uint64_t deadline = system_nanoseconds() + SHORT_WAIT_NANOSECONDS;
    if (self->waits_are_short && self->command_count > 0) {
        device_flush(self);
        while (state_of(&self->commands[self->command_count - 1]) > 0 && system_nanoseconds() < deadline)
            system_yield();
    }
    const cl_int code = clFinish(self->queue);
    self->waits_are_short = system_nanoseconds() < deadline;
    return code;
}

/* A piece that was both short of the limit and quick may not have filled the device, and tells nothing. */
static void resize_pieces(const device *self, const pending *piece, cl_ulong nanoseconds)
{
    kernel *launched = piece->launched;
    if (piece->groups < launched->piece_groups && nanoseconds < PIECE_NANOSECONDS)
        return;
    const uint64_t least = self->info.compute_units;
    const uint64_t most = LARGEST_PIECE * least;
    const uint64_t fitting = (uint64_t)piece->groups * PIECE_NANOSECONDS / nanoseconds;
    launched->piece_groups = (uint32_t)(fitting < least ? least : fitting > most ? most : fitting);
}

static void retire(device *self, const pending *command)
{
    const cl_int state = state_of(command);
    if (state < 0)
        note_fault(self, state, command->doing);
    cl_ulong start = 0;
    cl_ulong end = 0;
    const bool timed = (command->stage || command->launched) &&
                       read_clock(command->event, CL_PROFILING_COMMAND_START, &start) &&
                       read_clock(command->event, CL_PROFILING_COMMAND_END, &end) && end > start;
    if (timed && command->stage) {
        const double milliseconds = (double)(end - start) * 1e-6;
        command->stage->last_ms += milliseconds;
        command->stage->total_ms += milliseconds;
    }
    if (timed && command->launched)
        resize_pieces(self, command, end - start);
    clReleaseEvent(command->event);
}

throng_status device_wait(device *self, throng_error *error)
{
    /* After a fault too: work queued before it may still be using the caller's memory. */
    const cl_int code = finish_queue(self);
    for (size_t i = 0; i < self->command_count; i++)
        retire(self, &self->commands[i]);
    self->command_count = self->marked = 0;
    note_fault(self, code, "queued work");
    if (self->fault == CL_SUCCESS)
        return THRONG_OK;
    return fail(error, THRONG_DEVICE_FAILED, "%s failed during %s: the driver reports %s (%d)",
                self->info.name, self->fault_doing, driver_error_name(self->fault), self->fault);
}

const void *window_open(device *self, window *opened, size_t bytes)
{
    if (opened->copy.data) {
        device_download(self, opened->copy.data, &opened->backing, 0, bytes);
        return opened->copy.data;
    }
    cl_event *event = opened->mapped ? NULL : begin_command(self, opened->backing.bytes, "a download");
    if (event) {
        cl_int code = CL_SUCCESS;
        opened->mapped = clEnqueueMapBuffer(self->queue, opened->backing.handle, CL_FALSE, CL_MAP_READ, 0,
                                            opened->backing.bytes, 0, NULL, event, &code);
        end_command(self, code);
    }
    return opened->mapped;
}

void device_mark(device *self)
{
    self->marked = self->command_count;
    device_flush(self);
}

throng_status device_wait_for_mark(device *self, throng_error *error)
{
    bool sound =
        self->marked == 0 || clWaitForEvents(1, &self->commands[self->marked - 1].event) == CL_SUCCESS;
    for (size_t i = 0; sound && i < self->marked; i++)
        sound = state_of(&self->commands[i]) == CL_COMPLETE;
    return sound ? device_check(self, error) : device_wait(self, error);
}

throng_status device_check(device *self, throng_error *error)
{
    return self->fault == CL_SUCCESS ? THRONG_OK : device_wait(self, error);
}

void device_forget_timing(device *self)
{
    self->stage_count = 0;
}

void device_restart_timing(device *self)
{
    for (uint32_t i = 0; i < self->stage_count; i++)
        self->stages[i].last_ms = 0;
    self->launch_count = 0;
}

uint32_t device_launch_count(const device *self)
{
    return self->launch_count;
}

uint32_t device_stage_times(const device *self, throng_stage_time *stages, uint32_t capacity)
{
    for (uint32_t i = 0; stages && i < self->stage_count && i < capacity; i++)
        stages[i] = self->stages[i];
    return self->stage_count;
}

/* Queued work, its first fault and its timings. */
#include "device/driver.h"

#include <stdlib.h>
#include <string.h>

/* Several times what it costs to put a thread to sleep and wake it. */
enum { SHORT_WAIT_NANOSECONDS = 150000 };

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

static cl_int enqueue_kernel(device *self, const kernel *launched, const launch *how, cl_event *event)
{
    for (uint32_t i = 0; i < how->argument_count; i++) {
        const cl_int code =
            clSetKernelArg(launched->handle, i, how->arguments[i].size, how->arguments[i].value);
        if (code != CL_SUCCESS)
            return code;
    }
    const size_t group_size = launched->group_size;
    const size_t items = how->groups * group_size;
    return clEnqueueNDRangeKernel(self->queue, launched->handle, 1, NULL, &items, &group_size, 0, NULL,
                                  event);
}

void device_launch(device *self, kernel *launched, const launch *how)
{
    cl_event *event = begin_command(self, how->groups, launched->name);
    if (!event)
        return;
    if (how->stage)
        self->commands[self->command_count].stage = find_stage(self, how->stage);
    self->launch_count++;
    end_command(self, enqueue_kernel(self, launched, how, event));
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

static void retire(device *self, const pending *command)
{
    const cl_int state = state_of(command);
    if (state < 0)
        note_fault(self, state, command->doing);
    cl_ulong start = 0;
    cl_ulong end = 0;
    if (command->stage && read_clock(command->event, CL_PROFILING_COMMAND_START, &start) &&
        read_clock(command->event, CL_PROFILING_COMMAND_END, &end) && end > start) {
        const double milliseconds = (double)(end - start) * 1e-6;
        command->stage->last_ms += milliseconds;
        command->stage->total_ms += milliseconds;
    }
    clReleaseEvent(command->event);
}

throng_status device_wait(device *self, throng_error *error)
{
    /* After a fault too: work queued before it may still be using the caller's memory. */
    const cl_int code = finish_queue(self);
    for (size_t i = 0; i < self->command_count; i++)
        retire(self, &self->commands[i]);
    self->command_count = 0;
    note_fault(self, code, "queued work");
    if (self->fault == CL_SUCCESS)
        return THRONG_OK;
    return fail(error, THRONG_DEVICE_FAILED, "%s failed during %s: the driver reports %s (%d)",
                self->info.name, self->fault_doing, driver_error_name(self->fault), self->fault);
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

/* The circles model as a textbook has it: one agent for each work-item, over a grid that an atomic count, a
 * scan and a scatter fill. The grid covers the start, and strays count as in its outer cells. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/measure.h"
#include "exchange.h"
#include "program.h"

enum { MOST_LISTED = 64, LARGEST_GROUP = 128 };
enum { COUNT, SCAN_BLOCKS, SCAN_TOTALS, ADD_TOTALS, SCATTER, MOVE, KERNEL_COUNT };
enum { POINTS, SORTED, RANKS, COUNTS, STARTS, TOTALS, BUFFER_COUNT };

/* Every kernel takes every buffer. A point's w holds the bits of its place in the input. */
static const char source[] =
    "#define STAGE(name) kernel void name(global float4 *points, global float4 *sorted, global uint *ranks, "
    "\\\n"
    "    global uint *counts, global uint *starts, global uint *totals)\n"
    "#define ME ((uint)get_global_id(0))\n"
    "int3 cell_of(float3 p) { return clamp(convert_int3_sat((p - LOW) * (1 / RADIUS)), (int3)0, SIDES - 1); "
    "}\n"
    "int number_of(int3 c) { return (c.z * SIDES.y + c.y) * SIDES.x + c.x; }\n"
    "uint scan(local uint *shared, uint value) {\n"
    "    const uint me = get_local_id(0);\n"
    "    for (uint gap = 1; gap < GROUP; gap *= 2) {\n"
    "        shared[me] = value;\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        value += me >= gap ? shared[me - gap] : 0;\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    }\n"
    "    return value;\n"
    "}\n"
    "STAGE(count) { if (ME < AGENTS) ranks[ME] = atomic_inc(&counts[number_of(cell_of(points[ME].xyz))]); }\n"
    "STAGE(scan_blocks) {\n"
    "    local uint shared[GROUP];\n"
    "    const uint own = counts[ME], sum = scan(shared, own);\n"
    "    starts[ME] = sum - own;\n"
    "    counts[ME] = 0;\n"
    "    if (get_local_id(0) == GROUP - 1) totals[get_group_id(0)] = sum;\n"
    "}\n"
    "STAGE(scan_totals) {\n"
    "    local uint shared[GROUP];\n"
    "    const uint each = (BLOCKS + GROUP - 1) / GROUP, end = min((ME + 1) * each, BLOCKS);\n"
    "    uint own = 0;\n"
    "    for (uint i = ME * each; i < end; i++) own += totals[i];\n"
    "    uint sum = scan(shared, own) - own;\n"
    "    for (uint i = ME * each; i < end; i++) { own = totals[i]; totals[i] = sum; sum += own; }\n"
    "}\n"
    "STAGE(add_totals) { starts[ME] += totals[get_group_id(0)]; }\n"
    "STAGE(scatter) {\n"
    "    if (ME < AGENTS) sorted[starts[number_of(cell_of(points[ME].xyz))] + ranks[ME]] = points[ME];\n"
    "}\n"
    "STAGE(move) {\n"
    "    if (ME >= AGENTS) return;\n"
    "    float4 own = sorted[ME];\n"
    "    const int3 low = max(cell_of(own.xyz) - 1, (int3)0), high = min(cell_of(own.xyz) + 1, SIDES - 1);\n"
    "    float3 push = 0;\n"
    "    float count = 0;\n"
    "    for (int z = low.z; z <= high.z; z++)\n"
    "        for (int y = low.y; y <= high.y; y++) {\n"
    "            const uint end = starts[number_of((int3)(high.x, y, z)) + 1];\n"
    "            for (uint other = starts[number_of((int3)(low.x, y, z))]; other < end; other++) {\n"
    "                const float3 to = sorted[other].xyz - own.xyz;\n"
    "                const float square = to.x * to.x + to.y * to.y + to.z * to.z;\n"
    "                if (square < RADIUS * RADIUS && square > 0) {\n"
    "                    const float apart = sqrt(square);\n"
    "                    push += to * (sin(apart * (TURN / RADIUS)) / apart);\n"
    "                    count += 1;\n"
    "                }\n"
    "            }\n"
    "        }\n"
    "    own.xyz += push * (FORCE / max(count, 1.0f));\n"
    "    points[ME] = own;\n"
    "}\n";

/* With an id in w, this bit pattern is 1.0, so that no device flushes it as a denormal. */
enum { FIRST_ID = 0x3F800000 };

typedef struct point {
    float at[3];
    uint32_t id;
} point;

typedef struct simulation {
    peer_task task;
    circles_settings knobs;
    point *points;
    float low[3];
    int sides[3];
    size_t group, blocks; /* of cells, with at least one to spare */
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem buffers[BUFFER_COUNT];
    cl_kernel kernels[KERNEL_COUNT];
} simulation;

static void check(cl_int code, const char *doing)
{
    char cause[128];
    snprintf(cause, sizeof cause, "OpenCL error %d while %s", code, doing);
    if (code != CL_SUCCESS)
        give_up(cause);
}

static cl_device_id find_device(const peer_task *task)
{
    cl_platform_id platforms[MOST_LISTED];
    cl_uint platform_count = 0;
    check(clGetPlatformIDs(MOST_LISTED, platforms, &platform_count), "listing platforms");
    for (cl_uint i = 0; i < platform_count && i < MOST_LISTED; i++) {
        char name[1024] = "";
        cl_device_id devices[MOST_LISTED];
        cl_uint count = 0;
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strstr(name, task->platform))
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_LISTED, devices, &count);
        for (cl_uint j = 0; j < count && j < MOST_LISTED; j++)
            if (clGetDeviceInfo(devices[j], CL_DEVICE_NAME, sizeof name, name, NULL) == CL_SUCCESS &&
                strstr(name, task->device))
                return devices[j];
    }
    give_up("the device that Throng ran on was not found");
}

static void receive_points(simulation *run)
{
    const uint32_t agents = run->task.agents;
    float *column = allocate(agents, sizeof *column);
    run->points = allocate(agents, sizeof *run->points);
    for (int axis = 0; axis < 3; axis++) {
        receive(column, agents * sizeof *column);
        float high = -FLT_MAX;
        run->low[axis] = FLT_MAX;
        for (uint32_t i = 0; i < agents; i++) {
            run->points[i].at[axis] = column[i];
            run->points[i].id = FIRST_ID + i;
            run->low[axis] = fminf(run->low[axis], column[i]);
            high = fmaxf(high, column[i]);
        }
        run->sides[axis] = (int)((high - run->low[axis]) / run->knobs.radius) + 1;
    }
    free(column);
}

static void reply_points(const simulation *run)
{
    const uint32_t agents = run->task.agents;
    point *points = allocate(agents, sizeof *points);
    float *column = allocate(agents, sizeof *column);
    check(clEnqueueReadBuffer(run->queue, run->buffers[POINTS], CL_TRUE, 0, agents * sizeof *points, points,
                              0, NULL, NULL),
          "reading the agents");
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < agents; i++)
            column[(points[i].id - FIRST_ID) % agents] = points[i].at[axis];
        reply(column, agents * sizeof *column);
    }
    free(points);
    free(column);
}

static void open_device(simulation *run)
{
    cl_int code = CL_SUCCESS;
    run->device = find_device(&run->task);
    run->context = clCreateContext(NULL, 1, &run->device, NULL, NULL, &code);
    check(code, "opening the device");
    run->queue = clCreateCommandQueue(run->context, run->device, 0, &code);
    check(code, "making a queue");
    size_t limit = 1;
    clGetDeviceInfo(run->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    run->group = limit < LARGEST_GROUP ? limit : LARGEST_GROUP;
    run->blocks = (size_t)run->sides[0] * (size_t)run->sides[1] * (size_t)run->sides[2] / run->group + 1;

    const size_t agents = run->task.agents;
    const size_t cells = run->blocks * run->group;
    const size_t words[BUFFER_COUNT] = {4 * agents, 4 * agents, agents, cells, cells, run->blocks};
    for (int i = 0; i < BUFFER_COUNT; i++) {
        void *zeros = allocate(words[i], sizeof(cl_uint));
        run->buffers[i] =
            clCreateBuffer(run->context, CL_MEM_COPY_HOST_PTR, words[i] * sizeof(cl_uint), zeros, &code);
        check(code, "allocating");
        free(zeros);
    }
}

/* With every number a constant and relaxed maths, which a program for one model is free to have. */
static void build_kernels(simulation *run)
{
    static const char *const names[] = {"count",      "scan_blocks", "scan_totals",
                                        "add_totals", "scatter",     "move"};
    char numbers[512];
    snprintf(
        numbers, sizeof numbers,
        "#define AGENTS %uu\n#define GROUP %zuu\n#define BLOCKS %zuu\n#define RADIUS %af\n#define FORCE %af\n"
        "#define TURN (%af)\n#define LOW ((float3)(%af, %af, %af))\n#define SIDES ((int3)(%d, %d, %d))\n",
        run->task.agents, run->group, run->blocks, run->knobs.radius, run->knobs.force, CIRCLES_TURN,
        run->low[0], run->low[1], run->low[2], run->sides[0], run->sides[1], run->sides[2]);
    cl_int code = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithSource(run->context, 2, (const char *[]){numbers, source}, NULL, &code);
    check(code, "reading the kernels");
    check(clBuildProgram(program, 0, NULL, "-w -cl-fast-relaxed-math", NULL, NULL), "compiling");
    for (int i = 0; i < KERNEL_COUNT; i++) {
        run->kernels[i] = clCreateKernel(program, names[i], &code);
        check(code, "making a kernel");
        for (cl_uint buffer = 0; buffer < BUFFER_COUNT; buffer++)
            check(clSetKernelArg(run->kernels[i], buffer, sizeof(cl_mem), &run->buffers[buffer]),
                  "setting arguments");
    }
}

static void restart(const simulation *run)
{
    check(clEnqueueWriteBuffer(run->queue, run->buffers[POINTS], CL_TRUE, 0, run->task.agents * sizeof(point),
                               run->points, 0, NULL, NULL),
          "writing the agents");
}

static void step(const simulation *run)
{
    const size_t agents = (run->task.agents + run->group - 1) / run->group * run->group;
    const size_t cells = run->blocks * run->group;
    const size_t items[KERNEL_COUNT] = {agents, cells, run->group, cells, agents, agents};
    for (int i = 0; i < KERNEL_COUNT; i++)
        check(clEnqueueNDRangeKernel(run->queue, run->kernels[i], 1, NULL, &items[i], &run->group, 0, NULL,
                                     NULL),
              "launching");
    check(clFinish(run->queue), "stepping");
}

int main(void)
{
    static simulation run;
    receive(&run.task, sizeof run.task);
    receive(&run.knobs, sizeof run.knobs);
    receive_points(&run);
    open_device(&run);
    build_kernels(&run);
    /* A driver finishes compiling in the first step. */
    restart(&run);
    step(&run);
    restart(&run);

    double *step_ms = allocate(run.task.steps, sizeof *step_ms);
    for (uint32_t done = 0; done < run.task.steps; done++) {
        const double start_ms = clock_ms();
        step(&run);
        step_ms[done] = clock_ms() - start_ms;
        if (done + 1 == run.task.checked_step)
            reply_points(&run);
    }
    cl_uint units = 0;
    clGetDeviceInfo(run.device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    reply_times(step_ms, run.task.steps, units, "one agent a work-item");
    return 0;
}

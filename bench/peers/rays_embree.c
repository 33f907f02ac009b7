/* The look-ahead of docs/levels.md on Embree 3, over agents sorted along a Morton curve.
 *
 * Headings and searches are each cast as single rays or as packets of 16, whichever is faster. The tree is
 * built at Embree's highest quality, and without its slower watertight mode. */
#include <embree3/rtcore.h>
#include <math.h>
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "cli/measure.h"
#include "exchange.h"
#include "program.h"

enum { PACKET = 16, COLUMNS = 6, PACKETS_PER_TASK = 64 };

typedef struct looker {
    float position[3], heading[3];
    uint32_t key, id;
    float choice, distance;
} looker;

typedef struct method {
    bool heading_packets, search_packets;
} method;

typedef struct problem {
    ray_settings settings;
    RTCScene scene;
    float (*spiral)[3]; /* across, up and ahead; padded to whole packets */
    looker *lookers;
    uint32_t count;
} problem;

/* Up to PACKET rays, which come back with tfar at minus infinity if blocked, or at the first hit. */
typedef struct bundle {
    struct RTCRayHit16 rays;
    _Alignas(64) int valid[PACKET];
} bundle;

static inline void aim(bundle *batch, uint32_t lane, bool valid, const float from[3], const float along[3],
                       float length)
{
    struct RTCRay16 *ray = &batch->rays.ray;
    batch->valid[lane] = valid ? -1 : 0;
    ray->org_x[lane] = from[0];
    ray->org_y[lane] = from[1];
    ray->org_z[lane] = from[2];
    ray->dir_x[lane] = along[0];
    ray->dir_y[lane] = along[1];
    ray->dir_z[lane] = along[2];
    ray->tnear[lane] = ray->time[lane] = 0;
    ray->tfar[lane] = length;
    ray->mask[lane] = UINT32_MAX;
    ray->flags[lane] = 0;
}

static inline struct RTCRay single_ray(const bundle *batch, uint32_t lane)
{
    const struct RTCRay16 *ray = &batch->rays.ray;
    return (struct RTCRay){.org_x = ray->org_x[lane],
                           .org_y = ray->org_y[lane],
                           .org_z = ray->org_z[lane],
                           .dir_x = ray->dir_x[lane],
                           .dir_y = ray->dir_y[lane],
                           .dir_z = ray->dir_z[lane],
                           .tfar = ray->tfar[lane],
                           .mask = UINT32_MAX};
}

/* With `until_clear`, single rays stop at the first that is. */
static void occlude(const problem *job, bundle *batch, bool packets, bool until_clear)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (packets)
        rtcOccluded16(batch->valid, job->scene, &context, &batch->rays.ray);
    for (uint32_t lane = 0; !packets && lane < PACKET && batch->valid[lane]; lane++) {
        struct RTCRay ray = single_ray(batch, lane);
        rtcOccluded1(job->scene, &context, &ray);
        batch->rays.ray.tfar[lane] = ray.tfar;
        if (until_clear && ray.tfar > 0)
            break;
    }
}

static void intersect(const problem *job, bundle *batch, bool packets)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    memset(batch->rays.hit.geomID, 0xFF, sizeof batch->rays.hit.geomID);
    if (packets)
        rtcIntersect16(batch->valid, job->scene, &context, &batch->rays);
    for (uint32_t lane = 0; !packets && lane < PACKET && batch->valid[lane]; lane++) {
        struct RTCRayHit ray = {single_ray(batch, lane), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(job->scene, &context, &ray);
        batch->rays.ray.tfar[lane] = ray.ray.tfar;
    }
}

static void aim_fan(const problem *job, const looker *agent, uint32_t first, bundle *batch)
{
    const float x = agent->heading[0];
    const float y = agent->heading[1];
    const float z = agent->heading[2];
    const float side = z < 0 ? -1.0F : 1.0F;
    const float scale = -1 / (side + z);
    const float across[3] = {1 + side * x * x * scale, side * x * y * scale, -side * x};
    const float up[3] = {x * y * scale, side + y * y * scale, -y};
#pragma omp simd
    for (uint32_t lane = 0; lane < PACKET; lane++) {
        const float *point = job->spiral[(size_t)first + lane];
        const float along[3] = {point[0] * across[0] + point[1] * up[0] + point[2] * x,
                                point[0] * across[1] + point[1] * up[1] + point[2] * y,
                                point[0] * across[2] + point[1] * up[2] + point[2] * z};
        aim(batch, lane, first + lane < job->settings.directions, agent->position, along,
            job->settings.distance);
    }
}

static void search(const problem *job, looker *agent, bool packets)
{
    bundle batch;
    agent->distance = 0;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t first = 0; first < job->settings.directions; first += PACKET) {
            aim_fan(job, agent, first, &batch);
            if (pass == 0)
                occlude(job, &batch, packets, true);
            else
                intersect(job, &batch, packets);
            for (uint32_t lane = 0; lane < PACKET && batch.valid[lane]; lane++) {
                if (batch.rays.ray.tfar[lane] <= agent->distance)
                    continue;
                agent->choice = (float)(first + lane + 1);
                agent->distance = batch.rays.ray.tfar[lane];
                if (pass == 0)
                    return;
            }
        }
}

static double look(const problem *job, method how)
{
    const double start_ms = clock_ms();
#pragma omp parallel for schedule(dynamic, PACKETS_PER_TASK)
    for (uint32_t first = 0; first < job->count; first += PACKET) {
        looker *agents = job->lookers + first;
        bundle batch;
        for (uint32_t lane = 0; lane < PACKET; lane++)
            aim(&batch, lane, first + lane < job->count, agents[lane].position, agents[lane].heading,
                job->settings.distance);
        occlude(job, &batch, how.heading_packets, false);
        for (uint32_t lane = 0; lane < PACKET && batch.valid[lane]; lane++) {
            agents[lane].choice = 0;
            agents[lane].distance = job->settings.distance;
            if (batch.rays.ray.tfar[lane] < 0)
                search(job, &agents[lane], how.search_packets);
        }
    }
    return clock_ms() - start_ms;
}

/* Returns the time that Embree took. */
static double receive_level(problem *job)
{
    RTCDevice device = rtcNewDevice(NULL);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t vertices = job->settings.vertex_count;
    const size_t triangles = job->settings.triangle_count;
    receive(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, vertices),
            12 * vertices);
    receive(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, triangles),
            12 * triangles);
    rtcCommitGeometry(mesh);
    job->scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(job->scene, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(job->scene, mesh);
    const double start_ms = clock_ms();
    rtcCommitScene(job->scene);
    return clock_ms() - start_ms;
}

static void make_spiral(problem *job)
{
    job->spiral = allocate(job->settings.directions + PACKET, sizeof *job->spiral);
    for (uint32_t i = 0; i < job->settings.directions; i++) {
        const double ahead = 1 - (2.0 * i + 1) / job->settings.directions;
        const double turn = i * M_PI * (3 - sqrt(5));
        job->spiral[i][0] = (float)(sqrt(1 - ahead * ahead) * cos(turn));
        job->spiral[i][1] = (float)(sqrt(1 - ahead * ahead) * sin(turn));
        job->spiral[i][2] = (float)ahead;
    }
}

static int compare_keys(const void *one, const void *other)
{
    const uint32_t a = ((const looker *)one)->key;
    const uint32_t b = ((const looker *)other)->key;
    return (a > b) - (a < b);
}

static void sort_lookers(const problem *job)
{
    struct RTCBounds box;
    rtcGetSceneBounds(job->scene, &box);
    const float low[3] = {box.lower_x, box.lower_y, box.lower_z};
    const float side = fmaxf(fmaxf(box.upper_x - low[0], box.upper_y - low[1]), box.upper_z - low[2]);
    for (looker *agent = job->lookers; agent < job->lookers + job->count; agent++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            const uint32_t cell =
                (uint32_t)fminf(fmaxf((agent->position[axis] - low[axis]) / side * 1024, 0), 1023);
            for (uint32_t bit = 0; bit < 10; bit++)
                agent->key |= (cell >> bit & 1) << (3 * bit + axis);
        }
    qsort(job->lookers, job->count, sizeof *job->lookers, compare_keys);
}

static method fastest_method(const problem *job)
{
    method best = {0};
    double least_ms = 1e30;
    for (uint32_t trial = 0; trial < 8; trial++) {
        const method tried = {trial & 1, job->settings.directions > 0 && (trial & 2)};
        const double ms = look(job, tried);
        if (ms < least_ms) {
            least_ms = ms;
            best = tried;
        }
    }
    return best;
}

int main(void)
{
    peer_task task;
    static problem job;
    receive(&task, sizeof task);
    receive(&job.settings, sizeof job.settings);
    const double build_ms = receive_level(&job);
    make_spiral(&job);
    const size_t count = job.count = task.agents;
    float *columns = allocate(COLUMNS * count, sizeof *columns);
    receive(columns, COLUMNS * count * sizeof *columns);
    job.lookers = allocate(count + PACKET, sizeof *job.lookers);
    for (uint32_t i = 0; i < count; i++) {
        const float *at = columns + i;
        job.lookers[i] = (looker){
            {at[0], at[count], at[2 * count]}, {at[3 * count], at[4 * count], at[5 * count]}, .id = i};
    }
    sort_lookers(&job);

    const method how = fastest_method(&job);
    double *ms = allocate(task.steps, sizeof *ms);
    for (uint32_t step = 0; step < task.steps; step++)
        ms[step] = look(&job, how);
    for (const looker *agent = job.lookers; agent < job.lookers + count; agent++) {
        columns[agent->id] = agent->choice;
        columns[count + agent->id] = agent->distance;
    }
    reply(columns, 2 * count * sizeof *columns);
    const char *const searches[] = {job.settings.directions ? " then single rays" : "", " then packets"};
    char way[128];
    snprintf(way, sizeof way, "%s%s, built in %.1f ms", how.heading_packets ? "packets" : "single rays",
             searches[how.search_packets], build_ms);
    reply_times(ms, task.steps, (uint32_t)omp_get_max_threads(), way);
    return 0;
}

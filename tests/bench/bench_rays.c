// Rays of up to 30 m, from random points of a cave's air in random directions.
//
//   bench_rays time SPEC   the seconds that one takes us and Embree, as a JSON object
//   bench_rays query SPEC  10,000 of them, as the body of a request
#include "base/hash.h"
#include "base/vec.h"
#include "support/program.h"

#include <embree3/rtcore.h>
#include <grotto/arrays.h>
#include <grotto/query.h>
#include <time.h>

enum {
    RAYS = 100000, // too many for a branch predictor to learn
    QUERY_RAYS = 10000,
    RUNS = 5, // of which the fastest counts
};

static grotto_ray rays[RAYS];
static grotto_hit hits[RAYS];
static struct RTCRay their_rays[RAYS];
static float their_distances[RAYS];

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static gr_vec3 random_in_cube(uint64_t key) {
    return (gr_vec3){gr_random(key, 0), gr_random(key, 1), gr_random(key, 2)};
}

static void choose_rays(grotto_query *query, grotto_chunk_list chunks, double chunk_size, size_t count) {
    for (uint64_t tried = 0, at = 0; at < count; tried++) {
        const grotto_chunk_key key = chunks.keys[gr_hash(1, tried) % chunks.count];
        const gr_vec3 from =
            gr_scale(gr_add((gr_vec3){key.x, key.y, key.z}, random_in_cube(gr_hash(2, tried))), chunk_size);
        const gr_vec3 way = gr_sub(random_in_cube(gr_hash(3, tried)), (gr_vec3){0.5, 0.5, 0.5});
        grotto_point point;
        MUST(grotto_query_points(query, (const double[][3]){{from.x, from.y, from.z}}, 1, GROTTO_SKIP_MATERIALS, &point,
                                 &error));
        if (!point.air || gr_length(way) > 0.5)
            continue;
        const gr_vec3 direction = gr_normalize(way);
        const double length = gr_random_between(4, (uint32_t)tried, 1, 30);
        const gr_vec3 to = gr_add(from, gr_scale(direction, length));
        rays[at] = (grotto_ray){{from.x, from.y, from.z}, {to.x, to.y, to.z}};
        their_rays[at++] = (struct RTCRay){
            (float)from.x,      (float)from.y,         (float)from.z,     0, (float)direction.x, (float)direction.y,
            (float)direction.z, .tfar = (float)length, .mask = UINT32_MAX};
    }
}

static void add_mesh(RTCDevice device, RTCScene scene, const grotto_mesh *mesh, const double origin[3]) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *positions = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(float[3]),
                                               mesh->vertex_count);
    for (size_t at = 0; at < 3 * (size_t)mesh->vertex_count; at++)
        positions[at] = (float)(origin[at % 3] + mesh->positions[at]);
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(uint32_t[3]),
                                   mesh->triangle_count),
           mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

// One tree over the whole shell, with Embree's default settings.
static RTCScene make_scene(RTCDevice device, const grotto_query_def *def, grotto_chunk_list chunks) {
    RTCScene scene = rtcNewScene(device);
    for (size_t at = 0; at < chunks.count; at++) {
        grotto_arrays *arrays = NULL;
        const grotto_chunk_def chunk = {.key = chunks.keys[at], .output.layers = GROTTO_LAYER_SHELL};
        MUST(grotto_arrays_build(def->cave, &chunk, def->worker, &arrays, &error));
        if (arrays->mesh_count)
            add_mesh(device, scene, arrays->meshes, arrays->origin);
        grotto_arrays_free(arrays);
    }
    rtcCommitScene(scene);
    return scene;
}

static double time_embree(RTCScene scene) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    const double start = cpu_seconds();
    for (size_t at = 0; at < RAYS; at++) {
        struct RTCRayHit cast = {their_rays[at], .hit.geomID = RTC_INVALID_GEOMETRY_ID};
        rtcIntersect1(scene, &context, &cast);
        their_distances[at] = cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : cast.ray.tfar;
    }
    return (cpu_seconds() - start) / RAYS;
}

static double time_ours(grotto_query *query, size_t rays_a_call, uint32_t flags) {
    const double start = cpu_seconds();
    for (size_t at = 0; at < RAYS; at += rays_a_call)
        MUST(grotto_query_rays(query, rays + at, rays_a_call, flags, hits + at, &error));
    return (cpu_seconds() - start) / RAYS;
}

static void print_times(grotto_query *query, RTCScene scene) {
    double embree = INFINITY, single = INFINITY, with_material = INFINITY, listed = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        embree = gr_min(embree, time_embree(scene));
        single = gr_min(single, time_ours(query, 1, GROTTO_SKIP_MATERIALS));
        with_material = gr_min(with_material, time_ours(query, 1, 0));
        listed = gr_min(listed, time_ours(query, RAYS, 0));
    }
    size_t differing = 0;
    for (size_t at = 0; at < RAYS; at++)
        differing += fabs(hits[at].distance - their_distances[at]) > 0.02;
    printf(
        "{\"embree\": %g, \"single\": %g, \"with_material\": %g, \"listed\": %g, \"rays\": %d, \"differing\": %zu}\n",
        embree, single, with_material, listed, RAYS, differing);
}

static void print_query(void) {
    for (const grotto_ray *ray = rays; ray < rays + QUERY_RAYS; ray++)
        printf("%s{\"from\":[%.17g,%.17g,%.17g],\"to\":[%.17g,%.17g,%.17g]}", ray == rays ? "{\"rays\":[" : ",",
               ray->from[0], ray->from[1], ray->from[2], ray->to[0], ray->to[1], ray->to[2]);
    printf("]}\n");
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    grotto_worker *worker = grotto_worker_create(simd_named(getenv("GROTTO_SIMD")));
    grotto_cave *cave = NULL;
    grotto_chunk_list chunks;
    MUST(plan_json(argv[2], worker, &cave, &error));
    MUST(grotto_cave_list_chunks(cave, &(grotto_selection){0}, (grotto_edits){0}, 1 << 20, &chunks, &error));
    const grotto_query_def def = {cave, .cache = grotto_cache_create(256 << 20), .worker = worker};
    grotto_query *query = NULL;
    MUST(grotto_query_open(&def, &query, &error));
    const bool timing = !strcmp(argv[1], "time");
    choose_rays(query, chunks, grotto_cave_describe(cave).chunk_size, timing ? RAYS : QUERY_RAYS);
    if (timing) {
        RTCDevice device = rtcNewDevice("threads=1");
        RTCScene scene = make_scene(device, &def, chunks);
        print_times(query, scene);
        rtcReleaseScene(scene);
        rtcReleaseDevice(device);
    } else {
        print_query();
    }
    grotto_query_free(query);
    grotto_cache_free(def.cache);
    grotto_chunk_list_free(&chunks);
    grotto_cave_free(cave);
    grotto_worker_free(worker);
    return 0;
}

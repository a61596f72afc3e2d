// A vertex that two chunks of one level both have is one colour in both, or their border would show.
#include "fixture.h"
#include "pipeline/stage.h"

TestSuite(shared_colours, .fini = free_cave);

typedef struct vertex {
    int32_t place[3]; // in steps of its level, from the world's origin
    float normal[3];
    uint8_t colour[4];
} vertex;

typedef GR_LIST(vertex) vertices;

static int compare_but_for_colour(const void *a, const void *b) {
    return memcmp(a, b, offsetof(vertex, colour));
}

static void add_vertices(grotto_chunk_key key, gr_arena *arena, vertices *all) {
    const grotto_chunk_def def = {key, .output = {.layers = GROTTO_LAYER_SHELL}};
    const gr_job job = gr_worker_begin(worker, NULL, NULL);
    gr_scene scene;
    cr_assert_eq(gr_stage_scene(cave, &def, &gr_gltf_format, worker, &job, &scene), GROTTO_OK);
    const gr_mesh *shell = &scene.parts[0].mesh;
    bool complete = true;
    for (uint32_t at = 0; scene.part_count && at < shell->vertex_count; at++) {
        vertex found;
        for (int axis = 0; axis < 3; axis++)
            found.place[axis] = gr_key_axis(key, axis) * GR_CELLS * GR_SUBCELLS + shell->positions[at][axis];
        memcpy(found.normal, shell->normals[at], sizeof found.normal);
        memcpy(found.colour, shell->colours[at], sizeof found.colour);
        complete &= GR_PUSH(arena, all, found);
    }
    cr_assert(complete);
    gr_worker_end(worker);
}

static void expect_one_colour_each(const char *json) {
    plan_cave(json);
    for (int32_t lod = 0; lod <= 3; lod++) {
        grotto_chunk_list list = list_chunks((grotto_selection){.lod = lod}, (grotto_edits){0});
        gr_arena arena = {0};
        vertices all = {0};
        for (size_t at = 0; at < list.count; at++)
            add_vertices(list.keys[at], &arena, &all);
        qsort(all.items, all.count, sizeof *all.items, compare_but_for_colour);
        int shared = 0, differing = 0;
        for (const vertex *next = all.items + 1; next < all.items + all.count; next++) {
            const bool is_shared = compare_but_for_colour(next - 1, next) == 0;
            shared += is_shared;
            differing += is_shared && memcmp(next[-1].colour, next->colour, sizeof next->colour) != 0;
        }
        cr_expect(shared > 10 && !differing, "LOD %d: %d of %d differ", lod, differing, shared);
        gr_arena_free(&arena);
        grotto_chunk_list_free(&list);
    }
}

Test(shared_colours, mc33) {
    expect_one_colour_each("{\"seed\": 7, \"pois\": 3}");
}

// Their vertices lie up to a cell outside the chunk.
Test(shared_colours, dual_extractors) {
    expect_one_colour_each("{\"seed\": 7, \"pois\": 3, \"extractor\": \"dual_contouring\"}");
    expect_one_colour_each("{\"seed\": 7, \"pois\": 3, \"extractor\": \"surface_nets\"}");
}

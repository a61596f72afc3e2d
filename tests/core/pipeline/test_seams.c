// Real caves, shown as a client shows a stream with levels by distance: from the air beside a border between levels, no
// ray escapes and none meets a back face. Every second cave has been dug and filled. GROTTO_SEAM_SEEDS sets how many
// caves each extractor makes.
#include "base/hash.h"
#include "mesh/seams.h"
#include "pipeline/stage.h"
#include "support/rays.h"
#include "support/thorough.h"

#include <criterion/criterion.h>

enum {
    MOST_STARTS = 1024,
    STARTS_A_SIDE = 3,
    RAYS_A_START = 256,
    EDITS = 24,
    INSET = 4, // cells from a chunk's sides to a start, so that only the chunk's own level has a say there
};

typedef struct view {
    soup all;
    gr_vec3 starts[MOST_STARTS];
    int start_lods[MOST_STARTS];
    size_t start_count;
} view;

// The rule that docs/extractors.md gives to clients.
static bool shows_seam(grotto_chunk_list list, grotto_chunk_key key, int axis) {
    const int step = gr_key_axis(key, axis) & 1 ? 1 : -1;
    const grotto_chunk_key beside = gr_parent_key((grotto_chunk_key){
        key.lod, key.x + step * (axis == 0), key.y + step * (axis == 1), key.z + step * (axis == 2)});
    for (size_t i = 0; i < list.count; i++) {
        grotto_chunk_key other = list.keys[i];
        while (other.lod < beside.lod)
            other = gr_parent_key(other);
        if (list.keys[i].lod <= key.lod && gr_compare_keys(other, beside) == 0)
            return false;
    }
    return true;
}

static bool is_in_open_air(const gr_volume *volume, const int at[3]) {
    uint64_t air = 7;
    for (int row = 0; row < 9; row++)
        air &= volume->air[gr_row_index(at[1] + row % 3 - 1, at[2] + row / 3 - 1)] >> (at[0] - 1 + GR_HALO);
    return air == 7;
}

static void add_starts(const gr_scene *scene, int axis, view *seen) {
    for (uint64_t draw = 0, found = 0; draw < 200 && found < STARTS_A_SIDE && seen->start_count < MOST_STARTS; draw++) {
        int at[3];
        double place[3];
        for (int each = 0; each < 3; each++) {
            const int32_t index = gr_key_axis(scene->key, each);
            at[each] = each != axis ? INSET + (int)(gr_hash(draw, (uint64_t)each) % (GR_CELLS - 2 * INSET + 1))
                       : index & 1  ? GR_CELLS - INSET
                                    : INSET;
            place[each] = (index * GR_CELLS + at[each] + 0.01 * (each + 1)) * GR_SUBCELLS * (1 << scene->key.lod);
        }
        if (is_in_open_air(&scene->volume, at)) {
            seen->start_lods[seen->start_count] = scene->key.lod;
            seen->starts[seen->start_count++] = gr_vec3_of(place);
            found++;
        }
    }
}

static void add_chunk(const grotto_cave *cave, grotto_chunk_list list, size_t index, grotto_edits edits,
                      grotto_worker *worker, view *seen) {
    const grotto_chunk_def def = {
        list.keys[index], {.layers = GROTTO_LAYER_SHELL | GROTTO_LAYER_SEAMS}, .edits = edits};
    const gr_job job = gr_worker_begin(worker, NULL, NULL);
    gr_scene scene;
    cr_assert_eq(gr_stage_scene(cave, &def, &gr_gltf_format, worker, &job, &scene), GROTTO_OK);
    for (const gr_part *part = scene.parts; part < scene.parts + scene.part_count; part++) {
        const bool is_seam = part->layer == GROTTO_LAYER_SEAMS;
        const int axis = part->name[strlen(part->name) - 1] - 'x';
        if (is_seam && !shows_seam(list, def.key, axis))
            continue;
        soup_add(&seen->all, &part->mesh, def.key);
        if (is_seam && scene.content == GROTTO_GEOMETRY)
            add_starts(&scene, axis, seen);
    }
    gr_worker_end(worker);
}

// Tunnels out from the centre through every level, and boulders in them.
static void draw_edits(const double centre[3], uint64_t key, grotto_edit edits[EDITS]) {
    for (uint64_t i = 0; i < EDITS; i++) {
        const bool dig = i < EDITS / 2;
        const uint64_t tunnel = gr_hash(key, i % (EDITS / 2));
        grotto_edit *edit = &edits[i];
        *edit = (grotto_edit){dig ? GROTTO_DIG : GROTTO_FILL, dig ? GROTTO_CAPSULE : GROTTO_SPHERE,
                              .radius = gr_random_between(key, EDITS + i, 1, 5)};
        for (uint64_t axis = 0; axis < 3; axis++) {
            const double reach = gr_random_between(tunnel, axis, -1, 1) * (axis == 1 ? 20 : 70);
            edit->from[axis] = centre[axis];
            edit->to[axis] = centre[axis] + reach;
            edit->center[axis] = centre[axis] + reach * gr_random_between(tunnel, 3, 0.2, 1) + 2;
        }
    }
}

static void cast_rays(const char *json, long seed, ray_tally *tally) {
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    grotto_spec *spec = NULL;
    grotto_cave *cave = NULL;
    cr_assert_eq(grotto_spec_read(json, strlen(json), &spec, NULL), GROTTO_OK);
    cr_assert_eq(grotto_cave_plan(spec, worker, NULL, &cave, NULL), GROTTO_OK);
    grotto_selection selection = {.extent = GROTTO_IN_SPHERE, .radius = 1000, .lod_distance = 10};
    memcpy(selection.center, grotto_cave_poi(cave, 0).position, sizeof selection.center);
    grotto_edit items[EDITS];
    draw_edits(selection.center, (uint64_t)seed, items);
    const grotto_edits edits = {items, seed % 2 ? EDITS : 0};
    grotto_chunk_list list;
    cr_assert_eq(grotto_cave_list_chunks(cave, &selection, edits, 10000, &list, NULL), GROTTO_OK);

    view *seen = must_allocate(calloc(1, sizeof *seen));
    for (size_t i = 0; i < list.count; i++)
        add_chunk(cave, list, i, edits, worker, seen);
    ray_scene scene = ray_scene_create(&seen->all);
    for (size_t i = 0; i < seen->start_count; i++) {
        const gr_box near = gr_box_around(seen->starts[i], 2 * INSET * GR_SUBCELLS << seen->start_lods[i]);
        ray_walk(&scene, seen->starts[i], near, i, RAYS_A_START, tally);
    }
    ray_scene_free(&scene);
    soup_free(&seen->all);
    free(seen);
    grotto_chunk_list_free(&list);
    grotto_cave_free(cave);
    grotto_spec_free(spec);
    grotto_worker_free(worker);
}

static void check_caves(const char *extractor, int first_seed) {
    const char *wanted = getenv("GROTTO_SEAM_SEEDS");
    const long seeds = wanted ? strtol(wanted, NULL, 10) : is_thorough() ? 4 : 2;
    ray_tally tally = {0};
    for (long seed = first_seed; seed < first_seed + seeds; seed++) {
        char json[128];
        snprintf(json, sizeof json, "{\"seed\": %ld, \"extractor\": \"%s\"}", seed, extractor);
        cast_rays(json, seed, &tally);
        cr_assert(!tally.escaped && !tally.back, "%s: %zu rays escaped and %zu hit a back face", json, tally.escaped,
                  tally.back);
    }
    cr_assert_gt(tally.front, (size_t)seeds * 1000);
}

Test(seams, mc33) {
    check_caves("mc33", 1000);
}

Test(seams, dual_contouring) {
    check_caves("dual_contouring", 2000);
}

Test(seams, surface_nets) {
    check_caves("surface_nets", 3000);
}

// The navigation mesh: that tiles meet, keep clear of rock and props, and follow edits.
#include "asking.h"
#include "base/trig.h"
#include "pipeline/navigation.h"

TestSuite(nav, .fini = stop_asking, .timeout = 120);

#define TWO_ROOMS "'pois': [{'name': 'a', 'position': [0, -20, 0]}, {'name': 'b', 'position': [30, -38, 8]}]"

typedef struct seam {
    int64_t ends[2][3]; // in lattice steps
} seam;

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(seam));
}

static size_t add_seams(grotto_chunk_key key, seam *seams, size_t count) {
    const gr_job job = gr_worker_begin(worker, NULL, &error);
    gr_nav_tile tile;
    assert_ok(gr_stage_tile(cave, key, grotto_log_edits(edit_log), cache, worker, &job, &tile));
    for (uint32_t at = 0; at < 3 * tile.triangle_count; at++) {
        const gr_nav_triangle *triangle = &tile.triangles[at / 3];
        for (int part = 0; part < 6; part++)
            seams[count].ends[part / 3][part % 3] =
                (int64_t)gr_key_axis(key, part % 3) * GR_CHUNK_STEPS +
                tile.positions[triangle->corners[(at + (uint32_t)part / 3) % 3]][part % 3];
        count += triangle->beside[at % 3] == GR_NAV_SEAM;
    }
    gr_worker_end(worker);
    return count;
}

Test(nav, every_seam_is_an_edge_of_the_next_tile) {
    static const char *const specs[] = {
        TWO_ROOMS,
        TWO_ROOMS ", 'extractor': 'surface_nets', 'agent': {'radius': 0.25, 'max_slope': 60}",
        TWO_ROOMS ", 'extractor': 'dual_contouring', 'voxel_size': 0.7, 'smoothness': 0.3",
        "'pois': 2, 'terrain': true, 'noise': true, 'bounds': {'min': [-32, -48, -32], 'max': [32, 0, 32]}",
    };
    static seam seams[1 << 15];
    for (size_t which = 0; which < sizeof specs / sizeof *specs; which++) {
        ask_cave("{'seed': %zu, %s}", which, specs[which]);
        add_edit(ball(GROTTO_DIG, gr_vec3_of(grotto_cave_poi(cave, 0).spawn), 5));
        grotto_chunk_list chunks = list_chunks(whole_cave, grotto_log_edits(edit_log));
        size_t count = 0;
        for (size_t at = 0; at < chunks.count; at++)
            count = add_seams(chunks.keys[at], seams, count);
        grotto_chunk_list_free(&chunks);
        qsort(seams, count, sizeof *seams, by_bytes);
        cr_assert_gt(count, 20);
        for (size_t at = 0; at < count; at++) {
            const int64_t *a = seams[at].ends[0], *b = seams[at].ends[1];
            const seam twin = {{{b[0], b[1], b[2]}, {a[0], a[1], a[2]}}};
            cr_expect(bsearch(&twin, seams, count, sizeof *seams, by_bytes),
                      "spec %zu (%zu): %ld %ld %ld to %ld %ld %ld", which, count, a[0], a[1], a[2], b[0], b[1], b[2]);
        }
    }
}

Test(nav, the_agent_fits_wherever_the_mesh_is) {
    ask_cave("{'seed': 4, 'agent': {'radius': 0.5}, " TWO_ROOMS "}");
    const gr_box box = gr_box_around(gr_vec3_of(grotto_cave_poi(cave, 0).spawn), 7);
    const triangles floor = delivered(box, GROTTO_LAYER_NAV);
    cr_assert_gt(floor.count, 30);
    for (size_t at = 0; at < floor.count; at++) {
        const gr_vec3 *corners = floor.corners[at], up = {0, 1, 0};
        cr_assert_gt(gr_cross(gr_sub(corners[1], corners[0]), gr_sub(corners[2], corners[0])).y, 0);
        const gr_vec3 feet = gr_mix(corners[at % 3], gr_mix(corners[(at + 1) % 3], corners[(at + 2) % 3], 0.5), 0.1);
        const gr_vec3 waist = gr_add(feet, up);
        const grotto_point point = point_at(waist);
        cr_assert(point.air && fabs(point.floor - feet.y) < 0.4 && point.ceiling - point.floor >= 1.8);
        for (int turn = 0; turn < 360; turn += 45)
            cr_assert_not(cast(waist, gr_add(waist, (gr_vec3){0.3 * gr_cos(turn), 0, 0.3 * gr_sin(turn)})).found);
    }
    free(floor.corners);
}

static void assert_edges_on_floor(gr_box box) {
    const triangles floor = delivered(box, GROTTO_LAYER_NAV);
    cr_assert_gt(floor.count, 30);
    for (size_t at = 0; at < 3 * floor.count; at++) {
        const gr_vec3 middle = gr_mix(floor.corners[at / 3][at % 3], floor.corners[at / 3][(at + 1) % 3], 0.5);
        cr_assert_float_eq(point_at(gr_add(middle, (gr_vec3){0, 0.5, 0})).floor, middle.y, 0.4);
    }
    free(floor.corners);
}

// Its voxels are coarse, and its agent climbs steep ground but only low steps.
#define COARSE_CAVE                                                                                                    \
    "{'seed': 200, 'pois': 4, 'extractor': 'mc33', 'voxel_size': 1, 'smoothness': 0.5, 'walls': {'roughness': 0}, "    \
    "'pockets': 'connect', 'agent': {'radius': 0.83, 'height': 3.12, 'step': 0.41, 'max_slope': 54}}"

Test(nav, it_follows_the_floor_of_a_round_tunnel) {
    ask_cave("{'pois': [], 'automata': false, 'bounds': {'min': [-20, -50, -20], 'max': [40, -10, 40]}}");
    add_edit((grotto_edit){GROTTO_DIG, GROTTO_CAPSULE, .from = {0, -30, 0}, .to = {20, -23, 20}, .radius = 2.4});
    assert_edges_on_floor(gr_box_around((gr_vec3){10, -28, 10}, 16));

    ask_cave(COARSE_CAVE); // an edge across this tunnel has a sliver on one side
    add_edit((grotto_edit){GROTTO_DIG, GROTTO_CAPSULE, .from = {-50.41, -64.157, -45.15},
                           .to = {-42.785, -62.051, -75.641}, .radius = 2.905});
    assert_edges_on_floor(gr_box_around((gr_vec3){-46.4, -65.6, -61.2}, 3));
}

Test(nav, it_crosses_a_clad_slab_but_keeps_from_under_its_corners) {
    ask_cave(COARSE_CAVE);
    const gr_vec3 top = {23.6, -40, 46}, corner = {23.6, -40, 47.6}; // over a cladding whose top is at -40.5
    cr_assert(point_at(top).floor > -40.8 && point_at(corner).floor < -41.1);
    const triangles floor = delivered(gr_box_around(top, 4), GROTTO_LAYER_NAV);
    cr_expect_lt(first_meeting(&floor, top, gr_raised(top, -2), false).distance, 1);
    cr_expect_eq(first_meeting(&floor, corner, gr_raised(corner, -2), false).distance, INFINITY);
    free(floor.corners);
}

Test(nav, a_pendant_between_columns_lowers_the_nearest) {
    ask_cave("{'pois': [], 'automata': false}");
    const gr_nav_grid grid = gr_nav_grid_of(cave->resolved);
    int16_t positions[][4] = {{150, 400, 230}, {140, 800, 200}, {200, 800, 240}, {140, 800, 250}};
    for (int faces_down = 0; faces_down < 2; faces_down++) { // the other way round, it is a hole in a floor
        uint32_t fans[2][9] = {{0, 2, 1, 0, 3, 2, 0, 1, 3}, {0, 1, 2, 0, 2, 3, 0, 3, 1}};
        gr_arena arena = {0};
        gr_nav_crossings found = {0};
        cr_assert(gr_nav_cross_shell(&grid, &(gr_mesh){4, 3, positions, .indices = fans[faces_down]}, &arena, &found));
        cr_assert_eq(found.count, (uint32_t)faces_down);
        cr_expect(!faces_down ||
                  !memcmp(found.items, &(gr_nav_crossing){1, 100, 2, GR_NAV_CEILING}, sizeof *found.items));
        gr_arena_free(&arena);
    }
}

// What the middle of five rows of five columns is taken for. Each row is at one of `heights`, in centimetres, and the
// three by three in the middle have `surface`.
static gr_span_kind kind_of_middle(const int heights[5], gr_nav_surface surface) {
    const gr_nav_grid grid = gr_nav_grid_of(cave->resolved);
    gr_nav_crossing columns[25];
    for (int at = 0; at < 25; at++) {
        const int x = at % 5, z = at / 5;
        columns[at] = (gr_nav_crossing){(int16_t)x, (int16_t)(heights[z] / 100.0 / grid.unit_size), (int16_t)z,
                                        (uint16_t)(x % 4 && z % 4 ? surface : GR_NAV_GENTLE)};
    }
    gr_arena arena = {0};
    gr_heightfield field;
    cr_assert(gr_nav_make_spans(&grid, (gr_nav_window){.high = {4, 999, 4}},
                                &(gr_nav_solids){.crossings = {.items = columns, .count = 25}}, &arena, &field));
    const gr_span_kind kind = field.walkable[12];
    gr_arena_free(&arena);
    return kind;
}

Test(nav, a_kerb_is_measured_up_its_face_and_not_along_it) {
    ask_cave("{'pois': [], 'automata': false}");
    cr_expect_eq(kind_of_middle((int[]){0, 5, 18, 30, 35}, GR_NAV_STEEP), GR_SPAN_KERB);
    cr_expect_eq(kind_of_middle((int[]){0, 5, 32, 60, 65}, GR_NAV_STEEP), GR_SPAN_STEEP);
}

Test(nav, a_ledge_between_two_columns_is_no_slope) {
    ask_cave(
        "{'pois': [], 'automata': false, 'voxel_size': 1, 'agent': {'radius': 0.8, 'step': 0.2, 'max_slope': 50}}");
    cr_expect_eq(kind_of_middle((int[]){0, 0, 0, 50, 60}, GR_NAV_GENTLE), GR_SPAN_LEDGE);
    cr_expect_eq(kind_of_middle((int[]){50, 50, 50, 0, 0}, GR_NAV_GENTLE), GR_SPAN_LEDGE);
    cr_expect_eq(kind_of_middle((int[]){0, 0, 0, 50, 100}, GR_NAV_GENTLE), GR_SPAN_GENTLE);
    cr_expect_eq(kind_of_middle((int[]){0, 0, 50, 100, 100}, GR_NAV_GENTLE), GR_SPAN_GENTLE);
    cr_expect_eq(kind_of_middle((int[]){0, 0, 0, 18, 18}, GR_NAV_GENTLE), GR_SPAN_GENTLE);
}

Test(nav, a_sloping_stream_is_as_deep_as_it_is_over_each_column) {
    ask_cave("{'pois': [], 'automata': false}");
    const gr_nav_grid grid = gr_nav_grid_of(cave->resolved);
    const int16_t run = (int16_t)(16 * grid.cell_steps); // it falls a voxel in 16 columns
    const gr_mesh stream = {3, 1, (int16_t[][4]){{0, 1024, 0}, {0, 1024, run}, {run, 1024 - GR_SUBCELLS, 0}},
                            (float[][3]){{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}, .indices = (uint32_t[]){0, 1, 2}};
    gr_arena arena = {0};
    gr_nav_obstacles barred = {0};
    cr_assert(gr_nav_bar_liquid(&grid, cave->resolved, GR_WATER, &stream, -INFINITY, &arena, &barred));
    for (int x = 0; x <= 16; x++) {
        double top = -INFINITY;
        for (const gr_nav_obstacle *one = barred.items; one < barred.items + barred.count; one++)
            top = one->low[0] <= x && x <= one->high[0] ? gr_max(top, one->top * grid.unit_size) : top;
        cr_expect_float_eq(top, (4 - x / 16.0) * grid.voxel_size - 0.9, 0.05, "column %d", x);
    }
    gr_arena_free(&arena);
}

Test(nav, it_goes_round_large_props) {
    size_t large = 0;
    for (int seed = 0; seed < 3; seed++) {
        ask_cave("{'seed': %d, 'pois': [{'name': 'hall', 'radius': 14}], 'dressing': {'speleothems': 2}}", seed);
        const gr_box box = gr_box_around(gr_vec3_of(grotto_cave_poi(cave, 0).spawn), 16);
        const triangles floor = delivered(box, GROTTO_LAYER_NAV);
        grotto_chunk_list chunks = list_chunks(whole_cave, (grotto_edits){0});
        for (size_t chunk = 0; chunk < chunks.count; chunk++) {
            grotto_arrays *arrays = NULL;
            const grotto_chunk_def def = {chunks.keys[chunk], .output = {GROTTO_GLB, .layers = GROTTO_LAYER_PROPS}};
            assert_ok(grotto_arrays_build(cave, &def, worker, &arrays, &error));
            for (const grotto_prop *prop = arrays->props; prop < arrays->props + arrays->prop_count; prop++) {
                const gr_vec3 foot = gr_vec3_of(prop->capsule_from), top = gr_vec3_of(prop->capsule_to);
                if (prop->capsule_radius == 0 || top.y < foot.y)
                    continue;
                large++;
                for (int turn = 0; turn < 360; turn += 90) {
                    const gr_vec3 at = gr_add(foot, (gr_vec3){0.3 * gr_cos(turn), 0.5, 0.3 * gr_sin(turn)});
                    cr_expect_eq(first_meeting(&floor, at, gr_sub(at, (gr_vec3){0, 1.5, 0}), false).distance, INFINITY,
                                 "a %s at %g %g %g", prop->kind, foot.x, foot.y, foot.z);
                }
            }
            grotto_arrays_free(arrays);
        }
        grotto_chunk_list_free(&chunks);
        free(floor.corners);
    }
    cr_assert_gt(large, 5);
}

// The edits of a settled request that touch a chunk must give the tile that all of them give. Counts a changed tile.
static size_t check_tile(grotto_chunk_key key, grotto_edits all) {
    const grotto_output nav = {GROTTO_GLB, .layers = GROTTO_LAYER_NAV};
    grotto_edits touching = {calloc(all.count, sizeof *all.items), 0};
    for (size_t at = 0; at < all.count; at++)
        if (grotto_edit_touches(cave, &all.items[at], key))
            touching.items[touching.count++] = all.items[at];
    cr_expect(same_bytes(build_chunk(key, nav, all).bytes, build_chunk(key, nav, touching).bytes), "chunk %d %d %d",
              key.x, key.y, key.z);
    free(touching.items);
    return !same_bytes(build_chunk(key, nav, all).bytes, build_chunk(key, nav, (grotto_edits){0}).bytes);
}

// Digs and fills take rock and props, also from under the floor and beyond the chunk's samples.
Test(nav, a_tile_depends_only_on_the_edits_that_touch_its_chunk) {
    size_t changed = 0;
    for (int seed = 0; seed < 2; seed++) {
        ask_cave("{'generator': %d, 'seed': %d, 'pois': [{'name': 'hall', 'position': [0, -14, 0], 'radius': 10}],"
                 "'dressing': {'scatter': 3, 'speleothems': 3}}",
                 1 + seed % 2, seed);
        const gr_vec3 spawn = gr_vec3_of(grotto_cave_poi(cave, 0).spawn);
        for (uint64_t at = 0; at < 6; at++) {
            const gr_vec3 aside = random_vector(gr_hash((uint64_t)seed, at), 7);
            grotto_edit edit =
                ball(at % 3 ? GROTTO_DIG : GROTTO_FILL, gr_add(spawn, (gr_vec3){aside.x, aside.y / 4, aside.z}), 1.2);
            grotto_request request;
            assert_ok(grotto_request_make(cave->spec, (grotto_edits){&edit, 1}, NULL, &request, &error));
            assert_ok(grotto_request_settle(query, &request, &error));
            for (int corner = 0; corner < 8; corner++)
                changed += check_tile((grotto_chunk_key){0, -(corner & 1), -1 - (corner >> 2), -(corner >> 1 & 1)},
                                      request.edits);
            grotto_request_free(&request);
        }
    }
    cr_assert_gt(changed, 5);
}

Test(nav, in_an_endless_cave_the_tiles_round_a_lost_prop_are_touched_too) {
    size_t marked = 0, changed = 0;
    for (int generator = 1; generator <= 2; generator++) {
        ask_cave(
            "{'generator': %d, 'endless': true, 'pois': [{'position': [0, -17, 0], 'radius': 14}],"
            "'dressing': {'kinds': [{'name': 'slab', 'max_angle': 30, 'spacing': 3, 'radius': 3.5, 'height': 2}]}}",
            generator);
        for (int corner = 0; corner < 8; corner++) {
            const grotto_chunk_def def = {{0, -(corner & 1), -1 - (corner >> 2), -(corner >> 1 & 1)},
                                          .output = {GROTTO_GLB, .layers = GROTTO_LAYER_PROPS}};
            grotto_arrays *arrays = NULL;
            assert_ok(grotto_arrays_build(cave, &def, worker, &arrays, &error));
            for (size_t at = 0, tried = 0; at < arrays->prop_count; at++) {
                if (strcmp(arrays->props[at].kind, "slab") != 0)
                    continue;
                grotto_edit edit =
                    ball(at % 2 ? GROTTO_DIG : GROTTO_FILL, gr_vec3_of(arrays->props[at].position), 0.45);
                grotto_request request;
                assert_ok(grotto_request_make(cave->spec, (grotto_edits){&edit, 1}, NULL, &request, &error));
                assert_ok(grotto_request_settle(query, &request, &error));
                const bool has_mark = request.edits.items[request.edits.count - 1].effect == GROTTO_LOST_PROP;
                marked += has_mark && edit.op == GROTTO_FILL;
                const bool is_tried = generator == 1 ? tried < 1 : has_mark && tried < 2;
                tried += is_tried;
                for (int tile = 0; is_tried && tile < 8; tile++)
                    changed += check_tile((grotto_chunk_key){0, -(tile & 1), -1 - (tile >> 2), -(tile >> 1 & 1)},
                                          request.edits);
                grotto_request_free(&request);
            }
            grotto_arrays_free(arrays);
        }
    }
    cr_expect(marked > 0 && changed > 5, "%zu and %zu", marked, changed);
}

Test(nav, a_chunk_without_any_is_the_same_fill_as_for_other_layers) {
    ask_cave("{'terrain': true, " TWO_ROOMS "}");
    int seen = 0;
    for (grotto_chunk_key key = {0, 0, -5, 0}; key.y < 3; key.y++) {
        const grotto_content shell = content_of(key, (grotto_edits){0});
        if (shell == GROTTO_GEOMETRY)
            continue;
        cr_expect_eq(
            build_chunk(key, (grotto_output){GROTTO_GLB, .layers = GROTTO_LAYER_NAV}, (grotto_edits){0}).content,
            shell);
        seen |= 1 << shell;
    }
    cr_assert_eq(seen, 1 << GROTTO_ALL_ROCK | 1 << GROTTO_ALL_AIR);
}

Test(nav, coarser_levels_have_none) {
    ask_cave("{" TWO_ROOMS "}");
    const grotto_output nav = {GROTTO_GLB, .layers = GROTTO_LAYER_NAV};
    cr_assert_neq(build_chunk((grotto_chunk_key){1, 0, -1, 0}, nav, (grotto_edits){0}).content, GROTTO_GEOMETRY);
}

#include "encode/gltf/mesh.h"

#include <criterion/criterion.h>
#include <string.h>

static grotto_status frame_vertices(uint32_t count, grotto_error *error) {
    gr_gltf_mesh mesh = {.vertex_count = count, .triangle_count = 1, .index_size = 4};
    memcpy(mesh.sizes, (uint64_t[GR_STREAM_COUNT]){12ULL * count, 12ULL * count, 4ULL * count, [GR_INDICES] = 12},
           sizeof mesh.sizes);
    gr_buffer head = {0}, tail = {0};
    const grotto_status status =
        gr_gltf_frame(&mesh, 1, &(gr_gltf_addendum){0}, (grotto_output){.format = GROTTO_GLB}, &head, &tail, error);
    gr_buffer_free(&head);
    gr_buffer_free(&tail);
    return status;
}

Test(gltf, a_file_past_four_gibibytes_is_refused_counting_its_json) {
    grotto_error error;
    cr_assert_eq(frame_vertices(UINT32_MAX / 28 - 100, &error), GROTTO_OK);
    cr_assert_eq(frame_vertices(UINT32_MAX / 28 - 1, &error), GROTTO_OVER_LIMIT);
    cr_assert_not_null(strstr(error.detail, "4 GiB"));
}

Test(gltf, indices_widen_before_they_reach_the_reserved_65535) {
    gr_arena arena = {0};
    for (uint32_t count = 65535; count <= 65536; count++) {
        gr_part part = {"shell", GROTTO_LAYER_SHELL, .mesh = {count, 1, .indices = (uint32_t[]){0, 1, count - 1}}};
        part.mesh.positions = gr_arena_zeroed(&arena, count, sizeof *part.mesh.positions);
        part.mesh.normals = gr_arena_zeroed(&arena, count, sizeof *part.mesh.normals);
        part.mesh.colours = gr_arena_zeroed(&arena, count, sizeof *part.mesh.colours);
        gr_packed_mesh packed;
        cr_assert(!gr_pack_part(&(gr_scene){.voxel_size = 1}, &part, false, &(gr_job){.scratch = &arena}, &packed));
        const size_t width = packed.description.index_size;
        uint32_t last = 0;
        memcpy(&last, packed.bytes + 28 * (size_t)count + 2 * width, width);
        cr_assert(width == (count == 65535 ? 2 : 4) && last == count - 1);
    }
    gr_arena_free(&arena);
}

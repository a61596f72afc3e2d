// For the tests of digging: taking a request as a server does, and looking at the cave that results.
#pragma once

#include "asking.h"
#include "pipeline/piece.h"
#include "support/topology.h"

static grotto_request request; // the last, as it was stored
static grotto_report *report;

static inline void stop_digging(void) {
    grotto_request_free(&request);
    grotto_report_free(report);
    report = NULL;
    stop_asking();
}

static inline void take_all(grotto_edit *edits, size_t count) {
    const grotto_spec *spec = grotto_cave_spec(cave);
    grotto_request sent;
    grotto_bytes stored;
    grotto_request_free(&request);
    grotto_report_free(report);
    assert_ok(grotto_request_make(spec, (grotto_edits){edits, count}, NULL, &sent, &error));
    assert_ok(grotto_request_settle(query, &sent, &error));
    assert_ok(grotto_request_write(spec, &sent, &stored, &error));
    assert_ok(grotto_request_read_stored(spec, stored.data, stored.size, &request, &error));
    grotto_request_free(&sent);
    grotto_bytes_free(&stored);
    assert_ok(grotto_report_make(query, &request, &report, &error));
    assert_ok(grotto_log_add(edit_log, request.edits, &error));
    reopen_query();
}

static inline void take(grotto_edit edit) {
    take_all(&edit, 1);
}

static inline grotto_edit block(grotto_op op, gr_vec3 at, gr_vec3 size) {
    return (grotto_edit){op, GROTTO_BOX, {at.x, at.y, at.z}, .size = {size.x, size.y, size.z}};
}

static inline grotto_edit cube(grotto_op op, gr_vec3 at, double side) {
    return block(op, at, (gr_vec3){side, side, side});
}

// Of one material, or with NULL of all.
static inline double volume_in(grotto_yields yields, const char *material) {
    double sum = 0;
    for (size_t at = 0; at < yields.count; at++)
        sum += !material || !strcmp(yields.items[at].material, material) ? yields.items[at].volume : 0;
    return sum;
}

// By the last request, debris included.
static inline double mined(const char *material) {
    double sum = volume_in(report->yield, material);
    for (size_t at = 0; at < report->debris_count; at++)
        sum += volume_in(report->debris[at].yield, material);
    return sum;
}

// Of the whole cave.
static inline soup shell_soup(void) {
    soup all = {0};
    grotto_chunk_list chunks = list_chunks(whole_cave, grotto_log_edits(edit_log));
    for (size_t at = 0; at < chunks.count; at++) {
        grotto_chunk_def def = {chunks.keys[at], .output = shell_glb};
        grotto_piece *piece = NULL;
        assert_ok(grotto_log_find(edit_log, def.key, GROTTO_LAYER_SHELL, &def.edits, &error));
        assert_ok(grotto_piece_build(cave, &def, worker, &piece, &error));
        if (piece->scene.part_count)
            soup_add(&all, &piece->scene.parts[0].mesh, def.key);
        grotto_piece_free(piece);
        grotto_edits_free(&def.edits);
    }
    grotto_chunk_list_free(&chunks);
    return all;
}

// It must be a closed manifold. The volume is in m³.
static inline topology judge_soup(const soup *all) {
    // Fewer than four triangles close nothing.
    topology found = all->count >= 12 ? soup_topology(all) : (topology){.open_edges = all->count};
    cr_assert_null(topology_fault(found), "the shell has %s", topology_fault(found));
    found.air_volume *= pow(grotto_cave_describe(cave).voxel_size, 3);
    return found;
}

static inline topology judge_shell(void) {
    soup all = shell_soup();
    const topology found = judge_soup(&all);
    soup_free(&all);
    return found;
}

static const char *const extractors[] = {"mc33", "dual_contouring", "surface_nets"};

// Bare rock for 20 m round a point. `keys` are more of the spec's, each followed by a comma.
static inline void ask_rock(gr_vec3 at, const char *extractor, double voxel_size, const char *keys) {
    ask_cave("{%s 'pois': [], 'automata': false, 'dressing': false, 'extractor': '%s', 'voxel_size': %g, "
             "'bounds': {'min': [%f, %f, %f], 'max': [%f, %f, %f]}}",
             keys, extractor, voxel_size, at.x - 20, at.y - 20, at.z - 20, at.x + 20, at.y + 20, at.z + 20);
}

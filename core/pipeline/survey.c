// A cave's graph and its map.
#include "base/error.h"
#include "encode/graph/ores.h"
#include "encode/map/map.h"
#include "pipeline/range.h"
#include "pipeline/selection.h"
#include "pipeline/worker.h"

enum {
    WIDEST_ENDLESS_PART = 3000, // metres; every region in it must be planned
    MOST_TRACED_CHUNKS = 3000,
};

static const double COARSEST_TRACE = 1; // metres a cell; beyond it, narrow passages would vanish from the field

static grotto_status find_area(const grotto_cave *cave, const grotto_selection *selection, gr_area *area,
                               grotto_error *error) {
    *area = (gr_area){.radius = INFINITY};
    GR_TRY(gr_selection_box(cave, selection, &area->box, error));
    if (selection->extent == GROTTO_IN_SPHERE) {
        area->centre = gr_vec3_of(selection->center);
        area->radius = selection->radius;
    }
    if (!cave->resolved->endless || gr_box_is_empty(area->box))
        return GROTTO_OK;
    const gr_vec3 size = gr_sub(area->box.max, area->box.min);
    if (!(size.x <= WIDEST_ENDLESS_PART && size.z <= WIDEST_ENDLESS_PART))
        return gr_fail(error, GROTTO_OVER_LIMIT,
                       "The graph or map of an endless cave is limited to %d m a side. Ask for it in parts.",
                       WIDEST_ENDLESS_PART);
    const double reach = gr_chunk_size(cave->resolved->voxel_size, 0) * GROTTO_MAX_CHUNK_INDEX;
    area->box = gr_box_intersection(area->box, gr_box_around((gr_vec3){0}, reach));
    return GROTTO_OK;
}

static gr_box graph_extent(const gr_graph *graph) {
    gr_box box = gr_box_empty();
    for (size_t i = 0; i < graph->node_count; i++)
        box = gr_box_union(box, gr_graph_node_box(&graph->nodes[i]));
    for (size_t i = 0; i < graph->passage_count; i++)
        for (size_t j = 0; j < graph->passages[i].point_count; j++)
            box = gr_box_union(box, gr_graph_point_box(&graph->passages[i].points[j]));
    return box;
}

// GROTTO_OVER_LIMIT if this level is too fine for so much cave.
static grotto_status trace_level(const grotto_cave *cave, gr_box box, int32_t lod, const gr_job *job,
                                 gr_relief *relief) {
    const double voxel_size = cave->resolved->voxel_size, cell = gr_chunk_size(voxel_size, lod) / GROTTO_CHUNK_CELLS;
    const grotto_selection selection = {
        .extent = GROTTO_IN_BOX,
        .box = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}},
        .lod = lod,
    };
    grotto_chunk_list chunks = {0};
    if (!gr_box_is_empty(box))
        GR_TRY(grotto_cave_list_chunks(cave, &selection, (grotto_edits){0}, MOST_TRACED_CHUNKS, &chunks, job->error));
    gr_box walls = gr_box_empty();
    for (size_t i = 0; i < chunks.count; i++)
        walls = gr_box_union(walls, gr_chunks_box(voxel_size, chunks.keys[i], chunks.keys[i]));
    walls = chunks.count ? gr_box_intersection(walls, box) : (gr_box){0};
    const gr_vec3 size = gr_sub(walls.max, walls.min);
    const grotto_status status = gr_max(size.x, gr_max(size.y, size.z)) > cell * GR_RELIEF_SIDE
                                     ? GROTTO_OVER_LIMIT
                                     : gr_relief_trace(cave->field, cell, chunks, walls, job, relief);
    grotto_chunk_list_free(&chunks);
    return status;
}

// Traced from the field at the finest level that is cheap enough, or else sketched from the graph.
static grotto_status make_relief(const grotto_cave *cave, const gr_graph *graph, gr_box box, const gr_job *job,
                                 gr_relief *relief) {
    const gr_box planned = gr_box_intersection(graph_extent(graph), box);
    const bool can_sketch = !gr_box_is_empty(planned);
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++) {
        // In a trace the sky over a terrain counts as air, and would hide the cave.
        if (can_sketch &&
            (cave->resolved->terrain.enabled || (lod > 0 && cave->resolved->voxel_size * (1 << lod) > COARSEST_TRACE)))
            break;
        const grotto_status status = trace_level(cave, box, lod, job, relief);
        if (status != GROTTO_OVER_LIMIT)
            return status;
    }
    if (can_sketch)
        return gr_relief_sketch(graph, planned, job, relief);
    return gr_fail(job->error, GROTTO_OVER_LIMIT,
                   "A map of a cave with no passages is limited to %d chunks, and %d cells a side, at the coarsest "
                   "level. Ask for a smaller part.",
                   MOST_TRACED_CHUNKS, GR_RELIEF_SIDE);
}

static grotto_status write_map(const grotto_cave *cave, const gr_graph *graph, gr_box box, const gr_job *job,
                               gr_buffer *svg) {
    gr_relief relief;
    GR_TRY(make_relief(cave, graph, box, job, &relief));
    gr_map_write(cave->resolved, graph, &relief, job->scratch, svg);
    return GROTTO_OK;
}

static grotto_status write_survey(const grotto_cave *cave, const grotto_selection *selection, grotto_worker *worker,
                                  const grotto_cancel *cancel, bool as_map, grotto_bytes *bytes, grotto_error *error) {
    *bytes = (grotto_bytes){0};
    gr_area area;
    GR_TRY(find_area(cave, selection, &area, error));
    const gr_job job = gr_worker_begin(worker, cancel, error);
    gr_graph graph;
    gr_buffer text = {0};
    grotto_status status = gr_graph_gather(cave->plan, as_map ? NULL : cave->field, area, &job, &graph);
    if (status == GROTTO_OK && !as_map)
        status = gr_graph_gather_ores(cave->field, cave->resolved, area, &job, &graph);
    gr_worker_lap(worker, GROTTO_STAGE_PLAN);
    if (status == GROTTO_OK && as_map)
        status = write_map(cave, &graph, area.box, &job, &text);
    else if (status == GROTTO_OK)
        gr_graph_write_json(&graph, &text);
    gr_graph_free(&graph);
    gr_worker_lap(worker, GROTTO_STAGE_ENCODE);
    gr_worker_end(worker);
    if (status == GROTTO_OK)
        return gr_buffer_finish(&text, bytes, error);
    gr_buffer_free(&text);
    return status;
}

grotto_status grotto_cave_write_graph(const grotto_cave *cave, const grotto_selection *selection, grotto_worker *worker,
                                      const grotto_cancel *cancel, grotto_bytes *json, grotto_error *error) {
    return write_survey(cave, selection, worker, cancel, false, json, error);
}

grotto_status grotto_cave_write_map(const grotto_cave *cave, const grotto_selection *selection, grotto_worker *worker,
                                    const grotto_cancel *cancel, grotto_bytes *svg, grotto_error *error) {
    return write_survey(cave, selection, worker, cancel, true, svg, error);
}

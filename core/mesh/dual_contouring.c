// Dual Contouring (Ju, Losasso, Schaefer and Warren, 2002): the field itself gives each crossing and its normal, and a
// sheet's vertex goes where their planes meet, so edges and corners survive.
#include "mesh/crossing.h"
#include "mesh/dual.h"
#include "mesh/qef.h"

#include <string.h>

// Cosines. A vertex is creased where its normals form tight groups that lie well apart. Rough rock, whose normals
// scatter, stays smooth and keeps one vertex a cell.
static const double ONE_FACE = 0.96;  // 16 degrees
static const double TWO_FACES = 0.64; // 50 degrees

// One sheet's crossings, measured from its cell's corner.
typedef struct hermite {
    int count;
    int edges[GR_EDGES];
    const gr_crossing *crossings[GR_EDGES];
    gr_vec3 points[GR_EDGES], normals[GR_EDGES];
    gr_vec3 mean, faceted_mean; // the second after `smoothness`
    double smoothness;          // the mean of the edges'
} hermite;

static gr_vec3 point_on(int edge, double share) {
    const int axis = edge >> 2;
    double point[3];
    point[axis] = share;
    point[gr_next_axis(axis)] = edge & 1;
    point[gr_previous_axis(axis)] = edge >> 1 & 1;
    return gr_vec3_of(point);
}

// Returns the numbers of the next sheet's crossings.
static const uint32_t *read_sheet(const gr_mesh_input *input, gr_sheet sheet, const gr_crossing *crossings,
                                  const uint32_t *numbers, hermite *data) {
    gr_vec3 sum = {0}, faceted_sum = {0};
    double smoothness_sum = 0;
    int count = 0;
    for (uint32_t left = sheet.edges; left; left &= left - 1, count++) {
        const gr_crossing *crossing = &crossings[numbers[count]];
        const int edge = __builtin_ctz(left);
        const float smoothness = gr_edge_smoothness(input, gr_index_of(crossing->at), crossing->axis);
        data->edges[count] = edge;
        data->crossings[count] = crossing;
        data->points[count] = point_on(edge, crossing->share);
        data->normals[count] = (gr_vec3){crossing->normal[0], crossing->normal[1], crossing->normal[2]};
        sum = gr_add(sum, data->points[count]);
        faceted_sum = gr_add(faceted_sum, point_on(edge, gr_towards_middle(crossing->share, smoothness)));
        smoothness_sum += smoothness;
    }
    data->count = count;
    data->mean = gr_scale(sum, 1.0 / count);
    data->faceted_mean = gr_scale(faceted_sum, 1.0 / count);
    data->smoothness = smoothness_sum / count;
    return numbers + count;
}

// From the mean of the crossings to where their planes meet.
static gr_vec3 sharpening(const hermite *data) {
    gr_qef qef = {0};
    for (int i = 0; i < data->count; i++)
        gr_qef_add(&qef, gr_sub(data->points[i], data->mean), data->normals[i]);
    return gr_qef_solve(qef, (gr_box){gr_scale(data->mean, -1), gr_sub((gr_vec3){1, 1, 1}, data->mean)});
}

static void set_normal(gr_vec3 direction, float normal[3]) {
    const gr_vec3 unit = gr_normalize(direction);
    normal[0] = (float)unit.x;
    normal[1] = (float)unit.y;
    normal[2] = (float)unit.z;
}

// Gives each face that meets at a sharp vertex a copy of it, with that face's normal.
static void split_crease(const hermite *data, gr_dual_cell *links, gr_mesh *mesh) {
    gr_vec3 leaders[GR_MOST_CREASES], sums[GR_MOST_CREASES] = {{0}};
    uint64_t offsets = 0;
    int faces = 0;
    for (int i = 0; i < data->count; i++) {
        int face = 0;
        for (; face < faces && gr_dot(leaders[face], data->normals[i]) < ONE_FACE; face++)
            if (face + 1 == GR_MOST_CREASES || gr_dot(leaders[face], data->normals[i]) > TWO_FACES)
                return;
        if (face == faces)
            leaders[faces++] = data->normals[i];
        sums[face] = gr_add(sums[face], data->normals[i]);
        offsets |= (uint64_t)face << 4 * data->edges[i];
    }
    if (faces < 2)
        return;
    const uint32_t whole = links->first;
    links->first = mesh->vertex_count;
    links->offsets = offsets;
    for (int face = 0; face < faces; face++) {
        memcpy(mesh->positions[mesh->vertex_count], mesh->positions[whole], sizeof *mesh->positions);
        set_normal(sums[face], mesh->normals[mesh->vertex_count++]);
    }
}

// Sheets that share a cell, or fold back within it, stay at their means: their planes would lead them through each
// other.
static void place_sheet(const hermite *data, uint32_t vertex, gr_dual *dual) {
    const gr_cell cell = dual->sheets[vertex].cell;
    const uint16_t number = dual->cell_at[gr_index_of(cell.at)];
    gr_dual_cell *links = &dual->links[number];
    const bool alone = links->loop_count == 1 && !links->twice_met;
    gr_vec3 point = data->faceted_mean, normal = {0};
    if (alone)
        point = gr_add(point, gr_scale(sharpening(data), data->smoothness));
    for (int axis = 0; axis < 3; axis++)
        dual->mesh.positions[vertex][axis] =
            (int16_t)(cell.at[axis] * GR_SUBCELLS + gr_snap((float)gr_axis(point, axis)));
    dual->mesh.positions[vertex][3] = 0;
    for (int i = 0; i < data->count; i++) {
        normal = gr_add(normal, data->normals[i]);
        if (data->edges[i] % 4 == 0)
            dual->exact[number][data->edges[i] / 4] = data->crossings[i];
    }
    set_normal(normal, dual->mesh.normals[vertex]);
    if (alone)
        split_crease(data, links, &dual->mesh);
}

// Asks the field about each edge once. A normal that points to the edge's rock end belongs to detail finer than a cell.
static grotto_status probe_edges(const gr_mesh_input *input, gr_edge_numbers edges, const gr_job *job,
                                 gr_crossing **found) {
    gr_crossing *crossings = *found = GR_ALLOC(job->scratch, gr_crossing, edges.count);
    if (!crossings)
        return gr_no_memory(job->error);
    for (uint32_t i = 0; i < edges.count; i++) {
        int at[3];
        gr_sample_place(edges.keys[i] / 4, at);
        crossings[i] = (gr_crossing){.at = {(int8_t)at[0], (int8_t)at[1], (int8_t)at[2]}, .axis = edges.keys[i] % 4};
    }
    if (edges.count && !input->probe.find_crossings(input->probe.context, crossings, edges.count))
        return gr_no_memory(job->error);
    for (uint32_t i = 0; i < edges.count; i++) {
        gr_crossing *crossing = &crossings[i];
        const size_t sample = edges.keys[i] / 4;
        if ((crossing->normal[crossing->axis] > 0) == (input->volume.samples[sample] > 0))
            gr_gradient_normal(&input->volume, sample, crossing->axis, crossing->share, crossing->normal);
    }
    return GROTTO_OK;
}

grotto_status gr_place_dual_contouring(const gr_mesh_input *input, const gr_job *job, gr_dual *dual) {
    const size_t most = (size_t)dual->sheet_count * GR_EDGES;
    uint32_t *numbers = GR_ALLOC(job->scratch, uint32_t, most), *number = numbers; // of each sheet's edges in turn
    gr_edge_numbers edges;
    dual->exact = gr_arena_alloc(job->scratch, dual->cells.count, sizeof *dual->exact);
    if (!numbers || !dual->exact)
        return gr_no_memory(job->error);
    GR_TRY(gr_begin_numbering(most, job, &edges));
    for (const gr_sheet *sheet = dual->sheets; sheet < dual->sheets + dual->sheet_count; sheet++)
        for (uint32_t left = sheet->edges; left; left &= left - 1)
            *number++ = gr_number_edge(&edges, gr_edge_key(gr_index_of(sheet->cell.at), __builtin_ctz(left)));

    gr_crossing *crossings = NULL;
    GR_TRY(probe_edges(input, edges, job, &crossings));
    const uint32_t *next = numbers;
    for (uint32_t vertex = 0; vertex < dual->sheet_count; vertex++) {
        hermite data;
        next = read_sheet(input, dual->sheets[vertex], crossings, next, &data);
        place_sheet(&data, vertex, dual);
    }
    return GROTTO_OK;
}

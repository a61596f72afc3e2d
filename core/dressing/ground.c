#include "dressing/ground.h"

#include "base/error.h"
#include "field/spot.h"

// A point among the samples: its cell, counted from the chunk's corner, and its place in that cell.
typedef struct place {
    int32_t at[3];
    float share[3];
} place;

static const ptrdiff_t strides[3] = {1, GR_SIDE, (ptrdiff_t)GR_SIDE *GR_SIDE};

void gr_ground_open(const gr_field *field, const gr_spec *spec, grotto_chunk_key key, gr_volume volume,
                    const gr_job *job, gr_ground *ground) {
    const double cell = spec->voxel_size * (1 << key.lod);
    *ground = (gr_ground){
        .field = field,
        .job = job,
        .key = key,
        .volume = volume,
        .cell = cell,
        .per_cell = 1 / cell,
        .smoothness = (float)spec->smoothness,
        .box = gr_chunk_box(key, cell),
    };
    for (size_t z = 0; z < GR_SIDE; z++) {
        uint64_t air = 0;
        for (size_t y = 0; y < GR_SIDE; y++)
            air |= volume.air[z * GR_SIDE + y];
        ground->walled[z] |= air | air >> 1;
        ground->walled[z ? z - 1 : 0] |= air | air >> 1;
    }
}

grotto_status gr_ground_close(gr_ground *ground) {
    for (uint32_t at = 0; at < ground->neighbours.count; at++)
        gr_chunk_field_close(ground->neighbours.items[at].field);
    return ground->status;
}

static grotto_status find_neighbour(gr_ground *ground, grotto_chunk_key key, gr_neighbour **found) {
    uint32_t at = 0;
    while (at < ground->neighbours.count && memcmp(&ground->neighbours.items[at].key, &key, sizeof key) != 0)
        at++;
    if (at == ground->neighbours.count) {
        gr_neighbour added = {.key = key, .bricks = GR_ZEROED(ground->job->scratch, float *, GR_WINDOW_BRICKS)};
        GR_TRY(gr_chunk_field_open(ground->field, key, (grotto_edits){0}, ground->job, &added.field));
        if (!added.bricks || !GR_PUSH(ground->job->scratch, &ground->neighbours, added))
            return gr_no_memory(ground->job->error);
    }
    *found = &ground->neighbours.items[at];
    return GROTTO_OK;
}

static bool is_in_volume(int32_t index) {
    return index >= -GR_HALO && index < GR_CELLS + GR_HALO;
}

static grotto_status sample_outside(gr_ground *ground, const int32_t at[3], float *value) {
    int32_t chunks[3], brick[3];
    size_t brick_index = 0, sample_index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        chunks[axis] = is_in_volume(at[axis]) ? 0 : at[axis] >> __builtin_ctz(GR_CELLS);
        const int32_t within = at[axis] - chunks[axis] * GR_CELLS + GR_HALO;
        brick[axis] = within / GR_BRICK;
        brick_index = brick_index * GR_WINDOW + (size_t)brick[axis];
        sample_index |= (size_t)(within % GR_BRICK) << gr_brick_shift(axis);
    }
    const grotto_chunk_key own = ground->key;
    gr_neighbour *neighbour = NULL;
    GR_TRY(find_neighbour(ground, (grotto_chunk_key){own.lod, own.x + chunks[0], own.y + chunks[1], own.z + chunks[2]},
                          &neighbour));
    float **values = &neighbour->bricks[brick_index];
    if (!*values) {
        *values = GR_ALLOC(ground->job->scratch, float, GR_BATCH);
        GR_TRY(*values ? gr_chunk_field_sample_brick(neighbour->field, brick, *values)
                       : gr_no_memory(ground->job->error));
    }
    *value = (*values)[sample_index];
    return GROTTO_OK;
}

static float sample(gr_ground *ground, const int32_t at[3]) {
    float value = -GR_BAND;
    if (is_in_volume(at[0]) && is_in_volume(at[1]) && is_in_volume(at[2]))
        value = ground->volume.samples[gr_sample_index(at[0], at[1], at[2])];
    else if (ground->status == GROTTO_OK)
        ground->status = sample_outside(ground, at, &value);
    return value;
}

// Facets draw every crossing towards the middle of its edge, as samples of one size would.
static float faceted(const gr_ground *ground, float value) {
    if (ground->smoothness == 1)
        return value;
    return value * ground->smoothness + (value > 0 ? 0.5F : -0.5F) * (1 - ground->smoothness);
}

static place place_of(const gr_ground *ground, gr_vec3 point) {
    const int32_t key[3] = {ground->key.x, ground->key.y, ground->key.z};
    place found;
    for (int axis = 0; axis < 3; axis++) {
        const double cells = gr_axis(point, axis) * ground->per_cell;
        const int32_t truncated = (int32_t)cells, whole = truncated - (truncated > cells);
        found.at[axis] = whole - key[axis] * GR_CELLS;
        found.share[axis] = (float)(cells - whole);
    }
    return found;
}

static bool holds_cell(int32_t index) {
    return is_in_volume(index) && is_in_volume(index + 1);
}

// With X running fastest.
static void read_corners(gr_ground *ground, const int32_t at[3], float corners[8]) {
    if (holds_cell(at[0]) && holds_cell(at[1]) && holds_cell(at[2])) {
        const float *first = ground->volume.samples + gr_sample_index(at[0], at[1], at[2]);
        for (int corner = 0; corner < 8; corner++)
            corners[corner] = first[(corner & 1) + (corner >> 1 & 1) * strides[1] + (corner >> 2) * strides[2]];
    } else {
        for (int corner = 0; corner < 8; corner++)
            corners[corner] =
                sample(ground, (int32_t[]){at[0] + (corner & 1), at[1] + (corner >> 1 & 1), at[2] + (corner >> 2)});
    }
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = faceted(ground, corners[corner]);
}

static float mix(float a, float b, float share) {
    return a * (1 - share) + b * share; // in this form, two of one sign never give the other
}

static float on_face(const float corners[8], const float share[3], int axis, int side) {
    const int first = side << axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
    return mix(mix(corners[first], corners[first | 1 << u], share[u]),
               mix(corners[first | 1 << v], corners[first | 1 << u | 1 << v], share[u]), share[v]);
}

float gr_ground_value(gr_ground *ground, gr_vec3 point) {
    const place found = place_of(ground, point);
    float corners[8];
    read_corners(ground, found.at, corners);
    return mix(on_face(corners, found.share, 1, 0), on_face(corners, found.share, 1, 1), found.share[1]);
}

// The value where the line passes the layer of samples `line->at[axis]`.
static inline float on_layer(gr_ground *ground, const place *line, int axis, bool in_volume) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    float values[4];
    if (in_volume && is_in_volume(line->at[axis])) {
        const float *first = ground->volume.samples + gr_sample_index(line->at[0], line->at[1], line->at[2]);
        for (int corner = 0; corner < 4; corner++)
            values[corner] = first[(corner & 1) * strides[u] + (corner >> 1) * strides[v]];
    } else {
        for (int corner = 0; corner < 4; corner++) {
            int32_t at[3] = {line->at[0], line->at[1], line->at[2]};
            at[u] += corner & 1;
            at[v] += corner >> 1;
            values[corner] = sample(ground, at);
        }
    }
    return mix(mix(faceted(ground, values[0]), faceted(ground, values[1]), line->share[u]),
               mix(faceted(ground, values[2]), faceted(ground, values[3]), line->share[u]), line->share[v]);
}

// Most layers have the same sign all round an upright line, which the rows of air tell at a glance.
static inline bool is_air_on_layer(gr_ground *ground, const place *line, int axis, bool in_volume) {
    if (axis == 1 && in_volume && is_in_volume(line->at[1])) {
        const uint64_t *row = ground->volume.air + gr_row_index(line->at[1], line->at[2]);
        const uint64_t any = (row[0] | row[GR_SIDE]) >> (line->at[0] + GR_HALO) & 3;
        if (!any || ((row[0] & row[GR_SIDE]) >> (line->at[0] + GR_HALO) & 3) == 3)
            return any;
    }
    return on_layer(ground, line, axis, in_volume) > 0;
}

// `line` is in the cell between two layers with these values.
static gr_hit hit_between(gr_ground *ground, gr_vec3 through, place line, int axis, float low, float high) {
    const int32_t key[3] = {ground->key.x, ground->key.y, ground->key.z};
    gr_hit hit = {.cell = (int64_t)key[axis] * GR_CELLS + line.at[axis], .facing = high > 0 ? 1 : -1};
    line.share[axis] = low / (low - high);
    float corners[8];
    read_corners(ground, line.at, corners);
    double position[3] = {through.x, through.y, through.z}, slope[3];
    position[axis] = ((double)hit.cell + line.share[axis]) * ground->cell;
    for (int along = 0; along < 3; along++) {
        position[along] = gr_to_millimetres(position[along]);
        slope[along] = on_face(corners, line.share, along, 1) - on_face(corners, line.share, along, 0);
    }
    hit.position = gr_vec3_of(position);
    hit.normal = gr_normalize(gr_vec3_of(slope));
    return hit;
}

static inline __attribute__((always_inline)) int cast(gr_ground *ground, gr_vec3 from, int axis, double end,
                                                      gr_hit *hits, int most) {
    const double start = gr_axis(from, axis);
    const int32_t step = end < start ? -1 : 1, last = place_of(ground, (gr_vec3){end, end, end}).at[axis] + (step > 0);
    place line = place_of(ground, from);
    const bool in_volume = holds_cell(line.at[(axis + 1) % 3]) && holds_cell(line.at[(axis + 2) % 3]);
    line.at[axis] += step < 0;
    int count = 0;
    for (bool before = is_air_on_layer(ground, &line, axis, in_volume); line.at[axis] != last && count < most;) {
        line.at[axis] += step;
        const bool now = is_air_on_layer(ground, &line, axis, in_volume);
        if (now != before) {
            place low = line, high = line;
            low.at[axis] -= step > 0;
            high.at[axis] += step < 0;
            const float below = on_layer(ground, &low, axis, in_volume),
                        above = on_layer(ground, &high, axis, in_volume);
            hits[count] = hit_between(ground, from, low, axis, below, above);
            const double at = gr_axis(hits[count].position, axis);
            count += at >= gr_min(start, end) && at <= gr_max(start, end);
        }
        before = now;
    }
    return count;
}

int gr_ground_cast(gr_ground *ground, gr_vec3 from, int axis, double end, gr_hit *hits, int most) {
    // Nearly all rays are upright, and a known axis makes the loop several times shorter.
    return axis == 1 ? cast(ground, from, 1, end, hits, most) : cast(ground, from, axis, end, hits, most);
}

int gr_ground_cast_across(gr_ground *ground, gr_vec3 through, int axis, gr_hit hits[GR_MOST_HITS]) {
    const double overshoot = 0.01; // takes in the hits that are rounded into the chunk
    double from[3] = {through.x, through.y, through.z};
    from[axis] = gr_axis(ground->box.min, axis) - overshoot;
    if (!gr_boxes_overlap(gr_box_around(gr_vec3_of(from), 2 * overshoot), ground->box) ||
        (axis == 1 && !gr_ground_is_open(ground, through, through)))
        return 0;
    const int count =
        gr_ground_cast(ground, gr_vec3_of(from), axis, gr_axis(ground->box.max, axis) + overshoot, hits, GR_MOST_HITS);
    int own = 0;
    for (int at = 0; at < count; at++)
        if (gr_ground_owns(ground, hits[at].position))
            hits[own++] = hits[at];
    return own;
}

bool gr_ground_owns(const gr_ground *ground, gr_vec3 point) {
    const gr_vec3 end = ground->box.max;
    return gr_box_contains(ground->box, point) && point.x < end.x && point.y < end.y && point.z < end.z;
}

bool gr_ground_is_open(const gr_ground *ground, gr_vec3 low, gr_vec3 high) {
    const place first = place_of(ground, gr_box_nearest(ground->box, low));
    const place last = place_of(ground, gr_box_nearest(ground->box, high));
    uint64_t columns = 0;
    for (int32_t z = first.at[2]; z <= last.at[2]; z++)
        columns |= ground->walled[z + GR_HALO];
    return columns >> (first.at[0] + GR_HALO) << (63 - (last.at[0] - first.at[0]));
}

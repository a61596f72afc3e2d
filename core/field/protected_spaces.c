// The rock round spaces that cannot be dug. Those spaces alone are sampled, on a lattice that all chunks of a level
// share, and a distance transform of their air gives how far each sample is from it.
#include "base/error.h"
#include "field/protection.h"

enum {
    FAR = 127, // a squared distance in cells that is past any that matters, and to which any of those can be added in a
               // byte
    STEPS = 30, // what a distance of one of the chunk's cells is stored as
};

// Cells by which the nearest sample of air may be farther off than the air is, in a hollow of the wall.
static const double sampling_slack = 1.1;

typedef struct block {
    const gr_level *level;
    int32_t first[3], bricks[3];
    size_t strides[3], count; // in samples
    uint8_t *squares;         // of the distances to air, in cells
} block;

bool gr_is_protected(const gr_field *field, const gr_region *region, uint32_t id) {
    if (id < region->chamber_count)
        return region == gr_plan_home(field->plan) && id < field->spec->poi_count && field->spec->pois[id].undiggable;
    const gr_link_spec *link = region->passages[region->stretches[id - region->chamber_count].passage].link;
    return link && link->undiggable;
}

// A passage runs on to the middle of the chambers at its ends, but there the rock round it is theirs.
static bool is_in_end_chamber(const gr_region *home, const gr_passage *passage, uint32_t station) {
    for (int end = 0; end < 2; end++) {
        const gr_chamber *chamber = &home->chambers[end ? passage->link->to : passage->link->from];
        const gr_vec3 centre = passage->stations[station].centre;
        if (gr_flat_distance(centre, chamber->position) < 0.55 * chamber->span * (1 - chamber->narrowing) &&
            centre.y > chamber->floor && centre.y < chamber->roof)
            return true;
    }
    return false;
}

static bool find_spaces(const gr_field *field, gr_box box, gr_arena *arena, gr_chosen_spaces *spaces) {
    const gr_region *home = gr_plan_home(field->plan);
    gr_ids ids = {0};
    bool complete = gr_index_find(home->index, box, arena, &ids);
    for (uint32_t at = 0; complete && at < ids.count; at++) {
        const uint32_t id = ids.items[at];
        if (!gr_is_protected(field, home, id))
            continue;
        if (id < home->chamber_count) {
            complete = GR_PUSH(arena, &spaces->chambers, id);
            continue;
        }
        gr_stretch stretch = home->stretches[id - home->chamber_count];
        const gr_passage *passage = &home->passages[stretch.passage];
        while (stretch.first < stretch.last && is_in_end_chamber(home, passage, stretch.first) &&
               is_in_end_chamber(home, passage, stretch.first + 1))
            stretch.first++;
        while (stretch.first < stretch.last && is_in_end_chamber(home, passage, stretch.last) &&
               is_in_end_chamber(home, passage, stretch.last - 1))
            stretch.last--;
        complete = stretch.first == stretch.last || GR_PUSH(arena, &spaces->stretches, stretch);
    }
    return complete;
}

// The window that starts this many bricks into the block.
static bool mark_air(const block *near, const int32_t start[3], const gr_region *home, const gr_chosen_spaces *spaces,
                     const gr_job *job) {
    int32_t first[3], size[3], side = 0;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = near->first[axis] + start[axis];
        size[axis] = (int32_t)gr_min(near->bricks[axis] - start[axis], GR_WINDOW);
        side = size[axis] > side ? size[axis] : side;
    }
    gr_window window;
    if (!gr_window_gather_chosen(near->level, first, side, home, spaces, job, &window) ||
        !gr_window_cull(&window, false, job->scratch))
        return false;
    for (int32_t at = 0; window.words && at < size[0] * size[1] * size[2]; at++) {
        const int32_t within[3] = {at % size[0], at / size[0] % size[1], at / size[0] / size[1]};
        gr_batch batch;
        gr_brick brick;
        gr_sample_window_brick(&window, job->isa, within[0], within[1], within[2], &batch, &brick);
        for (uint64_t air = brick.air; air; air &= air - 1) {
            size_t index = 0;
            for (int axis = 0; axis < 3; axis++)
                index += near->strides[axis] * (size_t)((start[axis] + within[axis]) * GR_BRICK +
                                                        gr_coordinate_in_brick(__builtin_ctzll(air), axis));
            near->squares[index] = 0;
        }
    }
    return true;
}

static void lower(uint8_t *restrict squares, const uint8_t *restrict others, uint8_t more, size_t count) {
    for (size_t at = 0; at < count; at++) {
        const uint8_t other = (uint8_t)(others[at] + more);
        squares[at] = other < squares[at] ? other : squares[at];
    }
}

// The transform is separable. Rows are taken to run on into each other, which is wrong only within `reach` of the
// block's faces.
static void transform(const block *near, size_t reach, uint8_t *spare) {
    for (int axis = 0; axis < 3; axis++) {
        memcpy(spare, near->squares, near->count);
        for (size_t apart = 1; apart <= reach; apart++) {
            const size_t offset = apart * near->strides[axis];
            lower(near->squares, spare + offset, (uint8_t)(apart * apart), near->count - offset);
            lower(near->squares + offset, spare, (uint8_t)(apart * apart), near->count - offset);
        }
    }
}

static block block_round(const gr_level *level, gr_box box) {
    block near = {level, .count = 1};
    for (int axis = 0; axis < 3; axis++) {
        near.first[axis] = (int32_t)floor((gr_axis(box.min, axis) / level->cell + GR_HALO) / GR_BRICK);
        near.bricks[axis] =
            (int32_t)floor((gr_axis(box.max, axis) / level->cell + GR_HALO) / GR_BRICK) + 1 - near.first[axis];
        near.strides[axis] = near.count;
        near.count *= (size_t)near.bricks[axis] * GR_BRICK;
    }
    return near;
}

// Turns the block's squares into the lattice's samples, in place. Those past `reach` may be too large, so all count as
// that.
static gr_window_lattice lattice_of(const block *near, double reach, const gr_level *own) {
    int8_t distances[FAR + 1], *samples = (int8_t *)near->squares;
    for (int square = 0; square <= FAR; square++) {
        const double metres = (gr_min(sqrt(square), reach) - sampling_slack) * near->level->cell - GR_PROTECTED_METRES;
        distances[square] = (int8_t)gr_clamp(floor(metres / own->cell * STEPS), -INT8_MAX, INT8_MAX);
    }
    for (size_t at = 0; at < near->count; at++)
        samples[at] = distances[near->squares[at]];
    gr_window_lattice lattice = {.anchor = gr_place_of_brick(near->first, 0, 0, 0, near->level->lod),
                                 .samples = samples,
                                 .row = (int32_t)near->strides[2],
                                 .layer = (int32_t)near->strides[1],
                                 .per_step = 1 / (float)(GR_SUBCELLS << near->level->lod),
                                 .metres = 1.0F / STEPS};
    for (int axis = 0; axis < 3; axis++)
        lattice.last[axis] = (float)(near->bricks[axis] * GR_BRICK) - 1.001F;
    return lattice;
}

grotto_status gr_measure_protected_spaces(gr_chunk_field *chunk, gr_box box, gr_arena *arena,
                                          gr_window_lattice *lattice) {
    const gr_field *field = chunk->field;
    const gr_job *job = chunk->job;
    *lattice = (gr_window_lattice){0};
    if (!field->has_undiggable || gr_box_is_empty(box))
        return GROTTO_OK;
    // Finer cells than half a metre would cost much more, and gain nothing.
    const gr_level *level = chunk->level;
    while (level->cell < 0.5)
        level++;
    const double reach = ceil((GR_PROTECTED_METRES + 1.05 * chunk->level->band) / level->cell + sampling_slack);
    box = gr_box_grow(box, (reach + 2) * level->cell);
    gr_chosen_spaces spaces = {0};
    if (!find_spaces(field, gr_box_grow(box, 2 * level->margin + level->slab + 4), job->scratch, &spaces))
        return gr_no_memory(job->error);
    if (!spaces.chambers.count && !spaces.stretches.count)
        return GROTTO_OK;

    block near = block_round(level, box);
    near.squares = GR_ALLOC(arena, uint8_t, near.count + sizeof(int32_t)); // a lookup reads whole words
    uint8_t *spare = GR_ALLOC(job->scratch, uint8_t, near.count);
    if (!near.squares || !spare)
        return gr_no_memory(job->error);
    memset(near.squares, FAR, near.count + sizeof(int32_t));
    for (int32_t z = 0; z < near.bricks[2]; z += GR_WINDOW)
        for (int32_t y = 0; y < near.bricks[1]; y += GR_WINDOW)
            for (int32_t x = 0; x < near.bricks[0]; x += GR_WINDOW)
                if (!mark_air(&near, (int32_t[]){x, y, z}, gr_plan_home(field->plan), &spaces, job))
                    return gr_no_memory(job->error);
    if (!memchr(near.squares, 0, near.count))
        return GROTTO_OK;
    transform(&near, (size_t)reach, spare);
    *lattice = lattice_of(&near, reach, chunk->level);
    return GROTTO_OK;
}

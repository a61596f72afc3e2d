#include "encode/unwrap.h"

#include "base/error.h"
#include "encode/projection.h"
#include "encode/teeth.h"
#include "encode/uv_warp.h"
#include "mesh/copy.h"

enum {
    // Of one part: one for each facing, and then more for other textures. Past that, triangles take their facing's.
    MOST_GROUPS = 12
};

// The triangles that share a material.
typedef struct group {
    gr_facing facing;
    uint8_t texture;
    uint32_t first, count; // in `order`
} group;

// From a chunk's lattice to places in a texture, in tiles.
typedef struct tiling {
    double corner[3], step; // the corner is wrapped, so that floats stay precise far out
    bool is_warped;
    gr_uv_warp warp;
} tiling;

static tiling tiling_of(const gr_scene *scene, double tile, bool is_warped) {
    tiling made = {.step = gr_step_size(scene->voxel_size, scene->key.lod) / tile,
                   .is_warped = is_warped,
                   .warp = gr_uv_warp_of(scene->voxel_size, scene->key, tile)};
    for (int axis = 0; axis < 3; axis++) {
        const double tiles = gr_key_axis(scene->key, axis) * gr_chunk_size(scene->voxel_size, scene->key.lod) / tile;
        made.corner[axis] = tiles - floor(tiles);
    }
    return made;
}

static void find_place(const tiling *tiles, const int16_t position[3], float place[3]) {
    float shift[3] = {0};
    if (tiles->is_warped)
        gr_warp_at(&tiles->warp, position, shift);
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (float)(tiles->corner[axis] + position[axis] * tiles->step + shift[axis]);
    for (int axis = 0; tiles->is_warped && axis < 3; axis++) // only generated textures are, whose texels are far larger
        place[axis] = gr_round_to_step(place[axis], 0x1p-12F);
}

// The spec's size is that of most textures' tiles. The others keep their proportion to it.
static tiling generated_tiling(const gr_scene *scene, gr_texture texture) {
    const double proportion = gr_textures[texture].size / gr_textures[GR_TEXTURE_STONE].size;
    return tiling_of(scene, scene->look->geology.textures.size * proportion, true);
}

typedef struct unwrapper {
    const gr_mesh *source;
    const gr_look *look;
    uint32_t extras;
    group groups[MOST_GROUPS];
    uint8_t group_count;
    uint8_t *sides, *textures, *group_of; // each triangle's projection, texture on a wall, and group
    uint32_t *order;                      // the triangles, group by group
    uint32_t *copies; // by vertex and then projection: its latest copy's number in all groups + 1, or 0
    uint32_t *needed; // the indices in that of a group's vertices
    uint32_t copied;  // how many vertices the earlier groups have
    tiling tiles;     // of the group that is being gathered
} unwrapper;

static float sum_of_normals(const gr_mesh *mesh, const uint32_t corners[3], int axis) {
    return mesh->normals[corners[0]][axis] + mesh->normals[corners[1]][axis] + mesh->normals[corners[2]][axis];
}

static uint8_t side_of(const gr_mesh *mesh, const uint32_t corners[3]) {
    float sum[3];
    for (int axis = 0; axis < 3; axis++)
        sum[axis] = sum_of_normals(mesh, corners, axis);
    return gr_projection_for(sum);
}

// Within 60 degrees of it, which is as far as any triangle is from its own side.
static bool faces_side(const gr_mesh *mesh, const uint32_t corners[3], uint8_t side) {
    const float sum = sum_of_normals(mesh, corners, side / 2);
    return (side % 2 ? -sum : sum) > 3 * 0.5F;
}

static bool shows_texture(const gr_mesh *mesh, const uint32_t corners[3], uint8_t texture) {
    bool shows = false;
    for (int corner = 0; corner < 3; corner++) {
        const gr_texture_blend *blend = &mesh->blends[corners[corner]];
        shows |= blend->first == texture || (blend->second == texture && blend->share > 0);
    }
    return shows;
}

static uint8_t heaviest_texture(const gr_texture_blend *blends, const uint32_t corners[3]) {
    uint8_t heaviest = blends[corners[0]].first;
    if (heaviest == blends[corners[1]].first && heaviest == blends[corners[2]].first)
        return heaviest;
    int weights[GR_BLENDED_TEXTURES] = {0};
    for (int corner = 0; corner < 3; corner++) {
        const gr_texture_blend *blend = &blends[corners[corner]];
        weights[blend->first] += 255 - blend->share;
        weights[blend->second] += blend->share;
    }
    for (int corner = 1; corner < 3; corner++)
        if (weights[blends[corners[corner]].first] > weights[heaviest])
            heaviest = blends[corners[corner]].first;
    return heaviest;
}

static bool label_triangles(unwrapper *work, const gr_job *job) {
    gr_arena *arena = job->scratch;
    const gr_mesh *source = work->source;
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++)
        work->sides[triangle] = side_of(source, source->indices + 3 * triangle);
    if (!(work->extras & GROTTO_EXTRA_TEXTURES))
        return true;
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++)
        work->textures[triangle] = heaviest_texture(source->blends, source->indices + 3 * triangle);
    const gr_arena_mark mark = gr_arena_save(arena);
    gr_half_edges edges;
    if (!gr_pair_half_edges(job->isa, source->indices, source->triangle_count, arena, &edges))
        return false;
    gr_remove_teeth(source, &edges, faces_side, work->sides);
    gr_remove_teeth(source, &edges, shows_texture, work->textures);
    gr_arena_rewind(arena, mark);
    return true;
}

static bool is_generated(const unwrapper *work, gr_facing facing) {
    return work->extras & GROTTO_EXTRA_TEXTURES && !work->look->geology.textures.urls[facing];
}

static uint8_t find_group(unwrapper *work, size_t triangle) {
    const gr_facing facing = gr_projections[work->sides[triangle]].facing;
    if (!is_generated(work, facing))
        return (uint8_t)facing;
    const uint8_t own = work->textures[triangle];
    const uint8_t texture = facing == GR_FACING_WALL ? own : gr_textures[own].level;
    for (uint8_t at = 0; at < work->group_count; at++)
        if (work->groups[at].facing == facing && work->groups[at].texture == texture)
            return at;
    if (work->group_count == MOST_GROUPS)
        return (uint8_t)facing;
    work->groups[work->group_count] = (group){facing, .texture = texture};
    return work->group_count++;
}

static void sort_triangles(unwrapper *work) {
    const gr_mesh *source = work->source;
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++)
        work->groups[work->group_count++] = (group){facing, .texture = work->look->textures[facing]};
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++) {
        work->group_of[triangle] = find_group(work, triangle);
        work->groups[work->group_of[triangle]].count++;
    }
    for (uint32_t at = 0, end = 0; at < work->group_count; at++)
        work->groups[at].first = end += work->groups[at].count;
    for (uint32_t triangle = source->triangle_count; triangle-- > 0;)
        work->order[--work->groups[work->group_of[triangle]].first] = triangle;
}

// A user's own picture has its own colours, so under it the vertices are grey: they keep only their occlusion. It is a
// picture of the bedrock, so ores and paints keep their colours.
static void add_vertex(const unwrapper *work, uint32_t vertex, const gr_projection *side, gr_mesh *mesh) {
    const uint32_t added = mesh->vertex_count++;
    float place[3];
    find_place(&work->tiles, work->source->positions[vertex], place);
    gr_copy_vertex(work->source, vertex, mesh, added);
    mesh->uvs[added][0] = side->u_sign * place[side->u_axis];
    mesh->uvs[added][1] = side->v_sign * place[side->v_axis];
    if (!mesh->tangents)
        return;
    gr_find_tangent(mesh->normals[added], side, mesh->tangents[added]);
    const gr_surface *surface = &work->source->surfaces[vertex];
    if (is_generated(work, side->facing))
        gr_brighten_for_texture(mesh->colours[added]);
    else if (surface->stratum != GR_NO_STRATUM)
        memset(mesh->colours[added], 255 - (int)((255 - surface->openness) * work->look->geology.occlusion), 3);
}

static bool reserve(const unwrapper *work, size_t corners, gr_arena *arena, gr_mesh *mesh) {
    const uint32_t extras = work->extras;
    gr_mesh like = *work->source;
    like.surfaces = extras & GROTTO_EXTRA_SURFACE ? like.surfaces : NULL;
    like.blends = extras & GROTTO_EXTRA_BLEND ? like.blends : NULL;
    if (!gr_reserve_like(&like, corners, corners / 3, arena, mesh))
        return false;
    mesh->uvs = gr_arena_alloc(arena, corners, sizeof *mesh->uvs);
    if (extras & GROTTO_EXTRA_TEXTURES)
        mesh->tangents = gr_arena_alloc(arena, corners, sizeof *mesh->tangents);
    return mesh->uvs && (mesh->tangents || !(extras & GROTTO_EXTRA_TEXTURES));
}

// Whether a corner needs a new copy cannot be predicted, so the copies are first numbered without a branch.
static void gather(unwrapper *work, const group *triangles, gr_mesh *mesh) {
    const uint32_t *order = work->order + triangles->first, *sources = work->source->indices, copied = work->copied;
    uint32_t *restrict indices = mesh->indices, *restrict needed = work->needed, *copies = work->copies, count = 0;
    for (size_t at = 0, end = triangles->count; at < end; at++) {
        const size_t triangle = order[at];
        const uint32_t side = work->sides[triangle];
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t copy = needed[count] = sources[3 * triangle + corner] * GR_PROJECTIONS + side;
            const uint32_t known = copies[copy] - copied - 1, number = known < count ? known : count;
            copies[copy] = copied + number + 1;
            indices[3 * at + corner] = number;
            count += known >= count;
        }
    }
    for (uint32_t at = 0; at < count; at++)
        add_vertex(work, needed[at] / GR_PROJECTIONS, &gr_projections[needed[at] % GR_PROJECTIONS], mesh);
    mesh->triangle_count = triangles->count;
    work->copied += count;
}

grotto_status gr_add_unwrapped(gr_scene *scene, const gr_part *part, uint32_t extras, const gr_job *job) {
    const gr_mesh *source = &part->mesh;
    unwrapper work = {.source = source,
                      .look = scene->look,
                      .extras = extras,
                      .sides = GR_ALLOC(job->scratch, uint8_t, source->triangle_count),
                      .textures = GR_ALLOC(job->scratch, uint8_t, source->triangle_count),
                      .group_of = GR_ALLOC(job->scratch, uint8_t, source->triangle_count),
                      .order = GR_ALLOC(job->scratch, uint32_t, source->triangle_count),
                      .copies = GR_ZEROED(job->scratch, uint32_t, (size_t)source->vertex_count * GR_PROJECTIONS),
                      .needed = GR_ALLOC(job->scratch, uint32_t, 3 * (size_t)source->triangle_count)};
    if (!work.sides || !work.textures || !work.group_of || !work.order || !work.copies || !work.needed ||
        !label_triangles(&work, job))
        return gr_no_memory(job->error);
    sort_triangles(&work);
    for (const group *triangles = work.groups; triangles < work.groups + work.group_count; triangles++) {
        if (!triangles->count)
            continue;
        gr_part *added = &scene->parts[scene->part_count++];
        *added = *part;
        added->facing = triangles->facing;
        added->texture = triangles->texture;
        if (!reserve(&work, 3 * (size_t)triangles->count, job->scratch, &added->mesh))
            return gr_no_memory(job->error);
        work.tiles = is_generated(&work, triangles->facing)
                         ? generated_tiling(scene, triangles->texture)
                         : tiling_of(scene, scene->look->geology.textures.size, false);
        gather(&work, triangles, &added->mesh);
    }
    return GROTTO_OK;
}

grotto_status gr_unwrap_lava(const gr_scene *scene, gr_part *part, const gr_job *job) {
    gr_mesh *mesh = &part->mesh;
    mesh->uvs = gr_arena_alloc(job->scratch, mesh->vertex_count, sizeof *mesh->uvs);
    if (!mesh->uvs)
        return gr_no_memory(job->error);
    const tiling tiles = generated_tiling(scene, GR_TEXTURE_LAVA);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float place[3];
        find_place(&tiles, mesh->positions[vertex], place);
        memcpy(mesh->uvs[vertex], (float[2]){place[0], place[2]}, sizeof *mesh->uvs);
    }
    part->texture = GR_TEXTURE_LAVA;
    return GROTTO_OK;
}

// A triangle of a throat is clipped by its door's plane (Sutherland and Hodgman, 1974). The casing keeps every other
// well inside the box or well outside it, so those go whole. All is worked out from positions in the world, so every
// chunk finds the same.
#include "mesh/doorframes.h"

#include "base/list.h"
#include "field/pieces.h"
#include "mesh/trim.h"

#include <string.h>

// In cells: how far a stand-in's or a throat's triangles may stray from its faces.
static const double stray = 1.25;
// In voxels. A vertex this near a door's plane is moved on to it, which spares the cut a sliver.
static const double on_plane = 0.2;

typedef struct corner {
    gr_vec3 at;   // from gr_to_door. Z is 0 on the cut
    uint32_t one; // a vertex of the mesh, and a share of the way to another, for the attributes
    uint32_t other;
    double share;
} corner;

typedef struct vertex {
    int16_t position[4];
    float normal[3];
    uint8_t colour[4];
    float uv[2];
} vertex;

typedef struct cutter {
    const gr_doorframe_def *def;
    const gr_mesh *mesh;
    gr_arena *scratch;
    double cell, step;
    gr_vec3 origin; // the chunk's corner, in steps
    GR_LIST(const gr_piece *) pieces;
    GR_LIST(vertex) added; // numbered after the mesh's own
    gr_ids indices;
    bool failed;
} cutter;

static gr_vec3 position_of(const cutter *cut, uint32_t index) {
    const int16_t *at = cut->mesh->positions[index];
    return gr_scale(gr_add(cut->origin, (gr_vec3){at[0], at[1], at[2]}), cut->step);
}

// The nearest point of the rectangle's outline.
static gr_vec3 on_frame(const gr_door_spec *door, gr_vec3 point) {
    const double half = door->width / 2;
    gr_vec3 at = {gr_clamp(point.x, -half, half), gr_clamp(point.y, 0, door->height), 0};
    if (half - fabs(at.x) < gr_min(at.y, door->height - at.y))
        at.x = at.x < 0 ? -half : half;
    else
        at.y = at.y < door->height / 2 ? 0 : door->height;
    return at;
}

static uint32_t index_of(cutter *cut, const gr_door *door, corner point) {
    const gr_mesh *mesh = cut->mesh;
    if (point.at.z != 0)
        return point.one;
    vertex made = {0};
    const gr_vec3 world = gr_from_door(door, point.at);
    const float *a = mesh->normals[point.one], *b = mesh->normals[point.other];
    const gr_vec3 normal = gr_normalize(gr_mix((gr_vec3){a[0], a[1], a[2]}, (gr_vec3){b[0], b[1], b[2]}, point.share));
    for (int axis = 0; axis < 3; axis++) {
        made.position[axis] = (int16_t)(floor(gr_axis(world, axis) / cut->step + 0.5) - gr_axis(cut->origin, axis));
        made.normal[axis] = (float)gr_axis(normal, axis);
    }
    for (int channel = 0; !cut->def->framed && channel < 4; channel++) // rock is painted later
        made.colour[channel] =
            (uint8_t)gr_lerp(mesh->colours[point.one][channel], mesh->colours[point.other][channel], point.share);
    for (int axis = 0; mesh->uvs && axis < 2; axis++)
        made.uv[axis] = (float)gr_lerp(mesh->uvs[point.one][axis], mesh->uvs[point.other][axis], point.share);
    for (uint32_t at = cut->added.count; at-- > 0;)
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are all that sharing needs
        if (!memcmp(&cut->added.items[at], &made, sizeof made))
            return mesh->vertex_count + at;
    cut->failed |= !GR_PUSH(cut->scratch, &cut->added, made);
    return cut->failed ? 0 : mesh->vertex_count + cut->added.count - 1;
}

static void add_triangle(cutter *cut, uint32_t a, uint32_t b, uint32_t c) {
    cut->failed |= !GR_PUSH(cut->scratch, &cut->indices, a) || !GR_PUSH(cut->scratch, &cut->indices, b) ||
                   !GR_PUSH(cut->scratch, &cut->indices, c);
}

static const int16_t *lattice_point(const cutter *cut, uint32_t index) {
    const uint32_t own = cut->mesh->vertex_count;
    return index < own ? cut->mesh->positions[index] : cut->added.items[index - own].position;
}

// Two points of the cut may have been moved to one place.
static void add_wedge(cutter *cut, const gr_door *door, uint32_t apex, corner from, corner to) {
    const uint32_t b = index_of(cut, door, from), c = index_of(cut, door, to);
    if (memcmp(lattice_point(cut, b), lattice_point(cut, c), 3 * sizeof(int16_t)) != 0)
        add_triangle(cut, apex, b, c);
}

// An edge of the cut that runs from a jamb to the sill or the lintel is led through the corner between them.
static void add_fan_edge(cutter *cut, const gr_door *door, uint32_t apex, corner from, corner to) {
    const double half = door->spec->width / 2, height = door->spec->height;
    const bool on_frame = cut->def->framed && from.at.z == 0 && to.at.z == 0;
    for (int way = 0; on_frame && way < 2; way++) {
        const corner jamb = way ? to : from, level = way ? from : to;
        if (fabs(jamb.at.x) == half && (level.at.y == 0 || level.at.y == height) && jamb.at.x != level.at.x &&
            jamb.at.y != level.at.y) {
            corner bend = level;
            bend.at.x = jamb.at.x;
            add_wedge(cut, door, apex, from, bend);
            from = bend;
            break;
        }
    }
    add_wedge(cut, door, apex, from, to);
}

// Adds the part of a triangle that is outside the door for a `side` of 1, or inside for -1.
static void clip(cutter *cut, const gr_door *door, const corner corners[3], double side) {
    int first = 0;
    while (first < 3 && side * corners[first].at.z <= 0)
        first++;
    if (first == 3)
        return;
    corner polygon[4];
    int count = 0;
    for (int at = first; at < first + 3; at++) {
        const corner a = corners[at % 3], b = corners[(at + 1) % 3];
        if (side * a.at.z >= 0)
            polygon[count++] = a;
        if (a.at.z * b.at.z >= 0)
            continue;
        const corner inner = a.at.z < 0 ? a : b, outer = a.at.z < 0 ? b : a;
        const double share = inner.at.z / (inner.at.z - outer.at.z);
        polygon[count] = (corner){gr_mix(inner.at, outer.at, share), inner.one, outer.one, share};
        polygon[count++].at.z = 0;
    }
    for (int at = 1; at < count && cut->def->framed; at++)
        polygon[at].at = polygon[at].at.z == 0 ? on_frame(door->spec, polygon[at].at) : polygon[at].at;
    for (int at = 1; at + 1 < count; at++)
        add_fan_edge(cut, door, polygon[0].one, polygon[at], polygon[at + 1]);
}

// The door whose throat the point is in, near its plane; or NULL.
static const gr_door *door_at(const cutter *cut, const gr_piece *piece, gr_vec3 point) {
    const gr_door *found = NULL;
    double nearest = (GR_THROAT_DEPTH + stray) * cut->cell;
    for (const gr_door *door = piece->doors; door < piece->doors + piece->door_count; door++) {
        const gr_vec3 own = gr_to_door(door, point);
        if (gr_door_shows(door, cut->cell) && gr_outside_door(door, own) < stray * cut->cell && fabs(own.z) < nearest) {
            nearest = fabs(own.z);
            found = door;
        }
    }
    return found;
}

// The field's normals in a throat lean towards the room, where it opens out. That would smear a triplanar texture along
// the jambs, so they are squared to the door.
static void square_normals(const cutter *cut, const gr_piece *piece) {
    for (uint32_t at = 0; at < cut->mesh->vertex_count; at++) {
        const gr_vec3 point = position_of(cut, at);
        const gr_door *door = gr_outside_piece(piece, point) < stray * cut->cell ? door_at(cut, piece, point) : NULL;
        if (!door || gr_to_door(door, point).z < -0.75 * GR_STAND_IN_INSET * cut->cell) // on the stand-in's wall
            continue;
        const gr_vec3 on = on_frame(door->spec, gr_to_door(door, point));
        const double half = door->spec->width / 2;
        const gr_vec3 inwards = {(on.x == -half) - (on.x == half), (on.y == 0) - (on.y == door->spec->height), 0};
        const gr_vec3 normal = gr_normalize(gr_sub(gr_from_door(door, inwards), door->sill));
        for (int axis = 0; axis < 3; axis++)
            cut->mesh->normals[at][axis] = (float)gr_axis(normal, axis);
    }
}

static void cut_at_door(cutter *cut, const gr_door *door, const uint32_t indices[3]) {
    corner corners[3];
    for (int at = 0; at < 3; at++) {
        corners[at] = (corner){gr_to_door(door, position_of(cut, indices[at])), indices[at], indices[at], 0};
        corners[at].at.z = fabs(corners[at].at.z) < on_plane * cut->def->voxel_size ? 0 : corners[at].at.z;
    }
    if (cut->def->keep & GR_KEEP_CAVE)
        clip(cut, door, corners, 1);
    if (cut->def->keep & GR_KEEP_STAND_INS)
        clip(cut, door, corners, -1);
}

static void cut_triangle(cutter *cut, const uint32_t indices[3]) {
    const gr_vec3 middle = gr_scale(
        gr_add(position_of(cut, indices[0]), gr_add(position_of(cut, indices[1]), position_of(cut, indices[2]))),
        1.0 / 3);
    bool inside = false;
    for (uint32_t at = 0; at < cut->pieces.count && !inside; at++) {
        const double outside = gr_outside_piece(cut->pieces.items[at], middle) / cut->cell;
        const gr_door *door = outside < 2 * stray ? door_at(cut, cut->pieces.items[at], middle) : NULL;
        if (door) {
            cut_at_door(cut, door, indices);
            return;
        }
        inside = outside < (cut->def->key.lod ? stray - GR_STAND_IN_INSET : stray);
    }
    if (cut->def->keep & (inside ? GR_KEEP_STAND_INS : GR_KEEP_CAVE))
        add_triangle(cut, indices[0], indices[1], indices[2]);
}

static bool assemble(const cutter *cut, gr_mesh *mesh) {
    const uint32_t own = mesh->vertex_count, count = own + cut->added.count;
    gr_mesh made = {
        count,
        cut->indices.count / 3,
        gr_arena_alloc(cut->scratch, count, sizeof *made.positions),
        gr_arena_alloc(cut->scratch, count, sizeof *made.normals),
        gr_arena_alloc(cut->scratch, count, sizeof *made.colours),
        .indices = cut->indices.items,
        .uvs = mesh->uvs ? gr_arena_alloc(cut->scratch, count, sizeof *made.uvs) : NULL,
    };
    if (!made.positions || !made.normals || !made.colours || (mesh->uvs && !made.uvs))
        return false;
    memcpy(made.positions, mesh->positions, own * sizeof *made.positions);
    memcpy(made.normals, mesh->normals, own * sizeof *made.normals);
    memcpy(made.colours, mesh->colours, own * sizeof *made.colours);
    if (made.uvs)
        memcpy(made.uvs, mesh->uvs, own * sizeof *made.uvs);
    for (uint32_t at = own; at < count; at++) {
        const vertex *added = &cut->added.items[at - own];
        memcpy(made.positions[at], added->position, sizeof added->position);
        memcpy(made.normals[at], added->normal, sizeof added->normal);
        memcpy(made.colours[at], added->colour, sizeof added->colour);
        if (made.uvs)
            memcpy(made.uvs[at], added->uv, sizeof added->uv);
    }
    *mesh = made;
    // Trimming nothing drops the unused vertices, and puts the rest in order.
    const gr_trim nothing = {.kept = {{INT16_MIN, INT16_MIN, INT16_MIN}, {INT16_MAX, INT16_MAX, INT16_MAX}}};
    return gr_trim_mesh(&nothing, cut->scratch, mesh);
}

bool gr_cut_doorframes(const gr_doorframe_def *def, gr_arena *scratch, gr_mesh *mesh) {
    const grotto_chunk_key key = def->key;
    cutter cut = {def,
                  mesh,
                  scratch,
                  gr_cell_size(def->voxel_size, key.lod),
                  gr_step_size(def->voxel_size, key.lod),
                  .origin = gr_scale((gr_vec3){key.x, key.y, key.z}, GR_CHUNK_STEPS)};
    const gr_box box = gr_chunks_box(def->voxel_size, key, key);
    for (const gr_piece *piece = def->home->pieces; piece < def->home->pieces + def->home->piece_count; piece++)
        if (gr_boxes_overlap(gr_piece_box(piece, (2 * stray + GR_HALO) * cut.cell), box))
            cut.failed |= !GR_PUSH(scratch, &cut.pieces, piece);
    if (!cut.pieces.count && def->keep & GR_KEEP_CAVE)
        return !cut.failed;
    for (uint32_t at = 0; def->framed && at < cut.pieces.count; at++)
        square_normals(&cut, cut.pieces.items[at]);
    for (size_t at = 0; cut.pieces.count && at < mesh->triangle_count && !cut.failed; at++)
        cut_triangle(&cut, mesh->indices + 3 * at);
    return !cut.failed && assemble(&cut, mesh);
}

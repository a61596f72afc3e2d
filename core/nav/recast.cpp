#include "nav/recast.h"

#include <Recast.h>
#include <RecastAlloc.h>
#include <stdlib.h>
#include <string.h>

static_assert(GR_FOREIGN_REGION == RC_BORDER_REG && GR_MOST_SPANS < RC_NOT_CONNECTED, "These are Recast's own.");

template <typename T> static T *allocate(size_t count) {
    return static_cast<T *>(rcAlloc((count + 1) * sizeof(T), RC_ALLOC_PERM));
}

// Its destructor frees what this allocates.
static bool convert(const gr_heightfield &field, rcCompactHeightfield &compact) {
    const size_t columns = size_t(field.width) * size_t(field.depth);
    compact.width = field.width;
    compact.height = field.depth;
    compact.spanCount = int(field.span_count);
    compact.maxRegions = field.region_count;
    compact.cells = allocate<rcCompactCell>(columns);
    compact.spans = allocate<rcCompactSpan>(field.span_count);
    compact.areas = allocate<unsigned char>(field.span_count);
    if (!compact.cells || !compact.spans || !compact.areas)
        return false;
    for (size_t column = 0; column < columns; column++)
        compact.cells[column] = {field.first[column] & 0xFFFFFF,
                                 (field.first[column + 1] - field.first[column]) & 0xFF};
    const int strides[4] = {-1, field.width, 1, -field.width};
    for (uint32_t at = 0; at < field.span_count; at++) {
        const gr_span &span = field.spans[at];
        const int column = span.z * field.width + span.x;
        uint32_t joins = 0;
        for (int way = 0; way < 4; way++)
            joins |= (span.beside[way] == GR_NO_SPAN ? uint32_t(RC_NOT_CONNECTED)
                                                     : span.beside[way] - field.first[column + strides[way]])
                     << 6 * way;
        compact.spans[at] = {span.y, span.region, joins & 0xFFFFFF, 0};
    }
    memcpy(compact.areas, field.walkable, field.span_count);
    return true;
}

static bool is_at(const unsigned short *vertex, const int *point) {
    return vertex[0] == point[0] && vertex[2] == point[2] && abs(vertex[1] - point[1]) <= 2; // as Recast welds
}

// Recast marks only the edges on a tile's four sides. The outlines know which others face a foreign region.
static void mark_seams(const rcContourSet &outlines, rcPolyMesh &mesh) {
    const rcContour *outline = outlines.conts, *end = outline + outlines.nconts;
    for (ptrdiff_t at = 0; at < mesh.npolys; at++) {
        while (outline < end && (outline->reg != mesh.regs[at] || outline->nverts < 3))
            outline++; // triangles come in the order of their outlines
        if (outline == end) {
            outline = outlines.conts;
            continue;
        }
        unsigned short *triangle = mesh.polys + 6 * at;
        for (int edge = 0; edge < 3; edge++) {
            for (ptrdiff_t point = 0; triangle[3 + edge] == RC_MESH_NULL_IDX && point < outline->nverts; point++)
                if (outline->verts[4 * point + 3] & RC_BORDER_REG &&
                    is_at(mesh.verts + 3 * ptrdiff_t(triangle[edge]), outline->verts + 4 * point) &&
                    is_at(mesh.verts + 3 * ptrdiff_t(triangle[(edge + 1) % 3]),
                          outline->verts + 4 * ((point + 1) % outline->nverts)))
                    triangle[3 + edge] = RC_MESH_NULL_IDX - 1;
        }
    }
}

bool gr_recast_triangulate(const gr_heightfield *field, float error, gr_recast_mesh *mesh) {
    rcContext context(false);
    rcCompactHeightfield compact;
    rcContourSet outlines;
    rcPolyMesh *made = rcAllocPolyMesh();
    *mesh = {0, 0, nullptr, nullptr, made};
    if (!made || !convert(*field, compact) || !rcBuildContours(&context, compact, error, 0, outlines, 0) ||
        !rcBuildPolyMesh(&context, outlines, 3, *made))
        return false;
    mark_seams(outlines, *made);
    *mesh = {uint32_t(made->nverts), uint32_t(made->npolys), reinterpret_cast<const uint16_t(*)[3]>(made->verts),
             reinterpret_cast<const uint16_t(*)[6]>(made->polys), made};
    return true;
}

void gr_recast_mesh_free(gr_recast_mesh *mesh) {
    rcFreePolyMesh(static_cast<rcPolyMesh *>(mesh->owner));
}

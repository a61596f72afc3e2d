#include "bench/stock_recast.h"

#include <Recast.h>
#include <stdlib.h>
#include <vector>

static const float cell = 0.2F, cell_height = 0.1F, slope = 45, outline_error = 1.3F;
static const int height = 18, climb = 4, radius = 2, least_region = 64, merged_region = 400, longest_edge = 60;

static void need(bool done) {
    if (!done)
        abort();
}

int run_stock_recast(const grotto_mesh *mesh, float chunk_size) {
    const float low[3] = {0, 0, 0}, high[3] = {chunk_size, chunk_size, chunk_size};
    const int side = int(chunk_size / cell), vertices = int(mesh->vertex_count), triangles = int(mesh->triangle_count);
    const int *indices = reinterpret_cast<const int *>(mesh->indices);
    std::vector<unsigned char> areas(mesh->triangle_count);
    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield compact;
    rcContourSet outlines;
    rcPolyMesh polygons;
    need(rcCreateHeightfield(&context, field, side, side, low, high, cell, cell_height));
    rcMarkWalkableTriangles(&context, slope, mesh->positions, vertices, indices, triangles, areas.data());
    need(rcRasterizeTriangles(&context, mesh->positions, vertices, indices, areas.data(), triangles, field, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, height, climb, field);
    rcFilterWalkableLowHeightSpans(&context, height, field);
    need(rcBuildCompactHeightfield(&context, height, climb, field, compact));
    need(rcErodeWalkableArea(&context, radius, compact));
    need(rcBuildDistanceField(&context, compact));
    need(rcBuildRegions(&context, compact, 0, least_region, merged_region));
    need(rcBuildContours(&context, compact, outline_error, longest_edge, outlines));
    need(rcBuildPolyMesh(&context, outlines, 6, polygons));
    return polygons.npolys;
}

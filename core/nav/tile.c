#include "nav/tile.h"

#include "base/error.h"
#include "base/sets.h"
#include "nav/recast.h"

#if GR_NAVIGATION

// In cells. Above the 0.71 by which a diagonal's stairs stray from it, and below 1, which would lose narrow regions.
static const float outline_error = 0.8F;
// In cells. A smaller patch that is joined to nothing, such as the top of a knob of rock, is left out.
static const int32_t least_area = 12;

static int32_t doubled_area(const gr_recast_mesh *mesh, const uint16_t *triangle) {
    const uint16_t *a = mesh->vertices[triangle[0]], *b = mesh->vertices[triangle[1]], *c = mesh->vertices[triangle[2]];
    return (int32_t)GR_DOUBLED_AREA(a, b, c);
}

// Each triangle's number in the tile, or GR_NAV_WALL if it is left out. NULL when memory runs out.
static uint16_t *choose_triangles(const gr_recast_mesh *mesh, gr_arena *arena) {
    const uint32_t count = mesh->triangle_count;
    uint32_t *patches = gr_sets_create(arena, count);
    int32_t *areas = GR_ZEROED(arena, int32_t, count);
    uint16_t *numbers = GR_ALLOC(arena, uint16_t, count), kept = 0;
    if (!patches || !areas || !numbers)
        return NULL;
    for (uint32_t at = 0; at < count; at++)
        for (int edge = 3; edge < 6; edge++)
            if (mesh->triangles[at][edge] < GR_NAV_SEAM)
                gr_sets_join(patches, at, mesh->triangles[at][edge]);
    for (uint32_t at = 0; at < count; at++) {
        const uint16_t *triangle = mesh->triangles[at];
        const bool goes_on = triangle[3] == GR_NAV_SEAM || triangle[4] == GR_NAV_SEAM || triangle[5] == GR_NAV_SEAM;
        areas[gr_set_of(patches, at)] += goes_on ? 2 * least_area : doubled_area(mesh, triangle);
    }
    for (uint32_t at = 0; at < count; at++) {
        const bool stays =
            areas[gr_set_of(patches, at)] >= 2 * least_area && doubled_area(mesh, mesh->triangles[at]) > 0;
        numbers[at] = stays ? kept++ : GR_NAV_WALL;
    }
    return numbers;
}

static bool fill_tile(const gr_nav_grid *grid, gr_nav_window window, const gr_recast_mesh *mesh, gr_arena *arena,
                      gr_nav_tile *tile) {
    const uint16_t *numbers = choose_triangles(mesh, arena);
    uint16_t *vertices = GR_ZEROED(arena, uint16_t, mesh->vertex_count); // one more than each one's number in the tile
    tile->positions = gr_arena_zeroed(arena, mesh->vertex_count, sizeof *tile->positions);
    tile->triangles = GR_ALLOC(arena, gr_nav_triangle, mesh->triangle_count);
    if (!numbers || !vertices || !tile->positions || !tile->triangles)
        return false;
    for (uint32_t at = 0; at < mesh->triangle_count; at++) {
        if (numbers[at] == GR_NAV_WALL)
            continue;
        gr_nav_triangle *triangle = &tile->triangles[tile->triangle_count++];
        for (int corner = 0; corner < 3; corner++) {
            const uint16_t vertex = mesh->triangles[at][corner], beside = mesh->triangles[at][3 + corner];
            if (!vertices[vertex]) {
                int16_t *position = tile->positions[tile->vertex_count++];
                for (int axis = 0; axis < 3; axis++) {
                    const int32_t along = mesh->vertices[vertex][axis] + window.low[axis];
                    position[axis] = (int16_t)(axis == 1 ? along * GR_NAV_UNIT_STEPS
                                                         : along * grid->cell_steps - grid->cell_steps / 2);
                }
                vertices[vertex] = (uint16_t)tile->vertex_count;
            }
            triangle->corners[corner] = (uint16_t)(vertices[vertex] - 1);
            triangle->beside[corner] = beside < GR_NAV_SEAM ? numbers[beside] : beside;
        }
    }
    return true;
}

grotto_status gr_nav_check_built(grotto_error *error) {
    (void)error;
    return GROTTO_OK;
}

grotto_status gr_nav_make_tile(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *gathered,
                               const gr_job *job, gr_nav_tile *tile) {
    gr_heightfield field;
    if (!gr_nav_make_spans(grid, window, gathered, job->scratch, &field) ||
        (field.span_count &&
         (!gr_nav_erode(grid, job->scratch, &field) || !gr_nav_mind_heads(grid, job->scratch, &field) ||
          !gr_nav_make_regions(grid, window, job->scratch, &field))))
        return gr_no_memory(job->error);
    if (!field.region_count)
        return GROTTO_OK;
    gr_recast_mesh mesh;
    const bool made = gr_recast_triangulate(&field, outline_error, &mesh) &&
                      fill_tile(grid, window, &mesh, job->scratch, tile) &&
                      gr_nav_follow_floor(grid, window, &field, job->scratch, tile);
    gr_recast_mesh_free(&mesh);
    return made ? GROTTO_OK : gr_no_memory(job->error);
}

#else

grotto_status gr_nav_check_built(grotto_error *error) {
    return gr_fail(error, GROTTO_INVALID,
                   "This build has no navigation mesh and no paths. Build it with GROTTO_NAVIGATION=ON.");
}

grotto_status gr_nav_make_tile(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *gathered,
                               const gr_job *job, gr_nav_tile *tile) {
    (void)grid, (void)window, (void)gathered, (void)tile;
    return gr_nav_check_built(job->error);
}

#endif

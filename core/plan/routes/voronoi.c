// Galleries that go from cell to cell of a Voronoi diagram, along the edges of its Delaunay triangulation, after
// Santamaria-Ibirika and others (2014), "Procedural Playable Cave Systems Based on Voronoi Diagram and Delaunay
// Triangulation". Each leg has a diagram of its own, so that moving one POI changes no other passage.
#include "plan/routes/route.h"

#include "base/error.h"
#include "plan/noise.h"
#include "plan/routes/search.h"

#include <libqhull_r/qhull_ra.h>

enum {
    ALONG = 7,
    ACROSS = 7,
    LAYERS = 2,
    SITES = 2 + ALONG * ACROSS * LAYERS,
    START = 0,
    GOAL = 1
};

typedef struct diagram {
    gr_vec3 sites[SITES]; // in cells: along the leg, up, and across it
    bool adjacent[SITES][SITES];
} diagram;

// One site at random in each cell of a grid, which keeps them apart. The leg's ends take cells of their own.
static void scatter_sites(uint64_t key, diagram *cells) {
    cells->sites[START] = (gr_vec3){-0.5, 0.01, 0};
    cells->sites[GOAL] = (gr_vec3){ALONG + 0.5, -0.01, 0};
    for (int site = 2; site < SITES; site++) {
        const int along = (site - 2) % ALONG, across = (site - 2) / ALONG % ACROSS, up = (site - 2) / ALONG / ACROSS;
        const uint64_t own = gr_hash(key, (uint64_t)site);
        cells->sites[site] = (gr_vec3){along + gr_random_between(own, 0, 0.1, 0.9),
                                       up - LAYERS / 2.0 + gr_random_between(own, 1, 0.1, 0.9),
                                       across - ACROSS / 2.0 + gr_random_between(own, 2, 0.1, 0.9)};
    }
}

static void note_edges(qhT *qh, diagram *cells) {
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        const int count = facet->upperdelaunay ? 0 : qh_setsize(qh, facet->vertices);
        for (int a = 0; a < count; a++)
            for (int b = 0; b < count; b++)
                cells->adjacent[qh_pointid(qh, SETelemt_(facet->vertices, a, vertexT)->point)]
                               [qh_pointid(qh, SETelemt_(facet->vertices, b, vertexT)->point)] = a != b;
    }
}

// Random sites have one triangulation, so Qhull's own rounding does not show. It fails only when memory runs out.
static bool triangulate(diagram *cells, gr_arena *scratch) {
    qhT *qh = GR_ALLOC(scratch, qhT, 1);
    char complaints[64], options[] = "qhull d Qbb Qt";
    FILE *unread = qh ? fmemopen(complaints, sizeof complaints, "w") : NULL; // the library must not print
    if (!unread)
        return false;
    coordT coordinates[SITES][3];
    for (int site = 0; site < SITES; site++)
        for (int axis = 0; axis < 3; axis++)
            coordinates[site][axis] = gr_axis(cells->sites[site], axis);
    qh_zero(qh, unread);
    const bool built = qh_new_qhull(qh, 3, SITES, &coordinates[0][0], False, options, NULL, unread) == qh_ERRnone;
    if (built)
        note_edges(qh, cells);
    int blocks = 0, bytes = 0;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &blocks, &bytes);
    fclose(unread);
    return built;
}

static gr_vec3 in_world(const gr_leg *leg, gr_vec3 site) {
    const gr_vec3 along = gr_sub(leg->to, leg->from);
    const double length = gr_length(along), cell = length / (ALONG + 1);
    const gr_vec3 across = gr_normalize((gr_vec3){along.z, 0, -along.x}), up = gr_normalize(gr_cross(along, across));
    const gr_vec3 on_line = gr_mix(leg->from, leg->to, (site.x + 0.5) / (ALONG + 1));
    return gr_add(on_line, gr_add(gr_scale(across, site.z * cell), gr_scale(up, site.y * gr_min(cell / 3, 3))));
}

// Sinuosity draws the cheap cells away from the straight line, into a valley that swings from side to side.
static double cost_factor(const gr_leg *leg, gr_vec3 site) {
    const double share = (site.x + 0.5) / (ALONG + 1), side = gr_hash(leg->key, 0) & 1 ? 1 : -1;
    const double valley = side * 3 * leg->sinuosity * gr_clamp(12 * share * (1 - share) * (1 - 2 * share), -1, 1);
    return 1 + 6 * leg->sinuosity * (site.z - valley) * (site.z - valley);
}

static grotto_status guide(const gr_leg *leg, const gr_job *job, gr_points *points) {
    if (gr_distance(leg->from, leg->to) < 16 * leg->scale)
        return GROTTO_OK; // the cells would be smaller than the passage
    diagram *cells = GR_ZEROED(job->scratch, diagram, 1);
    gr_search_node *nodes = GR_ZEROED(job->scratch, gr_search_node, SITES);
    if (!cells || !nodes)
        return gr_no_memory(job->error);
    scatter_sites(leg->key, cells);
    if (!triangulate(cells, job->scratch))
        return gr_no_memory(job->error);
    for (int site = 0; site < SITES; site++)
        nodes[site].position = in_world(leg, cells->sites[site]);
    nodes[START].settled = true;

    gr_search search = {.nodes = nodes, .arena = job->scratch, .start = START, .goal = GOAL};
    uint32_t from = START;
    do {
        for (uint32_t to = 0; to < SITES; to++) {
            // Slivers on the hull join sites that are far apart.
            if (!cells->adjacent[from][to] || gr_distance(cells->sites[from], cells->sites[to]) > 2.2 ||
                (to != GOAL && !gr_box_contains(leg->room, nodes[to].position)))
                continue;
            const double factor = cost_factor(leg, gr_mix(cells->sites[from], cells->sites[to], 0.5));
            gr_search_offer(&search, from, to, factor * gr_distance(nodes[from].position, nodes[to].position));
        }
    } while (gr_search_advance(&search, &from));
    return gr_search_trace(&search, 0.25, points) ? GROTTO_OK : gr_no_memory(job->error);
}

const gr_route_method gr_voronoi_route = {.guide = guide, .sinuosity = 0.4};

// One region of an endless cave: a few seeded chambers, joined to each other and to every portal.
#include "plan/endless/endless.h"

#include "base/error.h"
#include "base/sets.h"
#include "plan/automata/automata.h"
#include "plan/growth/growth.h"
#include "plan/volumes/volumes.h"

#include <inttypes.h>

enum {
    PLACES_TRIED = 24,
    LAYOUTS_TRIED = 16, // each with fewer chambers; the last is kept even if it fails, with `joined` false
};

static bool has_automaton(const gr_spec *spec, double radius) {
    return spec->automata.where == GR_AUTOMATA_CHAMBERS && gr_fits_an_automaton(spec, radius);
}

static gr_vec3 place_within(const gr_outline *outline, uint64_t key) {
    const double across = gr_random_between(key, 0, 0.08, 0.92);
    return gr_mix(gr_mix(outline->corners[0], outline->corners[1], across),
                  gr_mix(outline->corners[3], outline->corners[2], across), gr_random_between(key, 1, 0.08, 0.92));
}

// Whether the chamber is clear of everything else, with a margin in which its passages can leave it.
static grotto_status has_room(const gr_network *network, const gr_chamber *chamber, bool *room) {
    const gr_clearances *clearances = &network->setting->clearances;
    gr_slice slice = gr_chamber_slice(clearances, chamber, (gr_zone){0});
    slice.body.radius += 9 * clearances->scale;
    slice.body.below += 5 * clearances->scale;
    slice.body.above += 5 * clearances->scale;
    gr_neighbours near = {0};
    if (!gr_network_find(network, &slice, 0, &near))
        return gr_no_memory(network->job->error);
    *room = true;
    for (uint32_t at = 0; at < near.slices.count; at++)
        *room &= !gr_slices_clash(clearances, &slice, near.slices.items[at], true);
    return GROTTO_OK;
}

grotto_status gr_scatter_chamber(gr_network *network, const gr_outline *outline, const char *name, uint64_t key,
                                 const gr_vec3 *near, gr_nodes *nodes) {
    const gr_setting *setting = network->setting;
    gr_poi_spec poi = gr_seeded_poi(setting->spec, &setting->clearances, name);
    const gr_chamber_def def = {.poi = &poi, .walked = true, .automaton = has_automaton(setting->spec, poi.radius)};
    gr_chamber best = {.name = NULL};
    for (uint64_t attempt = 0; attempt < PLACES_TRIED && (near || !best.name); attempt++) {
        const uint64_t own = gr_hash(key, attempt);
        poi.position = place_within(outline, own);
        poi.position.y = gr_seeded_level(setting->spec, &setting->clearances, setting->spec->bounds, poi.position, own);
        const gr_chamber chamber = gr_shape_chamber(setting, &def);
        if (gr_outline_depth(outline, poi.position) < chamber.reach + 2 * setting->clearances.wall ||
            (best.name && gr_distance(poi.position, *near) > gr_distance(best.position, *near)))
            continue;
        bool room = false;
        GR_TRY(has_room(network, &chamber, &room));
        best = room ? chamber : best;
    }
    if (!best.name)
        return GROTTO_OK;
    GR_TRY(gr_add_chamber(network, best, (gr_zone){0}, nodes));
    gr_chamber *added = &network->chambers.items[network->chambers.count - 1];
    return def.automaton ? gr_grow_chamber(setting->spec, added, network->kept, network->job) : GROTTO_OK;
}

// Counts the nodes themselves. gr_link_nodes answers only for the links that it could try, and there are none to try
// in a region that had no room for a chamber.
static grotto_status check_joined(const gr_job *job, uint32_t node_count, const gr_link_specs *links, bool *joined) {
    uint32_t *parts = gr_sets_create(job->scratch, node_count), part_count = node_count;
    if (!parts)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < links->count; at++)
        part_count -= gr_sets_join(parts, links->items[at].from, links->items[at].to);
    *joined = part_count <= 1;
    return GROTTO_OK;
}

static grotto_status lay_out(const gr_endless *endless, gr_network *network, gr_region_key key, uint32_t attempt,
                             bool must_join, bool *joined) {
    const gr_spec *spec = endless->setting->spec;
    const uint64_t own = gr_hash_cell(gr_hash_text(spec->seed, "region"), key.x, attempt, key.z);
    gr_nodes nodes = {0};
    GR_TRY(gr_add_portals(network, key, &nodes));
    for (uint32_t at = 0; at < endless->exits.count; at++) {
        const gr_exit *way_out = &endless->exits.items[at];
        if (way_out->region.x == key.x && way_out->region.z == key.z &&
            !GR_PUSH(network->working, &nodes, way_out->node))
            return gr_no_memory(network->job->error);
    }
    const uint32_t first_own = nodes.count;
    const uint32_t wanted = (uint32_t)gr_max(1, gr_random_between(own, 0, 4, 7.5) - attempt / 3.0);
    for (uint32_t number = 1; number <= wanted; number++) {
        const char *name = gr_arena_printf(network->kept, "chamber %" PRId64 " %" PRId64 " %u", key.x, key.z, number);
        if (!name)
            return gr_no_memory(network->job->error);
        GR_TRY(gr_scatter_chamber(network, network->outline, name, gr_hash(own, number), NULL, &nodes));
    }
    gr_link_specs links = {0};
    const gr_linking linking = {.longest = INFINITY, .loops = gr_random(own, 100) < 0.4, .must_join = must_join};
    GR_TRY(gr_link_nodes(network, &nodes, linking, &links));
    GR_TRY(check_joined(network->job, nodes.count, &links, joined));
    for (uint32_t at = first_own; at < nodes.count; at++)
        GR_TRY(gr_add_branches(network, &nodes.items[at], gr_wants_a_branch(&nodes.items[at]), NULL));
    char name[56];
    snprintf(name, sizeof name, "region %" PRId64 " %" PRId64, key.x, key.z);
    return gr_grow(network, nodes.count ? &nodes.items[first_own] : NULL, nodes.count - first_own, name);
}

grotto_status gr_plan_region(const gr_endless *endless, gr_region_key key, bool strict, gr_arena *kept,
                             const gr_job *job, gr_region *region) {
    const gr_setting *setting = endless->setting;
    const gr_outline outline = gr_region_outline(setting, key);
    const gr_arena_mark kept_mark = gr_arena_save(kept), scratch_mark = gr_arena_save(job->scratch);
    gr_arena working = {0};
    bool joined = false;
    grotto_status status = GROTTO_IMPOSSIBLE;
    for (uint32_t attempt = 0; attempt < LAYOUTS_TRIED && status == GROTTO_IMPOSSIBLE; attempt++) {
        gr_arena_rewind(kept, kept_mark);
        gr_network network = {.setting = setting,
                              .job = job,
                              .kept = kept,
                              .working = &working,
                              .outline = &outline,
                              .foreign = endless->home};
        status = lay_out(endless, &network, key, attempt, strict || attempt + 1 < LAYOUTS_TRIED, &joined);
        status = status == GROTTO_OK ? gr_network_finish(&network, region) : status;
        gr_arena_free(&working);
        gr_arena_rewind(job->scratch, scratch_mark);
    }
    GR_TRY(status);
    region->joined = joined;
    return gr_grow_volumes(setting->spec, gr_region_square(setting, key), kept, job, region);
}

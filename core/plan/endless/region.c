// One region of an endless cave: a few seeded chambers, joined to each other and to every portal.
#include "plan/endless/endless.h"

#include "base/error.h"
#include "base/sets.h"
#include "plan/automata/automata.h"
#include "plan/forms/forms.h"
#include "plan/growth/growth.h"
#include "plan/terrain/hills.h"
#include "plan/terrain/openings.h"
#include "plan/volumes/volumes.h"

#include <inttypes.h>

enum {
    PLACES_TRIED = 24,
    FORMED_LAYOUTS = 3, // the first, which may have landforms
    USUAL_LAYOUTS = 16, // each with fewer chambers. Generator 1 has no others
    NEAR_LAYOUTS = 24,  // the rest have small junctions in place of chambers. After these a region may be closed
    LAYOUTS = 96,       // for a region that is far from the spec's own POIs, and so cannot be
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
static grotto_status has_room(const gr_network *network, const gr_chamber *chamber, double margin, bool *room) {
    const gr_clearances *clearances = &network->setting->clearances;
    gr_slice slice = gr_chamber_slice(clearances, chamber, (gr_zone){0});
    slice.body.radius += 9 * margin;
    slice.body.below += 5 * margin;
    slice.body.above += 5 * margin;
    gr_neighbours near = {0};
    if (!gr_network_find(network, &slice, 0, &near))
        return gr_no_memory(network->job->error);
    *room = true;
    for (uint32_t at = 0; at < near.slices.count; at++)
        *room &= !gr_slices_clash(clearances, &slice, near.slices.items[at], true);
    return GROTTO_OK;
}

// Adds the chamber with the form that the seed wishes for, unless there is none, or no place with room for it.
static grotto_status scatter_landform(gr_network *network, const char *name, uint64_t key, gr_nodes *nodes) {
    const gr_setting *setting = network->setting;
    const gr_clearances *clearances = &setting->clearances;
    gr_poi_spec poi = gr_seeded_poi(setting->spec, clearances, name);
    gr_wish_for_form(setting->spec, &(gr_amendments){0}, -1, false, &poi);
    for (uint64_t attempt = 0; poi.form_wished && attempt < PLACES_TRIED; attempt++) {
        const uint64_t own = gr_hash(key, attempt);
        poi.position = place_within(network->outline, own);
        poi.position.y =
            gr_seeded_level(setting->spec, clearances, gr_underground(setting->spec, clearances), poi.position, own);
        gr_frame frame;
        if (gr_outline_depth(network->outline, poi.position) < gr_poi_reach(&poi) ||
            !gr_frame_form(setting->spec, clearances, &poi, &frame) ||
            gr_outline_depth(network->outline, poi.position) <
                frame.reach + gr_portal_stub(clearances) + clearances->turn)
            continue;
        const gr_arena_mark mark = gr_arena_save(network->kept);
        gr_chamber chamber = gr_shape_chamber(setting, &(gr_chamber_def){.poi = &poi, .walked = true});
        if (!gr_give_landform(clearances, &frame, has_automaton(setting->spec, poi.radius), network->kept, &chamber))
            return gr_no_memory(network->job->error);
        bool room = false;
        GR_TRY(has_room(network, &chamber, clearances->scale, &room));
        if (room)
            return gr_add_chamber(network, chamber, (gr_zone){0}, nodes);
        gr_arena_rewind(network->kept, mark);
    }
    return GROTTO_OK;
}

// It has no lattice yet. A `junction` is a small one, which fits where others do not.
static grotto_status scatter(gr_network *network, const gr_outline *outline, const char *name, uint64_t key,
                             const gr_vec3 *near, bool junction, gr_nodes *nodes) {
    const gr_setting *setting = network->setting;
    gr_poi_spec poi = gr_seeded_poi(setting->spec, &setting->clearances, name);
    poi.radius = junction ? gr_usual_landing(&setting->clearances) : poi.radius;
    const gr_chamber_def def = {.poi = &poi, .walked = true, .automaton = has_automaton(setting->spec, poi.radius)};
    gr_chamber best = {.name = NULL};
    for (uint64_t attempt = 0; attempt < (junction ? 4 : 1) * (uint64_t)PLACES_TRIED && (near || !best.name);
         attempt++) {
        const uint64_t own = gr_hash(key, attempt);
        poi.position = place_within(outline, own);
        poi.position.y = gr_seeded_level(setting->spec, &setting->clearances,
                                         gr_underground(setting->spec, &setting->clearances), poi.position, own);
        const gr_chamber chamber = gr_shape_chamber(setting, &def);
        if (gr_outline_depth(outline, poi.position) < chamber.reach + 2 * setting->clearances.wall ||
            (best.name && gr_distance(poi.position, *near) > gr_distance(best.position, *near)))
            continue;
        bool room = false;
        GR_TRY(has_room(network, &chamber, (junction ? 0.4 : 1) * setting->clearances.scale, &room));
        best = room ? chamber : best;
    }
    return best.name ? gr_add_chamber(network, best, (gr_zone){0}, nodes) : GROTTO_OK;
}

static void mark_automata(gr_network *network, uint32_t first) {
    const gr_spec *spec = network->setting->spec;
    for (uint32_t at = first; at < network->chambers.count; at++)
        if (!network->chambers.items[at].landform && has_automaton(spec, network->chambers.items[at].radius))
            network->chambers.items[at].lattice = &gr_lattice_to_come;
}

grotto_status gr_scatter_chamber(gr_network *network, const gr_outline *outline, const char *name, uint64_t key,
                                 const gr_vec3 *near, gr_nodes *nodes) {
    const uint32_t first = network->chambers.count;
    GR_TRY(scatter(network, outline, name, key, near, false, nodes));
    mark_automata(network, first);
    return GROTTO_OK;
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

typedef struct layout {
    const gr_endless *endless;
    gr_region_key key;
    gr_outline outline;
    gr_arena working;
    gr_network network;
    gr_nodes nodes;
    uint32_t first_own; // of the nodes; portals and exits come before it
    unsigned sides;
    bool joined;
} layout;

static bool has_sure_joins(const gr_endless *endless) {
    return gr_generator_of(endless->setting->spec->generator)->sure_joins;
}

// Empties the region.
static void start_layout(layout *lay, gr_arena *kept, const gr_job *job) {
    gr_arena_free(&lay->working);
    lay->nodes = (gr_nodes){0};
    lay->network = (gr_network){.setting = lay->endless->setting,
                                .job = job,
                                .kept = kept,
                                .working = &lay->working,
                                .outline = &lay->outline,
                                .foreign = lay->endless->home};
}

static grotto_status add_nodes(layout *lay, uint64_t own, uint32_t attempt) {
    gr_network *network = &lay->network;
    const gr_region_key key = lay->key;
    GR_TRY(gr_add_portals(lay->endless, network, key, &lay->nodes, &lay->sides));
    for (uint32_t at = 0; at < lay->endless->exits.count; at++) {
        const gr_exit *way_out = &lay->endless->exits.items[at];
        if (way_out->region.x == key.x && way_out->region.z == key.z &&
            !GR_PUSH(network->working, &lay->nodes, way_out->node))
            return gr_no_memory(network->job->error);
    }
    lay->first_own = lay->nodes.count;
    const bool junctions = attempt >= USUAL_LAYOUTS;
    const uint32_t wanted =
        junctions ? 4 - attempt % 4 : (uint32_t)gr_max(1, gr_random_between(own, 0, 4, 7.5) - attempt / 3.0);
    for (uint32_t number = 1; number <= wanted; number++) {
        const char *name = gr_arena_printf(network->kept, "chamber %" PRId64 " %" PRId64 " %u", key.x, key.z, number);
        if (!name)
            return gr_no_memory(network->job->error);
        const uint32_t before = lay->nodes.count;
        if (attempt < FORMED_LAYOUTS)
            GR_TRY(scatter_landform(network, name, gr_hash(own, number), &lay->nodes));
        if (lay->nodes.count == before)
            GR_TRY(scatter(network, network->outline, name, gr_hash(own, number), NULL, junctions, &lay->nodes));
    }
    return GROTTO_OK;
}

static grotto_status join_nodes(layout *lay, uint32_t attempt, bool must_join) {
    const uint64_t seed = gr_hash_text(lay->endless->setting->spec->seed, "region");
    const uint64_t own = gr_hash_cell(seed, lay->key.x, attempt, lay->key.z);
    GR_TRY(add_nodes(lay, own, attempt));
    gr_link_specs links = {0};
    const gr_linking linking = {
        .longest = INFINITY, .loops = gr_random(own, 100) < 0.4, .overpasses = 1, .must_join = must_join};
    GR_TRY(gr_link_nodes(&lay->network, &lay->nodes, linking, &links));
    GR_TRY(check_joined(lay->network.job, lay->nodes.count, &links, &lay->joined));
    return has_sure_joins(lay->endless) && !(lay->joined && links.count) ? GROTTO_IMPOSSIBLE : GROTTO_OK;
}

static grotto_status furnish(layout *lay) {
    gr_network *network = &lay->network;
    const gr_nodes *nodes = &lay->nodes;
    mark_automata(network, 0);
    const gr_node *own = nodes->count ? &nodes->items[lay->first_own] : NULL;
    const uint32_t count = own ? nodes->count - lay->first_own : 0;
    if (network->setting->ground) {
        const gr_spec *spec = network->setting->spec;
        const uint64_t key = gr_hash_cell(gr_hash_text(spec->seed, "entrances"), lay->key.x, 0, lay->key.z);
        GR_TRY(gr_lay_region_tile(network, lay->key));
        GR_TRY(gr_open_region_to_sky(network, own, gr_random(key, 0) < spec->terrain.entrances));
    }
    uint32_t chosen[2];
    GR_TRY(gr_seed_overlooking_branches(network, own, count, chosen));
    for (uint32_t at = 0; at < count; at++)
        GR_TRY(
            gr_add_branches(network, &own[at], at == chosen[0] || at == chosen[1], gr_wants_a_branch(&own[at]), NULL));
    char name[56];
    snprintf(name, sizeof name, "region %" PRId64 " %" PRId64, lay->key.x, lay->key.z);
    return gr_grow(network, own, count, name);
}

// The last layout need not join the region if `lenient`. With no `region` to make, it stops once the nodes are joined.
static grotto_status try_layouts(layout *lay, uint32_t most, bool lenient, gr_arena *kept, const gr_job *job,
                                 gr_region *region) {
    const gr_arena_mark kept_mark = gr_arena_save(kept), scratch_mark = gr_arena_save(job->scratch);
    grotto_status status = GROTTO_IMPOSSIBLE;
    for (uint32_t attempt = 0; attempt < most && status == GROTTO_IMPOSSIBLE; attempt++) {
        gr_arena_rewind(kept, kept_mark);
        start_layout(lay, kept, job);
        status = join_nodes(lay, attempt, !lenient || attempt + 1 < most);
        status = status == GROTTO_OK && region ? furnish(lay) : status;
        status = status == GROTTO_OK && region ? gr_network_finish(&lay->network, region) : status;
        gr_arena_free(&lay->working);
        gr_arena_rewind(job->scratch, scratch_mark);
    }
    return status;
}

grotto_status gr_try_region(const gr_endless *endless, gr_region_key key, const gr_job *job, unsigned *sides) {
    layout lay = {.endless = endless, .key = key, .outline = gr_region_outline(endless->setting, key)};
    gr_arena kept = {0};
    const grotto_status status = try_layouts(&lay, NEAR_LAYOUTS, false, &kept, job, NULL);
    gr_arena_free(&kept);
    *sides = lay.sides;
    return status;
}

grotto_status gr_refuse_endless(grotto_error *error) {
    return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/endless",
                      "The endless network cannot be made walkable here. Make the bounds higher, or leave more "
                      "room round your own POIs.");
}

grotto_status gr_plan_region(const gr_endless *endless, gr_region_key key, bool strict, gr_arena *kept,
                             const gr_job *job, gr_region *region) {
    const gr_setting *setting = endless->setting;
    layout lay = {.endless = endless, .key = key, .outline = gr_region_outline(setting, key)};
    const bool sure = has_sure_joins(endless), closed = gr_is_closed(endless, key);
    const uint32_t most = closed ? 0 : !sure ? USUAL_LAYOUTS : strict ? NEAR_LAYOUTS : LAYOUTS;
    grotto_status status = try_layouts(&lay, most, !sure && !strict, kept, job, region);
    if (status == GROTTO_IMPOSSIBLE && (closed || (sure && !strict))) {
        start_layout(&lay, kept, job);
        lay.joined = closed;
        status = setting->ground ? gr_lay_region_tile(&lay.network, key) : GROTTO_OK;
        status = status == GROTTO_OK ? gr_network_finish(&lay.network, region) : status;
        gr_arena_free(&lay.working);
    }
    GR_TRY(status);
    region->joined = lay.joined;
    GR_TRY(gr_grow_chambers(setting->spec, region, kept, job));
    return gr_grow_volumes(setting->spec, gr_region_square(setting, key), kept, job, region);
}

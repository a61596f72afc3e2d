// Runs the plan's steps in order: place the POIs, route the links, grow, find the water level, and make the volumes.
// After a refusal that the seed's own choices may have caused, it changes those and starts again.
#include "plan/plan.h"

#include "base/error.h"
#include "plan/automata/automata.h"
#include "plan/biomes.h"
#include "plan/endless/cache.h"
#include "plan/forms/forms.h"
#include "plan/growth/growth.h"
#include "plan/hill.h"
#include "plan/passages/rehearsal.h"
#include "plan/pieces/pieces.h"
#include "plan/terrain/hills.h"
#include "plan/terrain/shaping.h"
#include "plan/terrain/tiles.h"
#include "plan/volumes/volumes.h"
#include "plan/water/standing.h"

#include <stdlib.h>

struct gr_plan {
    gr_spec resolved;
    gr_setting setting;
    gr_region home;
    double water_level;
    gr_arena kept;
    // The rest is for an endless cave, whose regions must keep clear of the home network.
    gr_arena working;
    gr_obstacles home_obstacles;
    gr_endless endless;
    gr_region_cache *regions;
};

static grotto_status plan_region(const void *endless, gr_region_key key, bool strict, gr_arena *kept, const gr_job *job,
                                 gr_region *region) {
    return gr_plan_region(endless, key, strict, kept, job, region);
}

// The regions at the origin and at the exits are planned now, so that a spec that cannot work is refused at once.
static grotto_status start_endless(gr_plan *plan, gr_network *home) {
    const gr_job *job = home->job;
    plan->home_obstacles = home->obstacles;
    if (gr_generator_of(plan->resolved.generator)->sure_joins)
        GR_TRY(gr_close_regions(home, &plan->endless));
    plan->regions = gr_region_cache_create(plan_region, &plan->endless, GR_REGION_CACHE_BYTES);
    if (!plan->regions)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < plan->endless.exits.count || at == 0; at++) {
        const gr_region_key key =
            plan->endless.exits.count ? plan->endless.exits.items[at].region : (gr_region_key){0, 0};
        const gr_region *region = NULL;
        const grotto_status status = gr_region_cache_get(plan->regions, key, true, job, &region);
        if (status == GROTTO_IMPOSSIBLE) {
            home->in_the_way[0] = plan->endless.exits.count ? plan->endless.exits.items[at].from : NULL;
            return gr_refuse_endless(job->error);
        }
        GR_TRY(status);
        gr_region_cache_hold(plan->regions, region, -1);
    }
    return GROTTO_OK;
}

// It fills in `network` as it goes, and sets `at_exits` while it joins the spec's POIs to an endless cave.
static grotto_status build(gr_plan *plan, const gr_amendments *amendments, gr_network *network, bool *at_exits) {
    const gr_job *job = network->job;
    gr_spec *spec = &plan->resolved;
    const gr_arena_mark start = gr_arena_save(job->scratch);
    // A tile map says how the POIs are connected, so they get no links that were not asked for.
    spec->links_listed |= gr_growth_draws_a_cave(spec) && spec->pois_listed && !gr_is_given(spec->loops);
    // Landforms and overpasses have shapes of their own, which would leave little of a cave of cells.
    spec->landforms = gr_cells_entry(spec) ? 0 : spec->landforms;
    spec->passages.overpasses &= !gr_cells_entry(spec);
    spec->placement = amendments->stable ? GR_PLACE_STABLE : spec->placement;
    if (spec->terrain.enabled)
        GR_TRY(gr_shape_terrain(spec, &plan->kept, job));
    gr_placed placed;
    GR_TRY(gr_place_pois(spec, amendments, &plan->kept, job, &placed));
    GR_TRY(gr_settle_forms(spec, amendments, placed.pois, job));
    gr_arena_rewind(job->scratch, start);
    gr_setting *setting = &plan->setting;
    setting->spec = spec;
    setting->clearances = gr_clearances_of(spec);
    if (!gr_survey_structure(spec, &plan->kept, &setting->rock))
        return gr_no_memory(job->error);
    setting->terraced = gr_growth_wants_terraces(spec);
    GR_TRY(gr_check_volumes(spec, spec->endless ? gr_region_square(setting, (gr_region_key){0, 0}) : spec->bounds,
                            job->error));
    if (spec->terrain.enabled)
        GR_TRY(gr_land_create(spec, &setting->clearances, spec->endless ? gr_home_tile_box(setting) : spec->bounds,
                              &plan->kept, job, &setting->ground));
    GR_TRY(gr_draft_biomes(setting, &plan->kept, job));
    for (int kind = GR_PROFILE_SEEDED + 1; kind < GR_PROFILE_CURVES; kind++)
        gr_section_build((gr_profile_kind)kind, NULL, &setting->sections[kind]);

    gr_nodes nodes = {0};
    GR_TRY(gr_plan_home_network(network, spec, placed, &nodes));
    plan->endless = (gr_endless){.setting = setting, .home = &plan->home_obstacles};
    *at_exits = spec->endless;
    if (spec->endless)
        GR_TRY(gr_add_exits(network, amendments, &nodes, &plan->endless));
    *at_exits = false;
    GR_TRY(gr_grow(network, nodes.items, spec->poi_count, NULL));
    gr_open_doors(network);
    GR_TRY(gr_withdraw_spawns(network));
    GR_TRY(gr_settle_biomes(setting, network, &plan->kept));
    network->frees_working = !spec->endless;
    GR_TRY(gr_network_finish(network, &plan->home));
    GR_TRY(gr_check_hill(spec, &setting->clearances, &plan->home, job->error));
    GR_TRY(gr_find_water_level(setting, &plan->home, job->error, &plan->water_level));
    *at_exits = spec->endless;
    if (!spec->endless) { // so that the lattices can have this memory
        gr_arena_rewind(job->scratch, start);
        gr_arena_trim(job->scratch);
    }
    GR_TRY(gr_grow_chambers(spec, &plan->home, &plan->kept, job));
    return spec->endless ? start_endless(plan, network)
                         : gr_grow_volumes(spec, spec->bounds, &plan->kept, job, &plan->home);
}

// What a plan cost, in stations tried. The terms stand for placing, guides and the terrain's grid.
static double work_of(const gr_plan *plan, const gr_network *network, bool at_exits) {
    return (double)network->effort + 100.0 * (plan->resolved.poi_count + network->passages.count) +
           (plan->setting.ground || at_exits ? 1e5 : 0);
}

// Plans until nothing is refused, or no amendment is left. `first` is the first refusal, which owes nothing to an
// amendment.
static grotto_status build_and_amend(const gr_spec *spec, const gr_job *job, gr_plan **plan, grotto_error *first) {
    gr_amendments amendments = {0};
    for (bool amended = false;; amended = true) {
        *plan = calloc(1, sizeof **plan);
        if (!*plan)
            return gr_no_memory(first);
        (*plan)->resolved = *spec;
        (*plan)->resolved.biomes_seeded = false;
        gr_refusal refusal = {.resolved = &(*plan)->resolved};
        gr_job own = *job;
        own.error = &refusal.error;
        gr_network network = {
            .setting = &(*plan)->setting, .job = &own, .kept = &(*plan)->kept, .working = &(*plan)->working};
        const gr_arena_mark mark = gr_arena_save(job->scratch);
        grotto_status status = build(*plan, &amendments, &network, &refusal.of_an_exit);
        gr_end_rehearsals(&network);
        gr_arena_rewind(job->scratch, mark);
        if (status == GROTTO_OK)
            return status;
        *first = amended ? *first : refusal.error;
        memcpy(refusal.in_the_way, network.in_the_way, sizeof network.in_the_way);
        refusal.work = work_of(*plan, &network, refusal.of_an_exit);
        status = status == GROTTO_IMPOSSIBLE ? gr_amend(&amendments, spec, &refusal, &own) : status;
        gr_plan_free(*plan);
        *plan = NULL;
        if (status == GROTTO_CANCELLED || status == GROTTO_NO_MEMORY)
            *first = refusal.error;
        if (status != GROTTO_OK)
            return first->status;
    }
}

grotto_status gr_plan_create(const gr_spec *spec, const gr_job *job, gr_plan **plan) {
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    grotto_error error = {0};
    *plan = NULL;
    grotto_status status = gr_check_graph(spec, job);
    if (status == GROTTO_OK && (status = build_and_amend(spec, job, plan, &error)) != GROTTO_OK && job->error) {
        gr_reword_refusal(spec, &error);
        *job->error = error;
    }
    gr_arena_rewind(job->scratch, mark);
    return status;
}

void gr_plan_free(gr_plan *plan) {
    if (!plan)
        return;
    gr_region_cache_free(plan->regions);
    gr_arena_free(&plan->kept);
    gr_arena_free(&plan->working);
    free(plan);
}

size_t gr_plan_memory_bytes(const gr_plan *plan) {
    return sizeof *plan + plan->kept.reserved + plan->working.reserved + gr_region_cache_budget(plan->regions);
}

gr_region_cache *gr_plan_region_cache(const gr_plan *plan) {
    return plan->regions;
}

const gr_spec *gr_plan_resolved(const gr_plan *plan) {
    return &plan->resolved;
}

const gr_setting *gr_plan_setting(const gr_plan *plan) {
    return &plan->setting;
}

const gr_chamber *gr_plan_poi(const gr_plan *plan, uint32_t index) {
    return &plan->home.chambers[index];
}

double gr_plan_water_level(const gr_plan *plan) {
    return plan->water_level;
}

const gr_region *gr_plan_home(const gr_plan *plan) {
    return &plan->home;
}

grotto_status gr_plan_visit_regions(const gr_plan *plan, gr_box box, const gr_job *job,
                                    grotto_status (*visit)(void *context, const gr_region *region), void *context) {
    GR_TRY(visit(context, &plan->home));
    if (!plan->regions || !gr_boxes_overlap(box, plan->resolved.bounds))
        return GROTTO_OK;
    gr_region_key first, last;
    gr_regions_near(&plan->setting, box, &first, &last);
    for (gr_region_key key = first; key.z <= last.z; key.z++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            if (!gr_boxes_overlap(box, gr_region_box(&plan->setting, key)))
                continue;
            const gr_region *region = NULL;
            GR_TRY(gr_check_cancel(job->cancel, job->error));
            GR_TRY(gr_region_cache_get(plan->regions, key, false, job, &region));
            const grotto_status status = visit(context, region);
            gr_region_cache_hold(plan->regions, region, -1);
            GR_TRY(status);
        }
    }
    return GROTTO_OK;
}

static grotto_status copy_tile(void *into, const gr_region *region) {
    gr_copy_tile(region->ground, into);
    return GROTTO_OK;
}

grotto_status gr_plan_ground(const gr_plan *plan, gr_box box, const gr_job *job, const gr_land **ground) {
    *ground = plan->home.ground;
    if (!*ground || !plan->regions)
        return GROTTO_OK;
    gr_land *joined = gr_blank_tile(*ground, box, job->scratch);
    if (!joined)
        return gr_no_memory(job->error);
    *ground = joined;
    return gr_plan_visit_regions(plan, gr_tile_inside(joined, 0), job, copy_tile, joined);
}

double gr_plan_ground_level(const gr_plan *plan, gr_vec3 place) {
    return plan->regions ? gr_hills_height(&plan->resolved, place) : gr_land_at(plan->home.ground, place);
}

void gr_plan_hold_region(const gr_plan *plan, const gr_region *region) {
    if (region != &plan->home)
        gr_region_cache_hold(plan->regions, region, 1);
}

void gr_plan_release_region(const gr_plan *plan, const gr_region *region) {
    if (region != &plan->home)
        gr_region_cache_hold(plan->regions, region, -1);
}

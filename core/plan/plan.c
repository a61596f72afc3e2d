// Runs the plan's steps in order: place the POIs, route the links, grow, find the water level, and make the volumes.
#include "plan/plan.h"

#include "base/error.h"
#include "plan/biomes.h"
#include "plan/endless/cache.h"
#include "plan/growth/growth.h"
#include "plan/volumes/volumes.h"
#include "plan/water.h"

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
static grotto_status start_endless(gr_plan *plan, const gr_job *job) {
    plan->regions = gr_region_cache_create(plan_region, &plan->endless);
    if (!plan->regions)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < plan->endless.exits.count || at == 0; at++) {
        const gr_region_key key =
            plan->endless.exits.count ? plan->endless.exits.items[at].region : (gr_region_key){0, 0};
        const gr_region *region = NULL;
        const grotto_status status = gr_region_cache_get(plan->regions, key, true, job, &region);
        if (status == GROTTO_IMPOSSIBLE)
            return gr_fail_at(job->error, status, "/endless",
                              "The endless network cannot be made walkable here. Make the bounds higher, or leave more "
                              "room round your own POIs.");
        GR_TRY(status);
        gr_region_cache_hold(plan->regions, region, -1);
    }
    return GROTTO_OK;
}

static grotto_status build(gr_plan *plan, const gr_job *job) {
    gr_spec *spec = &plan->resolved;
    // A tile map says how the POIs are connected, so they get no links that were not asked for.
    spec->links_listed |= gr_growth_draws_a_cave(spec) && spec->pois_listed && !gr_is_given(spec->loops);
    GR_TRY(gr_check_gates(spec, job));
    gr_placed placed;
    GR_TRY(gr_place_pois(spec, &plan->kept, job, &placed));
    gr_setting *setting = &plan->setting;
    setting->spec = spec;
    setting->clearances = gr_clearances_of(spec);
    setting->rock = gr_structure_of(spec);
    setting->terraced = gr_growth_wants_terraces(spec);
    GR_TRY(gr_check_volumes(spec, spec->endless ? gr_region_square(setting, (gr_region_key){0, 0}) : spec->bounds,
                            job->error));
    if (spec->terrain.enabled)
        GR_TRY(gr_land_create(spec, &setting->clearances, &plan->kept, job, &setting->ground));
    GR_TRY(gr_draft_biomes(setting, &plan->kept, job));
    for (int kind = GR_PROFILE_SEEDED + 1; kind < GR_PROFILE_CURVES; kind++)
        gr_section_build((gr_profile_kind)kind, NULL, &setting->sections[kind]);

    gr_network network = {.setting = setting, .job = job, .kept = &plan->kept, .working = &plan->working};
    gr_nodes nodes = {0};
    GR_TRY(gr_plan_home_network(&network, spec, placed, &nodes));
    plan->endless = (gr_endless){.setting = setting, .home = &plan->home_obstacles};
    if (spec->endless)
        GR_TRY(gr_add_exits(&network, &nodes, &plan->endless));
    GR_TRY(gr_grow(&network, nodes.items, spec->poi_count, NULL));
    GR_TRY(gr_withdraw_spawns(&network));
    GR_TRY(gr_settle_biomes(setting, &network, &plan->kept));
    GR_TRY(gr_network_finish(&network, &plan->home));
    GR_TRY(gr_find_water_level(setting, &plan->home, job->error, &plan->water_level));
    if (spec->endless) {
        plan->home_obstacles = network.obstacles;
        return start_endless(plan, job);
    }
    gr_arena_free(&plan->working);
    return gr_grow_volumes(spec, spec->bounds, &plan->kept, job, &plan->home);
}

grotto_status gr_plan_create(const gr_spec *spec, const gr_job *job, gr_plan **plan) {
    *plan = calloc(1, sizeof **plan);
    if (!*plan)
        return gr_no_memory(job->error);
    (*plan)->resolved = *spec;
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    const grotto_status status = build(*plan, job);
    gr_arena_rewind(job->scratch, mark);
    if (status != GROTTO_OK) {
        gr_plan_free(*plan);
        *plan = NULL;
    }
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
    return sizeof *plan + plan->kept.reserved + plan->working.reserved + (plan->regions ? GR_REGION_CACHE_BYTES : 0);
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

void gr_plan_hold_region(const gr_plan *plan, const gr_region *region) {
    if (region != &plan->home)
        gr_region_cache_hold(plan->regions, region, 1);
}

void gr_plan_release_region(const gr_plan *plan, const gr_region *region) {
    if (region != &plan->home)
        gr_region_cache_hold(plan->regions, region, -1);
}

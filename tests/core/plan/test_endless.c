// Every region of an endless cave joins its chambers and portals, and says so if it cannot.
#include "grown.h"
#include "support/thorough.h"

#include "plan/endless/endless.h"
#include "plan/water/waters.h"

// Judged by where the passages end, which owes nothing to how the planner works out `joined`.
static int parts_of(planned *cave, const gr_region *region) {
    planned view = {.home = region, .scratch = cave->scratch};
    int parts = region->passage_count ? survey_of(&view).parts : 0;
    cave->scratch = view.scratch;
    for (const gr_chamber *chamber = region->chambers; chamber < region->chambers + region->chamber_count; chamber++) {
        bool reached = false;
        EACH_PASSAGE(passage, view)
        reached |= !strcmp(passage->from, chamber->name) || !strcmp(passage->to, chamber->name);
        parts += !reached;
    }
    return parts;
}

static int portals_reached(const gr_region *region) {
    int count = 0;
    for (const gr_passage *way = region->passages; way < region->passages + region->passage_count; way++)
        count += !strncmp(way->from, "portal ", 7) + !strncmp(way->to, "portal ", 7);
    return count;
}

typedef struct tally {
    planned *cave;
    const char *keys;
    int seed, regions;
} tally;

static grotto_status expect_joined(void *context, const gr_region *region) {
    tally *seen = context;
    if (region == seen->cave->home)
        return GROTTO_OK;
    seen->regions++;
    const int parts = parts_of(seen->cave, region), portals = portals_reached(region);
    cr_expect(region->joined && parts == 1 && portals >= 4, "%s, seed %d, at %s: joined %d, %d parts, %d portals",
              seen->keys, seen->seed, region->chamber_count ? region->chambers->name : "a region with no chamber",
              region->joined, parts, portals);
    return GROTTO_OK;
}

Test(endless, regions_are_joined_for_any_seed_voxel_and_agent) {
    static const char *const variations[] = {
        "'voxel_size': 0.5",
        "'voxel_size': 0.25",
        "'voxel_size': 1",
        "'voxel_size': 2",
        "'agent': {'radius': 1.2, 'height': 4}",
        "'agent': {'max_slope': 20}",
        "'agent': {'radius': 0.2, 'height': 0.8, 'step': 0.15}",
        "'walls': {'roughness': 2}",
        "'pois': [{'name': 'camp', 'position': [70, -30, 70], 'radius': 24}]",
    };
    for (size_t at = 0; at < sizeof variations / sizeof *variations; at++) {
        for (int seed = 0; seed < 3; seed++) {
            if (seed != (int)at % 3 && !is_thorough())
                continue;
            planned cave = must_plan("{'seed': %d, 'endless': true, 'automata': false, %s}", seed, variations[at]);
            const gr_clearances clearances = gr_clearances_of(gr_plan_resolved(cave.plan));
            const double far = seed * 3e6, half = 1.4 * gr_region_side(&clearances);
            const gr_box box = {{far - half, -1e4, -far - half}, {far + half, 1e4, -far + half}};
            const gr_job job = job_of(&cave);
            tally seen = {&cave, variations[at], seed, 0};
            cr_assert_eq(gr_plan_visit_regions(cave.plan, box, &job, expect_joined, &seen), GROTTO_OK);
            cr_assert_geq(seen.regions, 12);
            planned_free(&cave);
        }
    }
}

Test(endless, streams_leave_the_way_out_of_your_own_rooms_open) {
    for (int seed = 0; seed < 2; seed++) {
        planned cave = must_plan("{'seed': %d, 'endless': true, 'automata': false, 'pois': [{'radius': 4}]}", seed);
        const gr_chamber *way_out = &cave.home->chambers[1];
        const gr_waters *waters = cave.home->waters;
        for (const gr_watercourse *course = waters->courses; course < waters->courses + waters->course_count; course++)
            for (uint32_t at = 0; at < course->count; at++)
                cr_assert_gt(gr_flat_distance(course->transects[at].at, way_out->position), way_out->reach);
        planned_free(&cave);
    }
}

// A column of foreign space fills the region's middle. No plan knew of it, so the region was not closed.
Test(endless, a_region_that_cannot_be_joined_says_so) {
    planned cave = must_plan("{'endless': true, 'automata': false}");
    const gr_setting setting = *gr_plan_setting(cave.plan);
    const gr_job job = job_of(&cave);
    const gr_region_key key = {0, 0};
    gr_arena kept = {0};
    gr_obstacles home = {0};
    const gr_endless endless = {.setting = &setting, .home = &home};
    gr_region region;
    cr_assert_eq(gr_plan_region(&endless, key, false, &kept, &job, &region), GROTTO_OK);
    cr_expect(region.joined);

    const gr_outline outline = gr_region_outline(&setting, key);
    const gr_box square = gr_region_square(&setting, key);
    for (int z = 0; z < 36; z++) {
        for (int x = 0; x < 36; x++) {
            const gr_vec3 at = gr_add(square.min, (gr_vec3){6.0 * x - 36, 0, 6.0 * z - 36});
            const gr_slice post = {.at = at, .body = {1, 1000, 1000}, .from = "post"};
            if (gr_outline_depth(&outline, at) > 12)
                cr_assert(gr_obstacles_add(&home, &kept, &post));
        }
    }
    cr_assert_eq(gr_plan_region(&endless, key, false, &kept, &job, &region), GROTTO_OK);
    cr_expect_eq(region.chamber_count + region.passage_count, 0);
    cr_expect_not(region.joined);
    gr_arena_free(&kept);
    planned_free(&cave);
}

#include "plan/forms/landform.h"
#include "plan/lattice.h"
#include "plan/water/waters.h"
#include "spec/forms.h"
#include "support/planning.h"

static planned plan_between_halls(int seed, gr_form_kind form, double radius, const char *more) {
    return must_plan("{'seed': %d, 'landforms': 0, 'pois': [{'name': 'a'}, {'name': 'b', 'form': '%s', 'radius': %g}, "
                     "{'name': 'c'}], 'links': [{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}]%s}",
                     seed, gr_form_name(form), radius, more);
}

Test(landforms, the_graph_leads_to_each_spawn_within_the_grade) {
    static const double radii[] = {2, 12, 40};
    for (int seed = 0; seed < 3 * (GR_FORM_KINDS - GR_FORM_HALL - 1); seed++) {
        const gr_form_kind form = GR_FORM_HALL + 1 + (gr_form_kind)seed / 3;
        planned cave = plan_between_halls(seed, form, radii[seed % 3], seed % 2 ? ", 'agent': {'max_slope': 30}" : "");
        const gr_chamber *room = &cave.home->chambers[1];
        const gr_clearances clearances = gr_clearances_of(gr_plan_resolved(cave.plan));
        cr_assert(room->landform && room->has_spawn && room->span >= gr_max(8, radii[seed % 3]));
        const gr_passage *out = cave.home->passages[1].whole;
        cr_assert_lt(
            gr_distance(gr_station_floor(out->stations), (gr_vec3){room->position.x, room->floor, room->position.z}),
            1e-6, "%s", gr_form_name(form));
        for (uint32_t number = 0; number < cave.home->passage_count; number++) {
            const gr_passage *way = number < 2 ? cave.home->passages[number].whole : &cave.home->passages[number];
            for (const gr_station *at = way->stations + 1; at < way->stations + way->station_count; at++) {
                const double run = gr_flat_distance(at->centre, at[-1].centre);
                cr_assert(run < 4 && fabs(floor_of(at) - floor_of(at - 1)) <= 1.05 * clearances.grade * run,
                          "%s of radius %g, passage %u", gr_form_name(form), radii[seed % 3], number);
            }
        }
        planned_free(&cave);
    }
}

Test(landforms, the_way_through_goes_down_a_pit_and_over_a_chasm) {
    int down = 0, over = 0;
    for (int seed = 0; seed < 16; seed++) {
        planned cave = plan_between_halls(seed, seed % 2 ? GR_FORM_PIT : GR_FORM_CHASM, 15, ", 'automata': false");
        const gr_passage *in = &cave.home->passages[0], *out = in + 1;
        const gr_frame *frame = &cave.home->chambers[1].landform->frame;
        cr_assert_geq(frame->top - frame->bottom, 22);
        down += seed % 2 && fabs(in->end.y - out->start.y) > 15;
        over += !(seed % 2) && gr_dot(gr_sub(in->end, frame->middle), frame->across) *
                                       gr_dot(gr_sub(out->start, frame->middle), frame->across) <
                                   0;
        planned_free(&cave);
    }
    cr_assert(down >= 6 && over >= 6, "of 8 each, %d go down and %d over", down, over);
}

static bool has_pool_at_hand(const gr_landform *landform, gr_vec3 foot) {
    for (const gr_pool *pool = landform->pools; pool < landform->pools + landform->pool_count; pool++)
        for (const gr_basin *basin = pool->basins; basin < pool->basins + pool->basin_count; basin++)
            if (pool->level < foot.y && pool->level > foot.y - 1 &&
                gr_flat_distance(foot, (gr_vec3){basin->x, 0, basin->z}) < basin->radius + 2)
                return true;
    return false;
}

Test(landforms, the_walks_through_terraces_keep_just_above_the_pools) {
    for (int seed = 0; seed < 6; seed++) {
        planned cave = plan_between_halls(seed, GR_FORM_TERRACES, 11 + 3 * seed, ", 'automata': false");
        const gr_chamber *room = &cave.home->chambers[1];
        int inside = 0, by_water = 0;
        for (const gr_passage *walk = cave.home->passages + 2; walk < cave.home->passages + cave.home->passage_count;
             walk++) {
            for (const gr_station *at = walk->stations; at < walk->stations + walk->station_count; at++) {
                const bool is_inside = gr_flat_distance(at->centre, room->position) < 0.8 * room->span;
                inside += is_inside;
                by_water += is_inside && has_pool_at_hand(room->landform, gr_station_floor(at));
            }
        }
        cr_assert_gt(by_water, 0.9 * inside, "seed %d: %d of %d", seed, by_water, inside);
        planned_free(&cave);
    }
}

Test(landforms, default_caves_have_halls_and_several_forms) {
    unsigned all = 0;
    for (int seed = 0; seed < 8; seed++) {
        planned cave = must_plan("{'seed': %d}", seed);
        unsigned forms = 0;
        for (uint32_t at = 0; at < cave.home->chamber_count; at++) {
            forms |= 1U << cave.home->chambers[at].form;
            cr_assert_eq(gr_plan_resolved(cave.plan)->pois[at].form, cave.home->chambers[at].form);
        }
        cr_assert(forms & 1U << GR_FORM_HALL && __builtin_popcount(forms) >= 4, "seed %d", seed);
        all |= forms;
        planned_free(&cave);
    }
    cr_assert_eq(__builtin_popcount(all), GR_FORM_KINDS - GR_FORM_HALL);
}

static int count_landforms(planned cave) {
    int count = 0;
    for (uint32_t at = 0; at < cave.home->chamber_count; at++)
        count += cave.home->chambers[at].landform != NULL;
    planned_free(&cave);
    return count;
}

Test(landforms, the_seed_gives_none_where_the_spec_rules_them_out) {
    cr_assert_eq(count_landforms(must_plan("{'landforms': 1, 'pois': [{'radius': 14}]}")), 1);
    cr_assert_eq(count_landforms(must_plan("{'landforms': 1, 'pois': [{'radius': 14, 'height': 9}, {'radius': 9}]}")),
                 0);
    cr_assert_eq(count_landforms(must_plan("{'landforms': 1, 'pois': [{'position': [0, 0, 0], 'radius': 14}, "
                                           "{'position': [25, 0, 0], 'radius': 14}]}")),
                 0);
    cr_assert_eq(count_landforms(must_plan("{'generator': 1}")), 0);
    cr_assert_eq(count_landforms(must_plan("{'generator': 1, 'pois': [{'form': 'pit'}]}")), 1);
}

Test(landforms, a_form_with_no_room_is_refused_at_its_key) {
    static const char *const specs[] = {
        "'bounds': {'min': [-50, -15, -50], 'max': [50, 0, 50]}, 'pois': [{'form': 'pit', 'position': [0, -7, 0]}]",
        "'bounds': {'min': [-50, -60, -50], 'max': [50, 0, 50]}, 'pois': [{'form': 'pit', 'position': [45, -30, 0]}]",
        "'pois': [{'form': 'chasm', 'position': [0, 0, 0]}, {'position': [5, -15, 0], 'radius': 4}]",
    };
    for (size_t at = 0; at < sizeof specs / sizeof *specs; at++) {
        planned cave = try_plan("{%s}", specs[at]);
        cr_assert_null(cave.plan);
        cr_assert_str_eq(cave.error.pointer, "/pois/0/form");
        planned_free(&cave);
    }
}

Test(landforms, the_automata_shape_every_form) {
    for (gr_form_kind form = GR_FORM_HALL + 1; form < GR_FORM_KINDS; form++) {
        planned open = plan_between_halls(1, form, 15, ", 'automata': {'fill': 0.3}");
        planned tight = plan_between_halls(1, form, 15, ", 'automata': {'fill': 0.6}");
        const gr_lattice *a = open.home->chambers[1].landform->vault.lattice,
                         *b = tight.home->chambers[1].landform->vault.lattice;
        int more_air = 0;
        for (uint32_t at = 0; at < a->size[0] * a->size[1] * a->size[2]; at++)
            more_air += (a->samples[at] > 0) - (b->samples[at] > 0);
        cr_assert_gt(more_air, 100, "%s", gr_form_name(form));
        planned_free(&open);
        planned_free(&tight);
    }
}

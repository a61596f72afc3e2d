// The methods that raise floor plans: tile maps and rooms.
#include "grown.h"
#include "plan/lattice.h"
#include "support/sampling.h"

static bool is_air(sampled *made, gr_vec3 point) {
    static chunk_samples samples;
    const grotto_chunk_key key = chunk_at(made, point, 0);
    const gr_vec3 cell = gr_sub(gr_scale(point, 2), gr_scale((gr_vec3){key.x, key.y, key.z}, GR_CELLS));
    return sample_chunk(made, key, (grotto_edits){0}, &samples) &&
           samples.values[gr_sample_index((int)cell.x, (int)cell.y, (int)cell.z)] > 0;
}

// Whether any air crosses the side that two tiles of 16 m share.
static bool is_open(sampled *made, gr_vec3 middle, gr_vec3 along) {
    for (int across = -7; across <= 7; across += 2)
        if (is_air(made, gr_add(middle, gr_add(gr_scale(along, across), (gr_vec3){0, 1.5, 0}))))
            return true;
    return false;
}

Test(map, tiles_connect_where_it_says_and_nowhere_else) {
    static const char *const rows[] = {"H-H H", "|   |", "r-+-H", "  |  ", "H-r-+"};
    sampled made = with_field(must_plan(
        "{'growth': [{'type': 'map', 'tile_size': 16, 'levels': [{'tiles': ['%s', '%s', '%s', '%s', '%s']}]}]}",
        rows[0], rows[1], rows[2], rows[3], rows[4]));
    for (int row = 0; row < 5; row++)
        for (int column = 1 - row % 2; column < 5; column += 2)
            cr_expect_eq(is_open(&made, (gr_vec3){8 * column, 0, 8 * row}, (gr_vec3){row % 2, 0, column % 2}),
                         rows[row][column] != ' ', "row %d, column %d", row, column);
    const survey tiles = survey_of(&made.cave);
    cr_expect(made.cave.home->passage_count == 8 && tiles.parts == 1 && tiles.loops == 0);
    cr_expect_eq(made.cave.home->chamber_count, 7);
    sampled_free(&made);
}

Test(map, heights_ramps_and_shafts_are_as_typed) {
    planned cave = must_plan(
        "{'growth': [{'type': 'map', 'origin': [100, 50, 0], 'height_step': 0.5, 'levels': ["
        "{'tiles': ['+-+-+'], 'heights': ['0 3 6'], 'down': ['v   o']}, {'floor': -18, 'tiles': ['+-+-+']}]}]}");
    cr_assert_eq(cave.home->passage_count, 6);
    EACH_PASSAGE(passage, cave) {
        const bool shaft = passage->start.x == 148 && passage->end.x == 148;
        cr_expect_eq(passage->traverse, shaft ? GR_ANY : GR_WALK);
        const double wanted = strstr(passage->from, "L2") ? 32 : 50 + (passage->start.x - 100) / 16;
        cr_expect(shaft || fabs(floor_of(&passage->stations[0]) - wanted) < 1e-9, "%s", passage->from);
    }
    planned_free(&cave);
}

Test(map, is_joined_to_the_pois_inside_it_or_else_to_the_nearest) {
    for (int outside = 0; outside < 2; outside++) {
        planned cave = must_plan("{'pois': [{'name': 'a', 'position': [%d, 2, 0], 'radius': 5}], "
                                 "'growth': [{'type': 'map', 'levels': [{'tiles': ['r-+-r']}]}]}",
                                 -40 * outside);
        int at_the_poi = 0;
        EACH_PASSAGE(passage, cave)
        at_the_poi += !strcmp(passage->from, "a") || !strcmp(passage->to, "a");
        cr_expect(at_the_poi == 1 && survey_of(&cave).parts == 1);
        cr_expect_eq(cave.home->passage_count, 2U + (uint32_t)outside);
        planned_free(&cave);
    }
}

Test(map, takes_the_place_of_automatic_links) {
    planned cave = must_plan("{'pois': [{'position': [0, 2, 0], 'radius': 5}, {'position': [0, 2, 24], 'radius': 5}, "
                             "{'position': [70, 2, 0], 'radius': 5}], 'growth': [{'type': 'map', 'levels': [{'tiles': "
                             "['r-+', '  |', 'r-+']}]}]}");
    const survey found = survey_of(&cave);
    cr_expect(cave.home->passage_count == 4 && found.parts == 1 && found.loops == 0);
    planned_free(&cave);
}

Test(map, that_cannot_be_kept_to_is_refused) {
    expect_impossible(try_plan("{'growth': [{'type': 'map', 'levels': [{'tiles': ['r-r r']}]}]}"), GROTTO_IMPOSSIBLE,
                      "Nothing connects \"map 1, L1 R1 C3\"");
    expect_impossible(try_plan("{'growth': [{'type': 'map', 'levels': [{'tiles': ['H'], 'down': ['o']}, {'floor': -5, "
                               "'tiles': ['H']}]}]}"),
                      GROTTO_IMPOSSIBLE, "would touch another space");
}

// Counts the air of a room's lattice just above its floor, and the part of it that can be reached from the middle.
static void flood_floor(const gr_chamber *room, gr_arena *arena, int *air, int *reached) {
    const gr_lattice *lattice = room->lattice;
    const int64_t row = lattice->size[0], cells = row * lattice->size[2];
    const int8_t *layer =
        lattice->samples + ((int64_t)ceil(room->floor / lattice->cell_size) - lattice->first[1]) * cells;
    uint32_t *sets = gr_sets_create(arena, (uint32_t)cells);
    for (int64_t at = row; at < cells; at++)
        for (int64_t step = 1; step <= row; step += row - 1)
            if (layer[at] > 0 && layer[at - step] > 0)
                gr_sets_join(sets, (uint32_t)at, (uint32_t)(at - step));
    const int64_t middle = (llround(room->position.z / lattice->cell_size) - lattice->first[2]) * row +
                           llround(room->position.x / lattice->cell_size) - lattice->first[0];
    for (uint32_t at = 0; at < cells; at++) {
        *air += layer[at] > 0;
        *reached += layer[at] > 0 && gr_set_of(sets, at) == gr_set_of(sets, (uint32_t)middle);
    }
}

Test(rooms, only_pockets_that_touch_the_passage_remain) {
    for (int automaton = 0; automaton < 2; automaton++) {
        int air[2] = {0}, reached[2] = {0};
        for (int run = 0; run < 6; run++) {
            planned cave =
                must_plan("{'seed': %d, 'automata': false, 'pockets': 'keep', 'bounds': {'min': [-120, -20, -50], "
                          "'max': [120, 20, 50]}, "
                          "'pois': [{'position': [-100, 0, 0], 'radius': 4}, {'position': [100, 0, 0], 'radius': 4}], "
                          "'growth': [{'type': 'rooms', 'count': 2, 'radius': 32, 'source': '%s', 'fill': %g}]}",
                          run / 2, automaton ? "automaton" : "noise", run % 2 ? 0.65 : 0.3);
            cr_assert_eq(cave.home->chamber_count, 4);
            for (int room = 2; room < 4; room++)
                flood_floor(&cave.home->chambers[room], &cave.scratch, &air[run % 2], &reached[run % 2]);
            planned_free(&cave);
        }
        // Blur may pinch off a cell or two, which the field then sees to.
        cr_expect(reached[0] > 0.98 * air[0] && reached[1] > 0.98 * air[1], "%d of %d, %d of %d", reached[0], air[0],
                  reached[1], air[1]);
        cr_expect_gt(air[0], 1.5 * air[1], "%d and %d", air[0], air[1]);
    }
}

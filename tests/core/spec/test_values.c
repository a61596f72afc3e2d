#include "reading.h"

Test(values, an_empty_spec_has_the_defaults_and_leaves_the_rest_to_the_seed) {
    grotto_spec *spec = read_spec("{}");
    const gr_spec *v = &spec->values;
    cr_expect(v->seed == 0 && v->voxel_size == 0.5 && v->extractor == GR_MC33 && v->smoothness == 1);
    cr_expect(!v->endless && !v->has_bounds && !v->pois_listed && !v->links_listed && !v->name && !v->shape_count);
    cr_expect(!gr_is_given(v->seeded_pois) && !gr_is_given(v->loops));
    cr_expect(v->agent.radius == 0.4 && v->agent.height == 1.8 && v->agent.step == 0.4 && v->agent.max_slope == 45);
    cr_expect(v->pockets == GR_POCKETS_FILL && v->floaters == GR_FLOATERS_REMOVE && v->walls.warp == 1);
    cr_expect(v->automata.where == GR_AUTOMATA_CHAMBERS && v->automata.cell_size == 1.5 && v->automata.rule_count == 1);
    cr_expect(v->automata.rules[0].steps == 2 && v->automata.rules[0].birth == (1U << 27) - (1U << 14));
    grotto_spec_free(spec);
}

Test(values, pois_and_links) {
    grotto_spec *spec =
        read_spec("{'pois': [{'name': 'z', 'position': {'x': 1, 'Y': 2, 'z': 3}, 'kind': 'Inlet', 'meta': {'b': 1.0, "
                  "'a': [null]}},"
                  "          {'depth': 12, 'radius': 4, 'branches': 2}],"
                  " 'links': [{'from': 'poi 2', 'to': 'z', 'via': [[4, 5, 6]], 'route': 'curve', 'profile': 'keyhole',"
                  "            'length': 40, 'traverse': 'any', 'gate': true}],"
                  " 'automata': {'where': ['poi 2', 'z']}}");
    const gr_poi_spec *pois = spec->values.pois;
    const gr_link_spec *link = spec->values.links;
    cr_expect(pois[0].position.x == 1 && pois[0].position.y == 2 && pois[0].position.z == 3);
    cr_expect(pois[0].kind == GR_POI_INLET && !gr_is_given(pois[0].radius) && !gr_is_given(pois[0].depth));
    cr_expect_str_eq(pois[0].meta, "{\"a\":[null],\"b\":1}");
    cr_expect(!gr_is_given(pois[1].position.x) && pois[1].depth == 12 && pois[1].branches == 2 && !pois[1].meta);
    cr_expect(link->from == 1 && link->to == 0 && link->via_count == 1 && link->via[0].z == 6);
    cr_expect(link->route == GR_ROUTE_CURVE && link->profile == GR_PROFILE_KEYHOLE && link->traverse == GR_ANY);
    cr_expect(link->gate && link->length == 40 && !gr_is_given(link->radius) && !gr_is_given(link->sinuosity));
    const gr_automata_spec *automata = &spec->values.automata;
    cr_expect(automata->where == GR_AUTOMATA_NAMED && automata->poi_count == 2 && automata->pois[0] == 0);
    grotto_spec_free(spec);
}

Test(values, a_profile_of_curves) {
    grotto_spec *spec = read_spec(LINK("'profile': {'right': [[0, -1], [1.5, -1], [1, 1], [0, 1]],"
                                       "            'left': [[0, -1], [-1, -0.5], [-1, 1], [0, 1]]}"));
    const gr_link_spec *link = spec->values.links;
    cr_expect(link->profile == GR_PROFILE_CURVES && link->curves.walls[0][1][1] == -0.5 &&
              link->curves.walls[1][1][0] == 1.5);
    grotto_spec_free(spec);
}

Test(values, endless_bounds) {
    grotto_spec *plain = read_spec("{'endless': true}");
    grotto_spec *deep = read_spec("{'endless': true, 'bounds': {'min': [null, -200, null], 'max': {'y': 56}},"
                                  " 'pois': [{'position': [16e6, 0, 0]}, {'position': [-16e6, 0, 0]}]}");
    cr_expect(plain->values.has_bounds && plain->values.bounds.min.y == -64 && plain->values.bounds.max.y == 0);
    cr_expect(plain->values.bounds.min.x == -INFINITY && deep->values.bounds.max.z == INFINITY);
    cr_expect(deep->values.bounds.min.y == -200 && deep->values.bounds.max.y == 56);
    grotto_spec_free(plain);
    grotto_spec_free(deep);
}

Test(values, every_bit_of_a_seed_is_kept) {
    const struct {
        const char *text, *written;
        uint64_t seed;
    } cases[] = {
        {"{'seed': 9007199254740993}", "\"9007199254740993\"", (1ULL << 53) + 1},
        {"{'seed': '18446744073709551615'}", "\"18446744073709551615\"", UINT64_MAX},
        {"{'seed': -2}", "\"18446744073709551614\"", UINT64_MAX - 1},
        {"{'seed': '-9223372036854775808'}", "\"9223372036854775808\"", 1ULL << 63},
        {"{'seed': 'abc'}", "\"abc\"", 0xBA7816BF8F01CFEA}, // the start of its SHA-256
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        grotto_spec *spec = read_spec(cases[i].text);
        char *json = canonical_form(spec);
        cr_expect(spec->values.seed == cases[i].seed && strstr(json, cases[i].written), "%s", cases[i].text);
        free(json);
        grotto_spec_free(spec);
    }
}

Test(values, rules_in_both_notations) {
    const struct {
        const char *text;
        gr_rule rule;
    } cases[] = {
        {RULE("'rule': 'B4/S'"), {1U << 4, 0, 2, GR_MOORE, 1}},
        {RULE("'rule': 'B0,26/S1-2', 'steps': 0"), {1 | 1U << 26, 06, 2, GR_MOORE, 0}},
        {RULE("'rule': '9-11/5-7,12/5/M'"), {010340, 07000, 5, GR_MOORE, 1}},
        {RULE("'rule': '2-4/1,3/256/VN'"), {012, 034, 256, GR_VON_NEUMANN, 1}},
        {RULE("'rule': 'B5678/S45678', 'neighborhood': 'moore_2d'"), {0740, 0760, 2, GR_MOORE_2D, 1}},
        {RULE("'rule': '23/3/4/M', 'neighborhood': 'moore_2d'"), {010, 014, 4, GR_MOORE_2D, 1}},
        {RULE("'rule': '23/3', 'neighborhood': 'moore_2d'"), {010, 014, 2, GR_MOORE_2D, 1}},
        {RULE("'rule': '345/2/4', 'neighborhood': 'moore_2d'"), {04, 070, 4, GR_MOORE_2D, 1}},
        {RULE("'rule': 'B2/S/C3', 'neighborhood': 'moore_2d'"), {04, 0, 3, GR_MOORE_2D, 1}},
        {RULE("'rule': '/2/3', 'neighborhood': 'moore_2d'"), {04, 0, 3, GR_MOORE_2D, 1}},
        {RULE("'rule': 'B3/S23', 'neighborhood': 'moore'"), {010, 1U << 23, 2, GR_MOORE, 1}},
        {RULE("'rule': 'B3/S21'"), {010, 1U << 21, 2, GR_MOORE, 1}},
        {"{'automata': {'rules': [{'rule': 'B3/S23'}]}, 'generator': 1}", {010, 1U << 23, 2, GR_MOORE, 1}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        grotto_spec *spec = read_spec(cases[i].text);
        cr_expect_arr_eq(spec->values.automata.rules, &cases[i].rule, sizeof(gr_rule), "%s", cases[i].text);
        grotto_spec_free(spec);
    }
}

Test(values, edits_come_back_as_they_went_in) {
    char *text = requote("{'edits': [{'shape': 'sphere', 'center': [0.1, 2, 1e8], 'radius': 2, 'size': null},"
                         " {'op': 'fill', 'shape': 'capsule', 'from': [1, 2, 3], 'to': [4, 5, 6], 'radius': 0.5},"
                         " {'shape': 'box', 'center': [0, 0, 0], 'size': [1, 2, 3], 'rotation': [0, 30, 0]}]}");
    const grotto_edit expected[] = {
        {GROTTO_DIG, GROTTO_SPHERE, .center = {0.1, 2, 1e8}, .radius = 2},
        {GROTTO_FILL, GROTTO_CAPSULE, .from = {1, 2, 3}, .to = {4, 5, 6}, .radius = 0.5},
        {GROTTO_DIG, GROTTO_BOX, .size = {1, 2, 3}, .rotation = {0, 30, 0}},
    };
    grotto_edits edits, again;
    grotto_bytes json;
    cr_assert_eq(grotto_edits_read(text, strlen(text), &edits, NULL), GROTTO_OK);
    cr_assert_eq(grotto_edits_write(edits, &json, NULL), GROTTO_OK);
    cr_assert_eq(grotto_edits_read(json.data, json.size, &again, NULL), GROTTO_OK);
    cr_assert(edits.count == 3 && again.count == 3);
    cr_expect_arr_eq(edits.items, expected, sizeof expected);
    cr_expect_arr_eq(again.items, expected, sizeof expected);
    grotto_edits_free(&edits);
    grotto_edits_free(&again);
    grotto_bytes_free(&json);
    free(text);
}

Test(values, a_retained_spec_outlives_its_first_owner) {
    grotto_spec *spec = read_spec("{'name': 'kept'}"), *shared = gr_spec_retain(spec);
    grotto_spec_free(spec);
    cr_expect_str_eq(shared->values.name, "kept");
    grotto_spec_free(shared);
}

#include "reading.h"

static void expect_excess(char *text, const char *pointer, const char *limit) {
    expect_refusal(text, GROTTO_OVER_LIMIT, pointer, limit);
    free(text);
}

Test(limits, of_space) {
    const char *const cases[][3] = {
        {"{'pois': [{'position': [16777217, 0, 0]}]}", "/pois/0/position", "16777216 m"},
        {"{'pois': [{'position': [0, 0, -5e6]}], 'voxel_size': 0.125}", "/pois/0/position", "4194304 m"},
        {"{'pois': [{'position': [0, 0, 0]}, {'position': [0, 0, 16385]}]}", "/pois/1/position", "16384 m"},
        {"{'pois': [{'position': [0, 0, 0]}], 'shapes': [{'shape': 'sphere', 'center': [16e3, 0, 0], 'radius': 500}]}",
         "/shapes/0", "16384 m"},
        {"{'bounds': {'min': [-1e6, 0, 0], 'max': [1e6, 1, 1]}}", "/bounds", "16384 m"},
        {"{'endless': true, 'bounds': {'min': {'y': -257}, 'max': {'y': 0}}}", "/bounds", "256 m"},
        {"{'shapes': [{'shape': 'capsule', 'from': [0, 0, 0], 'to': [5e3, 0, 0], 'radius': 1}]}", "/shapes/0",
         "4096 m"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], GROTTO_OVER_LIMIT, cases[i][1], cases[i][2]);
}

Test(limits, of_counts) {
    expect_excess(repeat("{'pois': [", "{}", 20001, "]}"), "/pois", "20000");
    expect_excess(repeat("{'links': [", "0", 40001, "]}"), "/links", "40000");
    expect_excess(repeat("{'shapes': [", "0", 10001, "]}"), "/shapes", "10000");
    expect_excess(repeat("{'automata': {'rules': [", "{'rule': 'B/S'}", 17, "]}}"), "/automata/rules", "16");
    expect_excess(repeat("{'automata': {'rules': [", "{'rule': 'B/S', 'steps': 13}", 5, "]}}"), "/automata/rules",
                  "64");
}

Test(limits, of_via_points) {
    char *link = repeat("{'from': 'a', 'to': 'b', 'via': [", "[0,0,0]", 256, "]}");
    expect_excess(repeat("{" TWO_POIS ", 'links': [", link, 782, "]}"), "/links/781/via", "200000");
    free(link);
}

Test(limits, of_the_document) {
    char *text = calloc(GROTTO_MAX_SPEC_BYTES + 2, 1);
    expect_refusal(memset(text, '[', 65), GROTTO_OVER_LIMIT, "", "64 levels");
    expect_excess(memset(text, ' ', GROTTO_MAX_SPEC_BYTES + 1), "", "8 MiB");
    expect_excess(repeat("{'meta': [", "{}", 600000, "]}"), "", "600000");
    text = repeat("{'meta': '\\'", "[{", 100, "'}"); // brackets in a string do not count
    grotto_spec_free(read_spec(text));
    free(text);
}

// Or it would be stored in a form that cannot be read again.
Test(limits, apply_to_the_canonical_form_too) {
    char *text = calloc(GROTTO_MAX_SPEC_BYTES + 1, 1);
    memset(text, 'x', GROTTO_MAX_SPEC_BYTES - 2);
    stpcpy(text, "{'meta': '")[0] = 'x';
    stpcpy(text + GROTTO_MAX_SPEC_BYTES - 2, "'}");
    expect_excess(text, "", "canonical form");
}

Test(limits, leave_defaults_out_of_a_canonical_form_that_has_no_room_for_them) {
    char *text = calloc(GROTTO_MAX_SPEC_BYTES + 1, 1);
    memset(text, 'x', GROTTO_MAX_SPEC_BYTES - 100);
    stpcpy(text, "{'meta': '")[0] = 'x';
    stpcpy(text + GROTTO_MAX_SPEC_BYTES - 100, "'}");
    grotto_spec_free(read_spec(text));
    free(text);
}

Test(limits, admit_the_largest_graph) {
    char *pois = repeat("{'pois': [", "{'name': 'station %d'}", 20000, "], 'links': [");
    char *half = repeat(pois, "{'from': 'station 19999', 'to': 'station %d'}", 19999, ",");
    char *text = repeat(half, "{'from': 'station 7', 'to': 'station 19998'}", 20001, "]}");
    grotto_spec *spec = NULL;
    cr_assert_eq(try_spec(text, &spec, NULL), GROTTO_OK);
    cr_expect(spec->values.link_count == 40000 && spec->values.links[12345].to == 12345);
    grotto_spec_free(spec);
    free(pois);
    free(half);
    free(text);
}

#include "reading.h"

static bool same_id(const char *first, const char *second) {
    grotto_spec *a = read_spec(first), *b = read_spec(second);
    const bool same = strcmp(grotto_spec_id(a), grotto_spec_id(b)) == 0;
    grotto_spec_free(a);
    grotto_spec_free(b);
    return same;
}

Test(identity, spellings_share_an_id) {
    const char *const pairs[][2] = {
        {"{'seed': 12, 'voxel_size': 1}", "\xEF\xBB\xBF{'VoxelSize': 1.0e0,\r\n 'Seed': '012', 'links': null}"},
        {"{'seed': 12.0, 'extractor': 'Dual Contouring'}", "{'seed': '12', 'extractor': 'dual-contouring'}"},
        {"{}", "{'seed': 0, 'automata': true, 'walls': {'warp': 1}, 'agent': {}, 'shapes': [], 'endless': false}"},
        {"{}", RULE("'rule': '13-26/14-26/2/M', 'steps': 2")},
        {RULE("'rule': 'B5,6,7/S4'"), RULE("'rule': ' s 4 / b 7, 5-6 ', 'steps': 1, 'neighborhood': 'Moore'")},
        {RULE("'rule': '1/2/2/N'"), RULE("'rule': 'B2/S1', 'neighborhood': 'von Neumann'")},
        {RULE("'rule': 'B678/S3', 'neighborhood': 'moore_2d'"), RULE("'rule': 'B6-8/S3', 'neighborhood': 'moore2D'")},
        {"{" TWO_POIS ", 'automata': {'where': ['a', 'b']}}", "{'automata': {'where': ['b', 'a']}, " TWO_POIS "}"},
        {"{'meta': {'a': 1, 'b': {'c': -0.0, 'd': '\\u00e9'}}}", "{'meta': {'b': {'d': '\u00e9', 'c': 0}, 'a': 1.0}}"},
        {"{'pois': [{'position': [0, 1, 2]}]}",
         "{'pois': [{'name': 'poi 1', 'position': {'z': 2, 'y': 1, 'x': -0.0}}]}"},
        {"{'pois': 0}", "{'pois': []}"},
        {"{'endless': true}", "{'endless': true, 'bounds': {'min': [null, -64, null], 'max': [null, 0, null]}}"},
        {LINK("'via': []"), LINK("'route': 'karst', 'gate': false, 'traverse': 'walk'")},
        {LINK("'profile': [[[0, -1], [-1, -1], [-1, 1], [0, 1]], [[0, -1], [1, -1], [1, 1], [0, 1]]]"),
         LINK(
             "'profile': {'left': [[0, -1], [-1, -1], [-1, 1], [0, 1]], 'right': [[0, -1], [1, -1], [1, 1], [0, 1]]}")},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        cr_expect(same_id(pairs[i][0], pairs[i][1]), "%s", pairs[i][1]);
}

Test(identity, any_difference_gives_another_id) {
    const char *const texts[] = {
        "{}",
        "{'generator': 1}",
        "{'seed': 1}",
        "{'seed': '18446744073709551616'}",
        "{'seed': ''}",
        "{'name': 'a'}",
        "{'meta': 'a'}",
        "{'meta': {}}",
        "{'meta': 'line\\nbreak \\\\ \\u0022'}",
        "{'$schema': 'a'}",
        "{'voxel_size': 0.5000000000000001}",
        "{'pois': []}",
        "{'pois': 1}",
        "{'pois': [{}]}",
        "{'links': []}",
        "{'loops': 0}",
        "{'automata': false}",
        "{'automata': {'rules': []}}",
        "{'automata': {'rules': [{'rule': 'B14-26/S13-26'}]}}",
        "{'walls': {'roughness': 0}}",
        "{'endless': true}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        for (size_t j = 0; j < i; j++)
            cr_expect(!same_id(texts[i], texts[j]), "%s and %s", texts[i], texts[j]);
}

// These never change. Each is the SHA-256 of the text beside it.
Test(identity, ids_are_frozen) {
    const char *const cases[][2] = {
        // {"generator":1}
        {"{'generator': 1}", "654abff2449840c0b689f2dbd29d3a98"},
        // {"generator":1,"seed":"7","pois":[{"name":"a"},{"name":"b"}],
        // "links":[{"from":"a","to":"b","gate":true}],"walls":{"warp":0.1}}
        {"{'walls': {'warp': 0.1}, 'links': [{'to': 'b', 'from': 'a', 'gate': true}], " TWO_POIS
         ", 'seed': 7, 'generator': 1}",
         "f06a6810fe07392d9f3afcd4cc457599"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        grotto_spec *spec = read_spec(cases[i][0]);
        cr_expect_str_eq(grotto_spec_id(spec), cases[i][1]);
        grotto_spec_free(spec);
    }
}

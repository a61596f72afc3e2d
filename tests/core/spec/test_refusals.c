#include "reading.h"

#define BOUNDS "'bounds': {'min': [-10, -10, -10], 'max': [10, 10, 10]}"
#define SHAPE(rest) "{'shapes': [{" rest "}]}"

Test(refusals, name_the_place_and_the_cause) {
    const char *const cases[][3] = {
        {"[]", "", "The spec must be an object, not a list"},
        {"{'extracter': 'mc33'}", "/extracter", "Did you mean extractor?"},
        {"{'walls': {'shininess': 1}}", "/walls/shininess", "roughness, scallops, ledges, blocks, warp, lumps"},
        {"{'geology': {'textures': {'wall': 'my rock.png'}}}", "/geology/textures/wall", "is not a URL"},
        {"{'geology': {'textures': {'floor': '100%.png'}}}", "/geology/textures/floor", "is not a URL"},
        {"{'a/b~\\n': 1}", "/a~1b~0\n", "\"a/b~\\u000a\" is not a known key"},
        {"{'voxel_size': 1, 'voxelSize': 1}", "/voxelSize", "given twice: \"voxel_size\""},
        {"{'Extractor': 'voxels'}", "/Extractor", "mc33, dual_contouring or surface_nets, not \"voxels\""},
        {"{'voxelSize': 0}", "/voxelSize", "is 0; it must be from 0.125 to 4"},
        {"{'voxel_size': '1'}", "/voxel_size", "must be a number, not text"},
        {"{'endless': 1}", "/endless", "true or false"},
        {"{'generator': 9999}", "/generator", "not 9999"},
        {"{'seed': 1.5}", "/seed", "whole"},
        {"{'seed': 9007199254740993.0}", "/seed", "as a string"},
        {"{'seed': true}", "/seed", "not true"},
        {"{'name': ''}", "/name", "from 1 to 200"},
        {"{'pois': [{'name': 'a\\nb'}]}", "/pois/0/name", "control"},
        {"{'pois': [{'name': 'a\\u0085'}]}", "/pois/0/name", "control"},
        {"{'pois': [{'name': 'a'}, {}, {'Name': 'a'}]}", "/pois/2/Name", "pois[0]"},
        {"{'pois': [null]}", "/pois/0", "an object, not null"},
        {"{'pois': 2.5}", "/pois", "whole"},
        {"{'pois': 1e9}", "/pois", "20000"},
        {"{'pois': [{'position': [1, 2]}]}", "/pois/0/position", "three"},
        {"{'pois': [{'position': [1, null, 2]}]}", "/pois/0/position/1", "a number"},
        {"{'pois': [{'position': {'x': 1, 'y': 2}}]}", "/pois/0/position", "\"z\""},
        {"{'pois': [{'position': [0, 0, 0], 'depth': 1}]}", "/pois/0/depth", "with a position"},
        {"{'pois': [{'position': [0, 11, 0]}], " BOUNDS "}", "/pois/0/position", "its Y is 11"},
        {"{'pois': [{'depth': 21}], " BOUNDS "}", "/pois/0/depth", "20 m high"},
        {"{'bounds': {'min': [0, 0, 0], 'max': [1, 1, 0]}}", "/bounds/max", "in Z"},
        {"{'bounds': {'min': [null, 0, null], 'max': [null, 9, null]}}", "/bounds/min", "endless"},
        {"{'endless': true, " BOUNDS "}", "/bounds/min", "[null, y, null]"},
        {"{'endless': true, 'pois': 5}", "/pois", "count"},
        {"{'endless': true, 'pois': [{'position': [0, 1, 0]}]}", "/pois/0/position", "from -64 to 0"},
        {"{'links': [], 'loops': 1}", "/loops", "with links"},
        {"{'pois': 2, 'links': [{'from': 'a', 'to': 'b'}]}", "/links/0/from", "does not list"},
        {"{" TWO_POIS ", 'links': [{'from': 'a', 'to': 'B'}]}", "/links/0/to", "The nearest is \"b\""},
        {"{" TWO_POIS ", 'links': [{'from': 'a', 'to': 'a'}]}", "/links/0/to", "same POI"},
        {"{" TWO_POIS ", 'links': [{'from': 'a'}]}", "/links/0", "\"to\""},
        {"{" TWO_POIS ", 'links': [{'from': 'a', 'to': 'b', 'via': [[50, 0, 0]]}], " BOUNDS "}", "/links/0/via/0",
         "links[0].via[0] is outside"},
        {"{'pois': [{'name': 'a', 'position': [0, 0, 0]}, {'name': 'b', 'position': [9, 0, 0]}],"
         " 'links': [{'from': 'a', 'to': 'b', 'length': 30}]}",
         "/links/0/length", "both ends"},
        {LINK("'profile': 'round'"), "/links/0/profile", "keyhole"},
        {LINK("'profile': {'left': [[0, -1], [1, -1], [1, 1], [0, 1]]}"), "/links/0/profile/left", "on the left"},
        {LINK("'profile': {'left': [[0, 1], [-1, 1], [-1, -1], [0, -1]]}"), "/links/0/profile/left", "floor"},
        {"{'automata': 1}", "/automata", "true or false"},
        {"{" TWO_POIS ", 'automata': {'where': 'a'}}", "/automata/where", "a list of POI names"},
        {"{" TWO_POIS ", 'automata': {'where': []}}", "/automata/where", "at least 1"},
        {"{" TWO_POIS ", 'automata': {'where': ['a', 'b', 'a']}}", "/automata/where", "twice"},
        {SHAPE("'center': [0, 0, 0]"), "/shapes/0", "sphere, capsule, box"},
        {SHAPE("'shape': 'blob'"), "/shapes/0/shape", "not \"blob\""},
        {SHAPE("'shape': 'sphere', 'center': [0, 0, 0], 'radius': 0"), "/shapes/0/radius", "0.01"},
        {SHAPE("'shape': 'sphere', 'size': [1, 1, 1]"), "/shapes/0/size", "such as box"},
        {SHAPE("'shape': 'box', 'center': [0, 0, 0], 'size': [1, -1, 1]"), "/shapes/0/size/1", "is -1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], GROTTO_INVALID, cases[i][1], cases[i][2]);
}

Test(refusals, of_rules) {
    const char *const cases[][2] = {
        {RULE("'rule': 'B27/S4'"), "has 26"},
        {RULE("'rule': 'B5678/S45678'"), "moore_2d"},
        {RULE("'rule': 'B9/S', 'neighborhood': 'moore_2d'"), "has 8"},
        {RULE("'rule': '7/1/2/N'"), "has 6"},
        {RULE("'rule': 'B99999999999999999999/S'"), "has 26"},
        {RULE("'rule': '1/1/1/M'"), "from 2 to 256"},
        {RULE("'rule': '1/1/2/X'"), "must end in"},
        {RULE("'rule': '1/1/2/M', 'neighborhood': 'von_neumann'"), "but its neighborhood"},
        {RULE("'rule': '1/1/2/N', 'neighborhood': 'moore'"), "but its neighborhood"},
        {RULE("'rule': 'B5-3/S1'"), "must look like"},
        {RULE("'rule': 'B5,/S1'"), "must look like"},
        {RULE("'rule': 'B5/B1'"), "must look like"},
        {RULE("'rule': 'B3/S23'"), "two ways"},
        {RULE("'rule': 'S01/B3,4'"), "two ways"},
        {RULE("'rule': '23/3'"), "two ways"},
        {RULE("'rule': '345/2/4'"), "two ways"},
        {RULE("'rule': 'B2/S/C3'"), "two ways"},
        {RULE("'rule': 'B36/S23', 'neighborhood': 'moore'"), "moore_2d"},
        {RULE("'rule': 'B2/S/C1', 'neighborhood': 'moore_2d'"), "from 2 to 256"},
        {RULE("'rule': 'B2/S/C3/M'"), "must look like"},
        {RULE("'rule': '23/B3'"), "must look like"},
        {RULE("'rule': 'B3'"), "must look like"},
        {RULE("'rule': '1/1/2/M/M/M'"), "must look like"},
        {RULE("'rule': ''"), "must look like"},
        {RULE("'rule': 5"), "must look like"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], GROTTO_INVALID, "/automata/rules/0/rule", cases[i][1]);
}

Test(refusals, of_malformed_json) {
    const char *const cases[][2] = {
        {"", "empty"},
        {"\xEF\xBB\xBF \n", "empty"},
        {"{'seed': 1, 'seed': 2}", "twice, at line 1, column 18: \"seed\""},
        {"{'meta': {'a key of more than twenty bytes': 1, 'a key of more than twenty bytes': 2}}", "twenty bytes"},
        {"{'seed': 18446744073709551615}", "as a string"},
        {"{'name': 'caf\xE9'}", "UTF-8"},
        {"{'name': '\\u0000'}", "\\u0000"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], GROTTO_MALFORMED, "", cases[i][1]);
    grotto_spec *spec = NULL;
    grotto_error error;
    cr_assert_eq(try_spec("{'seed': 1,\n  }", &spec, &error), GROTTO_MALFORMED);
    cr_expect(error.line == 1 && error.column == 11);
    cr_expect_eq(try_spec("{'seed': 1,\n  }", &spec, NULL), GROTTO_MALFORMED);
    cr_expect_eq(try_spec("{'sead': 1}", &spec, NULL), GROTTO_INVALID);
}

Test(refusals, of_edits) {
    char *too_many = repeat("{\"edits\": [", "{}", 1001, "]}");
    const char *const cases[][2] = {
        {"{}", ""}, {"{\"edits\": [{\"shape\": \"sphere\"}]}", "/edits/0"}, {too_many, "/edits"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        grotto_edits edits;
        grotto_error error;
        cr_expect_neq(grotto_edits_read(cases[i][0], strlen(cases[i][0]), &edits, &error), GROTTO_OK);
        cr_expect(!edits.items && strcmp(error.pointer, cases[i][1]) == 0, "%s", error.detail);
    }
    free(too_many);
}

#include "reading.h"

#define BIOME(rest) "{'biomes': [{'name': 'mine', " rest "}]}"

Test(biome_keys, refusals_name_the_place_and_the_cause) {
    const char *const cases[][3] = {
        {"{'biomes': ['swamp']}", "/biomes/0", "crystal or fungal"},
        {"{'biomes': [3]}", "/biomes/0", "name or an object"},
        {"{'biomes': [{'weight': 2}]}", "/biomes/0", "\"name\" or \"like\""},
        {"{'biomes': ['ice', {'name': 'ICE', 'like': 'lava'}]}", "/biomes/1", "as is biomes[0]"},
        {"{'pois': [{}, {'biome': 'lav'}]}", "/pois/1/biome", "nearest is \"lava\""},
        {LINK("'biome': 'mine'"), "/links/0/biome", "nor listed in biomes"},
        {BIOME("'like': 'mine'"), "/biomes/0/like", "not \"mine\""},
        {BIOME("'depth': [9, 11]"), "/biomes/0/depth", "4 m apart"},
        {BIOME("'depth': [0, 9], 'weight': 2"), "/biomes/0/weight", "with depth"},
        {"{'biomes': [{'like': 'ice', 'depth': [0, 20]}, {'like': 'lava', 'depth': [19, 40]}]}", "/biomes/1/depth",
         "overlaps that of biomes[0]"},
        {BIOME("'walls': {'roughness': 3}"), "/biomes/0/walls/roughness", "from 0 to 2"},
        {BIOME("'geology': {'horizons': {}}"), "/biomes/0/geology/horizons", "same in every biome"},
        {BIOME("'water': {'level': 3}"), "/biomes/0/water/level", "same in every biome"},
        {BIOME("'water': {'table': true}"), "/biomes/0/water/table", "same in every biome"},
        {BIOME("'dressing': 1"), "/biomes/0/dressing", "true or false"},
        {BIOME("'ores': [{'material': 'gold', 'stratum': 0}]"), "/biomes/0/ores/0/stratum", "lists 0"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        expect_refusal(cases[at][0], GROTTO_INVALID, cases[at][1], cases[at][2]);
    char *many = repeat("{'biomes': [", "{'name': 'b%d'}", GR_MAX_LISTED_BIOMES + 1, "]}");
    expect_refusal(many, GROTTO_OVER_LIMIT, "/biomes", "limit is 24");
    free(many);
}

Test(biome_keys, a_biome_takes_the_caves_keys_unless_it_gives_its_own) {
    grotto_spec *spec =
        read_spec("{'walls': {'warp': 0.5, 'ledges': 2}, 'dressing': {'scatter': 2}, 'geology': {'dip': 7, 'strata': "
                  "[{'material': 'shale'}], 'veins': {'mineral': 'gold'}}, 'pois': [{'biome': 'Fungal'}], 'biomes': ["
                  "{'name': 'wet', 'walls': {'ledges': 1}, 'dressing': {'scatter': 1}, 'geology': {'veins': {}}},"
                  "{'name': 'deep', 'geology': {'rock': 'basalt'}, 'dressing': false}]}");
    const gr_biome_spec *wet = &spec->values.biomes[1], *deep = wet + 1, *fungal = wet + 2;
    cr_expect(wet->like == GR_BIOME_LIMESTONE && wet->geology.stratum_count == 1 && wet->geology.veins.mineral == 0);
    cr_expect(wet->walls.warp == 0.5 && wet->walls.ledges == 1 && wet->dressing.scatter == 1);
    cr_expect(deep->like == GR_BIOME_LAVA && deep->geology.stratum_count == 0 && deep->geology.dip == 7);
    cr_expect(!deep->dressing.enabled && deep->water.liquid == GR_LAVA && deep->walls.ledges == 2);
    cr_expect(spec->values.pois[0].biome.number == 3 && fungal->weight == 0 && fungal->dressing.scatter == 2);
    cr_expect_str_eq(spec->values.pois[0].biome.name, "fungal");
    grotto_spec_free(spec);
}

Test(biome_keys, a_biome_may_have_what_the_cave_has_not_and_keeps_it_through_an_upgrade) {
    grotto_spec *spec = read_spec("{'generator': 1, 'dressing': false, 'biomes': ['ice', {'like': 'fungal', "
                                  "'dressing': true, 'water': {'pools': 2}}]}"),
                *upgraded = NULL;
    cr_assert_eq(gr_spec_upgrade(&spec->values, &upgraded, NULL), GROTTO_OK);
    for (const grotto_spec *one = spec; one; one = one == spec ? upgraded : NULL) {
        const gr_biome_spec *ice = &one->values.biomes[1], *fungal = ice + 1;
        cr_expect(!ice->dressing.enabled && !ice->water.enabled);
        cr_expect(fungal->dressing.enabled && fungal->dressing.speleothems == 1 && fungal->dressing.lights == 0);
        cr_expect(fungal->water.enabled && fungal->water.pools == 2 && !fungal->water.table &&
                  fungal->water.streams == 0);
    }
    grotto_spec_free(spec);
    grotto_spec_free(upgraded);
}

Test(biome_keys, spellings_share_an_id) {
    grotto_spec *a = read_spec("{'biomes': ['ice']}"), *b = read_spec("{'biomes': [{'like': 'Ice', 'walls': {}}]}"),
                *none = read_spec("{'biomes': []}"), *plain = read_spec("{}");
    cr_expect_str_eq(a->id, b->id);
    cr_expect_str_eq(none->id, plain->id);
    cr_expect_str_neq(a->id, plain->id);
    grotto_spec_free(a);
    grotto_spec_free(b);
    grotto_spec_free(none);
    grotto_spec_free(plain);
}

// The generator of core/mesh/cases.c. With GROTTO_REWRITE_CASES set it writes the file; otherwise it checks the table.
#include "field/volume.h"
#include "mesh/cases.h"
#include "mesh/patch.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static gr_patch patch_of(unsigned air, float air_value) {
    float values[GR_CORNERS];
    int steps[GR_EDGES];
    for (int corner = 0; corner < GR_CORNERS; corner++)
        values[corner] = gr_is_air(air, corner) ? air_value : -1;
    for (int edge = 0; edge < GR_EDGES; edge++)
        steps[edge] = GR_SUBCELLS / 2;
    gr_patch patch;
    gr_make_patch(values, steps, &patch);
    return patch;
}

// A cell is plain if it holds one disc whether the air or the rock wins every contest.
static uint64_t derive_case(unsigned air) {
    const int disc = __builtin_popcount(gr_crossed_edges(air)) - 2;
    if (patch_of(air, 1000).triangle_count != disc || patch_of(air, 0.001F).triangle_count != disc)
        return 0;
    cr_assert_leq(disc, GR_MOST_PLAIN_TRIANGLES);
    const gr_patch patch = patch_of(air, 1);
    uint64_t digits = (uint64_t)disc | (uint64_t)gr_crossed_edges(air) << GR_PLAIN_EDGES_SHIFT;
    for (int i = 0; i < 3 * disc; i++)
        digits |= (uint64_t)patch.triangles[i / 3][i % 3] << 4 * (i + 1);
    return digits;
}

static unsigned derive_far_edges(uint64_t plain_case) {
    unsigned left = 1 << 3 | 1 << 7 | 1 << 11, digits = 0, count = 0;
    for (unsigned i = 0; i < 3 * (plain_case & 15); i++) {
        const unsigned edge = plain_case >> 4 * (i + 1) & 15;
        if (left >> edge & 1)
            digits |= edge << 4 * ++count;
        left &= ~(1U << edge);
    }
    for (digits |= count; left; left &= left - 1)
        digits |= (unsigned)__builtin_ctz(left) << 4 * ++count;
    return plain_case ? digits : 0;
}

static void write_table(void) {
    FILE *file = fopen(GROTTO_SOURCE_DIR "/core/mesh/cases.c", "w");
    cr_assert_not_null(file);
    fputs("// Written by tests/core/mesh/test_cases.c from the rules in patch.c. Do not edit.\n"
          "#include \"mesh/cases.h\"\n\n// clang-format off\nconst uint64_t gr_plain_cases[256] = {",
          file);
    for (unsigned air = 0; air < 256; air++)
        fprintf(file, "%s%#" PRIx64 ",", air % 4 ? " " : "\n    ", derive_case(air));
    fputs("\n};\n\nconst uint16_t gr_far_edges[256] = {", file);
    for (unsigned air = 0; air < 256; air++)
        fprintf(file, "%s%#x,", air % 8 ? " " : "\n    ", derive_far_edges(derive_case(air)));
    fputs("\n};\n// clang-format on\n", file);
    cr_assert_eq(fclose(file), 0);
}

Test(cases, the_table_is_current) {
    if (getenv("GROTTO_REWRITE_CASES")) {
        write_table();
        return;
    }
    for (unsigned air = 0; air < 256; air++)
        cr_assert(gr_plain_cases[air] == derive_case(air) && gr_far_edges[air] == derive_far_edges(derive_case(air)),
                  "case %u: run test_mesh with GROTTO_REWRITE_CASES=1", air);
}

// Of the fourteen classes of cell, those numbered 1, 2, 5, 8, 9, 11 and 14 are never ambiguous.
Test(cases, the_unambiguous_classes_are_plain) {
    int plain = 0;
    for (unsigned air = 0; air < 256; air++)
        plain += derive_case(air) != 0;
    cr_assert_eq(plain, 16 + 24 + 48 + 6 + 8 + 12 + 12);
}

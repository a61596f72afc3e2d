#include "encode/texture/texture.h"

#include <criterion/criterion.h>
#include <stdlib.h>

// The sum of the differences between two whole columns, or rows.
static int difference(const gr_texture *texture, int first, int second, bool rows) {
    const int across = rows ? GR_TEXTURE_SIDE : 1, along = rows ? 1 : GR_TEXTURE_SIDE;
    int sum = 0;
    for (int at = 0; at < GR_TEXTURE_SIDE; at++) {
        const int a = first * across + at * along, b = second * across + at * along;
        sum +=
            abs(texture->shades[a] - texture->shades[b]) + abs(texture->normals[a][rows] - texture->normals[b][rows]);
    }
    return sum;
}

Test(texture, tiles_and_its_normals_follow_its_heights) {
    static gr_texture texture;
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        gr_texture_make((gr_rock_type)(2 * facing), facing, &texture);
        for (int rows = 0; rows < 2; rows++) {
            const int seam = difference(&texture, GR_TEXTURE_SIDE - 1, 0, rows);
            cr_expect_lt(seam, difference(&texture, 0, 1, rows) * 3 / 2);
            cr_expect_gt(difference(&texture, 0, 100, rows), seam * 3 / 2);
        }
        // A normal leans away from the higher side, and up is towards the first row.
        int wrong = 0;
        for (int at = GR_TEXTURE_SIDE; at < GR_TEXELS - GR_TEXTURE_SIDE; at += 2 * GR_TEXTURE_SIDE + 2) {
            wrong += texture.heights[at + GR_TEXTURE_SIDE] > texture.heights[at - GR_TEXTURE_SIDE] &&
                     texture.normals[at][1] < 128;
            wrong += at % GR_TEXTURE_SIDE && texture.heights[at + 1] > texture.heights[at - 1] &&
                     texture.normals[at][0] > 128;
        }
        cr_expect_eq(wrong, 0);
    }
}

#include "encode/texture/store.h"

#include <criterion/criterion.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

static int channel_at(gr_image image, int x, int y, size_t channel) {
    const size_t at = (size_t)gr_texel_at(x, y);
    return image.palette ? image.palette[image.pixels[at]][channel] : image.pixels[at * image.channels + channel];
}

// The sum of the differences between a whole column, or row, and the one before it.
static int step_at(gr_image image, int line, bool rows) {
    int sum = 0;
    for (int at = 0; at < GR_TILE; at++)
        sum += rows ? abs(channel_at(image, at, line, 0) - channel_at(image, at, line - 1, 0))
                    : abs(channel_at(image, line, at, 0) - channel_at(image, line - 1, at, 0));
    return sum;
}

static void expect_no_seam(gr_image image, const char *name) {
    for (int rows = 0; rows < 2; rows++) {
        int greatest = 0;
        for (int line = 1; line < GR_TILE; line += 5)
            greatest = step_at(image, line, rows) > greatest ? step_at(image, line, rows) : greatest;
        cr_expect_leq(step_at(image, 0, rows), greatest * 5 / 4, "%s has a seam", name);
    }
}

// A normal leans away from the higher side, and up is towards the first row.
static void expect_normals_follow_heights(gr_image normals, gr_image heights, const char *name) {
    int agreeing = 0, wrong = 0;
    for (int at = 0; at < GR_TEXELS; at += 29) {
        const int x = at % GR_TILE, y = at / GR_TILE;
        const int right = channel_at(heights, x - 1, y, 0) - channel_at(heights, x + 1, y, 0),
                  up = channel_at(heights, x, y + 1, 0) - channel_at(heights, x, y - 1, 0);
        const int across = right * (channel_at(normals, x, y, 0) - 128),
                  along = up * (channel_at(normals, x, y, 1) - 128);
        agreeing += (across > 0) + (along > 0);
        wrong += (across < 0) + (along < 0);
    }
    cr_expect(wrong == 0 && agreeing > 500, "%s: %d normals agree, and %d do not", name, agreeing, wrong);
}

static double mean_brightness(gr_image colours) {
    double sum = 0;
    int count = 0;
    for (int at = 0; at < GR_TEXELS; at += 29, count++)
        sum += pow((channel_at(colours, at % GR_TILE, at / GR_TILE, 1) / 255.0 + 0.055) / 1.055, 2.4);
    return sum / count;
}

Test(texture, each_tiles_keeps_the_mean_and_has_the_pixels_that_its_name_promises) {
    for (gr_texture texture = 0; texture < GR_TEXTURES; texture++) {
        const gr_texture_row *row = &gr_textures[texture];
        gr_maps *maps = gr_make_maps(texture);
        const uint32_t digest = libdeflate_crc32(0, maps, sizeof *maps);
        cr_expect_eq(row->digest, digest, "If %s is meant to change, its digest in catalog.c is 0x%08X", row->name,
                     digest);
        expect_no_seam(gr_image_of(maps, GR_COLOUR_MAP), row->name);
        expect_no_seam(gr_image_of(maps, GR_HEIGHT_MAP), row->name);
        expect_normals_follow_heights(gr_image_of(maps, GR_NORMAL_MAP), gr_image_of(maps, GR_HEIGHT_MAP), row->name);
        if (texture < GR_TEXTURE_WATER) // the liquids' colours are patterns of light
            cr_expect_float_eq(mean_brightness(gr_image_of(maps, GR_COLOUR_MAP)), GR_TEXTURE_MEAN, 0.04, "%s",
                               row->name);
        free(maps);
    }
}

Test(texture, sizes_divide_the_period_and_each_names_only_later_ones) {
    for (gr_texture texture = 0; texture < GR_TEXTURES; texture++) {
        const gr_texture_row *row = &gr_textures[texture];
        cr_expect_float_eq(remainder(GR_TEXTURE_PERIOD, row->size), 0, 1e-9, "%s", row->name);
        cr_expect(row->level >= texture && row->broad > texture, "%s", row->name);
        cr_expect(texture >= GR_BLENDED_TEXTURES || row->broad != GR_NO_TEXTURE, "%s", row->name);
        if (texture < (gr_texture)GR_MATERIALS)
            cr_expect_str_eq(row->name, gr_material_name(NULL, texture));
    }
}

Test(texture, an_image_is_made_once_and_found_by_its_hash_alone) {
    const gr_image_uri uri = gr_uri_of_image(GR_TEXTURE_SAND, GR_HEIGHT_MAP, 0);
    char hash[GROTTO_IMAGE_HASH_LENGTH + 1] = {0};
    memcpy(hash, uri.text + strlen("textures/"), GROTTO_IMAGE_HASH_LENGTH);
    grotto_textures *textures = grotto_textures_create();
    const grotto_bytes *png;
    cr_assert_eq(grotto_textures_image(textures, hash, &png, NULL), GROTTO_OK);
    const uint8_t *first = png->data;
    cr_expect_arr_eq(first, "\x89PNG", 4);
    cr_expect_eq(gr_stored_png(textures, GR_TEXTURE_SAND, GR_HEIGHT_MAP)->data, first);
    hash[GROTTO_IMAGE_HASH_LENGTH - 1] = '\0';
    cr_expect_not(grotto_image_exists(hash));
    cr_expect_eq(grotto_textures_image(textures, hash, &png, NULL), GROTTO_INVALID);
    grotto_textures_free(textures);
}

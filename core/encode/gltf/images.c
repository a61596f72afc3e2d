#include "encode/gltf/images.h"

#include "base/error.h"
#include "encode/gltf/constants.h"
#include "encode/texture/png.h"
#include "encode/texture/texture.h"

#include <stdlib.h>

const char *const gr_facing_names[GR_FACINGS] = {"floor", "wall", "ceiling"};

bool gr_needs_images(const gr_geology_spec *geology) {
    const char *const *urls = geology->textures.urls;
    return !urls[GR_FACING_FLOOR] || !urls[GR_FACING_WALL] || !urls[GR_FACING_CEILING];
}

typedef struct image_list {
    gr_json json;
    gr_gltf_addendum *more;
    gr_gltf_counts counts;
    uint32_t image_count;
} image_list;

static void open_image(image_list *list, gr_facing facing, const char *suffix) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", gr_facing_names[facing], suffix);
    gr_json_object(&list->json, NULL);
    gr_json_string(&list->json, "name", name);
    list->image_count++;
}

static void add_png(image_list *list, gr_facing facing, const char *suffix, const uint8_t *pixels, uint32_t channels) {
    gr_gltf_addendum *more = list->more;
    const size_t start = more->bytes.size;
    gr_append_png(&more->bytes, pixels, GR_TEXTURE_SIDE, channels);
    gr_json view = gr_gltf_open_view(more, list->counts.bytes, start);
    gr_json_end(&view);
    open_image(list, facing, suffix);
    gr_json_string(&list->json, "mimeType", "image/png");
    gr_json_integer(&list->json, "bufferView", list->counts.views++);
    gr_json_end(&list->json);
}

static bool add_generated(image_list *list, gr_facing facing) {
    gr_texture *texture = malloc(sizeof *texture);
    if (!texture)
        return false;
    gr_texture_make(list->more->geology->rock, facing, texture);
    add_png(list, facing, "", texture->shades, 1);
    add_png(list, facing, "_normal", (const uint8_t *)texture->normals, 3);
    free(texture);
    return true;
}

// A texture for each image, all with one sampler, which repeats by default.
static void write_textures(gr_json *json, uint32_t image_count) {
    gr_json_list(json, "samplers");
    gr_json_object(json, NULL);
    gr_json_integer(json, "magFilter", GR_GL_LINEAR);
    gr_json_integer(json, "minFilter", GR_GL_LINEAR_MIPMAP_LINEAR);
    gr_json_end(json);
    gr_json_end(json);
    gr_json_list(json, "textures");
    for (uint32_t image = 0; image < image_count; image++) {
        gr_json_object(json, NULL);
        gr_json_integer(json, "sampler", 0);
        gr_json_integer(json, "source", image);
        gr_json_end(json);
    }
    gr_json_end(json);
}

grotto_status gr_add_textures(gr_gltf_addendum *more, gr_gltf_counts before, grotto_error *error) {
    image_list list = {gr_json_fragment(&more->images), more, before, 0};
    gr_json_list(&list.json, "images");
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        const char *url = more->geology->textures.urls[facing];
        if (url) {
            open_image(&list, facing, "");
            gr_json_string(&list.json, "uri", url);
            gr_json_end(&list.json);
        } else if (!add_generated(&list, facing)) {
            return gr_no_memory(error);
        }
    }
    gr_json_end(&list.json);
    write_textures(&list.json, list.image_count);
    return more->images.failed || more->views.failed || more->bytes.failed ? gr_no_memory(error) : GROTTO_OK;
}

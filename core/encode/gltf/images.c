#include "encode/gltf/images.h"

#include "base/error.h"
#include "encode/gltf/constants.h"
#include "encode/texture/store.h"

#include <string.h>

const char *const gr_facing_names[GR_FACINGS] = {"floor", "wall", "ceiling"};

static uint32_t image_count_of(uint32_t source) {
    return source < GR_TEXTURES ? GR_IMAGES_A_TEXTURE : 1;
}

uint32_t gr_list_images(gr_image_list *list, uint32_t source) {
    uint32_t at = 0, first = 0;
    for (; at < list->source_count && list->sources[at] != source; at++)
        first += image_count_of(list->sources[at]);
    if (at == list->source_count)
        list->sources[list->source_count++] = (uint8_t)source;
    return first;
}

typedef struct writer {
    gr_json json;
    grotto_textures *embedded;
    gr_gltf_addendum *more;
    gr_gltf_counts counts;
} writer;

static void embed(writer *out, const grotto_bytes *png) {
    gr_gltf_addendum *more = out->more;
    const size_t start = more->bytes.size;
    if (png)
        gr_buffer_append(&more->bytes, png->data, png->size);
    more->bytes.failed |= !png;
    gr_json view = gr_gltf_open_view(more, out->counts.bytes, start);
    gr_json_end(&view);
    gr_json_string(&out->json, "mimeType", "image/png");
    gr_json_integer(&out->json, "bufferView", out->counts.views++);
}

static void write_image(writer *out, uint32_t source, gr_map_kind kind) {
    gr_json *json = &out->json;
    gr_json_object(json, NULL);
    if (source >= GR_TEXTURES) {
        gr_json_string(json, "name", gr_facing_names[source - GR_TEXTURES]);
        gr_json_string(json, "uri", out->more->look->geology.textures.urls[source - GR_TEXTURES]);
    } else {
        char name[32];
        stpcpy(stpcpy(stpcpy(name, gr_textures[source].name), "_"), gr_map_names[kind]);
        gr_json_string(json, "name", name);
        if (out->embedded)
            embed(out, gr_stored_png(out->embedded, source, kind));
        else
            gr_json_string(json, "uri", gr_uri_of_image(source, kind, GR_CHUNK_DEPTH).text);
    }
    gr_json_end(json);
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

grotto_status gr_add_images(const gr_image_list *list, grotto_textures *embedded, gr_gltf_addendum *more,
                            gr_gltf_counts before, grotto_error *error) {
    if (!list->source_count)
        return GROTTO_OK;
    writer out = {gr_json_fragment(&more->images), embedded, more, before};
    uint32_t count = 0;
    gr_json_list(&out.json, "images");
    for (const uint8_t *source = list->sources; source < list->sources + list->source_count; source++)
        for (gr_map_kind kind = 0; kind < image_count_of(*source); kind++, count++)
            write_image(&out, *source, kind);
    gr_json_end(&out.json);
    write_textures(&out.json, count);
    return more->images.failed || more->views.failed || more->bytes.failed ? gr_no_memory(error) : GROTTO_OK;
}

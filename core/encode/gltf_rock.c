#include "encode/gltf_rock.h"

#include "base/error.h"
#include "base/quote.h"
#include "encode/png.h"
#include "encode/text.h"
#include "encode/texture.h"
#include "field/lithology.h"

#include <stdlib.h>

const char *const gr_facing_names[GR_FACINGS] = {"floor", "wall", "ceiling"};

// Leaves open the material, and its pbrMetallicRoughness.
static void open_material(gr_buffer *json, const char *name, const gr_geology_spec *geology) {
    const gr_lustre *lustre = &gr_lithologies[geology ? geology->rock : GR_ROCK_LIMESTONE].lustre;
    gr_print(json, "{\"name\":\"%s\"", name);
    if (lustre->glow[0] + lustre->glow[1] + lustre->glow[2] > 0)
        gr_print_numbers(json, ",\"emissiveFactor\":", lustre->glow, 3, GR_LATTICE_DECIMALS);
    gr_print(json, ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":%f", lustre->roughness);
}

void gr_write_rock_material(gr_buffer *json, const gr_geology_spec *geology) {
    open_material(json, "rock", geology);
    gr_buffer_text(json, "}},");
}

// Textures are numbered in order of facing: a user's picture, or else a generated one and its normal map.
void gr_write_facing_materials(gr_buffer *json, const gr_geology_spec *geology, bool textured) {
    uint32_t texture = 0;
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        open_material(json, gr_facing_names[facing], geology);
        if (textured)
            gr_print(json, ",\"baseColorTexture\":{\"index\":%u}", texture++);
        gr_buffer_text(json, "}");
        if (textured && !geology->textures.urls[facing])
            gr_print(json, ",\"normalTexture\":{\"index\":%u}", texture++);
        gr_buffer_text(json, "},");
    }
}

bool gr_needs_images(const gr_geology_spec *geology) {
    const char *const *urls = geology->textures.urls;
    return !urls[GR_FACING_FLOOR] || !urls[GR_FACING_WALL] || !urls[GR_FACING_CEILING];
}

typedef struct album {
    gr_gltf_addendum *more;
    gr_gltf_counts counts;
    uint32_t images;
} album;

static void open_image(album *pages, gr_facing facing, const char *suffix) {
    gr_print(&pages->more->images, "%s{\"name\":\"%s%s\",", pages->images++ ? "," : "", gr_facing_names[facing],
             suffix);
}

static void embed(album *pages, const uint8_t *pixels, uint32_t channels) {
    gr_gltf_addendum *more = pages->more;
    const uint64_t start = more->bytes.size;
    gr_append_png(&more->bytes, pixels, GR_TEXTURE_SIDE, channels);
    gr_print(&more->views, "{\"buffer\":0,\"byteOffset\":%lu,\"byteLength\":%lu},", pages->counts.bytes + start,
             (uint64_t)more->bytes.size - start);
    gr_buffer_append(&more->bytes, "\0\0", gr_gltf_padded(more->bytes.size) - more->bytes.size);
    gr_print(&more->images, "\"mimeType\":\"image/png\",\"bufferView\":%u}", pages->counts.views++);
}

static bool add_generated(album *pages, gr_facing facing) {
    gr_texture *texture = malloc(sizeof *texture);
    if (!texture)
        return false;
    gr_texture_make(pages->more->geology->rock, facing, texture);
    open_image(pages, facing, "");
    embed(pages, texture->shades, 1);
    open_image(pages, facing, "_normal");
    embed(pages, (const uint8_t *)texture->normals, 3);
    free(texture);
    return true;
}

grotto_status gr_add_textures(gr_gltf_addendum *more, gr_gltf_counts before, grotto_error *error) {
    album pages = {more, before, 0};
    gr_buffer_text(&more->images, ",\"images\":[");
    for (gr_facing facing = 0; facing < GR_FACINGS; facing++) {
        const char *url = more->geology->textures.urls[facing];
        if (url) {
            open_image(&pages, facing, "");
            gr_buffer_text(&more->images, "\"uri\":");
            gr_buffer_json_string(&more->images, url);
            gr_buffer_text(&more->images, "}");
        } else if (!add_generated(&pages, facing)) {
            return gr_no_memory(error);
        }
    }
    // Linear, with mipmaps; a sampler repeats unless it is told not to.
    gr_buffer_text(&more->images, "],\"samplers\":[{\"magFilter\":9729,\"minFilter\":9987}],\"textures\":[");
    for (uint32_t image = 0; image < pages.images; image++)
        gr_print(&more->images, "%s{\"sampler\":0,\"source\":%u}", image ? "," : "", image);
    gr_buffer_text(&more->images, "]");
    return more->images.failed || more->views.failed || more->bytes.failed ? gr_no_memory(error) : GROTTO_OK;
}

#include "encode/texture/store.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const char *const gr_map_names[GR_MAP_KINDS] = {"color", "normal", "roughness", "height"};

// Whoever asks for a texture that is being made waits for it.
typedef struct stored {
    pthread_mutex_t lock;
    grotto_bytes pngs[GR_MAP_KINDS]; // each is set once
} stored;

struct grotto_textures {
    stored textures[GR_TEXTURES];
};

static char *put_hash(char *text, gr_texture texture, gr_map_kind kind) {
    const uint64_t hash = gr_hash(gr_hash_text(gr_textures[texture].digest, gr_textures[texture].name), kind);
    for (int digit = 0; digit < GROTTO_IMAGE_HASH_LENGTH; digit++)
        *text++ = "0123456789abcdef"[hash >> (4 * digit) & 15];
    return text;
}

gr_image_uri gr_uri_of_image(gr_texture texture, gr_map_kind kind, int depth) {
    gr_image_uri uri;
    char *end = uri.text;
    while (depth-- > 0)
        end = stpcpy(end, "../");
    stpcpy(put_hash(stpcpy(end, "textures/"), texture, kind), ".png");
    return uri;
}

static bool find_image(const char *hash, gr_texture *texture, gr_map_kind *kind) {
    char text[GROTTO_IMAGE_HASH_LENGTH + 1] = {0};
    for (*texture = 0; *texture < GR_TEXTURES; ++*texture) {
        for (*kind = 0; *kind < GR_MAP_KINDS; ++*kind) {
            put_hash(text, *texture, *kind);
            if (strcmp(text, hash) == 0)
                return true;
        }
    }
    return false;
}

bool grotto_image_exists(const char *hash) {
    return find_image(hash, &(gr_texture){0}, &(gr_map_kind){0});
}

grotto_textures *grotto_textures_create(void) {
    grotto_textures *textures = calloc(1, sizeof *textures);
    for (gr_texture texture = 0; textures && texture < GR_TEXTURES; texture++)
        pthread_mutex_init(&textures->textures[texture].lock, NULL);
    return textures;
}

void grotto_textures_free(grotto_textures *textures) {
    for (gr_texture texture = 0; textures && texture < GR_TEXTURES; texture++) {
        pthread_mutex_destroy(&textures->textures[texture].lock);
        for (gr_map_kind kind = 0; kind < GR_MAP_KINDS; kind++)
            grotto_bytes_free(&textures->textures[texture].pngs[kind]);
    }
    free(textures);
}

// A PNG for which there is no memory stays empty, to be tried again.
static void make_pngs(gr_texture texture, grotto_bytes pngs[GR_MAP_KINDS]) {
    gr_maps *maps = gr_make_maps(texture);
    for (gr_map_kind kind = 0; maps && kind < GR_MAP_KINDS; kind++) {
        if (pngs[kind].data)
            continue;
        gr_buffer file = {0};
        gr_append_png(&file, gr_image_of(maps, kind));
        if (gr_buffer_finish(&file, &pngs[kind], NULL) != GROTTO_OK)
            break;
    }
    free(maps);
}

const grotto_bytes *gr_stored_png(grotto_textures *textures, gr_texture texture, gr_map_kind kind) {
    stored *own = &textures->textures[texture];
    pthread_mutex_lock(&own->lock);
    if (!own->pngs[kind].data)
        make_pngs(texture, own->pngs);
    const grotto_bytes *png = own->pngs[kind].data ? &own->pngs[kind] : NULL;
    pthread_mutex_unlock(&own->lock);
    return png;
}

grotto_status grotto_textures_image(grotto_textures *textures, const char *hash, const grotto_bytes **png,
                                    grotto_error *error) {
    gr_texture texture;
    gr_map_kind kind;
    *png = NULL;
    if (!find_image(hash, &texture, &kind))
        return gr_fail(error, GROTTO_INVALID, "No image has that hash. A cave's materials list them all.");
    *png = gr_stored_png(textures, texture, kind);
    return *png ? GROTTO_OK : gr_no_memory(error);
}

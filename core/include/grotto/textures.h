// The tiling textures that every cave shares, and what a shader needs to know of them. See docs/textures.md.
#ifndef GROTTO_TEXTURES_H
#define GROTTO_TEXTURES_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GROTTO_IMAGE_HASH_LENGTH 16

// What the API serves as /caves/ID/materials.json. It names each image as ../../textures/HASH.png.
grotto_status grotto_cave_write_materials(const grotto_cave *cave, grotto_bytes *json, grotto_error *error);

typedef struct grotto_textures grotto_textures;

// Makes each image when it is first asked for, and keeps it. Any number of threads may share one, and all the images
// together take about 16 MB. NULL when memory runs out.
grotto_textures *grotto_textures_create(void);
void grotto_textures_free(grotto_textures *textures);

// Before the export is finished. Without this, it makes the images that it embeds for itself alone.
void grotto_export_use_textures(grotto_export *file, grotto_textures *textures);

bool grotto_image_exists(const char *hash);
// The PNG of that HASH, which lasts as long as `textures`. GROTTO_INVALID if there is none.
grotto_status grotto_textures_image(grotto_textures *textures, const char *hash, const grotto_bytes **png,
                                    grotto_error *error);

#ifdef __cplusplus
}
#endif

#endif

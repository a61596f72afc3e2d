// A cave's manifest: the JSON that grottod gives at /caves/ID.
#ifndef GROTTO_MANIFEST_H
#define GROTTO_MANIFEST_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

// What the plan does not know, since every cave that is edited from one root shares it.
typedef struct grotto_manifest_def {
    const char *id, *root;
    const char *parent;               // NULL or empty for a root
    size_t edit_count;                // since the root
    const grotto_chunk_list *changed; // level 0 chunks, for the answer to an edit; otherwise NULL
    grotto_bytes shared;              // optional: what grotto_cave_write_manifest_shared gave, which is then copied
} grotto_manifest_def;

// The part that all caves of one root share, such as the POIs. Keep it if you will write many manifests.
grotto_status grotto_cave_write_manifest_shared(const grotto_cave *cave, grotto_bytes *json, grotto_error *error);
grotto_status grotto_cave_write_manifest(const grotto_cave *cave, const grotto_manifest_def *def, grotto_bytes *json,
                                         grotto_error *error);

#ifdef __cplusplus
}
#endif

#endif

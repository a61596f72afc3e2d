#include "store/store.h"

#include <sodium.h>
#include <string.h>

enum {
    ROOT_DIGITS = 8
}; // shared by a whole family, so that a proxy can keep it near its plan

bool cave_id_is_valid(const char *digits) {
    return strspn(digits, "0123456789abcdef") == GROTTO_ID_LENGTH && !digits[GROTTO_ID_LENGTH];
}

cave_id cave_id_from(const char *digits) {
    cave_id id = {0};
    memcpy(id.text, digits, strnlen(digits, GROTTO_ID_LENGTH));
    return id;
}

bool cave_id_equal(const cave_id *a, const cave_id *b) {
    return strcmp(a->text, b->text) == 0;
}

cave_id cave_id_of_child(const cave_id *parent, const char *edits) {
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)edits, strlen(edits),
                       (const unsigned char *)parent->text, GROTTO_ID_LENGTH);
    cave_id child = *parent;
    sodium_bin2hex(child.text + ROOT_DIGITS, sizeof child.text - ROOT_DIGITS, hash,
                   (GROTTO_ID_LENGTH - ROOT_DIGITS) / 2);
    return child;
}

#include "store/store.h"

#include <grotto/save.h>
#include <string.h>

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

// If-Match compares strongly, so a weak tag admits nothing. An id typed without its quotes is taken as meant.
bool cave_id_matches(const cave_id *id, const char *if_match) {
    for (const char *tag = if_match; *tag;) {
        size_t size = strcspn(tag, ", \t"), quoted = size > 1 && tag[0] == '"' && tag[size - 1] == '"';
        if ((size == 1 && *tag == '*') ||
            (size == GROTTO_ID_LENGTH + 2 * quoted && memcmp(tag + quoted, id->text, GROTTO_ID_LENGTH) == 0))
            return true;
        tag += size + (tag[size] != '\0');
    }
    return false;
}

cave_id cave_id_of_child(const cave_id *parent, const char *edits) {
    cave_id child;
    grotto_child_id(parent->text, (grotto_bytes){(uint8_t *)edits, strlen(edits)}, child.text);
    return child;
}

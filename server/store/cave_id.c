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

cave_id cave_id_of_child(const cave_id *parent, const char *edits) {
    cave_id child;
    grotto_child_id(parent->text, (grotto_bytes){(uint8_t *)edits, strlen(edits)}, child.text);
    return child;
}

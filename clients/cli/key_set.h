// Sets of chunks, as sorted lists.
#pragma once

#include <grotto/grotto.h>

// All zeros is empty. Its owner frees `keys`.
typedef struct cli_key_set {
    grotto_chunk_key *keys;
    size_t count, capacity;
} cli_key_set;

// False when memory runs out.
bool cli_key_set_add(cli_key_set *set, grotto_chunk_key key);
// By level, then X, Y and Z. It drops repeats.
void cli_key_set_sort(cli_key_set *set);
// In a sorted set: the position of the first key that is not before this one.
size_t cli_key_set_seek(const cli_key_set *set, grotto_chunk_key key);

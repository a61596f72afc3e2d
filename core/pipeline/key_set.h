// A set of chunk keys.
#pragma once

#include <grotto/grotto.h>

// All zeros is an empty set.
typedef struct gr_key_set {
    grotto_chunk_key *slots;
    size_t capacity, count;
} gr_key_set;

// False when memory runs out.
bool gr_key_set_add(gr_key_set *set, grotto_chunk_key key);
// The keys, in no useful order. The set is empty afterwards.
grotto_chunk_list gr_key_set_take(gr_key_set *set);

#include "history/index.h"

#include "common/memory.h"

enum {
    BIAS = 2 * GROTTO_MAX_CHUNK_INDEX, // makes every index positive
    MALLOC_OVERHEAD = 16,
};

typedef struct branch {
    index_node node;
    index_node *sides[2];
} branch;

static index_node leaf_at(grotto_chunk_key key) {
    return (index_node){.place = {(uint32_t)(key.x + BIAS), (uint32_t)(key.y + BIAS), (uint32_t)(key.z + BIAS)},
                        .split = -1};
}

// The highest Morton bit in which two places differ, or -1.
static int split_between(const index_node *a, const index_node *b) {
    int highest = -1;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t differing = a->place[axis] ^ b->place[axis];
        int split = differing ? 3 * (31 - __builtin_clz(differing)) + axis : -1;
        highest = split > highest ? split : highest;
    }
    return highest;
}

static uint32_t side_of(const index_node *leaf, int split) {
    return leaf->place[split % 3] >> (split / 3) & 1;
}

const cell *index_find(const chunk_index *index, grotto_chunk_key key) {
    const index_node wanted = leaf_at(key), *node = index->trees[key.lod];
    while (node && node->split >= 0)
        node = ((const branch *)node)->sides[side_of(&wanted, node->split)];
    return node && split_between(node, &wanted) < 0 ? (const cell *)node : NULL;
}

static index_node *add_node(chunk_index *index, line *owner, const void *contents, size_t size) {
    index_node *node = memcpy(allocate_zeroed(size), contents, size);
    node->owner = owner;
    node->next_owned = index->owned;
    index->owned = node;
    index->bytes += size + MALLOC_OVERHEAD;
    return node;
}

cell *index_claim(chunk_index *index, line *owner, grotto_chunk_key key, uint32_t number) {
    const index_node wanted = leaf_at(key);
    index_node **slot = &index->trees[key.lod];
    while (*slot) {
        int split = split_between(*slot, &wanted);
        if (split > (*slot)->split) { // the chunk lies outside this subtree's box
            branch joined = {.node = **slot};
            joined.node.split = split;
            joined.sides[!side_of(&wanted, split)] = *slot;
            *slot = add_node(index, owner, &joined, sizeof joined);
        } else if ((*slot)->split < 0) {
            break;
        } else if ((*slot)->owner != owner) {
            *slot = add_node(index, owner, *slot, sizeof(branch));
        }
        (*slot)->newest = (uint32_t)larger((*slot)->newest, number);
        slot = &((branch *)*slot)->sides[side_of(&wanted, (*slot)->split)];
    }
    if (!*slot || (*slot)->owner != owner)
        *slot = add_node(index, owner, &(cell){.node = wanted, .earlier = (const cell *)*slot}, sizeof(cell));
    // What came before the fork has lower numbers, so this also covers `earlier`.
    (*slot)->newest = number;
    return (cell *)*slot;
}

typedef struct search {
    const chunk_region *region;
    int32_t lod;
    uint32_t since;
    index_visitor *visit;
    void *context;
} search;

static bool overlaps(const search *wanted, const index_node *node) {
    double size = wanted->region->chunk_size * (1 << wanted->lod);
    for (int axis = 0; axis < 3; axis++) {
        uint32_t span = 1U << (node->split - axis + 3) / 3;
        double first = (double)(node->place[axis] & ~(span - 1)) - BIAS;
        if (first * size > wanted->region->box.max[axis] || (first + span) * size < wanted->region->box.min[axis])
            return false;
    }
    return true;
}

static void search_beneath(const search *wanted, const index_node *node) {
    if (!node || node->newest < wanted->since || !overlaps(wanted, node))
        return;
    if (node->split >= 0) {
        search_beneath(wanted, ((const branch *)node)->sides[0]);
        search_beneath(wanted, ((const branch *)node)->sides[1]);
        return;
    }
    const int32_t *place = (const int32_t *)node->place;
    wanted->visit(wanted->context, (grotto_chunk_key){wanted->lod, place[0] - BIAS, place[1] - BIAS, place[2] - BIAS},
                  (const cell *)node);
}

void index_visit(const chunk_index *index, const chunk_region *region, uint32_t since, index_visitor *visit,
                 void *context) {
    for (int32_t lod = region->first_lod; lod <= region->last_lod; lod++)
        search_beneath(&(search){region, lod, since, visit, context}, index->trees[lod]);
}

void index_free(chunk_index *index) {
    for (index_node *node = index->owned, *next; node; node = next) {
        next = node->next_owned;
        if (node->split < 0)
            free(((cell *)node)->numbers);
        free(node);
    }
}

// Finding the claims near a box, without memory of its own, so that a kernel may ask.
#include "geology/biome_map.h"

#include <stdlib.h>

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

// Ties fall in any order, which changes no weight.
static int compare_x(const void *a, const void *b) {
    return order_of(((const gr_claim *)a)->x, ((const gr_claim *)b)->x);
}

static int compare_z(const void *a, const void *b) {
    return order_of(((const gr_claim *)a)->z, ((const gr_claim *)b)->z);
}

static gr_box box_of(const gr_claim *claim) {
    return (gr_box){{claim->x - claim->radius, claim->bottom, claim->z - claim->radius},
                    {claim->x + claim->radius, claim->top, claim->z + claim->radius}};
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count
static void sort_subtree(gr_claim *claims, gr_box *boxes, uint32_t count) {
    if (!count)
        return;
    gr_box box = gr_box_empty();
    for (uint32_t at = 0; at < count; at++)
        box = gr_box_union(box, box_of(&claims[at]));
    qsort(claims, count, sizeof *claims, box.max.x - box.min.x > box.max.z - box.min.z ? compare_x : compare_z);
    const uint32_t root = count / 2;
    boxes[root] = box;
    sort_subtree(claims, boxes, root);
    sort_subtree(claims + root + 1, boxes + root + 1, count - root - 1);
}

bool gr_sort_claims(gr_claims *claims, gr_arena *arena) {
    claims->boxes = GR_ALLOC(arena, gr_box, claims->list.count);
    if (claims->boxes)
        sort_subtree(claims->list.items, claims->boxes, claims->list.count);
    return claims->boxes;
}

typedef struct search {
    gr_box box;
    void (*visit)(void *context, const gr_claim *claim);
    void *context;
} search;

// NOLINTNEXTLINE(misc-no-recursion): as above
static void search_subtree(const search *find, const gr_claim *claims, const gr_box *boxes, uint32_t count) {
    const uint32_t root = count / 2;
    if (!count || !gr_boxes_overlap(boxes[root], find->box))
        return;
    if (gr_boxes_overlap(box_of(&claims[root]), find->box))
        find->visit(find->context, &claims[root]);
    search_subtree(find, claims, boxes, root);
    search_subtree(find, claims + root + 1, boxes + root + 1, count - root - 1);
}

void gr_visit_claims(const gr_biome_map *map, gr_claim_tier tier, gr_box box,
                     void (*visit)(void *context, const gr_claim *claim), void *context) {
    const gr_claims *claims = &map->claims[tier];
    search_subtree(&(search){gr_box_grow(box, map->margin + map->blend), visit, context}, claims->list.items,
                   claims->boxes, claims->list.count);
}

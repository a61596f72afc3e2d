// A doubly linked list of nodes that are embedded in their items. Lists and nodes start zeroed.
#ifndef GROTTOD_COMMON_LIST_H
#define GROTTOD_COMMON_LIST_H

#include <stddef.h>

typedef struct list_node {
    struct list_node *previous, *next;
    struct list *owner; // NULL when in no list
} list_node;

typedef struct list {
    list_node *first, *last;
    size_t count;
} list;

// Does nothing to a node that is in no list.
static inline void list_leave(list_node *node) {
    list *owner = node->owner;
    if (!owner)
        return;
    *(node->previous ? &node->previous->next : &owner->first) = node->next;
    *(node->next ? &node->next->previous : &owner->last) = node->previous;
    owner->count--;
    *node = (list_node){0};
}

// The node must be in no list. With NULL for `previous` it becomes the first.
static inline void list_insert(list *owner, list_node *previous, list_node *node) {
    *node = (list_node){previous, previous ? previous->next : owner->first, owner};
    *(previous ? &previous->next : &owner->first) = node;
    *(node->next ? &node->next->previous : &owner->last) = node;
    owner->count++;
}

// The node leaves the list that it was in.
static inline void list_append(list *owner, list_node *node) {
    list_leave(node);
    list_insert(owner, owner->last, node);
}

// NULL when the list is empty.
static inline list_node *list_take_first(list *owner) {
    list_node *node = owner->first;
    if (node)
        list_leave(node);
    return node;
}

static inline void list_append_all(list *owner, list *from) {
    while (from->first)
        list_append(owner, from->first);
}

#endif

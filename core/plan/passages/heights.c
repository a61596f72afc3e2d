// A forward pass finds the heights that each station can reach, and a backward pass picks the one nearest to that
// wanted.
#include "plan/passages/heights.h"

// Ranges must come lowest first. Those that do not fit are dropped, which can only lose ways, never make a bad one.
static void append(gr_ranges *ranges, double low, double high) {
    if (low > high)
        return;
    if (ranges->count && low <= ranges->items[ranges->count - 1].high)
        ranges->items[ranges->count - 1].high = gr_max(high, ranges->items[ranges->count - 1].high);
    else if (ranges->count < GR_MOST_RANGES)
        ranges->items[ranges->count++] = (gr_height_range){low, high};
}

void gr_ranges_remove(gr_ranges *ranges, gr_barred barred) {
    gr_ranges left = {.count = 0};
    for (int at = 0; at < ranges->count; at++) {
        const gr_height_range range = ranges->items[at];
        append(&left, range.low, gr_min(range.high, barred.low));
        if (barred.except >= range.low && barred.except <= range.high)
            append(&left, barred.except, barred.except);
        append(&left, gr_max(range.low, barred.high), range.high);
    }
    *ranges = left;
}

static gr_ranges reach_from(const gr_ranges *last, const gr_height_slot *slot) {
    gr_ranges reached = {.count = 0};
    for (int free = 0; free < slot->free.count; free++)
        for (int at = 0; at < last->count; at++)
            append(&reached, gr_max(slot->free.items[free].low, last->items[at].low - slot->fall - slot->rise),
                   gr_min(slot->free.items[free].high, last->items[at].high - slot->fall + slot->rise));
    return reached;
}

// The height nearest to `wanted` that is in both `ranges` and `window`. If rounding leaves the two just apart, the
// ranges win, because two corridors meet only at exactly equal heights.
static double nearest_within(const gr_ranges *ranges, gr_height_range window, double wanted) {
    double best = wanted, least = INFINITY;
    for (int at = 0; at < ranges->count; at++) {
        const double height =
            gr_clamp(gr_clamp(wanted, window.low, window.high), ranges->items[at].low, ranges->items[at].high);
        const double outside = gr_max(0, gr_max(window.low - height, height - window.high));
        const double cost = fabs(height - wanted) + 1e9 * outside;
        if (cost < least) {
            least = cost;
            best = height;
        }
    }
    return best;
}

// Rounds off the corners where the floor swerves round an obstacle, or leaves a landing.
static void ease(gr_height_slot *slots, uint32_t count) {
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t at = 1; at + 1 < count; at++) {
            const gr_height_slot *before = &slots[at - 1], *after = &slots[at + 1];
            const gr_height_range window = {gr_max(before->height - slots[at].rise, after->height - after->rise),
                                            gr_min(before->height + slots[at].rise, after->height + after->rise)};
            if (window.low < window.high && slots[at].fall == 0 && after->fall == 0)
                slots[at].height = nearest_within(&slots[at].free, window, (before->height + after->height) / 2);
        }
    }
}

uint32_t gr_solve_heights(gr_height_slot *slots, uint32_t count) {
    for (uint32_t at = 0; at < count; at++) {
        slots[at].reached = at ? reach_from(&slots[at - 1].reached, &slots[at]) : slots[0].free;
        if (!slots[at].reached.count)
            return at;
    }
    gr_height_range window = {-INFINITY, INFINITY};
    for (uint32_t at = count; at-- > 0;) {
        slots[at].height = nearest_within(&slots[at].reached, window, slots[at].wanted);
        const double before = slots[at].height + slots[at].fall;
        window = (gr_height_range){before - slots[at].rise, before + slots[at].rise};
    }
    ease(slots, count);
    return count;
}

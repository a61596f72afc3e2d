// The spec's own POIs can leave a region no room to join its portals, or wall it off from the rest. Both are found when
// the cave is planned. Such a region is closed: it is left as rock, and its neighbours make no portals towards it.
#include "plan/endless/endless.h"

#include "base/error.h"

enum {
    ALL_SIDES = 15
};

typedef struct near_region {
    gr_region_key key;
    unsigned sides; // bit N: it has a portal on side N
    bool waiting;   // to be tried, or tried again
} near_region;

typedef struct survey {
    gr_endless *endless;
    gr_network *home;
    GR_LIST(near_region) regions; // those that the home network comes near
    gr_key_map numbers;           // one more than their places in that list
    gr_key_map outside;           // regions from which the cave is known to go on for ever
} survey;

static near_region *region_at(const survey *all, gr_region_key key) {
    const uint32_t number = gr_key_map_get(&all->numbers, gr_region_slot(key));
    return number ? &all->regions.items[number - 1] : NULL;
}

static bool add_region(survey *all, gr_region_key key) {
    gr_arena *scratch = all->home->job->scratch;
    return region_at(all, key) || (GR_PUSH(scratch, &all->regions, (near_region){key, .waiting = true}) &&
                                   gr_key_map_add(&all->numbers, scratch, gr_region_slot(key), all->regions.count));
}

// Those with exits are first, so that an exit that must move is found early.
static bool list_regions(survey *all) {
    const gr_setting *setting = all->endless->setting;
    for (uint32_t at = 0; at < all->endless->exits.count; at++)
        if (!add_region(all, all->endless->exits.items[at].region))
            return false;
    for (uint32_t at = 0; at < all->home->obstacles.slices.count; at++) {
        const gr_box box = gr_slice_box(&all->home->obstacles.slices.items[at]);
        gr_region_key first, last;
        gr_regions_near(setting, gr_box_grow(box, 3 * gr_portal_stub(&setting->clearances)), &first, &last);
        for (gr_region_key key = first; key.z <= last.z; key.z++)
            for (key.x = first.x; key.x <= last.x; key.x++)
                if (!add_region(all, key))
                    return false;
    }
    return true;
}

static grotto_status close_region(survey *all, gr_region_key key) {
    gr_endless *endless = all->endless;
    for (const gr_exit *way = endless->exits.items; way < endless->exits.items + endless->exits.count; way++) {
        if (way->region.x == key.x && way->region.z == key.z) {
            all->home->in_the_way[0] = way->from;
            return gr_refuse_endless(all->home->job->error);
        }
    }
    return gr_key_map_add(&endless->closed, all->home->kept, gr_region_slot(key), 1)
               ? GROTTO_OK
               : gr_no_memory(all->home->job->error);
}

// Closing a region takes portals from its neighbours, which are then laid out differently and so are tried again.
static grotto_status close_crowded(survey *all) {
    for (bool changed = true; changed;) {
        changed = false;
        for (near_region *region = all->regions.items; region < all->regions.items + all->regions.count; region++) {
            if (!region->waiting || gr_is_closed(all->endless, region->key))
                continue;
            region->waiting = false;
            const grotto_status status = gr_try_region(all->endless, region->key, all->home->job, &region->sides);
            if (status != GROTTO_IMPOSSIBLE) {
                GR_TRY(status);
                continue;
            }
            GR_TRY(close_region(all, region->key));
            region->sides = 0;
            changed = true;
            for (int side = 0; side < 4; side++) {
                near_region *next = region_at(all, gr_region_beside(region->key, side));
                if (next)
                    next->waiting = true;
            }
        }
    }
    return GROTTO_OK;
}

static bool has_portal(const survey *all, gr_region_key key, int side) {
    const near_region *here = region_at(all, key), *next = region_at(all, gr_region_beside(key, side));
    return (!here || (here->sides >> side & 1)) && (!next || (next->sides >> (side + 2) % 4 & 1));
}

// Floods through the portals from a region, and closes all that it reaches unless that is more than `most` regions.
static grotto_status close_if_walled_off(survey *all, gr_region_key start, double most) {
    const gr_job *job = all->home->job;
    GR_LIST(gr_region_key) reached = {0};
    gr_key_map seen = {0};
    bool complete =
        GR_PUSH(job->scratch, &reached, start) && gr_key_map_add(&seen, job->scratch, gr_region_slot(start), 1);
    bool escaped = false;
    for (uint32_t at = 0; complete && !escaped && at < reached.count; at++) {
        const gr_region_key key = reached.items[at];
        escaped = reached.count > most || gr_key_map_get(&all->outside, gr_region_slot(key));
        for (int side = 0; complete && side < 4; side++) {
            const gr_region_key next = gr_region_beside(key, side);
            if (has_portal(all, key, side) && !gr_key_map_get(&seen, gr_region_slot(next)))
                complete = GR_PUSH(job->scratch, &reached, next) &&
                           gr_key_map_add(&seen, job->scratch, gr_region_slot(next), 1);
        }
    }
    for (uint32_t at = 0; complete && at < reached.count; at++) {
        const grotto_chunk_key slot = gr_region_slot(reached.items[at]);
        if (!escaped)
            GR_TRY(close_region(all, reached.items[at]));
        else if (!gr_key_map_get(&all->outside, slot))
            complete = gr_key_map_add(&all->outside, job->scratch, slot, 1);
    }
    return complete ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_close_regions(gr_network *home, gr_endless *endless) {
    survey all = {.endless = endless, .home = home};
    if (!list_regions(&all))
        return gr_no_memory(home->job->error);
    GR_TRY(close_crowded(&all));
    double walls = 0; // sides with no portal. So many enclose at most a square with that perimeter
    for (uint32_t at = 0; at < all.regions.count; at++)
        walls += __builtin_popcount(ALL_SIDES & ~all.regions.items[at].sides);
    for (uint32_t at = 0; at < all.regions.count; at++) {
        const gr_region_key key = all.regions.items[at].key;
        for (int side = 0; side < 4; side++) {
            const gr_region_key ends[] = {key, gr_region_beside(key, side)};
            for (int end = 0; end < 2 && !has_portal(&all, key, side); end++)
                if (!gr_is_closed(endless, ends[end]))
                    GR_TRY(close_if_walled_off(&all, ends[end], walls * walls / 16));
        }
    }
    return GROTTO_OK;
}

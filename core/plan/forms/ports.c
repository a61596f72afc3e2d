// Chooses where a passage meets a landform. Each entry offers one port, as near as it can to the line of the link. An
// entry that no passage has taken is worth a detour, so that the way through a landform uses its heights and bridges.
#include "base/error.h"
#include "base/trig.h"
#include "plan/forms/builder.h"

static const double worth_of_a_new_entry = 60;       // metres of passage
static const double skirt_step = 30, spare_step = 5; // degrees
static const double same_port = 1e-3;                // metres

typedef struct offer {
    gr_node node;
    double cost; // about the metres of passage that it adds
} offer;

typedef struct offers {
    offer items[GR_MOST_ENTRIES];
    uint32_t count;
    bool has_spare;
} offers;

static double turn_between(double from, double to) {
    return to - from - 360 * floor((to - from + 180) / 360);
}

static double bearing_in(const gr_frame *frame, gr_vec3 point) {
    const gr_vec3 local = gr_into_frame(frame, point);
    return gr_atan2(local.z, local.x);
}

uint32_t gr_entry_at(const gr_frame *frame, gr_vec3 point) {
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t at = 0; at < frame->entry_count; at++) {
        const gr_entry *entry = &frame->entries[at];
        const double off = fabs(point.y - entry->y) +
                           gr_max(0, fabs(turn_between(entry->bearing, bearing_in(frame, point))) - entry->spread);
        best = off < least ? at : best;
        least = gr_min(least, off);
    }
    return best;
}

gr_vec3 gr_outside_entry(const gr_frame *frame, uint64_t key, double out) {
    const gr_entry *entry = &frame->entries[gr_hash(key, 10) % frame->entry_count];
    return gr_out_of_frame(frame,
                           gr_polar(out, entry->bearing + entry->spread * gr_random_between(key, 11, -1, 1), entry->y));
}

// The ports that are taken are read from the obstacles, so that removing passages needs no other record undone.
static bool is_at_port(const gr_node *room, const gr_slice *slice) {
    return slice->to && (slice->junctions[0] == room->key || slice->junctions[1] == room->key) &&
           fabs(gr_flat_distance(slice->at, room->position) - room->landform->frame.reach) < same_port;
}

static gr_vec3 place_in(const gr_frame *frame, const gr_entry *entry, double turn) {
    return gr_out_of_frame(frame, gr_polar(frame->reach, entry->bearing + turn, entry->y));
}

// The nearest of an entry's ports that are taken, if it is `within` metres of a place; or NULL.
static const gr_slice *port_near(const gr_node *room, uint32_t entry, const gr_neighbours *ports, gr_vec3 place,
                                 double within) {
    const gr_slice *nearest = NULL;
    for (uint32_t at = 0; at < ports->slices.count; at++) {
        const gr_slice *port = ports->slices.items[at];
        if (gr_flat_distance(port->at, place) < within && gr_entry_at(&room->landform->frame, port->at) == entry) {
            within = gr_flat_distance(port->at, place);
            nearest = port;
        }
    }
    return nearest;
}

// A `crowded` port may be the last that there is room for. Its passage stays level until others have parted from it.
static void add_offer(const gr_clearances *clearances, const gr_node *room, gr_vec3 place, bool crowded, double cost,
                      offers *found) {
    const gr_node port = {
        .name = room->name,
        .key = room->key,
        .position = gr_raised(place, clearances->headroom / 2),
        .floor = place.y,
        .reach = 2 * clearances->lane,
        .landing = clearances->turn + gr_max(crowded ? 1.5 * gr_usual_landing(clearances) : 0, room->landing),
        .zone = room->zone,
        .is_port = true,
        .heading = gr_normalize(gr_flat(gr_sub(place, room->landform->frame.middle))),
    };
    uint32_t slot = found->count++;
    for (; slot > 0 && cost < found->items[slot - 1].cost; slot--)
        found->items[slot] = found->items[slot - 1];
    found->items[slot] = (offer){port, cost};
}

// With `spare`, the nearest free place is offered in place of a port that is taken.
static void offer_entry(const gr_clearances *clearances, const gr_node *room, uint32_t index, gr_vec3 towards,
                        const gr_neighbours *ports, bool spare, offers *found) {
    const gr_frame *frame = &room->landform->frame;
    const gr_entry *entry = &frame->entries[index];
    const double wanted = turn_between(entry->bearing, bearing_in(frame, towards));
    const double turn = gr_clamp(wanted, -entry->spread, entry->spread);
    const double apart = 2 * gr_usual_landing(clearances); // nearer ports would crowd each other, so they are one
    gr_vec3 place = place_in(frame, entry, turn);
    const gr_slice *shared = port_near(room, index, ports, place, apart);
    const bool is_new = ports->slices.count && !port_near(room, index, ports, place, INFINITY);
    place = shared ? (gr_vec3){shared->at.x, entry->y, shared->at.z} : place;
    const double run = gr_flat_distance(place, towards) + frame->reach * gr_max(0, fabs(wanted - turn) - 30) / 45;
    const double cost = gr_max(run, 1.5 * fabs(entry->y - towards.y) / clearances->grade + clearances->turn) -
                        (is_new ? worth_of_a_new_entry * frame->scale : 0);
    for (int tried = 2; spare && shared && tried < 4 * entry->spread / spare_step + 2; tried++) {
        const double other = turn + spare_step * (tried % 2 ? -(tried >> 1) : tried >> 1);
        const gr_vec3 free = place_in(frame, entry, other);
        if (fabs(other) <= entry->spread && !port_near(room, index, ports, free, apart)) {
            found->has_spare = true;
            add_offer(clearances, room, free, true, cost, found);
            return;
        }
    }
    add_offer(clearances, room, place, !shared && ports->slices.count >= 2 * frame->entry_count, cost, found);
}

// The cheapest comes first. Any other node offers only itself. False when memory runs out.
static bool find_offers(const gr_network *network, const gr_node *node, gr_vec3 towards, bool spare, offers *found) {
    *found = (offers){{{*node, 0}}, 1, false};
    if (!node->landform)
        return true;
    const gr_frame *frame = &node->landform->frame;
    const gr_slice whole = {.at = {frame->middle.x, frame->bottom, frame->middle.z},
                            .body = {frame->reach, 0, frame->top - frame->bottom}};
    gr_neighbours near = {0};
    if (!gr_network_find(network, &whole, 0, &near))
        return false;
    uint32_t ports = 0;
    for (uint32_t at = 0; at < near.slices.count; at++)
        if (is_at_port(node, near.slices.items[at]))
            near.slices.items[ports++] = near.slices.items[at];
    near.slices.count = ports;
    found->count = 0;
    for (uint32_t entry = 0; entry < frame->entry_count; entry++)
        offer_entry(&network->setting->clearances, node, entry, towards, &near, spare, found);
    return true;
}

static bool is_beside(const gr_network *network, const gr_node *node, gr_vec3 point) {
    return node->landform &&
           gr_flat_distance(point, node->position) < node->reach + 2 * network->setting->clearances.turn;
}

// A grown passage's guide starts in the middle of its chamber. False when memory runs out.
static bool trim_guide(const gr_network *network, const gr_link *link, gr_points *trimmed) {
    for (uint32_t at = 0; link->guide && at < link->guide->count; at++) {
        const gr_vec3 point = link->guide->items[at];
        if (!is_beside(network, &link->from, point) && !is_beside(network, &link->to, point) &&
            !GR_PUSH(network->job->scratch, trimmed, point))
            return false;
    }
    return true;
}

// Where the passage heads from one end. The far end's floor is the one that is nearest in height.
static gr_vec3 aim_of(const gr_link *link, const gr_points *guide, bool from_end, double own_floor) {
    const gr_vec3 *points = link->guide ? guide->items : link->spec->via;
    const uint32_t count = link->guide ? guide->count : link->spec->via_count;
    if (count)
        return points[from_end ? count - 1 : 0];
    const gr_node *far = from_end ? &link->from : &link->to;
    gr_vec3 aim = {far->position.x, far->floor, far->position.z};
    for (uint32_t at = 0; far->landform && at < far->landform->frame.entry_count; at++) {
        const double y = far->landform->frame.entries[at].y;
        aim.y = at == 0 || fabs(y - own_floor) < fabs(aim.y - own_floor) ? y : aim.y;
    }
    return aim;
}

// Appends points that lead round a landform between a port and the bearing of `far`, if the port faces away from that.
// False when memory runs out.
static bool skirt(const gr_network *network, const gr_node *room, const gr_node *port, const gr_node *far,
                  bool arriving, gr_points *points) {
    if (!room->landform)
        return true;
    const gr_frame *frame = &room->landform->frame;
    const double first = bearing_in(frame, port->position),
                 turn = turn_between(first, bearing_in(frame, far->position));
    const double out = frame->reach + 2.2 * network->setting->clearances.turn;
    const int count = fabs(turn) > 75 ? (int)(fabs(turn) / skirt_step) - 1 : 0;
    for (int at = 0; at < count; at++) {
        const int steps = arriving ? count - at : at + 1;
        const double y = gr_lerp(port->floor, far->floor, steps / (count + 3.0));
        if (!GR_PUSH(network->job->scratch, points,
                     gr_out_of_frame(frame, gr_polar(out, first + copysign(steps * skirt_step, turn), y))))
            return false;
    }
    return true;
}

// The route methods know nothing of obstacles, so a link that leaves all to the seed gets a guide if it must go round.
static grotto_status route_between(gr_network *network, const gr_link *link, gr_link between) {
    const gr_link_spec *spec = link->spec;
    gr_points round = {0};
    if (!link->guide && !spec->via_count && !spec->overlooks && !gr_is_given(spec->radius) && !between.from.is_portal &&
        !between.to.is_portal &&
        !(skirt(network, &link->from, &between.from, &between.to, false, &round) &&
          skirt(network, &link->to, &between.to, &between.from, true, &round)))
        return gr_no_memory(network->job->error);
    between.guide = round.count ? &round : between.guide;
    return gr_route_link(network, &between);
}

static grotto_status try_ports(gr_network *network, const gr_link *link, const gr_points *guide,
                               gr_persistence persistence, bool spare) {
    offers starts, ends;
    if (!find_offers(network, &link->from, aim_of(link, guide, false, link->from.position.y), spare, &starts))
        return gr_no_memory(network->job->error);
    gr_link between = *link;
    between.persistence = persistence;
    between.guide = link->guide ? guide : NULL;
    // The last round costs the most by far, and other ports seldom help it.
    const uint32_t most = persistence == GR_BY_ANY_MEANS ? 2 : GR_MOST_ENTRIES * GR_MOST_ENTRIES;
    for (uint32_t start = 0, tried = 0; start < starts.count && tried < most; start++) {
        between.from = starts.items[start].node;
        between.to = link->to;
        if (!find_offers(network, &link->to, aim_of(&between, guide, true, 0), spare, &ends))
            return gr_no_memory(network->job->error);
        if (spare && !starts.has_spare && !ends.has_spare)
            continue;
        for (uint32_t end = 0; end < ends.count && tried < most; end++, tried++) {
            between.to = ends.items[end].node;
            const grotto_status status = route_between(network, link, between);
            if (status != GROTTO_IMPOSSIBLE)
                return status;
        }
    }
    return GROTTO_IMPOSSIBLE;
}

// Every pair of ports is tried at one persistence before any is at the next. So here too, a link that succeeds gets the
// same course at any higher persistence.
grotto_status gr_route_through_ports(gr_network *network, const gr_link *link) {
    const gr_arena_mark mark = gr_arena_save(network->job->scratch);
    gr_points guide = {0};
    grotto_status status = trim_guide(network, link, &guide) ? GROTTO_IMPOSSIBLE : gr_no_memory(network->job->error);
    // An overpass has no easy round.
    for (gr_persistence next = link->spec->overlooks ? GR_IF_ROOM : GR_IF_EASY;
         status == GROTTO_IMPOSSIBLE && next <= link->persistence; next++)
        status = try_ports(network, link, &guide, next, false);
    // A port can be shared only if the passage that has it runs level for a while.
    if (status == GROTTO_IMPOSSIBLE && link->persistence == GR_BY_ANY_MEANS)
        status = try_ports(network, link, &guide, GR_BY_ANY_MEANS, true);
    gr_arena_rewind(network->job->scratch, mark);
    if (status == GROTTO_OK) {
        gr_passage *passage = &network->passages.items[network->passages.count - 1];
        passage->landforms[0] = link->from.landform;
        passage->landforms[1] = link->to.landform;
    }
    return status;
}

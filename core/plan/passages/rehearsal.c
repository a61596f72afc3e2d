#include "plan/passages/rehearsal.h"

#include "base/crew.h"
#include "base/error.h"
#include "spec/growth.h"

#include <stdlib.h>

typedef struct script {
    const gr_network *network;
    gr_rehearse_link *rehearse;
    void *work;
} script;

static grotto_status rehearse_one(void *work, uint32_t index, gr_arena *kept, const gr_job *job) {
    const script *play = work;
    gr_network copy = *play->network;
    copy.job = job;
    copy.kept = kept;
    copy.working = job->scratch;
    copy.custom_sections.count = copy.custom_sections.capacity = 0; // so that it adds none to the network's own list
    copy.custom_sections.items = NULL;
    copy.effort = 0;
    copy.rehearsing = &copy.rehearsal->links[index];
    play->rehearse(play->work, index, &copy);
    return GROTTO_OK; // whatever went wrong will go wrong again in earnest
}

grotto_status gr_rehearse(gr_network *network, uint32_t count, gr_rehearse_link *rehearse, void *work) {
    gr_end_rehearsals(network);
    if (network->outline || !gr_is_worth_sharing(network->job, count)) // an endless cave's regions are small
        return GROTTO_OK;
    network->rehearsal = calloc(1, sizeof *network->rehearsal);
    if (!network->rehearsal)
        return gr_no_memory(network->job->error);
    network->rehearsal->count = count;
    return gr_for_each(network->job, count, rehearse_one, &(script){network, rehearse, work},
                       &network->rehearsal->arena);
}

void gr_end_rehearsals(gr_network *network) {
    if (network->rehearsal)
        gr_arena_free(&network->rehearsal->arena);
    free(network->rehearsal);
    network->rehearsal = NULL;
}

static const gr_points *look_up(const gr_rehearsed *links, uint32_t count, const gr_route_method *method,
                                const gr_leg *leg) {
    for (const gr_rehearsed *link = links; link < links + count; link++) {
        for (uint32_t at = 0; at < link->legs.count; at++) {
            const gr_known_guide *known = &link->legs.items[at];
            if (known->leg.key == leg->key && known->method == method && gr_is_same_leg(&known->leg, leg))
                return &known->points;
        }
    }
    return NULL;
}

static bool copy_points(gr_arena *arena, const gr_points *from, gr_points *to) {
    *to = (gr_points){gr_arena_copy(arena, from->items, from->count, sizeof *from->items), from->count, from->count};
    return to->items;
}

grotto_status gr_find_guide(gr_network *network, const gr_route_method *method, const gr_leg *leg, gr_points *points) {
    const gr_job *job = network->job;
    const gr_points *known = network->rehearsing ? look_up(network->rehearsing, 1, method, leg)
                             : network->rehearsal
                                 ? look_up(network->rehearsal->links, network->rehearsal->count, method, leg)
                                 : NULL;
    if (known)
        return copy_points(job->scratch, known, points) ? GROTTO_OK : gr_no_memory(job->error);
    GR_TRY(method->guide(leg, job, points));
    gr_known_guide found = {.method = method, .leg = *leg};
    if (network->rehearsing && !(copy_points(network->kept, points, &found.points) &&
                                 GR_PUSH(network->kept, &network->rehearsing->legs, found)))
        return gr_no_memory(job->error);
    return GROTTO_OK;
}

// Routing any other link reads or changes more of the network than its obstacles, or points to what may differ. One
// from a port is only a try at a link to a landform.
static bool is_self_contained(const gr_network *network, const gr_link *link) {
    const gr_link_spec *spec = link->spec;
    return !link->from.piece && !link->to.piece && !link->from.door && !link->to.door && !link->from.is_port &&
           !link->to.is_port && !link->guide && !spec->gate && !spec->door && spec->traverse != GR_DROP &&
           !spec->overlooks && spec->profile != GR_PROFILE_CURVES && !spec->via_count &&
           !gr_cells_entry(network->setting->spec);
}

grotto_status gr_rehearse_route(gr_network *copy, const gr_link *link,
                                grotto_status route(gr_network *network, const gr_link *link)) {
    gr_rehearsed *rehearsed = copy->rehearsing;
    if (rehearsed->trying || !is_self_contained(copy, link) || !gr_is_worth_working_ahead(copy, GR_MOST_REHEARSED))
        return route(copy, link);
    gr_known_route *known = GR_ZEROED(copy->kept, gr_known_route, 1);
    if (!known)
        return GROTTO_NO_MEMORY;
    known->link = *link;
    known->link.spec = gr_arena_copy(copy->kept, link->spec, 1, sizeof *link->spec);
    known->link.pointer = NULL;
    const gr_job *job = copy->job;
    gr_job own = *job;
    own.error = &known->refusal;
    copy->job = &own;
    gr_start_reading(copy, &known->reading);
    const uint64_t effort = copy->effort;
    rehearsed->trying = known;
    const grotto_status status = route(copy, link);
    rehearsed->trying = NULL;
    copy->reading = NULL;
    copy->job = job;
    known->effort = copy->effort - effort;
    memcpy(known->in_the_way, copy->in_the_way, sizeof known->in_the_way);
    const bool is_whole = known->link.spec && (known->slices || status == GROTTO_IMPOSSIBLE);
    return !is_whole || GR_PUSH(copy->kept, &rehearsed->routes, known) ? status : GROTTO_NO_MEMORY;
}

static bool is_same_point(gr_vec3 a, gr_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// A key stands for a name, and a self-contained link has no port, piece, door or guide. Here and in is_same_link, the
// first line lists all fields by position, so that one which is added and not considered is a compiler warning.
static bool is_same_node(const gr_node *a, const gr_node *b) {
    (void)(gr_node){a->name,      a->key,     a->position, a->floor,
                    a->radius,    a->reach,   a->landing,  {a->zone.id, a->zone.guarded},
                    a->is_portal, a->heading, a->landform, a->is_port,
                    a->piece,     a->door};
    return a->key == b->key && is_same_point(a->position, b->position) && a->floor == b->floor &&
           a->radius == b->radius && a->reach == b->reach && a->landing == b->landing && a->zone.id == b->zone.id &&
           a->zone.guarded == b->zone.guarded && a->is_portal == b->is_portal &&
           is_same_point(a->heading, b->heading) && a->landform == b->landform;
}

static bool is_same_link(const gr_link *a, const gr_link *b) {
    (void)(gr_link){a->from,  a->to,           a->spec,       a->persistence, a->pointer,
                    a->guide, a->follows_rock, a->most_tries, a->may_corner,  a->via_on_floor};
    return is_same_node(&a->from, &b->from) && is_same_node(&a->to, &b->to) && a->persistence == b->persistence &&
           a->follows_rock == b->follows_rock && a->most_tries == b->most_tries && a->may_corner == b->may_corner &&
           a->via_on_floor == b->via_on_floor &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): if only the padding differs, it is routed again
           !memcmp(a->spec, b->spec, sizeof *a->spec);
}

const gr_known_route *gr_find_known_route(const gr_network *network, const gr_link *link) {
    const gr_rehearsal *rehearsal = is_self_contained(network, link) ? network->rehearsal : NULL;
    for (uint32_t turn = 0; rehearsal && turn < rehearsal->count; turn++) {
        for (uint32_t at = 0; at < rehearsal->links[turn].routes.count; at++) {
            const gr_known_route *known = rehearsal->links[turn].routes.items[at];
            if (is_same_link(&known->link, link) &&
                (!known->refusal.status || !strcmp(known->refusal.pointer, link->pointer)))
                return gr_reading_holds(network, known->reading) ? known : NULL;
        }
    }
    return NULL;
}

grotto_status gr_take_known_route(gr_network *network, const gr_link *link, const gr_known_route *known) {
    network->effort += known->effort;
    if (known->refusal.status) {
        memcpy(network->in_the_way, known->in_the_way, sizeof known->in_the_way);
        if (network->job->error)
            *network->job->error = known->refusal;
    }
    if (!known->slices)
        return GROTTO_IMPOSSIBLE;
    gr_passage passage = known->passage;
    passage.from = link->from.name; // a dead end's is made anew
    passage.to = link->to.name;
    passage.landforms[0] = link->from.landform;
    passage.landforms[1] = link->to.landform;
    return gr_network_add_passage(network, passage, known->slices);
}

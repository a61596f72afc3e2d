#include "plan/passages/rehearsal.h"

#include "base/crew.h"
#include "base/error.h"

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

static const gr_points *look_up(const gr_rehearsal *rehearsal, const gr_route_method *method, const gr_leg *leg) {
    for (uint32_t link = 0; rehearsal && link < rehearsal->count; link++) {
        for (uint32_t at = 0; at < rehearsal->links[link].legs.count; at++) {
            const gr_known_guide *known = &rehearsal->links[link].legs.items[at];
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
    const gr_points *known = network->rehearsing ? NULL : look_up(network->rehearsal, method, leg);
    if (known)
        return copy_points(job->scratch, known, points) ? GROTTO_OK : gr_no_memory(job->error);
    GR_TRY(method->guide(leg, job, points));
    gr_known_guide found = {.method = method, .leg = *leg};
    if (network->rehearsing && !(copy_points(network->kept, points, &found.points) &&
                                 GR_PUSH(network->kept, &network->rehearsing->legs, found)))
        return gr_no_memory(job->error);
    return GROTTO_OK;
}

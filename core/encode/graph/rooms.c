#include "encode/graph/rooms.h"

#include "base/error.h"

static bool keep_mouth(const gr_mouth *mouth, gr_arena *arena, gr_graph_mouth *kept) {
    const char *to = mouth->forwards ? mouth->passage->to : mouth->passage->from;
    const gr_station *section = &mouth->section;
    *kept = (gr_graph_mouth){
        .to = gr_arena_copy(arena, to, strlen(to) + 1, 1),
        .link = mouth->passage->link,
        .point = {section->centre, section->centre.y - section->half_height, 2 * section->half_width,
                  2 * section->half_height},
        .direction = mouth->direction,
    };
    return kept->to;
}

grotto_status gr_graph_add_room(const gr_plan *plan, const gr_field *field, const gr_region *region,
                                const gr_chamber *chamber, const gr_job *job, gr_graph *graph) {
    const gr_clearances clearances = gr_clearances_of(gr_plan_resolved(plan));
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_mouths mouths = {0};
    bool complete = gr_find_mouths(&clearances, region, chamber, job->scratch, &mouths);
    gr_graph_mouth *kept = GR_ALLOC(&graph->arena, gr_graph_mouth, mouths.count);
    for (uint32_t at = 0; kept && at < mouths.count; at++)
        complete = complete && keep_mouth(&mouths.items[at], &graph->arena, &kept[at]);
    gr_graph_room room = {.mouths = kept, .mouth_count = mouths.count};
    GR_TRY(gr_measure_chamber(field, &clearances, region, chamber, mouths, job, &room.acoustics));
    gr_arena_rewind(job->scratch, mark);
    gr_buffer_append(&graph->room_list, &room, sizeof room);
    return complete && kept && !graph->room_list.failed ? GROTTO_OK : gr_no_memory(job->error);
}

void gr_graph_write_opening(gr_json *json, const gr_graph_point *point, gr_vec3 direction, int decimals) {
    gr_json_vector(json, "position", point->at, decimals);
    gr_json_vector(json, "direction", direction, decimals);
    gr_json_decimal(json, "floor", point->floor, decimals);
    gr_json_decimal(json, "width", point->width, decimals);
    gr_json_decimal(json, "height", point->height, decimals);
}

void gr_graph_write_room(gr_json *json, const gr_graph_room *room, int decimals) {
    gr_json_decimal(json, "volume", room->acoustics.volume, 1);
    gr_json_decimal(json, "reverb", room->acoustics.reverb, 2);
    gr_json_list(json, "mouths");
    for (const gr_graph_mouth *mouth = room->mouths; mouth < room->mouths + room->mouth_count; mouth++) {
        gr_json_object(json, NULL);
        gr_json_string(json, "to", mouth->to);
        if (mouth->link && mouth->link->name)
            gr_json_string(json, "name", mouth->link->name);
        gr_graph_write_opening(json, &mouth->point, mouth->direction, decimals);
        gr_json_end(json);
    }
    gr_json_end(json);
}

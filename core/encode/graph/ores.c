#include "encode/graph/ores.h"

#include "base/error.h"
#include "field/ores/ores.h"

enum {
    DECIMALS = 3,                // millimetres
    MOST_REGION_DEPOSITS = 20000 // that one graph may have to place
};

struct gr_graph_ores {
    const gr_spec *spec;
    gr_deposits deposits;
};

grotto_status gr_graph_gather_ores(const gr_field *field, const gr_spec *spec, gr_area area, const gr_job *job,
                                   gr_graph *graph) {
    if (!spec->ore_count)
        return GROTTO_OK;
    if (gr_deposits_to_place(field, area.box) > MOST_REGION_DEPOSITS)
        return gr_fail(
            job->error, GROTTO_OVER_LIMIT,
            "The graph of an endless cave is limited to regions with %d deposits of ore in all. Ask for it in parts.",
            MOST_REGION_DEPOSITS);
    gr_graph_ores *ores = GR_ZEROED(&graph->arena, gr_graph_ores, 1);
    if (!ores)
        return gr_no_memory(job->error);
    GR_TRY(gr_find_deposits(field, area.box, job, &graph->arena, &ores->deposits));
    gr_deposits *found = &ores->deposits;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < found->count; at++)
        if (gr_distance(area.centre, gr_box_nearest(found->items[at].box, area.centre)) <= area.radius)
            found->items[kept++] = found->items[at];
    found->count = kept;
    ores->spec = spec;
    graph->ores = ores;
    return GROTTO_OK;
}

static void write_deposit(gr_json *json, const gr_spec *spec, const gr_deposit *deposit) {
    const gr_ore_spec *ore = &spec->ores[deposit->ore];
    gr_json_object(json, NULL);
    gr_json_string(json, "material", gr_material_name(spec, deposit->material));
    gr_json_vector(json, "position", deposit->position, DECIMALS);
    gr_json_number(json, "volume", ore->volume);
    gr_json_string(json, "form", gr_ore_form_name(ore->form));
    gr_json_bool(json, "hidden", deposit->hidden);
    gr_json_string(json, "room", deposit->poi ? spec->pois[deposit->poi - 1].name : NULL);
    gr_json_object(json, "bounds");
    gr_json_vector(json, "min", deposit->box.min, DECIMALS);
    gr_json_vector(json, "max", deposit->box.max, DECIMALS);
    gr_json_end(json);
    gr_json_end(json);
}

void gr_graph_write_ores(const gr_graph *graph, gr_json *json) {
    if (!graph->ores)
        return;
    gr_json_list(json, "ores");
    gr_json_line(json);
    for (uint32_t at = 0; at < graph->ores->deposits.count; at++) {
        write_deposit(json, graph->ores->spec, &graph->ores->deposits.items[at]);
        gr_json_line(json);
    }
    gr_json_end(json);
}

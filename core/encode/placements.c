// Where a chunk's props stand, as JSON, for games with their own models.
#include "encode/placements.h"

#include "base/quote.h"
#include "encode/format.h"
#include "encode/text.h"

enum {
    ROTATION_DECIMALS = 5
};

static void write_vector(gr_buffer *json, const char *before, gr_vec3 vector) {
    gr_print_numbers(json, before, (double[]){vector.x, vector.y, vector.z}, 3, GR_PLACE_DECIMALS);
}

void gr_write_pose(gr_buffer *json, const gr_prop *prop) {
    const float *turn = prop->rotation;
    gr_print_numbers(json, ",\"rotation\":", (double[]){turn[0], turn[1], turn[2], turn[3]}, 4, ROTATION_DECIMALS);
    write_vector(json, ",\"scale\":", (gr_vec3){prop->scale[0], prop->scale[1], prop->scale[2]});
}

void gr_write_flow(gr_buffer *json, const char *before, const gr_prop *shoal) {
    gr_vec3 flow[GR_FLOW_CORNERS];
    gr_shoal_flow(shoal, flow);
    gr_buffer_text(json, before);
    for (size_t corner = 0; corner < GR_FLOW_CORNERS; corner++)
        write_vector(json, corner ? "," : "[", flow[corner]);
    gr_buffer_text(json, "]");
}

static void write_prop(gr_buffer *json, const gr_prop *prop) {
    gr_buffer_printf(json, "{\"id\":\"%016llx\",\"kind\":", (unsigned long long)prop->id);
    gr_buffer_json_string(json, prop->kind);
    if (prop->model && prop->model->species)
        gr_print(json, ",\"species\":\"%s\"", prop->model->species);
    gr_print(json, ",\"variant\":%u", prop->variant);
    write_vector(json, ",\"position\":", prop->position);
    gr_write_pose(json, prop);
    gr_capsule capsule;
    if (gr_prop_capsule(prop, &capsule)) {
        write_vector(json, ",\"capsule\":{\"from\":", capsule.from);
        write_vector(json, ",\"to\":", capsule.to);
        gr_print(json, ",\"radius\":%f}", capsule.radius);
    }
    if (prop->is_shoal)
        gr_write_flow(json, ",\"flow\":", prop);
    gr_buffer_text(json, "}");
}

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    (void)output, (void)job;
    gr_buffer_text(file, "{\"props\":[");
    for (uint32_t at = 0; at < scene->props.count; at++) {
        gr_buffer_text(file, at ? ",\n" : "\n");
        write_prop(file, &scene->props.items[at]);
    }
    gr_buffer_text(file, "]}\n");
    return GROTTO_OK;
}

const gr_format gr_placements_format = {.name = "placements", .subject = GR_SHOWS_PROPS, .write_chunk = write_chunk};

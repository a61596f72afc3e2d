// Where a chunk's props stand, as JSON, for games with their own models. Each prop is on a line of its own.
#include "encode/placements.h"

#include "base/decimal.h"
#include "encode/format.h"

enum {
    ROTATION_DECIMALS = 5
};

void gr_write_pose(gr_json *json, const gr_prop *prop) {
    const float *turn = prop->rotation, *scale = prop->scale;
    gr_json_decimals(json, "rotation", (double[]){turn[0], turn[1], turn[2], turn[3]}, 4, ROTATION_DECIMALS);
    gr_json_decimals(json, "scale", (double[]){scale[0], scale[1], scale[2]}, 3, GR_PLACE_DECIMALS);
}

static void write_flow(gr_json *json, const gr_prop *shoal) {
    gr_vec3 flow[GR_FLOW_CORNERS];
    gr_shoal_flow(shoal, flow);
    gr_json_list(json, "flow");
    for (size_t corner = 0; corner < GR_FLOW_CORNERS; corner++)
        gr_json_vector(json, NULL, flow[corner], GR_PLACE_DECIMALS);
    gr_json_end(json);
}

void gr_write_marker(gr_json *json, const gr_prop *prop) {
    if (prop->is_shoal)
        write_flow(json, prop);
    if (prop->sound_range > 0)
        gr_json_decimal(json, "sound_range", prop->sound_range, GR_PLACE_DECIMALS);
}

void gr_write_light(gr_json *json, const gr_prop_light *light) {
    const float *colour = light->colour;
    gr_json_decimals(json, "color", (double[]){colour[0], colour[1], colour[2]}, 3, GR_PLACE_DECIMALS);
    gr_json_decimal(json, "range", light->range, GR_PLACE_DECIMALS);
    gr_json_decimal(json, "intensity", light->intensity, GR_PLACE_DECIMALS);
}

void gr_put_prop_id(char *text, uint64_t id) {
    for (int shift = 60; shift >= 0; shift -= 4)
        *text++ = "0123456789abcdef"[id >> shift & 15];
    *text = '\0';
}

static void write_prop(gr_json *json, const gr_prop *prop) {
    char id[GR_PROP_ID_ROOM];
    gr_put_prop_id(id, prop->id);
    gr_json_object(json, NULL);
    gr_json_string(json, "id", id);
    gr_json_string(json, "kind", prop->kind);
    if (prop->model && prop->model->species)
        gr_json_string(json, "species", prop->model->species);
    gr_json_integer(json, "variant", prop->variant);
    gr_json_vector(json, "position", prop->position, GR_PLACE_DECIMALS);
    gr_write_pose(json, prop);
    gr_capsule capsule;
    if (gr_prop_capsule(prop, &capsule)) {
        gr_json_object(json, "capsule");
        gr_json_vector(json, "from", capsule.from, GR_PLACE_DECIMALS);
        gr_json_vector(json, "to", capsule.to, GR_PLACE_DECIMALS);
        gr_json_decimal(json, "radius", capsule.radius, GR_LATTICE_DECIMALS);
        gr_json_end(json);
    }
    if (prop->light.range > 0) {
        gr_json_object(json, "light");
        gr_json_vector(json, "position", prop->light.position, GR_PLACE_DECIMALS);
        gr_write_light(json, &prop->light);
        gr_json_end(json);
    }
    gr_write_marker(json, prop);
    gr_json_end(json);
}

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    (void)output, (void)job;
    gr_json json = {.text = file};
    gr_json_object(&json, NULL);
    gr_json_list(&json, "props");
    for (uint32_t at = 0; at < scene->props.count; at++) {
        gr_json_line(&json);
        write_prop(&json, &scene->props.items[at]);
    }
    gr_json_end(&json);
    gr_json_end(&json);
    gr_buffer_text(file, "\n");
    return GROTTO_OK;
}

const gr_format gr_placements_format = {.subject = GR_SHOWS_PROPS, .write_chunk = write_chunk};

// The vault and the solids that a form is made of.
#include "plan/forms/builder.h"

void gr_lay_lid(gr_form_builder *builder, gr_vec3 point, gr_vec3 normal) {
    const gr_vec3 up = gr_turn_out_of_frame(builder->frame, normal);
    builder->landform->lid = (gr_vec3){-up.x / up.y, gr_dot(up, gr_from_anchor(builder, point)) / up.y, -up.z / up.y};
}

void gr_raise_vault(gr_form_builder *builder, gr_vec3 foot, double span, double height, double narrowing) {
    const gr_chamber *chamber = &builder->network->chambers.items[builder->chamber];
    const double cell = builder->network->setting->spec->automata.cell_size;
    builder->landform->vault = (gr_chamber){
        .name = chamber->name,
        .position = gr_out_of_frame(builder->frame, foot),
        .span = span,
        .bearing = chamber->bearing,
        .narrowing = narrowing,
        .floor = foot.y,
        .roof = foot.y + height,
        .reach = GR_CHAMBER_SPREAD * span + cell / 2,
        .top = gr_min(foot.y + GR_CHAMBER_SPREAD * height, builder->frame->top + cell) + cell / 2,
        .key = builder->frame->key,
        .form = chamber->form,
    };
}

static void store(float xyz[3], gr_vec3 value) {
    for (int axis = 0; axis < 3; axis++)
        xyz[axis] = (float)gr_axis(value, axis);
}

static void add_part(gr_form_builder *builder, gr_part part, gr_box box) {
    store(part.centre, gr_mix(box.min, box.max, 0.5));
    store(part.half, gr_scale(gr_sub(box.max, box.min), 0.5));
    builder->failed |= !GR_PUSH(builder->network->job->scratch, &builder->parts, part);
}

void gr_add_spindle(gr_form_builder *builder, gr_part_role role, gr_spindle_def def) {
    const double flatness = def.flatness > 0 ? def.flatness : 1, *radii = def.radii;
    gr_vec3 from = gr_from_anchor(builder, def.from), to = gr_from_anchor(builder, def.to);
    const double bend = 2 * (radii[0] + radii[2]) - 4 * radii[1], slope = radii[2] - radii[0] - bend;
    const double peak = bend < 0 ? gr_clamp(-slope / (2 * bend), 0, 1) : 0;
    const double widest = gr_max(radii[2], radii[0] + peak * (slope + peak * bend));
    const gr_vec3 half = {widest, widest / flatness, widest};
    const gr_box box =
        gr_box_union((gr_box){gr_sub(from, half), gr_add(from, half)}, (gr_box){gr_sub(to, half), gr_add(to, half)});
    from.y *= flatness;
    to.y *= flatness;
    const gr_vec3 axis = gr_sub(to, from);
    gr_part part = {.role = role,
                    .spindle = {.per_length_squared = (float)(1 / gr_max(gr_dot(axis, axis), 1e-6)),
                                .flatness = (float)flatness,
                                .radius = {(float)radii[0], (float)slope, (float)bend}}};
    store(part.spindle.start, from);
    store(part.spindle.axis, axis);
    add_part(builder, part, box);
}

void gr_add_pillar(gr_form_builder *builder, gr_spindle_def def) {
    const uint32_t number = builder->parts.count;
    gr_add_spindle(builder, GR_PART_COLUMN, def);
    if (number < builder->parts.count)
        builder->parts.items[number].is_pillar = true;
}

// By Cramer's rule.
static gr_vec3 corner_of(gr_face a, gr_face b, gr_face c) {
    const gr_vec3 bc = gr_cross(b.normal, c.normal);
    const gr_vec3 sum = gr_add(gr_scale(bc, a.out), gr_add(gr_scale(gr_cross(c.normal, a.normal), b.out),
                                                           gr_scale(gr_cross(a.normal, b.normal), c.out)));
    return gr_scale(sum, 1 / gr_dot(a.normal, bc));
}

// Its faces are the two along each of X, Y and Z, and then a chip off each upright edge.
void gr_lay_faces(const gr_block_def *def, gr_face faces[GR_BLOCK_FACES]) {
    const gr_vec3 up = def->up.y != 0 ? gr_normalize(def->up) : (gr_vec3){0, 1, 0};
    const gr_vec3 z = gr_normalize(gr_cross(gr_polar(1, def->bearing, 0), up));
    const gr_vec3 x = gr_add(gr_scale(gr_cross(up, z), gr_cos(def->skew)), gr_scale(z, gr_sin(def->skew)));
    for (int side = 0; side < 2; side++) {
        const double sign = side ? 1 : -1;
        const gr_vec3 leaning = gr_add(gr_scale(z, sign), gr_scale(up, def->taper));
        faces[side] = (gr_face){gr_scale(x, sign), def->half.x};
        faces[2 + side] = (gr_face){gr_scale(up, sign), def->half.y};
        faces[4 + side] = (gr_face){gr_normalize(leaning), def->half.z / gr_length(leaning)};
    }
    for (uint64_t edge = 0; edge < 4; edge++) {
        const uint64_t key = gr_hash(def->key, edge);
        const gr_face a = faces[edge & 1], b = faces[4 + edge / 2];
        const gr_vec3 normal = gr_normalize(gr_add(gr_mix(a.normal, b.normal, gr_random_between(key, 0, 0.25, 0.75)),
                                                   gr_scale(up, gr_random_between(key, 1, -0.25, 0.25))));
        const double depth = def->chips * gr_min(def->half.x, def->half.z) * gr_random_between(key, 2, 0.1, 0.75);
        faces[6 + edge] = (gr_face){normal, gr_dot(normal, corner_of(a, b, (gr_face){up, 0})) - depth};
        faces[6 + edge].out += def->chips > 0 ? 0 : def->half.y;
    }
}

void gr_add_faces(gr_form_builder *builder, gr_part_role role, gr_vec3 origin, const gr_face faces[GR_BLOCK_FACES]) {
    const gr_vec3 centre = gr_from_anchor(builder, origin);
    gr_box box = gr_box_empty();
    for (int at = 0; at < 8; at++) {
        const gr_vec3 corner = corner_of(faces[at & 1], faces[2 + (at >> 1 & 1)], faces[4 + (at >> 2)]);
        box = gr_box_union(box, gr_box_around(gr_add(centre, corner), 0));
    }
    gr_part part = {.role = role, .is_block = true};
    for (int at = 0; at < GR_BLOCK_FACES; at++) {
        store(part.faces[at], faces[at].normal);
        part.faces[at][3] = (float)(-gr_dot(faces[at].normal, centre) - faces[at].out);
    }
    add_part(builder, part, box);
}

void gr_add_block(gr_form_builder *builder, gr_part_role role, gr_block_def def) {
    gr_face faces[GR_BLOCK_FACES];
    gr_lay_faces(&def, faces);
    for (int at = 0; at < GR_BLOCK_FACES; at++)
        faces[at].normal = gr_turn_out_of_frame(builder->frame, faces[at].normal);
    gr_add_faces(builder, role, def.centre, faces);
}

gr_cladding gr_add_cladding(gr_form_builder *builder, gr_cladding in_frame) {
    gr_cladding cladding = in_frame;
    cladding.anchor = gr_out_of_frame(builder->frame, in_frame.anchor);
    cladding.up = gr_turn_out_of_frame(builder->frame, in_frame.up);
    cladding.forward = gr_turn_out_of_frame(builder->frame, in_frame.forward);
    builder->failed |= !GR_PUSH(builder->network->job->scratch, &builder->claddings, cladding);
    return cladding;
}

void gr_mark_pour(gr_form_builder *builder, gr_vec3 point) {
    builder->landform->has_pour = true;
    builder->landform->pour = gr_out_of_frame(builder->frame, point);
}

void gr_mark_debris(gr_form_builder *builder, gr_vec3 summit, double radius) {
    builder->landform->debris = gr_out_of_frame(builder->frame, gr_on_floor(builder, summit));
    builder->landform->debris_radius = radius;
}

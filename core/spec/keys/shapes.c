// The plain solids, which edits have too.
#include "spec/keys/shapes.h"

#include "base/number.h"
#include "spec/reader.h"

static const gr_key sphere_keys[] = {
    {CENTER_KEY, .about = "The middle of the sphere."},
    {RADIUS_KEY, .about = "The sphere's radius."},
    {0},
};

static grotto_status check_sphere(gr_reader *reader, void *value) {
    const grotto_edit *sphere = value;
    return gr_add_content(reader, gr_box_around(gr_vec3_of(sphere->center), sphere->radius));
}

static const gr_key capsule_keys[] = {
    {GR_KEY("from", point, grotto_edit, from), .required = true, .about = "The centre of one rounded end."},
    {GR_KEY("to", point, grotto_edit, to), .required = true, .about = "The centre of the other."},
    {RADIUS_KEY, .about = "The capsule's radius."},
    {0},
};

static grotto_status check_capsule(gr_reader *reader, void *value) {
    const grotto_edit *capsule = value;
    const gr_vec3 from = gr_vec3_of(capsule->from), to = gr_vec3_of(capsule->to);
    if (gr_distance(from, to) > GR_LONGEST_SHAPE)
        return gr_refuse_excess(reader, "is %s m long; the limit for a capsule is %d m.",
                                gr_number(ceil(gr_distance(from, to))).text, GR_LONGEST_SHAPE);
    return gr_add_content(reader,
                          gr_box_union(gr_box_around(from, capsule->radius), gr_box_around(to, capsule->radius)));
}

static const gr_key box_keys[] = {
    {CENTER_KEY, .about = "The middle of the box."},
    {SIZE_KEY, .about = "The box's whole length along X, Y and Z, before it is turned."},
    {ROTATION_KEY},
    {0},
};

grotto_status gr_check_box(gr_reader *reader, void *value) {
    const grotto_edit *box = value;
    return gr_add_content(reader, gr_box_around(gr_vec3_of(box->center), gr_length(gr_vec3_of(box->size)) / 2));
}

const gr_record gr_sphere_record = {.name = "sphere", .keys = sphere_keys, .check = check_sphere};
const gr_record gr_capsule_record = {.name = "capsule", .keys = capsule_keys, .check = check_capsule};
const gr_record gr_box_record = {.name = "box", .keys = box_keys, .check = gr_check_box};

const char *const gr_op_words[] = {"dig", "fill", "paint", NULL};

grotto_status gr_check_op(gr_reader *reader, void *value) {
    const grotto_edit *edit = value;
    if (edit->op == GROTTO_DIG && edit->material)
        return gr_refuse_key(reader, "material", "belongs to a fill or a paint. Give \"op\", or leave it out.");
    if (edit->op == GROTTO_PAINT && !edit->material)
        return gr_refuse(reader, "needs the key \"material\", to paint with.");
    return GROTTO_OK;
}

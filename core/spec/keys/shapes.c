// Exact solids, as a spec's shapes and as edits.
#include "base/number.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

enum {
    LONGEST_SIDE = 4096,
};

#define RADIUS_KEY GR_KEY("radius", number, grotto_edit, radius), .required = true, .min = 0.01, .max = 1024
#define CENTER_KEY GR_KEY("center", point, grotto_edit, center), .required = true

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
    if (gr_distance(from, to) > LONGEST_SIDE)
        return gr_refuse_excess(reader, "is %s m long; the limit for a capsule is %d m.",
                                gr_number(ceil(gr_distance(from, to))).text, LONGEST_SIDE);
    return gr_add_content(reader,
                          gr_box_union(gr_box_around(from, capsule->radius), gr_box_around(to, capsule->radius)));
}

static const gr_key box_keys[] = {
    {CENTER_KEY, .about = "The middle of the box."},
    {GR_KEY("size", triple, grotto_edit, size), .required = true, .min = 0.01, .max = LONGEST_SIDE,
     .about = "The box's whole length along X, Y and Z, before it is turned."},
    {GR_KEY("rotation", triple, grotto_edit, rotation), .fallback = "[0,0,0]", .min = -360, .max = 360,
     .about = "Degrees about X, then Y, then Z."},
    {0},
};

static grotto_status check_box(gr_reader *reader, void *value) {
    const grotto_edit *box = value;
    return gr_add_content(reader, gr_box_around(gr_vec3_of(box->center), gr_length(gr_vec3_of(box->size)) / 2));
}

static const gr_record *const solids[] = {
    [GROTTO_SPHERE] = &(const gr_record){.name = "sphere", .keys = sphere_keys, .check = check_sphere},
    [GROTTO_CAPSULE] = &(const gr_record){.name = "capsule", .keys = capsule_keys, .check = check_capsule},
    [GROTTO_BOX] = &(const gr_record){.name = "box", .keys = box_keys, .check = check_box},
    NULL,
};

static const char *const ops[] = {"dig", "fill", NULL};

static const gr_key shape_keys[] = {
    {GR_KEY("shape", tag, grotto_edit, shape), .required = true, .record = &gr_shape_record,
     .about = "Which solid it is."},
    {GR_KEY("op", keyword, grotto_edit, op), .fallback = "\"dig\"", .words = ops,
     .about = "Whether the solid becomes air or rock."},
    {0},
};

const gr_record gr_shape_record = {.name = "shape", .keys = shape_keys, .variants = solids};

// The table of forms, and the room that a landform takes.
#include "base/trig.h"
#include "plan/forms/forms.h"
#include "plan/layout/layout.h"
#include "plan/terrain/hills.h"

#define GR_DECLARE_FORM(NAME, name) extern const gr_landform_type gr_##name##_form;
GR_FORMS(GR_DECLARE_FORM)

#define GR_FORM_ROW(NAME, name) [GR_FORM_##NAME] = &gr_##name##_form,
static const gr_landform_type *const forms[GR_FORM_KINDS] = {GR_FORMS(GR_FORM_ROW)};

static const double spread = 1.15;                        // the cylinder's radius, in spans, before wall detail
static const double widest_span = 128, most_height = 120; // metres. Heights must fit the floor map's 16 bits
// The forms are drawn for a corridor of this size and slope.
static const double usual_lane = 1.45, usual_headroom = 3.05, usual_grade = 0.5;

const gr_landform_type *gr_form_of(gr_form_kind kind) {
    return forms[kind];
}

void gr_scale_form(const gr_clearances *clearances, gr_poi_spec *poi) {
    poi->form_scale = gr_max(1, gr_max(clearances->lane / usual_lane, clearances->headroom / usual_headroom));
    poi->form_stretch = poi->form_scale * gr_max(1, usual_grade / clearances->grade); // it needs longer ramps
}

static double span_of(const gr_poi_spec *poi) {
    return gr_max(poi->radius, forms[poi->form]->least_radius * poi->form_stretch);
}

// `factor` is on the usual height.
static double height_of(const gr_poi_spec *poi, double factor) {
    const gr_landform_type *form = forms[poi->form];
    const double usual = form->height * poi->form_scale + form->height_a_radius * span_of(poi);
    return gr_min(gr_max(gr_given_or(poi->height, factor * usual), form->least_height * poi->form_scale), most_height);
}

double gr_poi_reach(const gr_poi_spec *poi) {
    return forms[poi->form] ? spread * span_of(poi) + 1.3 * poi->form_scale : poi->radius;
}

// A form that the seed chose makes do with less.
double gr_poi_half_height(const gr_poi_spec *poi) {
    const gr_landform_type *form = forms[poi->form];
    if (!form)
        return gr_is_given(poi->height) ? 0.6 * poi->height : 2 + 0.45 * poi->radius;
    return 2 * poi->form_scale +
           (poi->form_wished ? 0.5 * height_of(poi, 0.85) : gr_max(form->sunk, 1 - form->sunk) * height_of(poi, 1));
}

// The highest that a roof may be under the hills.
static double highest_covered(const gr_spec *spec, const gr_clearances *clearances, const gr_frame *frame) {
    double ground = gr_hills_height(spec, frame->middle);
    for (int bearing = 0; bearing < 360; bearing += 45) {
        const gr_vec3 out = {frame->reach * gr_cos(bearing), 0, frame->reach * gr_sin(bearing)};
        ground = gr_min(ground, gr_hills_height(spec, gr_add(frame->middle, out)));
    }
    return ground - gr_roof_thickness(spec, clearances) - clearances->headroom;
}

// A landform that would pass the bounds slides up or down, and is cut short only if that is not enough.
static bool fit_heights(const gr_spec *spec, const gr_clearances *clearances, const gr_poi_spec *poi, gr_frame *frame) {
    const gr_landform_type *form = frame->form;
    const double least = form->least_height * frame->scale, y = frame->middle.y;
    const double height = height_of(poi, gr_random_between(frame->key, 2, 0.88, 1.18));
    const double lowest = spec->bounds.min.y + clearances->slab + clearances->voxel;
    const double highest = gr_min(spec->bounds.max.y - clearances->voxel,
                                  spec->terrain.enabled ? highest_covered(spec, clearances, frame) : INFINITY) -
                           clearances->relief * form->relief;
    frame->top = gr_min(gr_max(y - form->sunk * height, lowest) + height, highest);
    frame->bottom = gr_max(frame->top - height, lowest);
    return frame->top - frame->bottom >= least - 1e-6 && frame->top >= y + gr_poi_air_radius(clearances);
}

bool gr_frame_form(const gr_spec *spec, const gr_clearances *clearances, const gr_poi_spec *poi, gr_frame *frame) {
    *frame = (gr_frame){
        .form = forms[poi->form],
        .key = gr_hash_text(gr_node_key(spec, poi->name), "landform"),
        .middle = poi->position,
        .span = span_of(poi),
        .scale = poi->form_scale,
    };
    const double bearing =
        gr_structure_of(spec).fractures[gr_hash(frame->key, 0) & 1] + (gr_hash(frame->key, 0) & 2 ? 180 : 0);
    frame->along = (gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)};
    frame->across = gr_scale((gr_vec3){-frame->along.z, 0, frame->along.x}, gr_hash(frame->key, 1) & 1 ? 1 : -1);
    frame->reach = spread * frame->span + gr_max(clearances->relief, 1.3 * frame->scale);
    return frame->span <= widest_span && fit_heights(spec, clearances, poi, frame) &&
           frame->form->lay_out(frame, clearances) && frame->floor <= frame->middle.y - gr_poi_air_radius(clearances);
}

bool gr_give_landform(const gr_clearances *clearances, const gr_frame *frame, bool has_automaton, gr_arena *arena,
                      gr_chamber *chamber) {
    gr_landform *landform = GR_ALLOC(arena, gr_landform, 1);
    if (!landform)
        return false;
    *landform = (gr_landform){.frame = *frame, .has_automaton = has_automaton};
    chamber->landform = landform;
    chamber->span = frame->span;
    chamber->reach = frame->reach;
    chamber->bearing = gr_atan2(frame->along.z, frame->along.x);
    chamber->narrowing = 0;
    chamber->floor = frame->floor;
    chamber->below = frame->floor - frame->bottom;
    chamber->roof = frame->top;
    chamber->top = frame->top + gr_landform_relief(clearances, landform);
    for (uint32_t at = 0; at < frame->entry_count; at++)
        chamber->top =
            gr_max(chamber->top, frame->entries[at].y + GR_TALLEST_PORT * clearances->headroom + clearances->relief);
    chamber->has_spawn = true;
    return true;
}

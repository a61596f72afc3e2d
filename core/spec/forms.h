// The forms that a chamber may take.
#pragma once

// Every form but the hall. A row X(NAME, name) stands for gr_name_form, in plan/forms/name.c.
#define GR_FORMS(X)                                                                                                    \
    X(PIT, pit)                                                                                                        \
    X(CHASM, chasm) X(TERRACES, terraces) X(BREAKDOWN, breakdown) X(PILLARS, pillars) X(LAKE, lake) X(GALLERY, gallery)

#define GR_FORM_MEMBER(NAME, name) GR_FORM_##NAME,
typedef enum gr_form_kind {
    GR_FORM_SEEDED, // left out
    GR_FORM_HALL,
    GR_FORMS(GR_FORM_MEMBER) GR_FORM_KINDS,
} gr_form_kind;

// A form that is left out is a hall.
const char *gr_form_name(gr_form_kind kind);

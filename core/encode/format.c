#include "encode/format.h"

#include "base/error.h"

static const gr_format *const formats[] = {
    [GROTTO_GLB] = &gr_gltf_format,
    [GROTTO_GLTF] = &gr_gltf_format,
    [GROTTO_OBJ] = &gr_obj_format,
    [GROTTO_NRRD] = &gr_nrrd_format,
    [GROTTO_PLACEMENTS] = &gr_placements_format,
};

grotto_status gr_find_format(grotto_output output, const gr_format **format, grotto_error *error) {
    if ((size_t)output.format >= sizeof formats / sizeof(const gr_format *))
        return gr_fail(error, GROTTO_INVALID, "There is no format number %d.", (int)output.format);
    *format = formats[output.format];
    if (output.meshopt && !(*format)->takes_meshopt)
        return gr_fail(error, GROTTO_INVALID, "meshopt compression is for GLB and glTF, not %s.", (*format)->name);
    if (output.extras >= 2 * GROTTO_EXTRA_TEXTURES)
        return gr_fail(error, GROTTO_INVALID, "The extras may be any of weights, surface, uvs and textures.");
    if (output.extras && *format != &gr_gltf_format)
        return gr_fail(error, GROTTO_INVALID, "Extras are for GLB and glTF, not %s.", (*format)->name);
    const uint32_t known = GROTTO_DEFAULT_LAYERS | GROTTO_LAYER_SEAMS | GROTTO_LAYER_HULL;
    if ((output.layers & ~known) || (!output.layers && (*format)->subject == GR_SHOWS_PARTS))
        return gr_fail(error, GROTTO_INVALID, "The layers must be one or more of shell, props, water, seams and hull.");
    return GROTTO_OK;
}

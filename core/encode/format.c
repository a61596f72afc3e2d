#include "encode/format.h"

#include "base/error.h"
#include "grotto/names.h"

// A writer for each row of GROTTO_FORMAT_TABLE.
static const gr_format *const writers[] = {
    [GROTTO_GLB] = &gr_gltf_format,
    [GROTTO_GLTF] = &gr_gltf_format,
    [GROTTO_OBJ] = &gr_obj_format,
    [GROTTO_NRRD] = &gr_nrrd_format,
    [GROTTO_PLACEMENTS] = &gr_placements_format,
};

static grotto_name_list titles_with(uint32_t ability) {
    return grotto_names_write(grotto_format_titles(), grotto_formats_with(ability), ", ", " and ");
}

grotto_status gr_find_format(grotto_output output, const gr_format **format, grotto_error *error) {
    const grotto_format_info *info = grotto_format_describe(output.format);
    if (!info)
        return gr_fail(error, GROTTO_INVALID, "There is no format number %d.", (int)output.format);
    *format = writers[output.format];
    if (output.meshopt && !(info->abilities & GROTTO_FORMAT_TAKES_MESHOPT))
        return gr_fail(error, GROTTO_INVALID, "meshopt compression is for %s, not %s.",
                       titles_with(GROTTO_FORMAT_TAKES_MESHOPT).text, info->title);
    if (output.extras & ~(uint32_t)GROTTO_ALL_EXTRAS)
        return gr_fail(error, GROTTO_INVALID, "The extras may be any of %s.",
                       grotto_names_all(grotto_extra_names()).text);
    if (output.extras && !(info->abilities & GROTTO_FORMAT_TAKES_EXTRAS))
        return gr_fail(error, GROTTO_INVALID, "Extras are for %s, not %s.",
                       titles_with(GROTTO_FORMAT_TAKES_EXTRAS).text, info->title);
    if ((output.layers & ~((uint32_t)GROTTO_ALL_LAYERS | GROTTO_NO_SEAMS)) ||
        (!output.layers && (*format)->subject == GR_SHOWS_PARTS))
        return gr_fail(error, GROTTO_INVALID, "The layers must be one or more of %s.",
                       grotto_names_all(grotto_layer_names()).text);
    return GROTTO_OK;
}

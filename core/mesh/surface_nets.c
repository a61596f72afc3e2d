// Surface Nets (Gibson, 1998) without the relaxation: a sheet's vertex is the mean of its crossings, which rounds off
// what is rough and keeps a plane a plane.
#include "mesh/kernels/kernels.h"

grotto_status gr_place_surface_nets(const gr_mesh_input *input, const gr_job *job, gr_dual *dual) {
    GR_PICK(job->isa, gr_place_means)(input, dual->sheets, &dual->mesh);
    return GROTTO_OK;
}

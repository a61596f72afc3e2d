// The route methods, by the value of a link's "route".
#include "plan/routes/route.h"

const gr_route_method *const gr_route_methods[] = {
    [GR_ROUTE_KARST] = &gr_karst_route,
    [GR_ROUTE_VORONOI] = &gr_voronoi_route,
    [GR_ROUTE_CURVE] = &gr_curve_route,
    [GR_ROUTE_STRAIGHT] = &gr_straight_route,
};

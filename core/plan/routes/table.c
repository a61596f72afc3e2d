#include "plan/routes/route.h"

const gr_route_method gr_route_methods[] = {
    [GR_ROUTE_KARST] = {gr_route_karst, 0.5},
    [GR_ROUTE_VORONOI] = {gr_route_voronoi, 0.4},
    [GR_ROUTE_CURVE] = {gr_route_curve, 0},
    [GR_ROUTE_STRAIGHT] = {gr_route_straight, 0},
};

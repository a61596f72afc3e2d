// The route methods, by the value of a link's "route".
#include "plan/routes/route.h"

#define METHOD(NAME, name) &gr_##name##_route,
const gr_route_method *const gr_route_methods[] = {GR_ROUTES(METHOD)};

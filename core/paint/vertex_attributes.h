#pragma once

#include "mesh/vertex_attributes.h"

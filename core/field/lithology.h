#pragma once

#include "geology/lithology.h"

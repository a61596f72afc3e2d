// A struct for the caller, which owns the arrays and strings that it points to. grotto_client_free frees it all.
#pragma once

#include <grotto/client.h>

// These give zeroed memory, or NULL after recording in `problem` that there is none.
void *gr_result_new(size_t size, grotto_problem *problem);
void *gr_result_array(void *result, size_t count, size_t size);
// Replaces a string with the result's own copy, which is shared by all that are equal. NULL stays NULL.
bool gr_result_keep(void *result, const char **text);

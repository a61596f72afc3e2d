// What the user sees on standard error: failures, and on a terminal a progress bar. For the main thread only.
#pragma once

#include <grotto/grotto.h>

// Prints one line, unless the failure follows from an interrupt.
__attribute__((format(printf, 1, 2))) void cli_print_failure(const char *format, ...);
#define cli_fail(...) (cli_print_failure(__VA_ARGS__), false)

// Each returns false. A fault in the spec is shown as FILE:LINE:COLUMN or with its pointer, for editors and scripts.
bool cli_fail_in_spec(const char *path, int line, int column, const char *pointer, const char *detail);
bool cli_fail_with(const char *spec_path, const grotto_error *error);

void cli_show_progress(uint64_t done, uint64_t total);
void cli_clear_progress(void);

// What the user sees: results, failures, and on a terminal a progress bar. For the main thread only.
#pragma once

#include <grotto/grotto.h>

// A name, or a key in a spec, may hold a terminal's escape codes.
void cli_mask_controls(char *text);
// Prints one line, unless the failure follows from an interrupt.
__attribute__((format(printf, 1, 2))) void cli_print_failure(const char *format, ...);
#define cli_fail(...) (cli_print_failure(__VA_ARGS__), false)
#define cli_fail_no_memory() cli_fail("%s", cli_no_memory.detail)
extern const grotto_error cli_no_memory;

// Each returns false. A fault in the input is shown as FILE:LINE:COLUMN or with its pointer, for editors and scripts.
bool cli_fail_in_input(const char *path, int line, int column, const char *pointer, const char *detail);
bool cli_fail_with(const char *input_path, const grotto_error *error);

// `total` is 0 if it is not known.
void cli_show_progress(uint64_t done, uint64_t total);
void cli_clear_progress(void);

// To standard output. False after saying why.
bool cli_print(const void *bytes, size_t size);
__attribute__((format(printf, 1, 2))) bool cli_printf(const char *format, ...);
bool cli_print_id(const char *id);

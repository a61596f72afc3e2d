// Ctrl-C and its kin stop the work in good order, so that the half-written file can be removed.
#pragma once

#include <stdbool.h>

void cli_catch_interrupts(void);
// Fits a grotto_cancel, and may be called from any thread.
bool cli_interrupted(void *unused);
// Ends the process by the signal that was caught, if one was, so that a shell loop or make stops too.
void cli_pass_on_interrupt(void);

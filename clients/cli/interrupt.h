// SIGINT, SIGTERM and SIGHUP cancel the work instead of ending the process, so that half-written files can be removed.
#pragma once

#include <stdbool.h>

void cli_catch_interrupts(void);
// A grotto_cancel's `requested`. Any thread may call it.
bool cli_interrupted(void *unused);
// Ends the process by the signal that was caught, if one was, so that a shell loop or make stops too.
void cli_pass_on_interrupt(void);

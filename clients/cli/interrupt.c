#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int caught;

static void remember(int number) {
    caught = number;
}

void cli_catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        // One that is ignored, as under nohup, stays ignored.
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = remember, .sa_flags = SA_RESTART}, NULL);
    }
    // These become failed writes, which are cleaned up like any other.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

bool cli_interrupted(void *unused) {
    (void)unused;
    return caught != 0;
}

void cli_pass_on_interrupt(void) {
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}

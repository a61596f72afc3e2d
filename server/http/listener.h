// The listening socket.
#ifndef GROTTOD_HTTP_LISTENER_H
#define GROTTOD_HTTP_LISTENER_H

#include "http/access.h"

problem *listener_open(const config *settings, int *listener);
// Prints the URL, and a curl line that makes a cave there.
void listener_announce(int listener, const access_rules *rules);

#endif

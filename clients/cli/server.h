// The connection to a daemon.
#pragma once

#include "options.h"

#include <grotto/client.h>

// NULL after saying why.
grotto_client *cli_connect(const cli_options *options);
// Closes the client, after saying why its last call failed if `succeeded` is false. Returns `succeeded`.
bool cli_disconnect(const cli_options *options, grotto_client *client, bool succeeded);

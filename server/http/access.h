// Who may ask for what.
#ifndef GROTTOD_HTTP_ACCESS_H
#define GROTTOD_HTTP_ACCESS_H

#include "config.h"
#include "http/headers.h"

// Who may use a route when there is a token.
typedef enum audience {
    FOR_OWNER,
    FOR_PLAYERS, // with --public-reads
    FOR_ANYONE,
} audience;

typedef struct access_rules {
    const config *settings;
    bool has_token;
    unsigned char token_hash[32]; // the token itself is not kept
    text token_path;              // where it was read from, if from a file
} access_rules;

// Finds the token, or makes one if the address needs it.
problem *access_start(access_rules *rules, const config *settings);
void access_free(access_rules *rules);
bool access_needs_token(const access_rules *rules, audience who);
problem *access_check(const access_rules *rules, const headers *sent, audience who);

#endif

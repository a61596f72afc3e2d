// Files built into the program; see embed.cmake.
#ifndef GROTTOD_HTTP_ASSETS_H
#define GROTTOD_HTTP_ASSETS_H

#include <stdint.h>

typedef struct asset {
    const char *name; // NULL ends a table
    const uint8_t *start, *end;
} asset;

extern const asset api_assets[];    // openapi.json
extern const asset viewer_assets[]; // whatever was in clients/viewer/dist

// NULL if the viewer has no such file.
const asset *viewer_file(const char *name);

#endif

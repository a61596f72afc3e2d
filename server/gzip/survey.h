// Finds, from samples, where an array of numbers ends and which kind of deflate block suits it.
#ifndef GROTTOD_GZIP_SURVEY_H
#define GROTTOD_GZIP_SURVEY_H

#include "gzip/blocks.h"

enum {
    SHORTEST_ARRAY = 1024, // bytes, but for the last
};

typedef enum block_kind {
    BLOCK_STORED,
    BLOCK_OF_LITERALS,
    BLOCK_WITH_MATCHES,
    BLOCK_OF_FIELDS, // only for text
} block_kind;

typedef struct array_survey {
    size_t size;
    block_kind kind;
    uint8_t lengths[LITERAL_SYMBOLS]; // of the code for a block of literals
} array_survey;

// Of the first array in some bytes. Any bytes will do, but it expects arrays to lie on multiples of four.
array_survey survey_first_array(const uint8_t *bytes, size_t size);

#endif

// A request's body that is read from a file as it is sent.
#pragma once

#include <curl/curl.h>
#include <grotto/client.h>

typedef struct gr_upload {
    FILE *file;
    off_t start, size; // both negative if the file cannot seek
    bool consumed;     // some of it has been read since it was last at its start
    grotto_problem *problem;
} gr_upload;

// From the file's position to its end.
gr_upload gr_upload_of(FILE *file);
// Makes it the body of the handle's next request. A failure to read is recorded in `problem`.
void gr_upload_attach(gr_upload *upload, CURL *curl, grotto_problem *problem);
// False if it cannot be sent again.
bool gr_upload_rewind(gr_upload *upload);

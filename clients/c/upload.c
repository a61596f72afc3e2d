#include "upload.h"

#include "problem.h"

gr_upload gr_upload_of(FILE *file) {
    const off_t start = ftello(file);
    if (start < 0 || fseeko(file, 0, SEEK_END) != 0)
        return (gr_upload){.file = file, .start = -1, .size = -1};
    const off_t end = ftello(file);
    fseeko(file, start, SEEK_SET);
    return (gr_upload){.file = file, .start = start, .size = end - start};
}

bool gr_upload_rewind(gr_upload *upload) {
    if (upload->consumed && (upload->start < 0 || fseeko(upload->file, upload->start, SEEK_SET) != 0))
        return false;
    upload->consumed = false;
    return true;
}

static size_t on_read(char *bytes, size_t one, size_t capacity, void *context) {
    gr_upload *upload = context;
    upload->consumed = true;
    const size_t size = fread(bytes, one, capacity, upload->file);
    return !ferror(upload->file) || gr_problem_file(upload->problem, "read") ? size : CURL_READFUNC_ABORT;
}

// libcurl starts again by itself when a kept connection turns out to be closed.
static int on_seek(void *upload, curl_off_t offset, int origin) {
    return offset == 0 && origin == SEEK_SET && gr_upload_rewind(upload) ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_CANTSEEK;
}

void gr_upload_attach(gr_upload *upload, CURL *curl, grotto_problem *problem) {
    upload->problem = problem;
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)upload->size);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, on_read);
    curl_easy_setopt(curl, CURLOPT_READDATA, upload);
    curl_easy_setopt(curl, CURLOPT_SEEKFUNCTION, on_seek);
    curl_easy_setopt(curl, CURLOPT_SEEKDATA, upload);
}

#include "http.h"

#include "problem.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

enum {
    LARGEST_BODY = 256 << 20,
    LONGEST_BACKOFF_MS = 15000,
    LONGEST_RETRY_AFTER = 300, // seconds; a longer wait is left to the caller
    NAP_MS = 50,               // between looks at `cancel`
};

typedef struct exchange {
    grotto_client *client;
    const gr_request *request;
    double heard_at; // seconds
} exchange;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool carry_on(grotto_client *client) {
    const grotto_cancel *cancel = &client->settings.cancel;
    return !cancel->requested || !cancel->requested(cancel->context) || gr_problem_stopped(&client->problem);
}

bool gr_http_keep(grotto_client *client, const void *bytes, size_t size) {
    if (size > LARGEST_BODY - client->size)
        return gr_problem(&client->problem, GROTTO_FAULT_PROTOCOL, "The answer is over the limit of 256 MiB.");
    if (client->size + size >= client->capacity) {
        const size_t capacity = 2 * (client->size + size) + 1;
        uint8_t *body = realloc(client->body, capacity);
        if (!body)
            return gr_problem_no_memory(&client->problem);
        client->body = body;
        client->capacity = capacity;
    }
    memcpy(client->body + client->size, bytes, size);
    client->size += size;
    return true;
}

bool gr_http_has_type(const grotto_client *client, const char *type) {
    const char *given = NULL;
    curl_easy_getinfo(client->curl, CURLINFO_CONTENT_TYPE, &given);
    return given && strncasecmp(given, type, strlen(type)) == 0;
}

static int response_status(CURL *curl) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static size_t on_body(char *bytes, size_t one, size_t size, void *context) {
    (void)one;
    exchange *now = context;
    const bool taken = now->request->take && response_status(now->client->curl) == 200
                           ? now->request->take(now->request->context, (const uint8_t *)bytes, size)
                           : gr_http_keep(now->client, bytes, size);
    now->heard_at = seconds_now(); // after the callback, whose own time is no silence
    return taken ? size : 0;
}

static int on_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    const exchange *now = context;
    const int limit = now->request->silence_seconds;
    if (limit && seconds_now() - now->heard_at > limit) {
        gr_record_problem(&now->client->problem, GROTTO_FAULT_CONNECTION, "The server was silent for %d seconds.",
                          limit);
        return 1;
    }
    return !carry_on(now->client);
}

static bool add_header(struct curl_slist **headers, const char *header) {
    struct curl_slist *longer = curl_slist_append(*headers, header);
    *headers = longer ? longer : *headers;
    return longer != NULL;
}

static bool prepare(exchange *now, struct curl_slist **headers) {
    const gr_request *request = now->request;
    CURL *curl = now->client->curl;
    char *url = NULL;
    if (asprintf(&url, "%s%s", now->client->url, request->target->text) < 0)
        return false;
    const bool addressed = !curl_easy_setopt(curl, CURLOPT_URL, url);
    free(url);
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    if (request->body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body);
    }
    if (request->upload)
        gr_upload_attach(request->upload, curl, &now->client->problem);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, now);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, now);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, request->silence_seconds ? 0L : 1L);
    const char *if_match = request->target->if_match;
    char condition[sizeof "If-Match: \"\"" + GROTTO_ID_LENGTH];
    snprintf(condition, sizeof condition, "If-Match: \"%s\"", if_match ? if_match : "");
    return addressed && !curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method) &&
           (!request->body || add_header(headers, "Content-Type: application/json")) &&
           (!request->header || add_header(headers, request->header)) &&
           (!if_match || add_header(headers, condition)) && !curl_easy_setopt(curl, CURLOPT_HTTPHEADER, *headers);
}

static grotto_fault fault_of(CURLcode code) {
    switch (code) {
    case CURLE_OUT_OF_MEMORY:
        return GROTTO_FAULT_MEMORY;
    case CURLE_URL_MALFORMAT:
        return GROTTO_FAULT_ARGUMENT;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
    case CURLE_BAD_CONTENT_ENCODING:
        return GROTTO_FAULT_PROTOCOL;
    default:
        return GROTTO_FAULT_CONNECTION;
    }
}

static bool judge(grotto_client *client, CURLcode code, const char *reason) {
    curl_off_t wait = 0;
    curl_easy_getinfo(client->curl, CURLINFO_RETRY_AFTER, &wait);
    client->retry_after = wait < 0 ? 0 : wait > INT32_MAX ? INT32_MAX : (int)wait;
    client->status = response_status(client->curl);
    if (client->problem.fault) // a callback has recorded it
        return false;
    if (client->status >= 300) {
        gr_problem_refused(&client->problem, client->status, client->body, client->size);
        client->problem.retry_after = client->retry_after;
        return false;
    }
    return !code || gr_problem(&client->problem, fault_of(code), "The request to the server failed: %s.",
                               *reason ? reason : curl_easy_strerror(code));
}

bool gr_http_try(grotto_client *client, const gr_request *request) {
    client->problem = (grotto_problem){0};
    client->size = 0;
    if (request->target->fault)
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT, "%s", request->target->fault);
    exchange now = {client, request, seconds_now()};
    struct curl_slist *headers = NULL;
    char reason[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(client->curl, CURLOPT_ERRORBUFFER, reason);
    const bool answered = (prepare(&now, &headers) || gr_problem_no_memory(&client->problem)) &&
                          judge(client, curl_easy_perform(client->curl), reason);
    curl_easy_setopt(client->curl, CURLOPT_ERRORBUFFER, NULL);
    curl_easy_setopt(client->curl, CURLOPT_HTTPHEADER, NULL);
    curl_easy_setopt(client->curl, CURLOPT_SEEKFUNCTION, NULL);
    curl_slist_free_all(headers);
    return answered;
}

bool gr_http_pause(grotto_client *client, int64_t milliseconds) {
    for (; milliseconds > 0 && carry_on(client); milliseconds -= NAP_MS)
        nanosleep(&(struct timespec){.tv_nsec = (milliseconds < NAP_MS ? milliseconds : NAP_MS) * 1000000}, NULL);
    return milliseconds <= 0;
}

static bool is_transient(const grotto_problem *problem) {
    const int status = problem->status;
    return problem->fault == GROTTO_FAULT_CONNECTION ||
           ((status == 429 || (status >= 502 && status <= 504)) && problem->retry_after <= LONGEST_RETRY_AFTER);
}

bool gr_http_back_off(grotto_client *client, int *failures) {
    return ++*failures < client->settings.tries && gr_http_wait_to_retry(client, *failures);
}

bool gr_http_wait_to_retry(grotto_client *client, int failures) {
    if (!is_transient(&client->problem))
        return false;
    int64_t delay = client->settings.retry_delay_ms;
    for (int i = 1; i < failures && delay < LONGEST_BACKOFF_MS; i++)
        delay *= 2;
    delay = delay < LONGEST_BACKOFF_MS ? delay : LONGEST_BACKOFF_MS;
    // Jitter of up to half the delay keeps clients that were cut off together from coming back together.
    uint8_t share = 0;
    if (getentropy(&share, sizeof share) == 0)
        delay -= delay * share / 512;
    return gr_http_pause(client, (int64_t)client->problem.retry_after * 1000 + delay);
}

bool gr_http_send(grotto_client *client, const gr_request *request) {
    for (int failures = 0; !gr_http_try(client, request);)
        if ((request->upload && !gr_upload_rewind(request->upload)) || !gr_http_back_off(client, &failures))
            return false;
    return true;
}

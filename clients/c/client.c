// Opening and closing a client.
#include "http.h"
#include "problem.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONNECT_SECONDS = 15,
};

bool gr_is_printable(const char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || (unsigned char)*text > '~')
            return false;
    return true;
}

static bool is_loopback(const char *host) {
    return !strcmp(host, "localhost") || !strcmp(host, "[::1]") ||
           (!strncmp(host, "127.", 4) && !host[strspn(host, "0123456789.")]);
}

static bool set_url(grotto_client *client, const char *url) {
    CURLU *parts = curl_url();
    char *whole = NULL, *host = NULL;
    const bool valid = parts && !strpbrk(url, "?#") && !curl_url_set(parts, CURLUPART_URL, url, CURLU_GUESS_SCHEME) &&
                       !curl_url_get(parts, CURLUPART_URL, &whole, 0) &&
                       !curl_url_get(parts, CURLUPART_HOST, &host, 0) &&
                       (!strncmp(whole, "http://", 7) || !strncmp(whole, "https://", 8));
    if (valid) {
        client->url = strndup(whole, strlen(whole) - (whole[strlen(whole) - 1] == '/'));
        // A proxy from the environment would get the token, and could not reach this machine's daemon anyway.
        if (is_loopback(host))
            curl_easy_setopt(client->curl, CURLOPT_PROXY, "");
    }
    curl_free(whole);
    curl_free(host);
    curl_url_cleanup(parts);
    if (!valid)
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT,
                          "The server's URL must look like http://127.0.0.1:7420 or https://host/path.");
    return client->url || gr_problem_no_memory(&client->problem);
}

static bool set_token(grotto_client *client, const char *token) {
    if (!gr_is_printable(token))
        return gr_problem(&client->problem, GROTTO_FAULT_ARGUMENT,
                          "The token holds a line break or another character that cannot stand in a header.");
    curl_easy_setopt(client->curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    return !curl_easy_setopt(client->curl, CURLOPT_XOAUTH2_BEARER, token) || gr_problem_no_memory(&client->problem);
}

static bool configure(grotto_client *client, const grotto_client_def *def) {
    client->settings = (grotto_client_def){
        .tries = def->tries > 0 ? def->tries : 9,
        .retry_delay_ms = def->retry_delay_ms > 0 ? def->retry_delay_ms : 200,
        .stall_seconds = def->stall_seconds > 0 ? def->stall_seconds : 300,
        .cancel = def->cancel,
    };
    CURL *curl = client->curl = curl_easy_init();
    if (!curl || curl_easy_setopt(curl, CURLOPT_USERAGENT, "grotto-c/" GROTTO_VERSION) ||
        curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip"))
        return gr_problem_no_memory(&client->problem);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)client->settings.stall_seconds);
    return set_url(client, def->url ? def->url : "http://127.0.0.1:7420") &&
           (!def->token || !*def->token || set_token(client, def->token));
}

grotto_client *grotto_client_open(const grotto_client_def *def, grotto_problem *problem) {
    grotto_client *client = calloc(1, sizeof *client);
    if (client && configure(client, def ? def : &(grotto_client_def){0}))
        return client;
    if (problem && client)
        *problem = client->problem;
    else if (problem)
        (void)gr_problem_no_memory(problem);
    grotto_client_close(client);
    return NULL;
}

void grotto_client_close(grotto_client *client) {
    if (!client)
        return;
    curl_easy_cleanup(client->curl);
    free(client->url);
    free(client->body);
    free(client);
}

const grotto_problem *grotto_client_problem(const grotto_client *client) {
    return &client->problem;
}

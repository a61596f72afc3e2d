#include "http/access.h"

#include "common/memory.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

enum {
    MAX_TOKEN_BYTES = 1024,
    MADE_TOKEN_BYTES = 24
};

static void hash_token(const char *token, size_t size, unsigned char hash[32]) {
    crypto_generichash(hash, 32, (const unsigned char *)token, size, NULL, 0);
}

static problem *set_token(access_rules *rules, const char *token, const char *source) {
    token += strspn(token, " \t\r\n");
    size_t size = strlen(token);
    while (size > 0 && isspace((unsigned char)token[size - 1]))
        size--;
    if (size == 0 || size > MAX_TOKEN_BYTES || strcspn(token, "\r\n") < size)
        return problem_new(400, "the token in %s must be one line of 1 to %d bytes", source, MAX_TOKEN_BYTES);
    hash_token(token, size, rules->token_hash);
    rules->has_token = true;
    return NULL;
}

static problem *read_token_file(access_rules *rules) {
    const char *path = rules->token_path.data;
    FILE *file = fopen(path, "re");
    if (!file)
        return problem_new(400, "cannot read the token from %s: %s", path, strerror(errno));
    char token[2 * MAX_TOKEN_BYTES];
    token[fread(token, 1, sizeof token - 1, file)] = '\0';
    fclose(file);
    return set_token(rules, token, path);
}

// Leaves one that is already there.
static problem *make_token_file(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno == EEXIST ? NULL : problem_new(500, "cannot make %s: %s", path, strerror(errno));
    unsigned char secret[MADE_TOKEN_BYTES];
    char digits[2 * MADE_TOKEN_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    problem *fault = NULL;
    if (dprintf(file, "%s\n", sodium_bin2hex(digits, sizeof digits, secret, sizeof secret)) < 0 || fsync(file) != 0) {
        fault = problem_new(500, "cannot write %s: %s", path, strerror(errno));
        unlink(path);
    }
    close(file);
    return fault;
}

problem *access_start(access_rules *rules, const config *settings) {
    *rules = (access_rules){.settings = settings};
    const char *token = getenv("GROTTO_TOKEN");
    if (settings->token_file) {
        text_add(&rules->token_path, settings->token_file);
        return read_token_file(rules);
    }
    if (token && *token)
        return set_token(rules, token, "GROTTO_TOKEN");
    if (settings->loopback)
        return NULL;
    if (settings->database)
        return problem_new(400, "replicas must share a token: with --database, set GROTTO_TOKEN or --token-file");
    text_format(&rules->token_path, "%s/token", settings->data);
    problem *fault = make_token_file(rules->token_path.data);
    return fault ? fault : read_token_file(rules);
}

void access_free(access_rules *rules) {
    text_free(&rules->token_path);
}

bool access_needs_token(const access_rules *rules, audience who) {
    return rules->has_token && (who == FOR_OWNER || (who == FOR_PLAYERS && !rules->settings->public_reads));
}

// Hashes are compared, in constant time, so that not even the token's length shows.
static problem *check_token(const access_rules *rules, const char *authorization) {
    if (!authorization || strncasecmp(authorization, "Bearer ", 7) != 0)
        return problem_new(401, "this needs the header Authorization: Bearer TOKEN");
    const char *token = authorization + 7 + strspn(authorization + 7, " ");
    unsigned char hash[sizeof rules->token_hash];
    hash_token(token, strlen(token), hash);
    return sodium_memcmp(hash, rules->token_hash, sizeof hash) == 0 ? NULL : problem_new(401, "the token is wrong");
}

// On any port, since a tunnel may change that.
static bool names_loopback(const char *host) {
    char name[INET6_ADDRSTRLEN];
    size_t size = host[0] == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
    if (size >= sizeof name)
        return false;
    *stpncpy(name, host, size) = '\0';
    uint8_t address[4];
    return (inet_pton(AF_INET, name, address) == 1 && address[0] == IN_LOOPBACKNET) ||
           strcasecmp(name, "localhost") == 0 || strcmp(name, "[::1]") == 0;
}

static bool is_welcome(const access_rules *rules, const headers *sent) {
    const char *cors = rules->settings->cors;
    if (!sent->origin) // as when a page names us in an <img>; the browser still says that it came from elsewhere
        return !sent->fetch_site || !strstr(sent->fetch_site, "-site");
    return (cors && (strcmp(cors, "*") == 0 || strcmp(cors, sent->origin) == 0)) ||
           (sent->host && strncmp(sent->origin, "http://", 7) == 0 && strcasecmp(sent->origin + 7, sent->host) == 0);
}

problem *access_check(const access_rules *rules, const headers *sent, audience who) {
    if (rules->has_token)
        return access_needs_token(rules, who) ? check_token(rules, sent->authorization) : NULL;
    if (sent->host && !names_loopback(sent->host))
        return problem_new(403, "with no token, only a loopback Host is served; set GROTTO_TOKEN to serve others");
    if (!is_welcome(rules, sent) && (sent->origin || who != FOR_ANYONE))
        return problem_new(403, "pages from another Origin may not use this daemon; admit one with --cors");
    return NULL;
}

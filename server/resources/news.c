#include "resources/news.h"

#include "common/json.h"
#include "resources/live_world.h"
#include "resources/removal.h"

enum {
    LISTEN_MS = 100, // at a time, so this is also how long stopping may wait for it
    POLL_MS = 1000,
    DEAF_POLL_MS = 200,     // while listeners wait and no notifications come, as behind a pooler
    CLEANUP_REST_MS = 60000 // after a failure, which is logged
};

typedef struct news_reader {
    job job;
    uint64_t polled_at, cleanup_at; // milliseconds
    job *cleanup;
    int64_t deletions[DELETION_BUCKETS]; // as the last poll found them

    // One turn on the thread
    bool polls, deaf, away, heard_of_deletion;
    grotto_bytes awaited; // see store_find_moved; empty if no listener waits
    store_news found;
    text moved; // worlds' names, each with its NUL
} news_reader;

static uint64_t now_ms(void) {
    return uv_hrtime() / 1000000;
}

static void retire_reader(job *self) {
    news_reader *reader = (news_reader *)self;
    job_release(reader->cleanup);
    grotto_bytes_free(&reader->awaited);
    text_free(&reader->moved);
}

static const job_type reader_type = {sizeof(news_reader), CACHE_ANSWERS, retire_reader, NULL};

static void note_world(void *context, const char *name) {
    news_reader *reader = context;
    if (*name)
        text_add_bytes(&reader->moved, name, strlen(name) + 1);
    else
        reader->heard_of_deletion = true;
}

static problem *read_news(job *self, const tools *with) {
    news_reader *reader = (news_reader *)self;
    if (!reader->polls) {
        reader->deaf |= !store_listen(with->store, LISTEN_MS, note_world, reader);
        return NULL;
    }
    problem *fault = store_read_news(with->store, &reader->found);
    if (!fault && reader->awaited.size > 0)
        fault = store_find_moved(with->store, (const char *)reader->awaited.data, note_world, reader);
    reader->away = fault != NULL;
    free(fault);
    return NULL;
}

static void clean_up(news_reader *reader) {
    if (reader->cleanup && reader->cleanup->done) {
        reader->cleanup_at = reader->cleanup->fault ? now_ms() + CLEANUP_REST_MS : 0;
        job_release(reader->cleanup);
        reader->cleanup = NULL;
    } else if (!reader->cleanup && reader->found.has_garbage && now_ms() >= reader->cleanup_at) {
        reader->cleanup = remove_expired(service_of(&reader->job));
    }
}

static void after_poll(news_reader *reader) {
    service *owner = service_of(&reader->job);
    news *heard = &owner->news;
    grotto_bytes_free(&reader->awaited);
    reader->polled_at = now_ms();
    reader->deaf = reader->heard_of_deletion = false;
    heard->store_is_away = reader->away;
    if (reader->away)
        return;
    for (size_t i = 0; i < DELETION_BUCKETS; i++)
        if (reader->deletions[i] != reader->found.deletions[i])
            heard->last_deletion[i] = ++heard->deletions;
    memcpy(reader->deletions, reader->found.deletions, sizeof reader->deletions);
    clean_up(reader);
    scheduler_wake_all(&owner->scheduler, &heard->next_poll);
}

static void keep_reading(job *self) {
    news_reader *reader = (news_reader *)self;
    service *owner = service_of(self);
    for (size_t at = 0; at < reader->moved.size; at += strlen(reader->moved.data + at) + 1)
        live_world_moved(owner, reader->moved.data + at);
    text_free(&reader->moved);
    if (reader->polls)
        after_poll(reader);

    // Deletions come in bursts, so they are read no more often than that either.
    bool soon = reader->heard_of_deletion || (reader->deaf && !reader->away && owner->live_worlds.count > 0);
    reader->polls = now_ms() - reader->polled_at >= (soon ? DEAF_POLL_MS : POLL_MS);
    if (reader->polls)
        reader->awaited = live_worlds_awaited(owner);
    job_run(self, LANE_NEWS, read_news, keep_reading);
}

void news_start(service *owner) {
    owner->news.reader = job_new(&owner->scheduler, &reader_type);
    keep_reading(owner->news.reader);
}

void news_stop(service *owner) {
    job_release(owner->news.reader);
}

#include "http/feed.h"

#include "common/memory.h"
#include "http/respond.h"
#include "http/server.h"
#include "resources/event_text.h"
#include "resources/events.h"

#include <netinet/tcp.h>

enum {
    BLOCK_BYTES = 1024,
    UNSENT_BYTES = 16 << 10, // that the kernel may hold for a listener; it would otherwise take megabytes
    HEARTBEAT_MS = 15000,    // so that proxies keep the connection, and a client can tell that it is dead
    STALLED_MS = 1000,       // then a listener lets go of its page, and has it made again if it reads on
};

struct feed {
    request *asked;
    live_world *world;
    world_position start; // of its page
    size_t sent;          // bytes of the events after that
    event_page *page;     // or NULL
    text aside;           // goes out first. It is added to only between events
    bool ended;
    uint64_t written_at; // milliseconds
};

static void drop_page(feed *flow) {
    job_release((job *)flow->page);
    flow->page = NULL;
}

static size_t copy_aside(feed *flow, char *buffer, size_t capacity) {
    size_t count = smaller(capacity, flow->aside.size);
    memcpy(buffer, flow->aside.data, count);
    memmove(flow->aside.data, flow->aside.data + count, flow->aside.size -= count);
    return count;
}

// A page that was made again may be shorter than what has been sent of the first.
static size_t copy_page(feed *flow, char *buffer, size_t capacity) {
    const event_page *page = flow->page;
    size_t count = 0;
    if (page->is_last) {
        if (flow->sent == 0) // or else it stalled in the midst of events that are now gone, and will meet a 404
            event_add_deleted(&flow->aside);
        flow->ended = true;
    } else if (flow->sent < page->events.size) {
        count = smaller(capacity, page->events.size - flow->sent);
        memcpy(buffer, page->events.data + flow->sent, count);
        flow->sent += count;
    }
    if (flow->sent >= page->events.size) {
        flow->sent -= page->events.size;
        flow->start = page->end;
        drop_page(flow);
    }
    return count;
}

// Returns the list to wait in if there is no page yet, or NULL.
static list *find_page(feed *flow) {
    if (flow->page && !flow->page->job.done && !flow->page->job.listed)
        drop_page(flow);
    if (!flow->page)
        flow->page = events_after(flow->world, &flow->start);
    return flow->page->job.done ? NULL : &flow->page->job.waiters;
}

// A listener rides out the store's absence. It is told of any other fault, and the stream ends.
static list *meet_fault(feed *flow) {
    const problem *fault = flow->page->job.fault;
    flow->ended = fault->status != 503;
    if (fault->status == 404 && flow->sent == 0) // its caves went with the world
        event_add_deleted(&flow->aside);
    else if (flow->ended && flow->sent == 0)
        event_add_problem(&flow->aside, fault);
    drop_page(flow);
    return flow->ended ? NULL : &flow->world->owner->news.next_poll;
}

static ssize_t read_feed(void *context, uint64_t position, char *buffer, size_t capacity) {
    (void)position;
    feed *flow = context;
    server *owner = flow->asked->server;
    if (flow->asked->abandoned)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t size = 0;
    while (size == 0) {
        list *waiters = NULL;
        if (flow->aside.size > 0)
            size = copy_aside(flow, buffer, capacity);
        else if (flow->ended || owner->drain_deadline)
            return MHD_CONTENT_READER_END_OF_STREAM;
        else if (!(waiters = find_page(flow)) && flow->page->job.fault)
            waiters = meet_fault(flow);
        else if (!waiters)
            size = copy_page(flow, buffer, capacity);
        if (waiters) {
            connection_suspend(flow->asked->connection, waiters);
            return 0;
        }
    }
    flow->written_at = uv_now(&owner->loop);
    return (ssize_t)size;
}

void feed_tick(feed *flow, uint64_t now) {
    connection *client = flow->asked->connection;
    if (client->suspended && flow->sent == 0 && now - flow->written_at >= HEARTBEAT_MS)
        event_add_heartbeat(&flow->aside);
    if (flow->aside.size > 0 || flow->asked->server->drain_deadline)
        connection_resume(client);
    else if (!client->suspended && flow->page && flow->page->job.done && now - flow->written_at >= STALLED_MS)
        drop_page(flow);
}

void feed_free(feed *flow) {
    if (!flow)
        return;
    connection_stop_watching(flow->asked->connection);
    drop_page(flow);
    text_free(&flow->aside);
    flow->world->listeners--;
    live_world_release(flow->world);
    flow->asked->server->listener_count--;
    free(flow);
}

// A browser that reconnects sends its first URL again, so the header wins.
static problem *read_place(const request *asked, run_search *wanted) {
    const char *id = asked->headers.last_event_id;
    *wanted = asked->query.given & QUERY_EVENT_ID ? asked->query.event_id : (run_search){0};
    if (!id || !*id)
        return NULL;
    if (!event_id_read(id, wanted))
        return problem_new(400, "Last-Event-ID must be an event's id or its cursor");
    wanted->made = wanted->run < 0;
    return NULL;
}

// The rest are kept for the edits and the chunks.
static problem *check_listener_limit(const server *owner) {
    size_t limit = larger(1, (size_t)owner->settings->max_connections / 4 * 3);
    return owner->listener_count < limit
               ? NULL
               : problem_new(503, "the listeners are at their limit of %zu (three quarters of --max-connections)",
                             limit);
}

static struct MHD_Response *open_feed(request *asked, const event_start *start) {
    server *owner = asked->server;
    feed *flow = asked->feed = allocate_zeroed(sizeof *flow);
    *flow = (feed){.asked = asked, .world = live_world_hold(&owner->service, start->world), .start = start->at};
    flow->written_at = uv_now(&owner->loop);
    text_add(&flow->aside, start->greeting.data);
    flow->world->listeners++;
    owner->listener_count++;
    setsockopt(asked->connection->socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    return must(MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_feed, flow, NULL));
}

void get_events(request *asked) {
    run_search wanted;
    asked->bulk = true;
    if (refuse(asked, read_place(asked, &wanted)) || refuse(asked, check_listener_limit(asked->server)))
        return;
    if (!asked->write)
        asked->write = &events_find_start(&asked->server->service, asked->values.name, &wanted)->job;
    if (!request_await(asked, asked->write))
        return;
    respond_with_stream(asked, request_is_head(asked) ? NULL : open_feed(asked, (const event_start *)asked->write),
                        "text/event-stream");
}

// A listener to a world's events that shares no code with the clients, and never reconnects.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { until } from "./process.js";

export class Feed {
  /** Each is `{event, id, data, at}`, where `at` is the performance.now() of its arrival. */
  events = [];
  /** As a browser would send it when it reconnects. */
  lastId;
  ended = false;
  #taken = 0;

  /** Settles once the daemon has taken the listener's place. `path` is the world's name, perhaps with a query. */
  static async open(server, path, headers = {}) {
    const url = `${server.url}/worlds/${path.replace(/\?|$/, "/events$&")}`;
    const [response] = await once(get(url, { agent: false, headers: { ...server.headers, ...headers } }), "response");
    assert.equal(response.statusCode, 200);
    assert.equal(response.headers["content-type"], "text/event-stream");
    const feed = Object.assign(new Feed(), { response });
    response.on("error", () => {}).on("close", () => (feed.ended = true));
    let fields = {};
    const lines = createInterface({ input: response }).on("error", () => {});
    lines.on("line", (line) => {
      const [, name, value] = /^([^:]*):? ?(.*)$/s.exec(line);
      if (line) return void (fields[name] = value);
      feed.lastId = fields.id ?? feed.lastId;
      const { event, id, data } = fields;
      if (data) feed.events.push({ event, id, data: JSON.parse(data), at: performance.now() });
      fields = {};
    });
    await once(lines, "line");
    return feed;
  }

  /** The next `count` events. */
  async take(count) {
    const enough = () => this.events.length >= this.#taken + count;
    await until(`${count} events`, () => enough() || this.ended);
    assert.ok(enough(), `the feed ended after ${JSON.stringify(this.events.at(-1))}`);
    return this.events.slice(this.#taken, (this.#taken += count));
  }

  /** The same, as "edit ID", "reset ID" and so on. */
  async story(count) {
    return (await this.take(count)).map(({ event, data }) => `${event} ${data.id ?? ""}`.trim());
  }

  close() {
    this.response.destroy();
  }
}

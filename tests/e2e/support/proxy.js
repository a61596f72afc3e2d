// A loopback proxy between a client and a daemon, which fails as a test tells it to.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { Endpoint } from "./http.js";

/**
 * `choose(request)` gives or promises each request's fault: none; `{status, headers, body}` to answer without asking
 * the daemon; `{cutAfter}` to break the connection after that many bytes of the daemon's body; `{stallAfter}` to fall
 * silent there; or `{rewrite}`, a function from the daemon's body to another.
 *
 * `requests` lists `{method, url, headers, body, at, closed}`, with `at` in milliseconds.
 */
export async function startProxy(scope, daemon, choose = () => undefined) {
  const upstream = new Endpoint(daemon.url);
  const requests = [];

  async function answer(incoming, response) {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming), at: performance.now(), closed: false };
    requests.push(request);
    response.on("close", () => (request.closed = true));
    const fault = (await choose(request)) ?? {};
    if (fault.status) return response.writeHead(fault.status, fault.headers).end(fault.body);

    const reply = await upstream.request(method, url, request.body, { ...headers, host: undefined });
    const body = fault.rewrite?.(reply.wire) ?? reply.wire;
    const length = fault.cutAfter ?? fault.stallAfter;
    response.writeHead(reply.status, reply.headers).flushHeaders();
    if (!(length < body.length)) return response.end(body);
    response.write(body.subarray(0, length), () => fault.cutAfter === undefined || response.socket?.end());
  }

  const server = createServer((incoming, response) => answer(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  scope.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Gives these faults to the first requests, in order, and none to the rest. */
export function inTurn(...faults) {
  return () => faults.shift();
}

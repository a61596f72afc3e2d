import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import type { Match } from "./match.js";
import { TICK_SECONDS } from "./physics.js";
import { readCommand } from "./protocol.js";

const LONGEST_COMMAND_BYTES = 256;
const MOST_UNSENT_BYTES = 8 << 20;
const POLICY_VIOLATION = 1008;

export interface GameServer {
  url: string;
  close(): void;
}

function admit(match: Match, socket: WebSocket): void {
  const player = match.join((message) => {
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  });
  socket.on("message", (data: Buffer) => {
    const command = readCommand(data.toString());
    if (command) match.obey(player, command);
    else socket.close(POLICY_VIOLATION, "That is no command.");
  });
  for (const event of ["close", "error"]) {
    socket.on(event, () => {
      match.leave(player);
    });
  }
}

/** Runs a match for whoever connects, on loopback. A shorter `tickMs` plays it faster than life. */
export async function serve(match: Match, { port = 0, tickMs = TICK_SECONDS * 1000 } = {}): Promise<GameServer> {
  const sockets = new WebSocketServer({
    host: "127.0.0.1",
    port,
    maxPayload: LONGEST_COMMAND_BYTES,
    // Players here have no accounts, so a web page that the user happens to visit is kept out by its Origin.
    verifyClient: ({ origin }: { origin?: string }) => origin === undefined,
  });
  await once(sockets, "listening");
  sockets.on("connection", (socket) => {
    admit(match, socket);
  });
  const clock = setInterval(() => {
    match.tick();
  }, tickMs);

  return {
    url: `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}`,
    close() {
      clearInterval(clock);
      match.end();
      for (const socket of sockets.clients) socket.terminate();
      sockets.close();
    },
  };
}

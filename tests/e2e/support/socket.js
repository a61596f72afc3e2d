// A client that does only what it is told: for requests that are malformed, slow, unread or abandoned.
import { once } from "node:events";
import { connect } from "node:net";

export class RawClient {
  #pieces = [];

  /** It reads nothing until `read` or `rest` is called. */
  static async open(daemon, text = "") {
    const client = new RawClient();
    client.socket = connect(daemon.port, "127.0.0.1").on("error", () => {});
    client.closed = new Promise((settle) => client.socket.on("close", settle));
    await once(client.socket, "connect");
    client.socket.unref().write(text); // or one that a failed test left unread would keep the suite from ending
    return client;
  }

  static get(daemon, path, version = "1.1") {
    return RawClient.open(daemon, `GET ${path} HTTP/${version}\r\nHost: localhost\r\n\r\n`);
  }

  /** The next bytes to arrive. */
  async read() {
    await once(this.socket.ref(), "readable");
    this.#pieces.push(this.socket.read() ?? Buffer.alloc(0));
    return this.#pieces.at(-1).toString("latin1");
  }

  /** All that was received, once the server has closed the connection. */
  async rest() {
    this.socket
      .ref()
      .on("data", (piece) => this.#pieces.push(piece))
      .resume();
    await this.closed;
    return Buffer.concat(this.#pieces);
  }

  leave() {
    this.socket.destroy();
  }
}

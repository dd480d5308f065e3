import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import type { JSONRPCMessage, JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { splitLines } from "../mcp/lines.js";
import type { ServeOptions } from "../mcp/serve.js";
import { GraftError } from "../model/errors.js";
import { send } from "./client.js";
import { MCP_PATH, OPTIONS_HEADER, SESSION_HEADER } from "./places.js";

/**
 * One session with the daemon over MCP's Streamable HTTP. Every client runs a bridge, so it does without the SDK,
 * which would double its memory.
 */
export class Link {
  /** The daemon has gone, or has ended the session. */
  lost = false;
  /** The answer to `initialize`. */
  greeting: JSONRPCMessage | undefined;
  readonly #headers: OutgoingHttpHeaders;
  #stream: IncomingMessage | undefined;

  constructor(
    readonly socket: string,
    options: ServeOptions,
    /** Gets the daemon's own requests and notifications. */
    readonly onMessage: (message: JSONRPCMessage) => void,
  ) {
    this.#headers = {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      [OPTIONS_HEADER]: encodeURIComponent(JSON.stringify(options)),
    };
  }

  async open(initialize: JSONRPCRequest): Promise<void> {
    this.greeting = await this.post(initialize);
    this.#stream = await send(this.socket, { path: MCP_PATH, headers: this.#headers, agent: false });
    void this.#readEvents(this.#stream)
      .catch(() => {})
      .then(() => this.close());
  }

  /** Gives the answer, if the message is a request. Throws `GraftError` if the daemon rejects it. */
  async post(message: JSONRPCMessage, signal?: AbortSignal): Promise<JSONRPCMessage | undefined> {
    const options = { path: MCP_PATH, method: "POST", headers: this.#headers, signal };
    const response = await send(this.socket, options, JSON.stringify(message));
    if (response.statusCode! >= 400) {
      const { error } = (await json(response)) as { error: { message: string } };
      throw response.statusCode === 404 ? new Error(error.message) : new GraftError("BAD_USAGE", error.message);
    }
    if (response.headers[SESSION_HEADER]) this.#headers[SESSION_HEADER] = response.headers[SESSION_HEADER];
    const answer = await this.#readEvents(response);
    if (!answer && "method" in message && "id" in message) throw new Error("The session ended before the answer.");
    return answer;
  }

  close(): void {
    this.lost = true;
    this.#stream?.destroy();
  }

  async #readEvents(response: IncomingMessage): Promise<JSONRPCMessage | undefined> {
    let answer: JSONRPCMessage | undefined;
    const readLine = (line: string) => {
      if (!line.startsWith("data: {")) return;
      const message: JSONRPCMessage = JSON.parse(line.slice("data: ".length));
      if ("method" in message) this.onMessage(message);
      else answer = message;
    };
    await finished(response.on("data", splitLines(readLine)));
    return answer;
  }
}

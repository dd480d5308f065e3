import { once } from "node:events";
import { lstatSync } from "node:fs";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { GraftError } from "../model/errors.js";
import type { DaemonStatus } from "../tools/daemon/shapes.js";
import { HEALTH_PATH, STOP_PATH, USES_PIPES } from "./places.js";

const ANSWER_MS = 15_000;
const POLL_MS = 50;
/** What a connection fails with when the daemon has gone or is going. The last two are of a named pipe that closes. */
const GONE = ["ECONNREFUSED", "ECONNRESET", "ENOENT", "EPIPE", "EOF", "UNKNOWN"];

/** Sends one request to the daemon, and resolves when the head of its response arrives. */
export async function send(socketPath: string, options: RequestOptions, body?: string): Promise<IncomingMessage> {
  const outgoing = request({ ...options, socketPath });
  // Once the response has begun, a failure goes to its reader.
  outgoing.on("error", () => {});
  const [response] = await once(outgoing.end(body), "response");
  return response;
}

/** Undefined if no daemon is running. Throws `DAEMON_UNAVAILABLE` if something else is in its place. */
export async function askStatus(socket: string): Promise<DaemonStatus | undefined> {
  if (!USES_PIPES && !checkOwnSocket(socket)) return undefined;
  let status: Partial<DaemonStatus> | undefined;
  try {
    const response = await send(socket, { path: HEALTH_PATH, agent: false, signal: AbortSignal.timeout(ANSWER_MS) });
    status = (await json(response)) as Partial<DaemonStatus>;
  } catch (error) {
    if (GONE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
  }
  if (status?.pid && status.version) return status as DaemonStatus;
  const next = "End that process, or give another --socket.";
  throw new GraftError(
    "DAEMON_UNAVAILABLE",
    `What listens on ${socket} does not answer as this Graft's daemon. ${next}`,
  );
}

/** Resolves once that very daemon has gone; a bridge may have started another by then. */
export async function stopDaemon(socket: string, pid: number): Promise<void> {
  await send(socket, { path: `${STOP_PATH}?pid=${pid}`, method: "POST", agent: false }).then(
    (response) => response.resume(),
    () => {},
  );
  const gone = await poll(async () => (await askStatus(socket))?.pid !== pid);
  if (!gone) throw new GraftError("TIMED_OUT", `The daemon (pid ${pid}) has not stopped.`);
}

/** The first truthy result, or undefined when a daemon should long have answered. */
export async function poll<Result>(attempt: () => Promise<Result>): Promise<Result | undefined> {
  for (const startedAt = Date.now(); Date.now() - startedAt < ANSWER_MS; await sleep(POLL_MS)) {
    const result = await attempt();
    if (result) return result;
  }
  return undefined;
}

/** Whether a Unix socket is there. Throws if anything is there but a socket of this user's. */
export function checkOwnSocket(socket: string): boolean {
  const stats = lstatSync(socket, { throwIfNoEntry: false });
  if (!stats || (stats.isSocket() && stats.uid === process.getuid?.())) return stats !== undefined;
  const what = stats.isSocket() ? "belongs to another user" : "is not a socket";
  throw new GraftError("DAEMON_UNAVAILABLE", `${socket} ${what}, so Graft leaves it alone. Give another --socket.`);
}

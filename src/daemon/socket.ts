import { once } from "node:events";
import { lstatSync, mkdirSync, rmSync } from "node:fs";
import type { Server } from "node:http";
import { connect } from "node:net";
import path from "node:path";
import lockfile from "proper-lockfile";
import { GraftError, messageOf } from "../model/errors.js";
import { checkOwnSocket } from "./client.js";
import { USES_PIPES } from "./places.js";

/** Listens where only this user can connect. Gives a check that the socket is still there and still this server's. */
export async function claimSocket(server: Server, socket: string): Promise<() => boolean> {
  try {
    if (!USES_PIPES) return await claimUnixSocket(server, socket);
    await once(server.listen(socket), "listening");
    return () => true;
  } catch (cause) {
    if (cause instanceof GraftError) throw cause;
    if ((cause as NodeJS.ErrnoException).code === "EADDRINUSE") throw alreadyRunning(socket);
    throw new GraftError("DAEMON_UNAVAILABLE", `Cannot listen on ${socket}: ${messageOf(cause)}`, { cause });
  }
}

async function claimUnixSocket(server: Server, socket: string): Promise<() => boolean> {
  mkdirSync(path.dirname(socket), { recursive: true, mode: 0o700 });
  // Without the lock, two starters could both find the socket stale, and the second remove the first one's new socket.
  const retries = { retries: 100, factor: 1, minTimeout: 50 };
  const release = await lockfile.lock(socket, { realpath: false, stale: 3000, retries, onCompromised() {} });
  try {
    if (checkOwnSocket(socket)) {
      if (await isListening(socket)) throw alreadyRunning(socket);
      rmSync(socket, { force: true });
    }
    // The socket is born owner-only, with no moment in which another user could connect.
    const mask = process.umask(0o177);
    server.listen(socket);
    process.umask(mask);
    await once(server, "listening");
    const { ino } = lstatSync(socket);
    return () => lstatSync(socket, { throwIfNoEntry: false })?.ino === ino;
  } finally {
    await release().catch(() => {});
  }
}

async function isListening(socket: string): Promise<boolean> {
  const connection = connect(socket);
  try {
    await once(connection, "connect");
    return true;
  } catch (error) {
    if (["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  } finally {
    connection.destroy();
  }
}

function alreadyRunning(socket: string): GraftError {
  return new GraftError("DAEMON_UNAVAILABLE", `A server is already running on ${socket}. See graft daemon status.`);
}

import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { GraftError } from "../model/errors.js";
import { installedFile, VERSION } from "../model/install.js";
import type { DaemonStatus } from "../tools/daemon/shapes.js";
import { askStatus, poll, stopDaemon } from "./client.js";
import { makeDaemonFolder } from "./places.js";

const MAX_LOG_BYTES = 1024 * 1024;

/** Resolves when an up-to-date daemon answers on the socket. Throws `DAEMON_UNAVAILABLE` with the reason. */
export async function ensureDaemon(socket: string, autostart: boolean): Promise<void> {
  const running = await askStatus(socket);
  if (running && !isBehind(running)) return;
  if (running && !(autostart && running.autostarted)) {
    const next = "Restart it: graft daemon stop, then graft daemon.";
    throw unavailable(`The daemon on ${socket} runs Graft ${running.version}, from before an upgrade. ${next}`);
  }
  if (!autostart) throw unavailable(`No daemon is running on ${socket}. Start one with graft daemon.`);
  if (running) await stopDaemon(socket, running.pid);
  await start(socket);
}

/** A newer daemon is left running, or two installs would take turns at replacing it. */
function isBehind({ outdated, version }: DaemonStatus): boolean {
  return outdated || (version !== VERSION && version.localeCompare(VERSION, "en", { numeric: true }) < 0);
}

async function start(socket: string): Promise<void> {
  const folder = makeDaemonFolder();
  const logFile = path.join(folder, "daemon.log");
  const logged = statSync(logFile, { throwIfNoEntry: false })?.size ?? 0;
  const log = openSync(logFile, logged > MAX_LOG_BYTES ? "w" : "a", 0o600);
  const args = [installedFile("dist", "graft.cjs"), "daemon", "--socket", socket, "--exit-when-idle"];
  const child = spawn(process.execPath, args, {
    cwd: folder,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  child.on("error", () => {}).unref();

  // A starter that loses a race exits only once the winner listens.
  const outcome = await poll(async () => {
    const exited = child.exitCode !== null || child.signalCode !== null;
    return (await askStatus(socket)) ?? (exited && "failed");
  });
  if (outcome && outcome !== "failed") return;
  const lastWords = outcome ? readFileSync(logFile, "utf8").trim().split("\n").at(-1) : "It has not answered.";
  throw unavailable(`The daemon did not start. ${lastWords} See ${logFile}.`);
}

function unavailable(message: string): GraftError {
  return new GraftError("DAEMON_UNAVAILABLE", message);
}

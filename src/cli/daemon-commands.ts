import path from "node:path";
import { askStatus, stopDaemon } from "../daemon/client.js";
import { gitWorktreeAt, grant, revoke as revokeGrant } from "../daemon/grants.js";
import { socketPathOf } from "../daemon/places.js";
import { printable } from "../guard/text.js";
import { GraftError } from "../model/errors.js";
import { status as statusTool } from "../tools/daemon/daemon-tools.js";
import type { Command } from "./command.js";
import { CWD_FLAG, type Flag, type Given, JSON_FLAG, lastOf, parseArguments, SOCKET_FLAG } from "./parse.js";
import { print, warn } from "./terminal.js";

const IDLE_FLAG: Flag = { key: "exitWhenIdle", description: "Exit a minute after the last session and monitor" };
const SHELL_FLAG: Flag = { key: "shell", description: "Also let agents run commands there, with run_capture" };

export const runDaemon = withFlags([IDLE_FLAG], async (given) => {
  const socket = socketPathOf(lastOf(given, "socket"));
  const { Daemon } = await import("../daemon/daemon.js");
  const daemon = new Daemon({ socket, autostarted: given.exitWhenIdle === true, onWarning: warn });
  await daemon.run(() => print(`Graft's daemon is listening on ${socket}`));
  // Monitors and indexing may still be at work, and all that they write is written whole or not at all.
  process.exit(0);
});

export const showStatus = withFlags([JSON_FLAG], async (given) => {
  const socket = socketPathOf(lastOf(given, "socket"));
  const status = await askStatus(socket);
  if (!status)
    throw new GraftError("DAEMON_UNAVAILABLE", `No daemon is running on ${socket}. Start one with graft daemon.`);
  report(given, "status", status, statusTool.format(status));
});

export const stop = withFlags([JSON_FLAG], async (given) => {
  const socket = socketPathOf(lastOf(given, "socket"));
  const status = await askStatus(socket);
  if (status) await stopDaemon(socket, status.pid);
  report(
    given,
    "stop",
    { stopped: !!status },
    status ? `Stopped the daemon (pid ${status.pid}).` : "No daemon was running.",
  );
});

export const allow = withFlags([SHELL_FLAG, JSON_FLAG], async (given) => {
  const worktree = namedWorktree(given);
  const runCapture = given.shell === true;
  grant(worktree, "operator", runCapture);
  const text = `Every session may open ${worktree.worktreeRoot}, ${runCapture ? "and run commands there" : "without the shell"}.`;
  report(given, "allow", { ...worktree, capabilityProfile: { runCapture } }, text);
});

export const revoke = withFlags([JSON_FLAG], async (given) => {
  const worktree = namedWorktree(given);
  revokeGrant(worktree, "operator");
  report(
    given,
    "revoke",
    { ...worktree, revoked: true },
    `No session may use ${worktree.worktreeRoot} until you allow it again.`,
  );
});

function withFlags(flags: Flag[], run: (given: Given) => Promise<void>) {
  return async (args: string[], command: Command) => {
    const given = parseArguments(args, command, [...flags, SOCKET_FLAG, CWD_FLAG]);
    if (given) await run(given);
    return 0;
  };
}

function namedWorktree(given: Given) {
  return gitWorktreeAt(path.resolve(lastOf(given, "cwd") ?? ".", lastOf(given, "dir")!));
}

function report(given: Given, name: string, data: object, text: string): void {
  const _schema = { id: `graft.cli.daemon_${name}`, version: "1.0.0" };
  print(given.json ? JSON.stringify({ ok: true, ...data, _schema }) : printable(text));
}

import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { relativeWithin } from "../guard/paths.js";
import { installedFile } from "../model/install.js";
import { type Client, isInHome } from "./clients.js";

/** How a config starts this install: as the project's dependency, by its name on PATH, or by its full path. */
export type Launcher = "dependency" | "path" | "absolute";
export const RUNTIMES = ["repo-local", "daemon"] as const;

export interface Launch {
  root: string;
  launcher: Launcher;
  runtime: (typeof RUNTIMES)[number];
  /** Names the project and this install by their full paths, for a client that starts servers elsewhere. */
  pinned: boolean;
}

const AS_DEPENDENCY = "node_modules/graft-context/dist/graft.cjs";
/** Finds the dependency from any folder of the project, on any system. `npx` would need a shell on Windows. */
const FIND_DEPENDENCY =
  "import(new URL('dist/graft.cjs',url.pathToFileURL(require.resolve('graft-context/package.json'))))";

/** The launchers that would start this very install, the most portable first. */
export function workingLaunchers(root: string): Launcher[] {
  const works = { dependency: isDependency(root), path: isOnPath(root), absolute: true };
  return (Object.keys(works) as Launcher[]).filter((launcher) => works[launcher]);
}

/** The program and arguments that start the server for a client. */
export function serverCommand({ root, launcher, runtime, pinned }: Launch, client: Client): [string, ...string[]] {
  const serve = runtime === "daemon" ? ["serve", "--runtime", "daemon"] : ["serve"];
  if (pinned || isInHome(client.files[0]!)) return [process.execPath, script(), ...serve, "--cwd", root];
  const project = client.projectVariable;
  if (project) serve.push("--cwd", project);
  if (launcher === "absolute") return [process.execPath, script(), ...serve];
  // npm installs a .cmd file on Windows, which only a shell can start.
  if (launcher === "path") return process.platform === "win32" ? ["cmd", "/c", "graft", ...serve] : ["graft", ...serve];
  return project
    ? ["node", `${project}/${AS_DEPENDENCY}`, ...serve]
    : ["node", "-e", FIND_DEPENDENCY, "graft", ...serve];
}

/** What stands for `graft` in a Claude Code hook, which a POSIX shell runs on every system. */
export function hookProgram(launcher: Launcher): string {
  return launcher === "dependency" ? `node "$CLAUDE_PROJECT_DIR/${AS_DEPENDENCY}"` : shellProgram(launcher);
}

/** What stands for `graft` in a terminal. */
export function shellProgram(launcher: Launcher): string {
  if (launcher === "absolute") return [process.execPath, script()].map(shellQuoted).join(" ");
  return launcher === "path" ? "graft" : "npx --no -- graft";
}

/** PATH without the folders that the project controls, or that npm adds for one run. */
export function lastingPath(root: string): string[] {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && relativeWithin(root, folder) === undefined)
    .filter((folder) => path.basename(folder) !== ".bin");
}

export function isTemporaryInstall(): boolean {
  return /[\\/](_npx|dlx(-\w+)?|bunx-[^\\/]+)[\\/]/.test(script());
}

function script(): string {
  return installedFile("dist", "graft.cjs");
}

function isThisScript(file: string): boolean {
  return existsSync(file) && realpathSync(file) === realpathSync(script());
}

function isDependency(root: string): boolean {
  if (!isThisScript(path.join(root, AS_DEPENDENCY))) return false;
  // Node prefers a project that takes our name for itself.
  const manifest = path.join(root, "package.json");
  try {
    return isThisScript(path.join(createRequire(manifest).resolve("graft-context/package.json"), "../dist/graft.cjs"));
  } catch {
    return false;
  }
}

function isOnPath(root: string): boolean {
  const onWindows = process.platform === "win32";
  const folder = lastingPath(root).find((entry) => existsSync(path.join(entry, onWindows ? "graft.cmd" : "graft")));
  return folder !== undefined && isThisScript(path.join(folder, onWindows ? AS_DEPENDENCY : "graft"));
}

function shellQuoted(file: string): string {
  const word = file.split(path.sep).join("/");
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/graft.cjs", import.meta.url));

export type Files = Record<string, string | Uint8Array>;

/** A folder that is removed when the running test ends. */
export function makeFolder(files: Files = {}): string {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "graft-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(root, files);
  return root;
}

/** A real git repo on branch `main`, with the files written but not committed. */
export function makeRepo(files: Files = {}): string {
  const root = makeFolder(files);
  git(root, "init", "-q", "-b", "main");
  return root;
}

export function writeFiles(root: string, files: Files): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), content);
  }
}

export function git(root: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Writes the files, commits everything and returns the commit's id. */
export function commit(root: string, message: string, files: Files = {}): string {
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", message);
  return git(root, "rev-parse", "HEAD");
}

export function runCli(cwd: string, args: string[], options: { input?: string; env?: NodeJS.ProcessEnv } = {}) {
  const env = { ...process.env, ...options.env };
  const input = options.input ?? "";
  return spawnSync(process.execPath, [CLI, ...args], { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 26 });
}

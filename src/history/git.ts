import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import path from "node:path";
import { GraftError } from "../model/errors.js";

/** Settings that keep a repo's own config from running a program or changing the output. */
export const GIT_SAFETY = [
  "--no-pager",
  "--no-optional-locks",
  "--literal-pathspecs",
  ...[
    // Before git 2.36 any value but the empty one names a program.
    "core.fsmonitor=",
    "core.hooksPath=/dev/null",
    "core.quotePath=false",
    "color.ui=false",
    "log.showSignature=false",
    "log.showRoot=true",
    "log.follow=false",
    "i18n.logOutputEncoding=UTF-8",
  ].flatMap((setting) => ["-c", setting]),
];

/** What a git hook or an alias that started Graft passes down, and what would aim git away from the root. */
const INHERITED = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|CONFIG|\w+_PATHSPECS)$/;
const SHOWS_DIFFS = new Set(["log", "show", "diff", "diff-tree", "diff-index", "diff-files"]);
/** These hash work-tree files, through clean filters, and would start git in each submodule. */
const READS_WORK_TREE = new Set(["status", "diff", "diff-index", "diff-files"]);

export const NOT_FETCHED =
  "In a partial clone Graft fetches nothing: `git log -p` or `git diff` over the same commits brings in what it needs.";

export interface GitOptions {
  input?: string;
  signal?: AbortSignal;
  /** Exit codes that mean "no" rather than a failure. */
  tolerate?: readonly number[];
}

/**
 * Runs git in `root` and returns its output. `args` starts with the subcommand; a user's ref goes through
 * `resolveCommit` first, and a path after `--`. Throws `GIT_UNAVAILABLE`, `GIT_FAILED` or `CANCELLED`.
 */
export async function runGit(root: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const settings = READS_WORK_TREE.has(args[0]) ? await withoutFilters(root) : {};
  const child = spawnGit(root, args, { env: settings, signal: options.signal });
  const stdout: Buffer[] = [];
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  child.stdin.end(options.input);
  await exitOf(child, options.tolerate);
  return Buffer.concat(stdout).toString();
}

/** Starts git for a caller that streams. Commands that look at the work tree's content belong to `runGit`. */
export function spawnGit(
  root: string,
  [command, ...args]: readonly string[],
  options: { env?: NodeJS.ProcessEnv; signal?: AbortSignal } = {},
): ChildProcessWithoutNullStreams {
  const guards = [
    ...(SHOWS_DIFFS.has(command) ? ["--no-ext-diff", "--no-textconv"] : []),
    ...(READS_WORK_TREE.has(command) ? ["--ignore-submodules=dirty"] : []),
  ];
  const child = spawn("git", ["-C", root, ...GIT_SAFETY, command, ...guards, ...args], {
    // Windows looks for a program in the child's folder first, and a repo may hold a git.exe.
    cwd: path.dirname(process.execPath),
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
      // A partial clone fetches missing objects by a command that its config names. The empty list of protocols
      // stops a git too old to know the first variable.
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "",
      GIT_TERMINAL_PROMPT: "0",
      // Some failures are told apart by git's words.
      LANGUAGE: "en",
      ...options.env,
    },
    signal: options.signal,
    windowsHide: true,
  });
  // A git that exits before reading its input says why on stderr.
  child.stdin.on("error", () => {});
  return child;
}

/** Settles when git has exited and its output has ended. Throws as `runGit` does. */
export function exitOf(child: ChildProcessWithoutNullStreams, tolerate: readonly number[] = []): Promise<void> {
  const stderr: Buffer[] = [];
  child.stderr.on("data", (chunk) => stderr.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", (error: NodeJS.ErrnoException) => {
      if (error.name === "AbortError") reject(new GraftError("CANCELLED", "The call was cancelled."));
      else if (error.code === "ENOENT") reject(new GraftError("GIT_UNAVAILABLE", "git is not on the PATH."));
      else reject(new GraftError("GIT_UNAVAILABLE", `git could not be started: ${error.message}`));
    });
    child.on("close", (code, signal) => {
      if (code === 0 || (code !== null && tolerate.includes(code))) return resolve();
      let said = Buffer.concat(stderr).toString().trim();
      if (said.includes("promisor")) said += `\n${NOT_FETCHED}`;
      reject(new GraftError("GIT_FAILED", said || `git ended with ${signal ?? `code ${code}`}.`));
    });
  });
}

/** Git has no switch for filters, so each configured one is blanked. Unlike `-c`, variables can carry any name. */
async function withoutFilters(root: string): Promise<NodeJS.ProcessEnv> {
  const keys = fields(
    await runGit(root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], { tolerate: [1] }),
  );
  const env: NodeJS.ProcessEnv = {};
  let count = Number(process.env.GIT_CONFIG_COUNT) || 0;
  for (const key of keys) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = "";
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

/** The fields of output that was asked for with `-z`. */
export function fields(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

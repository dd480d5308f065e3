import { execFileSync } from "node:child_process";
import { cpSync, lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { cachedPackage } from "./packages.mjs";

/** Packages that ship their source in `src/`: a small and a large one in TypeScript, and one in JavaScript. */
const DEFAULT_PACKAGES = [
  { name: "rxjs", version: "7.8.1" },
  { name: "three", version: "0.170.0" },
  { name: "effect", version: "3.10.0" },
];

/** `{name, folder}` for each folder that the user gave, or for the default packages if there is none. */
export function chooseRepos(folders) {
  if (folders.length === 0) {
    return DEFAULT_PACKAGES.map((pin) => ({
      name: `${pin.name} ${pin.version}`,
      folder: path.join(cachedPackage(pin), "src"),
    }));
  }
  return folders.map((given) => {
    // `npm run` moves to the project's folder and leaves the user's in INIT_CWD.
    const folder = path.resolve(process.env.INIT_CWD ?? ".", given);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder.`);
    return { name: path.basename(folder), folder };
  });
}

let scratch;

/** A new empty folder that is removed when the benchmark ends. */
export function scratchFolder() {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), "graft-bench-")));
    process.on("exit", () => remove(scratch));
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  }
  return mkdtempSync(path.join(scratch, "run-"));
}

export const remove = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

const LEFT_OUT = new Set(["node_modules", ".graft", ".codegraph"]);

/** A scratch copy without any index, as a git repo of its own, so that a benchmark never writes to the original. */
export function copyRepo(folder) {
  const copy = scratchFolder();
  const source = realpathSync(folder);
  // A worktree's `.git` is a file that leads back to the original, and to its cache.
  const hasHistory = lstatSync(path.join(source, ".git"), { throwIfNoEntry: false })?.isDirectory();
  const isKept = (name) => !LEFT_OUT.has(name) && (hasHistory || name !== ".git");
  const filter = (file) => file === source || isKept(path.basename(file));
  cpSync(source, copy, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter });
  if (hasHistory) {
    // Brings git's index up to date with the new inodes, which the first tool to run would otherwise pay for.
    git(copy, "status", "--porcelain");
  } else {
    git(copy, "init", "-q");
    git(copy, "add", "-A");
    git(copy, "commit", "-q", "--no-verify", "-m", "Add the source");
  }
  return copy;
}

export function git(cwd, ...args) {
  const settings = ["user.name=Bench", "user.email=bench@example.test", "commit.gpgsign=false", "gc.auto=0"];
  const flags = settings.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...flags, ...args], { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
}

/** The regular files of a repo that git tracks or would track and whose path matches, relative to its root. */
export function listFiles(root, pattern) {
  const files = git(root, "ls-files", "-z", "-co", "--exclude-standard").split("\0");
  const isFile = (file) => lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile();
  return files.filter((file) => pattern.test(file) && isFile(file)).sort();
}

export const isTestFile = (file) =>
  /(?:^|[/._-])(?:tests?|testing|testdata|specs?|fixtures?|e2e)(?:[/._-]|$)/i.test(file);

/** The space that a folder's files take, in whole blocks as `du` counts it. */
export function diskBytes(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((entry) => lstatSync(path.join(folder, entry)));
  return entries.reduce((sum, { blocks, size }) => sum + Math.max(size, blocks * 512), 0);
}

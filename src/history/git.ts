import { execFile } from "node:child_process";
import { GraftError } from "../model/errors.js";

/** Settings that keep a repo's own config from running a program or changing the output. */
export const GIT_SAFETY = ["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"];

/** Runs git in `root` and returns its output. Throws `GIT_UNAVAILABLE` or `GIT_FAILED`. */
export function runGit(root: string, args: readonly string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile("git", [...GIT_SAFETY, ...args], { cwd: root, maxBuffer: 1 << 29 }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === "ENOENT") reject(new GraftError("GIT_UNAVAILABLE", "git is not on the PATH."));
      else reject(new GraftError("GIT_FAILED", stderr.trim() || error.message));
    });
  });
}

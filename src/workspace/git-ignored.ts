import { spawnSync } from "node:child_process";
import path from "node:path";
import { GIT_SAFETY } from "../history/git.js";
import { gitignoreRules } from "./ignore-rules.js";
import { gitLayoutAt } from "./root.js";

/** `check-ignore` refuses literal pathspecs. It matches none either, and `./` keeps a leading colon from being magic. */
export const CHECK_IGNORE = ["--no-literal-pathspecs", "check-ignore"];

/** Whether git ignores a file, which need not exist. A tracked file is never ignored. */
export function isGitIgnored(root: string, file: string): boolean {
  const segments = file.split("/");
  const nested = segments.findIndex(
    (_, depth) => depth > 0 && gitLayoutAt(path.join(root, ...segments.slice(0, depth))),
  );
  if (nested < 0) return ask(root, file);
  const repo = segments.slice(0, nested).join("/");
  return ask(root, repo) || isGitIgnored(path.join(root, repo), segments.slice(nested).join("/"));
}

function ask(root: string, file: string): boolean {
  const layout = gitLayoutAt(root);
  const place = ["-C", root, `--git-dir=${layout?.gitDir}`, `--work-tree=${root}`];
  const answer =
    layout &&
    spawnSync("git", [...place, ...GIT_SAFETY, ...CHECK_IGNORE, "-q", "--", `./${file}`], {
      cwd: path.dirname(process.execPath),
      stdio: "ignore",
      windowsHide: true,
    }).status;
  return answer === 0 || (answer !== 1 && gitignoreRules(root)(file));
}

import { GraftError } from "../model/errors.js";
import { runGit } from "./git.js";
import { OBJECT_ID, readHead } from "./head.js";
import { type HistoryHost, requireGit, shallowCommits } from "./host.js";

const DEEPEN = "This clone is shallow: run `git fetch --unshallow` (in GitHub Actions, set fetch-depth: 0).";

/** The id of the commit that a user's ref names. Only such ids go on to other git commands. Throws `BAD_REF`. */
export async function resolveCommit(host: HistoryHost, ref: string): Promise<string> {
  const sha = await findCommit(host, ref);
  if (sha) return sha;
  throw new GraftError("BAD_REF", `${JSON.stringify(ref)} names no commit. ${await adviceOn(host, ref)}`.trim());
}

async function findCommit(host: HistoryHost, ref: string): Promise<string | undefined> {
  const head = readHead(requireGit(host));
  if (ref === "HEAD") return head.sha;
  // `:path` and `ref:path` name files, and whether they exist is the policy's to tell.
  if (!ref || /^[-^]|\p{Cc}|^[^{]*:/u.test(ref)) return undefined;
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const sha = (await runGit(host.root, args, { tolerate: [1] }).catch(unlessAboutRef)).trim();
  return OBJECT_ID.test(sha) ? sha : undefined;
}

/** Git dies, rather than saying no, over `@{upstream}` with none set and `@{9}` past the reflog's end. */
function unlessAboutRef(error: GraftError): string {
  if (
    error.code === "GIT_FAILED" &&
    /upstream|log for|ended with code|no such branch|HEAD does not/.test(error.message)
  )
    return "";
  throw error;
}

async function adviceOn(host: HistoryHost, ref: string): Promise<string> {
  if (!readHead(requireGit(host)).sha && ref.startsWith("HEAD")) return "This branch has no commit yet.";
  if (ref.includes("..")) return "Give the two ends of a range apart, as base and head.";
  if (await findCommit(host, `origin/${ref}`)) return `Did you mean origin/${ref}?`;
  if (shallowCommits(host).length) return DEEPEN;
  const format = ["for-each-ref", "--count=5", "--sort=-committerdate", "--format=%(refname:short)", "refs/heads"];
  const branches = (await runGit(host.root, format)).trim().split("\n").join(", ");
  return branches && `Latest branches: ${branches}.`;
}

/** Where `head` left `base`. Throws `BAD_REF` if they have no commit in common. */
export async function mergeBase(host: HistoryHost, base: string, head: string): Promise<string> {
  const ends = await Promise.all([resolveCommit(host, base), resolveCommit(host, head)]);
  const sha = (await runGit(host.root, ["merge-base", ...ends], { tolerate: [1] })).trim();
  if (sha) return sha;
  const advice = shallowCommits(host).length ? DEEPEN : "graft_diff compares them directly.";
  throw new GraftError("BAD_REF", `${base} and ${head} have no commit in common. ${advice}`);
}

/** The branch that work is merged into, when the user names none. */
export async function mainBranch(host: HistoryHost): Promise<string> {
  for (const ref of ["main", "origin/main", "master", "origin/master", "origin/HEAD"])
    if (await findCommit(host, ref)) return ref;
  return "main";
}

/** What stands before a first commit. Git knows this tree without storing it. */
export async function emptyTree(host: HistoryHost): Promise<string> {
  return (await runGit(host.root, ["hash-object", "-t", "tree", "--stdin"])).trim();
}

export function shortId(sha: string): string {
  return sha.slice(0, 8);
}

import ignore from "ignore";
import type { Refusal, RefusalReason } from "../model/errors.js";
import { isBinaryName, isGitInternal, isInBuildFolder, isLockfile, isMinified, isSecretFile } from "./banned-names.js";
import { linkTarget } from "./paths.js";

export interface PolicyOptions {
  /** The text of `.graftignore`, in `.gitignore` syntax. */
  graftignore: string;
  /** Asked only about files in a folder with a build folder's name. */
  isGitIgnored(path: string): boolean;
}

export interface Policy {
  /** The verdict on a located path by its name alone, so it holds at any commit. */
  refusal(path: string): Refusal | undefined;
}

export function createPolicy({ graftignore, isGitIgnored }: PolicyOptions): Policy {
  const isGraftIgnored = matcherFor(graftignore);
  return {
    // The bans that protect come before those that only save tokens, which a caller may choose to let through.
    refusal(path) {
      if (isGitInternal(path)) return { ...refuse(path, "SECRET"), ...GIT_INTERNALS };
      if (isSecretFile(path)) return refuse(path, "SECRET");
      if (isGraftIgnored(path)) return refuse(path, "GRAFTIGNORE");
      if (isBinaryName(path)) return refuse(path, "BINARY");
      if (isLockfile(path)) return refuse(path, "LOCKFILE");
      if (isMinified(path)) return refuse(path, "MINIFIED");
      if (isInBuildFolder(path) && isGitIgnored(path)) return refuse(path, "BUILD_OUTPUT");
      return undefined;
    },
  };
}

/** Judges a located path in the work tree by its name, then by where its symlinks lead. Gives the path to open, or why not. */
export function admit(policy: Policy, root: string, path: string): string | Refusal {
  const byName = policy.refusal(path);
  if (byName && protects(byName)) return byName;
  const target = linkTarget(root, path);
  const byTarget = target === path ? undefined : policy.refusal(target);
  if (!byTarget) return byName ?? target;
  return { ...byTarget, path, reasonDetail: `It is a link to ${target}. ${byTarget.reasonDetail}` };
}

/** Whether a refusal keeps something private. The others only save tokens. */
export function protects({ reason }: Refusal): boolean {
  return reason === "SECRET" || reason === "GRAFTIGNORE";
}

/** A refusal with its standard wording, also for what only the bytes reveal (`BINARY`). */
export function refuse(path: string, reason: RefusalReason): Refusal {
  const { reasonDetail, next } = WORDING[reason];
  return { path, projection: "refused", reason, reasonDetail, next: [...next] };
}

/** Tests located paths against patterns in `.gitignore` syntax, in any letter case and either Unicode form. */
export function matcherFor(patterns: string): (path: string) => boolean {
  if (patterns.trim() === "") return () => false;
  const rules = ignore({ allowRelativePaths: true }).add(patterns.normalize());
  return (path) => path !== "" && rules.ignores(path.normalize());
}

type Wording = Pick<Refusal, "reasonDetail" | "next">;

const WORDING: Record<RefusalReason, Wording> = {
  SECRET: {
    reasonDetail: "Files with this name hold credentials.",
    next: ["Read a sample such as .env.example, or the code that loads the file.", "Ask the user for what you need."],
  },
  GRAFTIGNORE: {
    reasonDetail: "The project's .graftignore excludes this file.",
    next: ["If you need it, ask the user to change .graftignore."],
  },
  BINARY: {
    reasonDetail: "This file is not text.",
    next: ["Open it with a tool made for its format.", "Find the code that uses it: code_refs with mode text."],
  },
  LOCKFILE: {
    reasonDetail: "A lockfile is generated and very long.",
    next: ["Read the manifest beside it, such as package.json.", "Ask the package manager for one version."],
  },
  MINIFIED: {
    reasonDetail: "This file is minified.",
    next: ["Read the source that it was built from; graft_search finds it by a symbol's name."],
  },
  BUILD_OUTPUT: {
    reasonDetail: "This file is build output that git ignores.",
    next: ["Read the source that it was built from; graft_search finds it by a symbol's name."],
  },
};

const GIT_INTERNALS: Wording = {
  reasonDetail: "Git's own files can hold credentials.",
  next: ["For history, use graft_blame, graft_diff or code_show with a ref."],
};

import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import type { GitDirs } from "./head.js";

/** What names a work tree and its repo to clients. Worktrees of one repo share its id. */
export function worktreeOf(root: string, git: GitDirs | undefined, graftDir: string) {
  const gitCommonDir = git ? realpathSync.native(git.commonDir) : null;
  const idOf = (kind: string, place: string) =>
    `${kind}:${createHash("sha256").update(place).digest("hex").slice(0, 16)}`;
  return {
    repoId: idOf("repo", gitCommonDir ?? root),
    worktreeId: idOf("worktree", root),
    worktreeRoot: root,
    gitCommonDir,
    graftDir,
  };
}

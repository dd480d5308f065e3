import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import type { Worktree } from "../../tools/daemon/shapes.js";
import { openWorkspace } from "../../workspace/open.js";
import type { WorkspaceOptions } from "../../workspace/workspace.js";

/** The work tree that a folder is in. Throws `BAD_ROOT`. */
export function worktreeAt(options: WorkspaceOptions): Worktree {
  // A workspace holds nothing until it is asked something, so this one needs no closing.
  const { root, git, graftDir } = openWorkspace(options);
  const gitCommonDir = git ? realpathSync.native(git.commonDir) : null;
  return {
    repoId: idOf("repo", gitCommonDir ?? root),
    worktreeId: idOf("worktree", root),
    worktreeRoot: root,
    gitCommonDir,
    graftDir,
  };
}

function idOf(kind: string, place: string): string {
  return `${kind}:${createHash("sha256").update(place).digest("hex").slice(0, 16)}`;
}

import type { Config } from "../model/config.js";
import { GraftError, type Refusal } from "../model/errors.js";
import type { Facts, FactsNeed } from "../model/facts.js";
import { type GitDirs, readGitFile } from "./head.js";

/** The part of a `Workspace` that history needs. */
export interface HistoryHost {
  readonly root: string;
  readonly git: GitDirs | undefined;
  config(): Promise<Config>;
  refusal(path: string): Refusal | undefined;
  read(path: string): { text: string; hidden?: string } | Refusal;
  factsOf(files: readonly { path: string; text: string }[], need?: FactsNeed): Promise<(Facts | undefined)[]>;
  readOwnFile(name: string): Buffer | undefined;
  writeOwnFile(name: string, content: Uint8Array): void;
}

export function requireGit({ root, git }: Pick<HistoryHost, "root" | "git">): GitDirs {
  if (!git) throw new GraftError("NOT_A_GIT_REPO", `${root} is not in a git repository, so it has no history.`);
  return git;
}

/** The commits whose parents a shallow clone lacks. */
export function shallowCommits(host: HistoryHost): string[] {
  return (readGitFile(requireGit(host).commonDir, "shallow") ?? "").split("\n").filter(Boolean);
}

import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { redact } from "../guard/redact.js";
import { readStatus, type StatusEntry } from "./changed-files.js";
import { fields, runGit } from "./git.js";
import { readHead } from "./head.js";
import { type HistoryHost, requireGit, shallowCommits } from "./host.js";
import { shortId } from "./refs.js";

const text = z.nullable(z.string());

/** A move of HEAD other than a commit, from the reflog. */
export const transitionSchema = z.object({
  kind: z.enum(["checkout", "reset", "merge", "rebase"]),
  fromRef: text,
  toRef: text,
  fromCommit: text,
  toCommit: z.string(),
  occurredAt: z.string(),
  evidence: z.object({ reflogSubject: z.string() }),
});
export type Transition = z.output<typeof transitionSchema>;

export const gitStatusSchema = z.object({
  headRef: text,
  headSha: text,
  shallow: z.boolean(),
  /** A merge, rebase or the like that is under way. */
  operation: text,
  /** How many transitions the reflog holds. */
  checkoutEpoch: z.int(),
  lastTransition: z.nullable(transitionSchema),
  /** Null when the work tree is clean. */
  workspaceOverlay: z.nullable(
    z.object({
      dirty: z.literal(true),
      totalPaths: z.int(),
      stagedPaths: z.int(),
      changedPaths: z.int(),
      untrackedPaths: z.int(),
      conflictedPaths: z.int(),
    }),
  ),
  /** `ambiguous` when a staged file was edited again, so that a commit would not hold what is on disk. */
  stagedTarget: z.object({ availability: z.enum(["none", "full_file", "ambiguous"]), stagedPaths: z.int() }),
});
export type GitStatus = z.output<typeof gitStatusSchema>;

export interface RepoState {
  status: GitStatus;
  entries: StatusEntry[];
  /** Those since the last commit, newest first. */
  transitions: Transition[];
  /** When the last commit was made here, or else HEAD's own time, in milliseconds. */
  since: number;
}

const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** The git fields of `doctor`. Throws `NOT_A_GIT_REPO`, `GIT_UNAVAILABLE` or `GIT_FAILED`. */
export async function gitStatus(host: HistoryHost, signal?: AbortSignal): Promise<GitStatus> {
  return (await readRepoState(host, signal)).status;
}

export function formatGitStatus({
  headRef,
  headSha,
  shallow,
  operation,
  workspaceOverlay: overlay,
}: GitStatus): string {
  const branch = headRef?.replace(/^refs\/heads\//, "") ?? "detached HEAD";
  const counts = overlay && {
    staged: overlay.stagedPaths,
    edited: overlay.changedPaths,
    untracked: overlay.untrackedPaths,
    "in conflict": overlay.conflictedPaths,
  };
  const state = Object.entries(counts ?? {}).flatMap(([label, count]) => (count ? [`${count} ${label}`] : []));
  const where = headSha ? `${branch} at ${shortId(headSha)}` : `${branch}, no commit yet`;
  const notes = [shallow && "shallow clone", operation && `${operation} under way`, state.join(", ") || "clean"];
  return [where, ...notes.filter(Boolean)].join("; ");
}

export async function readRepoState(host: HistoryHost, signal?: AbortSignal): Promise<RepoState> {
  const dirs = requireGit(host);
  const { ref, sha } = readHead(dirs);
  const [entries, moves, headTime] = await Promise.all([
    readStatus(host.root, signal),
    sha ? readReflog(host.root) : [],
    sha ? runGit(host.root, ["log", "-1", "--format=%ct", sha, "--"]) : 0,
  ]);
  const lastCommit = moves.findIndex(({ subject }) => subject.startsWith("commit"));
  const transitions = moves.map((move, i) => transitionOf(move, moves[i + 1]));
  const count = (test: (entry: StatusEntry) => unknown) => entries.filter(test).length;
  const stagedPaths = count((entry) => entry.staged);
  const overlay = {
    dirty: true as const,
    totalPaths: new Set(entries.map((entry) => entry.path)).size,
    stagedPaths,
    changedPaths: count((entry) => /[^?U]/.test(entry.unstaged)),
    untrackedPaths: count((entry) => entry.unstaged === "?"),
    conflictedPaths: count((entry) => entry.unstaged === "U"),
  };
  const availability = count((entry) => entry.staged && entry.unstaged)
    ? "ambiguous"
    : stagedPaths
      ? "full_file"
      : "none";
  return {
    status: {
      headRef: ref ?? null,
      headSha: sha ?? null,
      shallow: shallowCommits(host).length > 0,
      operation: Object.entries(OPERATIONS).find(([file]) => existsSync(path.join(dirs.gitDir, file)))?.[1] ?? null,
      checkoutEpoch: transitions.flat().length,
      lastTransition: transitions.flat()[0] ?? null,
      workspaceOverlay: entries.length ? overlay : null,
      stagedTarget: { availability, stagedPaths },
    },
    entries,
    transitions: transitions.slice(0, lastCommit < 0 ? undefined : lastCommit).flat(),
    since: moves[lastCommit]?.time ?? Number(headTime) * 1000,
  };
}

interface Move {
  sha: string;
  time: number;
  subject: string;
}

async function readReflog(root: string): Promise<Move[]> {
  const log = await runGit(root, ["log", "-g", "-z", "--date=unix", "--format=%H %gd %gs", "HEAD", "--"]);
  return fields(log).map((record) => {
    const [, sha, time, subject] = /^(\w+) .*?@\{(\d+)\} (.*)/s.exec(record) as string[];
    return { sha, time: Number(time) * 1000, subject };
  });
}

function transitionOf({ sha, time, subject }: Move, previous: Move | undefined): Transition[] {
  // A rebase logs each of its steps; its end stands for them all.
  const rebased = /^(rebase|pull)[^:]*\((finish|abort)\)/.test(subject);
  const verb = /^(checkout|reset|merge|pull)\b[^(:]*:/.exec(subject)?.[1];
  if (!rebased && !verb) return [];
  const kind = rebased ? "rebase" : verb === "pull" ? "merge" : (verb as Transition["kind"]);
  const reflogSubject = redact(subject);
  const [, fromRef = null, toRef = null] = /moving (?:from (\S+) )?to (\S+)/.exec(reflogSubject) ?? [];
  const occurredAt = new Date(time).toISOString();
  return [
    { kind, fromRef, toRef, fromCommit: previous?.sha ?? null, toCommit: sha, occurredAt, evidence: { reflogSubject } },
  ];
}

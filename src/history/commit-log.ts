import { crc32 } from "node:zlib";
import { type CommitLog, NO_COMMITS } from "../model/commit-log.js";
import { FACTS_VERSION } from "../model/install.js";
import type { CommitRecord } from "./commit-log-git.js";
import { readGitFile, readHead } from "./head.js";
import type { HistoryHost } from "./host.js";
import { loadStored, saveStored } from "./stored.js";

/** The part of a `Workspace` that the log needs. */
export type CommitLogHost = Pick<HistoryHost, "root" | "git" | "readOwnFile" | "writeOwnFile">;

interface StoredLog {
  head: string;
  paths: string[];
  records: CommitRecord<number>[];
}

const FILE_NAME = "commit-log";
const FORMAT = 3;

const latest = new WeakMap<CommitLogHost, { basis: string; head: string; log: CommitLog }>();

/**
 * The log as of this call; empty in a plain folder or before the first commit. Git runs only when HEAD has moved since
 * the log was stored. Throws `GIT_UNAVAILABLE` or `GIT_FAILED`.
 */
export async function readCommitLog(host: CommitLogHost): Promise<CommitLog> {
  const head = host.git && readHead(host.git).sha;
  if (!host.git || !head) return NO_COMMITS;
  // Deepening a shallow clone gives its oldest commits parents, and HEAD more ancestors.
  const basis = `${FORMAT} ${FACTS_VERSION} ${crc32(readGitFile(host.git.commonDir, "shallow") ?? "")}`;
  const kept = latest.get(host);
  if (kept?.head === head && kept.basis === basis) return kept.log;

  let stored = loadStored<StoredLog>(host, FILE_NAME, basis);
  if (stored?.head !== head) {
    const { readRecords } = await import("./commit-log-git.js");
    const { paths = [], records = [] } = stored ?? {};
    const known = records.map((record) => withPaths(record, (index) => paths[index]));
    stored = { head, ...numberPaths(await readRecords(host.root, head, known)) };
    saveStored(host, FILE_NAME, basis, stored);
  }
  const log = followRenames(stored);
  latest.set(host, { basis, head, log });
  return log;
}

function followRenames({ paths, records }: StoredLog): CommitLog {
  const laterName = paths.map((_, index) => index);
  const commits = records.map(({ changed, renames, words }) => {
    const files = changed.map((index) => laterName[index]);
    for (const [from, to] of renames) laterName[from] = laterName[to];
    return { files, words };
  });
  return { paths, commits };
}

function numberPaths(records: CommitRecord[]): Pick<StoredLog, "paths" | "records"> {
  const indexes = new Map<string, number>();
  const indexOf = (path: string) => indexes.get(path) ?? indexes.set(path, indexes.size).size - 1;
  return { records: records.map((record) => withPaths(record, indexOf)), paths: [...indexes.keys()] };
}

function withPaths<From, To>(record: CommitRecord<From>, convert: (path: From) => To): CommitRecord<To> {
  return {
    ...record,
    changed: record.changed.map(convert),
    renames: record.renames.map(([from, to]) => [convert(from), convert(to)]),
  };
}

import { crc32 } from "node:zlib";
import { type CommitLog, NO_COMMITS } from "../model/commit-log.js";
import { GraftError } from "../model/errors.js";
import { FACTS_VERSION } from "../model/install.js";
import type { CommitRecord } from "./commit-log-git.js";
import { type GitDirs, readGitFile, readHead } from "./head.js";

/** The part of a `Workspace` that the log needs. */
export interface CommitLogHost {
  readonly root: string;
  readonly git: GitDirs | undefined;
  readOwnFile(name: string): Buffer | undefined;
  writeOwnFile(name: string, content: Uint8Array): void;
}

interface StoredLog {
  /** All that the records depend on besides their commits. */
  basis: string;
  head: string;
  paths: string[];
  records: CommitRecord<number>[];
}

const FILE_NAME = "commit-log";
const FORMAT = 2;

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

  let stored = load(host, basis);
  if (stored?.head !== head) {
    const { readRecords } = await import("./commit-log-git.js");
    const { paths = [], records = [] } = stored ?? {};
    const known = records.map((record) => withPaths(record, (index) => paths[index]));
    stored = { basis, head, ...numberPaths(await readRecords(host.root, head, known)) };
    save(host, stored);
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

/** The file is a CRC-32 and then JSON. */
function load(host: CommitLogHost, basis: string): StoredLog | undefined {
  const bytes = host.readOwnFile(FILE_NAME);
  if (!bytes || bytes.length <= 4 || bytes.readUInt32LE() !== crc32(bytes.subarray(4))) return undefined;
  const stored: StoredLog = JSON.parse(bytes.toString("utf8", 4));
  return stored.basis === basis ? stored : undefined;
}

function save(host: CommitLogHost, stored: StoredLog): void {
  const bytes = Buffer.from(`\0\0\0\0${JSON.stringify(stored)}`);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  try {
    host.writeOwnFile(FILE_NAME, bytes);
  } catch (error) {
    // A read-only checkout asks git each time.
    if (!(error instanceof GraftError && error.code === "WRITE_FAILED")) throw error;
  }
}

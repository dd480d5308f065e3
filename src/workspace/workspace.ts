import type { RepoFiles } from "../languages/language.js";
import type { Config } from "../model/config.js";
import type { Refusal } from "../model/errors.js";
import type { Facts, FactsNeed } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";

export interface WorkspaceOptions {
  /** Any folder of the project; the root is its git work tree, if it is in one. */
  cwd: string;
  graftDir?: string;
  /** Added to `.graftignore`. */
  graftignorePatterns?: string[];
  /**
   * Learn of changes from the system instead of comparing every stamp. Only for a process with no other file watchers:
   * they share one queue of events, and Graft cannot tell when theirs overflow it.
   */
  watch?: boolean;
  /** Something worth telling that does not fail the call, such as a cache that cannot be written. */
  onWarning?(message: string): void;
}

export interface Progress {
  parsed: number;
  total: number;
}

export interface RefreshOptions {
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** What the latest refresh had to do. */
export interface RefreshReport {
  parsed: number;
  fromCache: number;
  linked: number;
}

/** Part `index` of `count`, from 1. Every machine splits a repo's files the same way. */
export interface Shard {
  index: number;
  count: number;
}

export interface FillReport {
  /** The shard's source files. */
  files: number;
  parsed: number;
  fromCache: number;
  /** Entries that the shared cache lacked and now has. */
  uploaded: number;
}

export interface GitLayout {
  gitDir: string;
  commonDir: string;
}

/** A file's text after the path guard and the policy: decoded, without a BOM, with secrets redacted. */
export interface FileText {
  path: string;
  text: string;
  bytes: number;
  /** Some bytes were not valid text and became U+FFFD. */
  lossy: boolean;
  /** A digest of the values that were redacted, if any were. It is for comparing two reads, never for a reply. */
  hidden?: string;
}

/** `refused` where the policy withholds a file, `unread` where it is too large or locked. */
export type ListedText = { readonly text: string } | "refused" | "unread";

/** By path, a way to get the text that a file has in another version: undefined if it is not there, or is withheld. */
export type OtherTexts = ReadonlyMap<string, () => Promise<string | undefined>>;

/** One project: the only way from a tool to its files and its index. Opening one reads almost nothing. */
export interface Workspace {
  readonly root: string;
  readonly graftDir: string;
  readonly git: GitLayout | undefined;
  readonly lastRefresh: RefreshReport;
  /** Throws `BAD_CONFIG`. */
  config(): Promise<Config>;
  /** The index as of this call. */
  snapshot(options?: RefreshOptions): Promise<Snapshot>;
  /** The index that the source would have with these texts. Of files that are not source it knows the present ones. */
  snapshotWith(others: OtherTexts): Promise<Snapshot>;
  /** A user's path, which need not exist, relative to the root ("" for the root). Throws `OUTSIDE_ROOT`. */
  locate(path: string): string;
  /** The policy's verdict on a located path, in the work tree or at any commit. */
  refusal(path: string): Refusal | undefined;
  /** Locates and reads a file. Throws `OUTSIDE_ROOT`, `NOT_FOUND`, `NOT_A_FILE`, `TOO_LARGE` or `UNREADABLE`. */
  read(path: string): FileText | Refusal;
  /** As `read`, for a located path that a snapshot lists. A text is read once, and kept until the file changes. */
  textAt(snapshot: Snapshot, path: string): ListedText;
  /** Facts for any texts, through the cache and with no index. Undefined where no language reads one, or parsing fails. */
  factsOf(files: readonly { path: string; text: string }[], need?: FactsNeed): Promise<(Facts | undefined)[]>;
  /** Puts a shard's facts in the cache that `GRAFT_CACHE_URL` names, and builds no index. Throws `BAD_USAGE` without one. */
  fillSharedCache(shard: Shard, options?: RefreshOptions): Promise<FillReport>;
  /** The snapshot's files as `Language.describeProject` takes them. */
  repoFiles(snapshot: Snapshot): RepoFiles;
  /** Writes a file in `.graft/` whole or not at all, and never through a symlink. Throws `WRITE_FAILED`. */
  writeOwnFile(name: string, content: string | Uint8Array): void;
  /** A file in `.graft/`, never through a symlink. */
  readOwnFile(name: string): Buffer | undefined;
  close(): Promise<void>;
}

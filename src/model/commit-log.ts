/** The latest commits among HEAD's ancestors, merges left out. */
export interface CommitLog {
  paths: readonly string[];
  /** Newest first. */
  commits: readonly LoggedCommit[];
}

export interface LoggedCommit {
  /**
   * The files that it added or edited, as indexes of `paths`, under the names that they went on to have. Empty for a
   * first commit and for a sweep over many files, which say nothing of any one of them.
   */
  files: readonly number[];
  /** The distinct words of its subject; see `scanWords`. */
  words: readonly number[];
}

export const NO_COMMITS: CommitLog = { paths: [], commits: [] };

/**
 * Every weight of the ranking. `index`, `task`, `focus` and `definition` come from `bench/fit-rank.mjs`; the rest are
 * set by judgement. `docs/ranking.md` says what each signal is and what it gains.
 */
export const WEIGHTS = {
  /** A task against all files, by the index and the commit log. */
  index: {
    text: 1.8,
    title: 2.6,
    path: 1.7,
    mentioned: 3.3,
    defines: 1.5,
    likeCommits: 1.6,
    justChanged: 1.2,
    tested: 0.45,
    changesWithTests: 1.2,
    side: -1.9,
    size: 0.12,
  },
  /** The final score for a task, once the best files by `index` have been read. `passage` takes over from `title`. */
  task: { index: 0.71, title: -1.2, passage: 1.27, phrase: 0.71, name: 0.41, pageRank: 0.9, coChange: 0.38 },
  /** What changes along with the focus. */
  focus: { pageRank: 0.48, coChange: 0.8, sharedWords: 2.2, nearby: 0.24, justChanged: 1.1, side: -1.25, size: -0.18 },
  /**
   * A task against the definitions of one file. Only commits have changed lines to fit on, and a subject is all title and
   * seldom quotes or has frames: so the split of `text` and `title`, `phrase` and `frame` are set by judgement.
   */
  definition: { text: 1.3, title: 1.5, name: 1.3, named: 1.2, phrase: 1.5, frame: 2, size: 0.63, topLevel: -3.6 },
  /** For a file that uses the symbol asked for, and for one that it uses. */
  symbol: { user: 4, used: 2 },
  test: { askedFor: 2, otherwise: -6 },
  /** With no question. `reached` and `published` add to a file's PageRank, the others to its logarithm. */
  overview: { reached: 0.5, published: 0.1, lines: 0.6, typesOnly: -1, empty: -3, side: -2.5, test: -4 },
};

/** The signals that one of the models weighs, each by file. */
export type Signals<Model extends keyof typeof WEIGHTS> = Record<keyof (typeof WEIGHTS)[Model], Float32Array>;

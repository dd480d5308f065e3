export const WEIGHTS = {
  index: {
    text: 2,
    title: 2.7,
    path: 1.8,
    mentioned: 3,
    defines: 1.55,
    likeCommits: 1.6,
    justChanged: 1.15,
    tested: 0.3,
    changesWithTests: 1.2,
    side: -2,
    size: 0.1,
  },
  task: { index: 0.65, passage: 0.65, phrase: 0.8, name: 0.8, pageRank: 0.7, coChange: 0.5 },
  focus: { pageRank: 0.5, coChange: 0.6, sharedWords: 2.2, nearby: 0.25, justChanged: 0.8, side: -1.5, size: 0 },
  definition: { text: 2, title: 2, name: 1.5, named: 0.5, phrase: 0.7, frame: 2, size: 0.3, topLevel: -3 },
  symbol: { user: 4, used: 2 },
  test: { askedFor: 2, otherwise: -6 },
  overview: { reached: 0.5, published: 0.1, lines: 0.6, typesOnly: -1, side: -2.5, test: -4, empty: -3 },
};

/** The signals that one of the models weighs, each by file. */
export type Signals<Model extends keyof typeof WEIGHTS> = Record<keyof (typeof WEIGHTS)[Model], Float32Array>;

/** The weights that are not in `models.json`. They are set by judgement. */
export const WEIGHTS = {
  /** For a file that uses the symbol asked for, and for one that it uses. */
  symbol: { user: 4, used: 2 },
  /** For a file whose path a one-line task gives. The fit sees few of those, and a report's paths mean less. */
  namedFile: 4,
  test: { askedFor: 2, otherwise: -6 },
  /** With no question. `reached` and `published` add to a file's PageRank, the others to its logarithm. */
  overview: {
    reached: 0.5,
    published: 0.1,
    central: 0.15,
    history: 0.75,
    lines: 0.6,
    typesOnly: -1,
    empty: -3,
    side: -2.5,
    test: -4,
  },
};

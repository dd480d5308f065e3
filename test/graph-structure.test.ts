import fc from "fast-check";
import { DirectedGraph } from "graphology";
import { stronglyConnectedComponents } from "graphology-components";
import { pagerank } from "graphology-metrics/centrality/index.js";
import { describe, expect, test } from "vitest";
import { loadCycles, loadTangles } from "../src/graph/cycles.js";
import { foldGraph } from "../src/graph/fold.js";
import { edgeWeight, pageRank, personalizedRank, rankFiles } from "../src/graph/pagerank.js";
import { textFinder } from "../src/graph/rows.js";
import { FileFlag } from "../src/model/snapshot.js";
import { TextColumn } from "../src/model/text-column.js";
import { snapshotOfEdges } from "./support/graph.js";

const graphs = fc
  .integer({ min: 1, max: 25 })
  .chain((size) => fc.array(fc.array(fc.nat(size - 1), { maxLength: 4 }), { minLength: size, maxLength: size }))
  .map((targets) => snapshotOfEdges(targets));
const forAll = (check) => fc.assert(fc.property(graphs, check), { seed: 7, numRuns: 150 });
const total = (ranks) => ranks.reduce((sum, rank) => sum + rank, 0);

function inGraphology({ columns: { edgeStart, edgeTarget, edgeUses, edgeFlags }, fileCount }) {
  const graph = new DirectedGraph();
  for (let file = 0; file < fileCount; file++) graph.addNode(file);
  for (let file = 0; file < fileCount; file++) {
    for (let edge = edgeStart[file]; edge < edgeStart[file + 1]; edge++) {
      graph.addEdge(file, edgeTarget[edge], { weight: edgeWeight(edgeUses[edge], edgeFlags[edge]) });
    }
  }
  return graph;
}

describe("PageRank", () => {
  test("with a uniform seed equals graphology's", () =>
    forAll((snapshot) => {
      const expected = pagerank(inGraphology(snapshot), { tolerance: 1e-10, maxIterations: 500 });
      const seeds = new Map([...snapshot.columns.fileFlags.keys()].map((file) => [file, 1]));
      const ranks = personalizedRank(snapshot, seeds, { leak: 0, tolerance: 1e-9 });
      for (const [file, rank] of ranks.entries()) expect(rank).toBeCloseTo(expected[file], 5);
    }));

  test("sums to 1", () =>
    forAll(({ columns }) => {
      expect(total(rankFiles(columns, columns.fileFlags))).toBeCloseTo(1, 5);
    }));

  test("goes only where the direction allows", () => {
    const snapshot = snapshotOfEdges([[1], [2], [], []]);
    const reached = (direction) => [...personalizedRank(snapshot, new Map([[1, 1]]), { direction })].map(Boolean);
    expect(reached("out")).toEqual([false, true, true, false]);
    expect(reached("in")).toEqual([true, true, false, false]);
    expect(reached("both")).toEqual([true, true, true, false]);
  });

  test("is empty or zero without files or seeds", () => {
    expect(pageRank([], new Float64Array(0))).toHaveLength(0);
    expect(total(personalizedRank(snapshotOfEdges([[1], []]), new Map()))).toBe(0);
  });

  test("puts what the source uses above a test helper and a barrel with more importers", () => {
    const [core, barrel, helper] = [0, 1, 2];
    const users = Array.from({ length: 4 }, () => [core, barrel]);
    const tests = Array.from({ length: 12 }, () => [barrel, helper]);
    const { columns } = snapshotOfEdges([[], [core], [], ...users, ...tests]);
    columns.edgeUses.set(columns.edgeTarget.map((to) => (to === barrel ? 0 : 4)));
    columns.fileFlags.fill(FileFlag.Test, 7)[helper] = FileFlag.Test;
    const ranks = rankFiles(columns, columns.fileFlags);
    expect(ranks[core]).toBeGreaterThan(2 * Math.max(ranks[barrel], ranks[helper]));
  });
});

describe("cycles", () => {
  test("tangles equal graphology's strongly connected components", () =>
    forAll((snapshot) => {
      const spelt = (sets) =>
        sets
          .filter((set) => set.length > 1)
          .map((set) => set.map(String).sort().join())
          .sort();
      expect(spelt(loadTangles(snapshot))).toEqual(spelt(stronglyConnectedComponents(inGraphology(snapshot))));
    }));

  test("are real, come shortest first, and cover every import inside a tangle", () =>
    forAll((snapshot) => {
      const graph = inGraphology(snapshot);
      const cycles = loadCycles(snapshot);
      const listed = new Set(
        cycles.flatMap((cycle) => cycle.map((file, i) => graph.edge(file, cycle[(i + 1) % cycle.length]))),
      );
      const tangled = loadTangles(snapshot).flatMap((tangle) =>
        graph.filterEdges((_, __, from, to) => tangle.includes(Number(from)) && tangle.includes(Number(to))),
      );
      expect(listed).toEqual(new Set(tangled));
      const lengths = cycles.map((cycle) => cycle.length);
      expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
    }));

  test("a ring deeper than the call stack is one cycle", () => {
    const ring = Array.from({ length: 30_000 }, (_, file) => [(file + 1) % 30_000]);
    expect(loadCycles(snapshotOfEdges(ring)).map((cycle) => cycle.length)).toEqual([30_000]);
  });
});

test("folding keeps each file once, under a unique name, within the limit", () => {
  const path = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 3 });
  const check = (folders, limit) => {
    const paths = folders.map((parts, file) => [...parts, `${file}.ts`].join("/"));
    const files = [...paths.keys()];
    const { groups } = foldGraph(
      snapshotOfEdges(
        files.map(() => [0]),
        paths,
      ),
      files,
      limit,
      [0],
    );
    expect(groups.length).toBeLessThanOrEqual(limit);
    expect(groups.flatMap((group) => group.files).sort((a, b) => a - b)).toEqual(files);
    expect(new Set(groups.map((group) => group.id)).size).toBe(groups.length);
    expect(groups.map((group) => group.id)).toContain(paths[0]);
  };
  fc.assert(
    fc.property(fc.array(path, { minLength: 1, maxLength: 80, size: "max" }), fc.integer({ min: 2, max: 40 }), check),
    { seed: 7 },
  );
});

test("a column's rows are found by their whole text, by a scan and from an index alike", () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b", "é", "日", "\0"), maxLength: 3 });
  const check = (rows, queries) => {
    const column = TextColumn.of(rows);
    const stored = rows.map((row) => row.replaceAll("\0", "\uFFFD"));
    expect(column.all()).toEqual(stored);
    const find = textFinder(column);
    for (const query of queries) {
      expect(find(query)).toEqual([...stored.keys()].filter((row) => query && stored[row] === query));
    }
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 60, size: "max" }), fc.array(word, { minLength: 40 }), check), {
    seed: 7,
  });
});

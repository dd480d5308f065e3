import { expect, it } from "vitest";
import { fit } from "../bench/rank-model.mjs";
import { figuresOf, taskSets } from "../bench/rank-tasks.mjs";
import { commit, makeRepo } from "./support/repo.js";

it("makes tasks of a repo's history, each at the commit before its change", () => {
  const root = makeRepo();
  const start = commit(root, "start", { "a.ts": "1\n", "b.ts": "1\n", "a.test.ts": "1\n" });
  const id = commit(root, "Keep empty cookies (#7)", { "a.ts": "2\n", "b.ts": "2\n3\n4\n", "a.test.ts": "2\n" });
  commit(root, "chore: tidy things up", { "a.ts": "3\n" });
  expect(taskSets(root, 5).map(({ tasks }) => tasks)).toEqual([
    [{ id, commit: start, query: "Keep empty cookies", expect: ["a.ts", "b.ts"] }],
    [{ id, commit: start, focus: "b.ts", expect: ["a.ts"] }],
  ]);
});

it("scores places against all the files that changed", () => {
  const results = [
    { hits: [true, false], expected: 2 },
    { hits: [false, false, false, false, false, true], expected: 1 },
  ];
  expect(figuresOf(results)).toEqual({ tasks: 2, "first@1": 0.5, "recall@5": 0.25, "recall@10": 0.75 });
});

it("fits a signal that is right three times in four to odds of three", () => {
  const lists = [true, true, true, false].map((right) => ({
    weight: 1,
    expected: 1,
    rows: [1, 0].map((hint) => ({ changed: right === Boolean(hint), signals: { hint } })),
  }));
  expect(fit(lists, ["hint"]).hint).toBeCloseTo(Math.log(3), 1);
});

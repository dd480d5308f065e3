import { rmSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { compareSymbols, isChanged, symbolTree, withDescendants } from "../src/graph/symbol-diff.js";
import { Source } from "../src/history/spans.js";
import { stepBack } from "../src/history/step-back.js";
import { churnByLines } from "../src/history/symbol-history.js";
import { languageOfPath } from "../src/languages/registry.js";
import { findSludge } from "../src/tools/history/sludge.js";
import { openWorkspace } from "../src/workspace/open.js";
import { fn, toolsOf } from "./support/history.js";
import { commit, git, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

const story = ({ history }) => history.map((event) => `${event.subject}: ${event.changes}`);
const other = "export class Other {}\n";

describe("graft_blame", () => {
  it("follows a symbol through edits, renames and moves, and skips what left it alone", async () => {
    const root = makeRepo();
    const first = commit(root, "create", { "a.ts": fn("f") });
    commit(root, "neighbour", { "a.ts": other + fn("f") });
    commit(root, "edit", { "a.ts": other + fn("f", { result: "1" }) });
    commit(root, "format", { "a.ts": other + fn("f", { result: "(1) /* one */" }).replaceAll("  ", "\t") });
    const resigned = commit(root, "re-sign", { "a.ts": other + fn("f", { parameters: "a", result: "1" }) });
    commit(root, "rename and edit", { "a.ts": other + fn("g", { parameters: "a", result: "2" }) });
    git(root, "mv", "a.ts", "b.ts");
    commit(root, "rename file");
    commit(root, "move", { "b.ts": other, "c.ts": fn("g", { parameters: "a", result: "2" }) });
    const { data } = toolsOf(root);
    const blame = await data("graft_blame", { symbol: "g" });
    const expected = [
      "move: moved",
      "rename file: moved",
      "rename and edit: renamed,body",
      "re-sign: signature",
      "edit: body",
      "create: added",
    ];
    expect(story(blame)).toEqual(expected);
    expect(blame).toMatchObject({ filePath: "c.ts", createdInCommit: first, lastSignatureChange: resigned, notes: [] });

    git(root, "mv", "c.ts", "d.ts");
    expect(await data("graft_blame", { symbol: "g" })).toMatchObject({
      changeCount: 6,
      notes: ["has uncommitted changes"],
    });
    writeFiles(root, { ".graftignore": "a.ts\n" });
    expect(JSON.stringify(await data("graft_blame", { symbol: "g" }))).not.toContain("a.ts");
  });

  it("follows a rename to a name that the symbol already used", async () => {
    const root = makeRepo();
    const source = (name, last) =>
      `interface ${name} {\n  items: Pair.Items;\n  keys: Pair.Keys;\n  size: ${last};\n}\n`;
    commit(root, "create", { "a.ts": source("OldPair", 1) });
    commit(root, "rename", { "a.ts": source("Pair", 2) });
    const blame = await toolsOf(root).data("graft_blame", { symbol: "Pair" });
    expect(story(blame)).toEqual(["rename: renamed,body", "create: added"]);
  });

  it("follows a method through its class's rename", async () => {
    const root = makeRepo();
    const source = (name, value) =>
      `class ${name}:\n    def a(self):\n        pass\n\n    def m(self):\n        return ${value}\n`;
    commit(root, "create", { "a.py": source("Old", 1) });
    commit(root, "edit", { "a.py": source("Old", 2) });
    commit(root, "rename", { "a.py": source("New", 2) });
    expect(story(await toolsOf(root).data("graft_blame", { symbol: "New.m" }))).toEqual([
      "edit: body",
      "create: added",
    ]);
  });

  it("takes both sides of a merge, and the merge only for a version of its own", async () => {
    const root = makeRepo();
    const source = (f, g) => fn("f", f) + fn("g", g);
    commit(root, "create", { "a.ts": source({}, {}) });
    git(root, "checkout", "-b", "topic");
    commit(root, "theirs", { "a.ts": source({ result: "1" }, { result: "7" }) });
    git(root, "checkout", "main");
    commit(root, "ours", { "a.ts": source({ parameters: "a" }, {}) });
    git(root, "merge", "-m", "merge", "topic");
    const { data } = toolsOf(root);
    expect(story(await data("graft_blame", { symbol: "f" })).sort()).toEqual([
      "create: added",
      "merge: merged",
      "ours: signature",
      "theirs: body",
    ]);
    expect(story(await data("graft_blame", { symbol: "g" }))).toEqual(["theirs: body", "create: added"]);
  });

  it("needs no git the second time, and is never stale after a commit, a rewrite or a deepening", async () => {
    const origin = makeRepo();
    commit(origin, "create", { "a.ts": fn("f") });
    commit(origin, "edit", { "a.ts": fn("f", { result: "1" }) });
    const root = makeFolder();
    git(root, "clone", "--depth=1", `file://${origin}`, ".");
    const { data } = toolsOf(root);
    const blame = () => data("graft_blame", { symbol: "f" });
    expect(await blame()).toMatchObject({
      changeCount: 1,
      createdInCommit: null,
      notes: [expect.stringContaining("shallow")],
    });
    git(root, "fetch", "--unshallow");
    expect(story(await blame())).toEqual(["edit: body", "create: added"]);
    commit(root, "again", { "a.ts": fn("f", { result: "2" }) });
    expect(story(await blame())).toEqual(["again: body", "edit: body", "create: added"]);
    git(root, "reset", "--soft", "HEAD~2");
    commit(root, "squashed");
    expect(story(await blame())).toEqual(["squashed: body", "create: added"]);
    vi.stubEnv("PATH", makeFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(story(await blame())).toEqual(["squashed: body", "create: added"]);
    rmSync(path.join(root, ".graft/history"), { recursive: true });
    await expect(blame()).rejects.toMatchObject({ code: "GIT_UNAVAILABLE" });
  });

  it("says when a symbol is in no commit", async () => {
    const root = makeRepo({ "a.ts": fn("f") });
    const { data } = toolsOf(root);
    expect((await data("graft_blame", { symbol: "f" })).notes).toEqual(["not committed yet"]);
    commit(root, "first");
    writeFiles(root, { "b.ts": other });
    expect(await data("graft_blame", { symbol: "Other" })).toMatchObject({ history: [], notes: ["not committed yet"] });
  });
});

describe.each([
  [
    "a.py",
    "class C:\n",
    "",
    (name, above, body) => `${above}    def ${name}(self):\n        x = 1\n${body}`,
    ["", "    @wrap\n", "    @wrap(\n        1,\n    )\n", "    # note\n"],
    ["", "        return x\n", "\n# odd comment\n        return x\n", '        return """\ntext\n"""\n'],
  ],
  [
    "a.ts",
    "export class C<\n  T,\n> {\n",
    "}\n",
    (name, above, body) => `${above}  ${name}() {\n    let x = 1;\n${body}  }\n`,
    ["", "  @wrap\n", "  @wrap({\n    a: 1,\n  })\n", "  /** Note. */\n"],
    ["", "    return x;\n", "\n// odd comment\n    return x;\n", "    return `\n}\n`;\n"],
  ],
])("stepping back through %s", (file, head, tail, method, aboves, bodies) => {
  it("finds the same changes as parsing both versions whole", async () => {
    const language = languageOfPath(file);
    await loadLanguage(language);
    const look = fc.tuple(fc.constantFrom(...aboves), fc.constantFrom(...bodies));
    const edit = fc.option(look, { freq: 2 });
    const nodesOf = (text) => withDescendants(symbolTree(extractFacts(language, text).symbols));
    const property = fc.asyncProperty(
      fc.array(fc.tuple(look, edit), { minLength: 1, maxLength: 4 }),
      async (methods) => {
        const textOf = (pick) => head + methods.map((sides, i) => method(`m${i}`, ...pick(sides))).join("\n") + tail;
        const [older, newer] = [textOf(([old]) => old), textOf(([old, fresh]) => fresh ?? old)];
        const [before, after] = [nodesOf(older), nodesOf(newer)];
        const spans = after.map((node, track) => ({ ...node.symbol, track }));
        const step = await stepBack(
          { source: new Source(file, newer, language), spans },
          new Source(file, older, language),
        );
        expect(after.map((_, track) => step.edits.has(track))).toEqual(
          after.map((node, i) => isChanged(compareSymbols(before[i], node))),
        );
        expect(step.older.spans.map(({ line, endLine }) => [line, endLine])).toEqual(
          before.map(({ symbol }) => [symbol.line, symbol.endLine]),
        );
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

it("scores difficulty as churn times users, for a symbol, a file and the repo", async () => {
  const root = makeRepo();
  const user = 'import { hot } from "./a";\nhot(1);\n';
  const source = (hot) => fn("hot", hot) + other;
  commit(root, "create", { "a.ts": source({}), "b.ts": user, "c.ts": user, "a.test.ts": user });
  commit(root, "edit", { "a.ts": source({ result: "1" }) });
  commit(root, "re-sign", { "a.ts": source({ parameters: "a", result: "1" }) });
  const { data } = toolsOf(root);
  const hot = {
    symbol: "hot",
    score: 12,
    risk: "high",
    recommendation: "plan_before_refactor",
    curvature: { changeCount: 3, signatureChangeCount: 1, score: 4 },
    friction: { referencingFiles: ["a.test.ts", "b.ts", "c.ts"], score: 3 },
    centrality: { inDegree: 1 },
    tests: { reaching: 1 },
  };
  expect((await data("graft_difficulty", { symbol: "hot" })).entries).toMatchObject([hot]);
  expect((await data("graft_difficulty", { path: "a.ts" })).entries).toMatchObject([
    hot,
    { symbol: "Other", risk: "low", tests: { reaching: 0 } },
  ]);
  expect(await data("graft_difficulty", { limit: 1 })).toMatchObject({ entries: [hot], total: 2 });
});

it("counts by lines what the exact history counts, through a merge, a renamed file and a change of layout", async () => {
  const root = makeRepo();
  const file = (first, second) => `${fn("first", first)}\n${fn("second", second)}`;
  const signed = { parameters: "a: string", result: "3" };
  commit(root, "create", { "a.ts": file({}, {}) });
  git(root, "checkout", "-b", "side");
  commit(root, "edit second", { "a.ts": `// Two\n// lines.\n${file({}, { result: "2" })}` });
  git(root, "checkout", "main");
  commit(root, "edit first", { "a.ts": file({ result: "1" }, {}) });
  git(root, "merge", "side", "-m", "merge");
  git(root, "mv", "a.ts", "b.ts");
  commit(root, "rename and re-sign", { "b.ts": file({ result: "1" }, signed) });
  commit(root, "quotes", { "b.ts": file({ result: "1" }, signed).replaceAll('"', "'") });
  commit(root, "add", {
    "b.ts": `${fn("third", { result: "9" }).replaceAll("log", "warn")}\n${file({ result: "1" }, signed)}`,
  });

  const workspace = await openWorkspace({ cwd: root });
  onTestFinished(() => workspace.close());
  const counted = await churnByLines(workspace, await workspace.snapshot(), [0, 1, 2]);
  const { entries } = await toolsOf(root).data("graft_difficulty", { path: "b.ts" });
  const exact = entries.sort((a, b) => a.startLine - b.startLine).map(({ curvature }) => curvature);
  for (const churn of [counted, exact]) {
    expect(churn.map(({ changeCount, signatureChangeCount }) => `${changeCount}+${signatureChangeCount}`)).toEqual([
      "1+0",
      "2+0",
      "3+1",
    ]);
  }
});

it("counts the tests that may reach a symbol beside those that do", async () => {
  const root = makeRepo();
  commit(root, "create", {
    "kiln.py": "class Kiln:\n    def fire_bisque(self): pass\n",
    "test_sure.py": "from kiln import Kiln\ndef test_it(): Kiln().fire_bisque()\n",
    "test_maybe.py": "import kiln\ndef test_it(oven): oven.fire_bisque()\n",
  });
  expect(await toolsOf(root).text("graft_difficulty", { symbol: "fire_bisque" })).toContain(
    "reached by 1 test file (+1 possible)",
  );
});

it("never advises to refactor freely what has unknown users", async () => {
  const root = makeRepo();
  const source = '@hub.on("login")\ndef _sign_in(): pass\ndef _nightly_job(): pass\ndef _idle(): pass\n';
  commit(root, "create", { "app.py": source, "jobs.yml": "run: app._nightly_job\n" });
  const { entries } = await toolsOf(root).data("graft_difficulty", { path: "app.py" });
  expect(entries.map(({ recommendation, unknownUsers }) => [recommendation, unknownUsers])).toEqual([
    ["refactor_with_tests", "is decorated"],
    ["refactor_with_tests", "is named in jobs.yml:1"],
    ["refactor_freely", undefined],
  ]);
});

it("lists symbols that were removed for good", async () => {
  const root = makeRepo();
  const [dead, back, moved] = ["dead", "back", "moved"].map((name) => fn(name, { result: `"${name}"` }));
  commit(root, "create", { "a.ts": dead + back + moved + fn("oldName") + other });
  const removal = commit(root, "remove", { "a.ts": fn("newName") + other, "b.ts": moved });
  commit(root, "restore", { "c.ts": back });
  const { data } = toolsOf(root);
  expect((await data("graft_dead_symbols")).symbols).toEqual([
    { name: "dead", kind: "function", filePath: "a.ts", exported: true, removedInCommit: removal },
  ]);
  expect((await data("graft_dead_symbols", { maxCommits: 1 })).total).toBe(0);
});

it("shows checkouts, staging, edits and reads since the last commit", async () => {
  const root = makeRepo();
  git(root, "config", "core.logAllRefUpdates", "true");
  commit(root, "first", { "a.ts": fn("f"), "b.ts": other });
  git(root, "checkout", "-b", "earlier");
  commit(root, "second");
  git(root, "checkout", "-b", "topic");
  writeFiles(root, { "a.ts": fn("f", { result: "1" }), "new.ts": "let n;\n" });
  git(root, "add", "a.ts");
  const { data, text } = toolsOf(root);
  await data("safe_read", { path: "b.ts" });
  expect((await text("activity_view")).split("\n")).toEqual([
    expect.stringMatching(/^topic at \w{8}; 1 staged, 1 untracked$/),
    ...["HEAD moves:", " checkout: moving from earlier to topic", "staged:", " a.ts f"],
    ...["edited:", " new.ts untracked n", "read:", " b.ts content"],
  ]);
  expect((await data("activity_view", { limit: 1 })).activityWindow).toMatchObject({
    returned: 1,
    totalMatchingItems: 4,
    truncated: true,
  });
});

it("finds each kind of sludge", async () => {
  const root = makeRepo({
    "shapes.js": `/** @typedef {{a: 1}} A */\n${"use(/** @type {A} */ (x));\n".repeat(6)}`,
    "user.ts": "interface User {}\nfunction makeUser() {\n  return { id: 1 };\n}\nfunction greet(user: User) {}\n",
    "god.ts": Array.from({ length: 31 }, (_, i) => `const c${i} = 1;\n`).join(""),
    "clean.ts": "function createAll(xs) {\n  return xs.map((x) => {\n    return { x };\n  });\n}\n",
  });
  const workspace = openWorkspace({ cwd: root });
  const { files, score } = findSludge(workspace, await workspace.snapshot());
  await workspace.close();
  expect(
    files.map(({ path, signals }) => [path, ...signals.map(({ kind, severity }) => `${kind} ${severity}`)]),
  ).toEqual([
    ["shapes.js", "phantom_shape medium", "cast_density high"],
    ["user.ts", "homeless_constructor medium", "free_function_data_behavior low"],
    ["god.ts", "god_file medium"],
  ]);
  expect(score).toBe(10);
});

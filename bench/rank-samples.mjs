// What the ranking models see of a task: each candidate's signals, and whether the real change touched it.
import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildConstants } from "../scripts/constants.mjs";
import { git } from "./rank-tasks.mjs";

const CANDIDATES = { index: 60, task: 30, focus: 100 };
const INTERNALS = [
  "history/commit-log",
  "rank/definitions",
  "rank/focus-signals",
  "rank/history-signals",
  "rank/signals",
  "rank/task",
  "rank/task-definitions",
  "rank/task-signals",
  "rank/weights",
  "tools/context/file-text",
  "workspace/open",
];

/** The parts of `src/` that the library does not export. Run from the project's root, after a build. */
export async function loadInternals() {
  const outfile = ".graft/rank-internals.mjs";
  mkdirSync(".graft", { recursive: true });
  await build({
    stdin: { contents: INTERNALS.map((name) => `export * from "./src/${name}.ts";`).join("\n"), resolveDir: "." },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    define: buildConstants(),
  });
  return import(pathToFileURL(outfile).href);
}

/** By model, lists of candidates. Each list is `{expected, rows}` and each row `{changed, signals}`. */
export function samplesOf(graft, corpus, repo, { id, commit, query, focus, expect }) {
  const { snapshot } = corpus;
  const list = (files, scores, model, signals, extra = () => ({})) => ({
    expected: expect.length,
    rows: graft
      .bestFirst([...files], scores)
      .slice(0, CANDIDATES[model])
      .map((file) => ({
        changed: expect.includes(snapshot.path(file)),
        signals: Object.fromEntries(Object.entries(signals).map(([name, values]) => [name, round(values[file])])),
        ...extra(file),
      })),
  });
  if (focus) {
    const file = snapshot.fileAt(focus);
    if (file < 0) return { focus: [{ expected: expect.length, rows: [] }] };
    const { signals, matches } = graft.focusEvidence(corpus, [file]);
    const others = matches.filter((other) => other !== file && !graft.isTest(snapshot, other));
    return { focus: [list(others, graft.weigh(signals, graft.WEIGHTS.focus), "focus", signals)] };
  }
  const evidence = graft.taskEvidence(corpus, graft.parseTask(query));
  const { indexSignals, signals, rivals, read } = evidence;
  const all = { ...indexSignals, ...signals };
  return {
    index: [list(rivals, signals.index, "index", indexSignals)],
    // A file that was not read lacks signals, so it is ranked but teaches nothing.
    task: [list(rivals, signals.index, "task", all, (file) => ({ unread: !read.has(file) }))],
    definition: [...read.keys()]
      .filter((file) => expect.includes(snapshot.path(file)))
      .flatMap((file) =>
        definitionSample(graft, snapshot, evidence, file, changedLines(repo, commit, id, snapshot.path(file))),
      ),
  };
}

function definitionSample(graft, snapshot, evidence, file, lines) {
  const owners = graft.definitionByLine(snapshot, file);
  const changed = new Set(lines.map((line) => owners[line]).filter((symbol) => symbol >= 0));
  const signals = graft.definitionSignals(snapshot, evidence, file, owners);
  const rows = Array.from(signals, ([symbol, values]) => ({ changed: changed.has(symbol), signals: values }));
  return changed.size ? [{ expected: changed.size, rows }] : [];
}

/** Where a change began each of its edits to a file. None if the task's id is no commit, or the blobs are missing. */
function changedLines(repo, before, after, path) {
  try {
    const diff = git(repo, [
      "--literal-pathspecs",
      "diff",
      "--no-ext-diff",
      "-U0",
      "--end-of-options",
      before,
      after,
      "--",
      path,
    ]);
    return Array.from(diff.matchAll(/^@@ -(\d+)/gm), ([, line]) => Number(line));
  } catch {
    return [];
  }
}

function round(value) {
  return Math.round(value * 1000) / 1000;
}

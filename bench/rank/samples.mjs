// What each ranking model sees of a task: its candidates' signals, and which of them the real change touched.
import { seeded } from "./model.mjs";

export const SAMPLE_MODULES = [
  "model/words",
  "rank/definition-signals",
  "rank/focus-signals",
  "rank/line-signals",
  "rank/task-definitions",
  "rank/model",
  "rank/other-files",
  "rank/ranking",
  "rank/signals",
  "rank/vocabulary",
];

const CANDIDATES = { term: 50, detail: 50, index: 80 };
/** Of the definitions that did not change, the best are kept, and about as many of the rest stand for them all. */
const DEFINITIONS_KEPT = 30;
/** About so many of the lines that did not change stand for them all. */
const LINES_KEPT = 120;

/** By model, lists as `fit` takes them, each with the `names` of its signals. */
export function samplesOf(graft, corpus, { query, focus, expect, sites = {} }, models) {
  const { snapshot } = corpus;
  const changed = (file) => Number(expect.includes(snapshot.path(file)));
  if (focus) return { focus: focusLists(graft, corpus, snapshot.fileAt(focus), changed) };
  const evidence = graft.taskEvidence(corpus, graft.parseTask(query), models);
  const index = graft.predict(evidence.models.index, evidence.indexSignals);
  const ranked = graft.bestFirst([...evidence.rivals], index);
  const best = (count) => ranked.filter((file, place) => place < count || changed(file));
  const { finalists, table } = evidence;
  const touched = touchedDefinitions(snapshot, table, sites);
  return {
    term: termLists(graft, snapshot, evidence, best(CANDIDATES.term), changed),
    detail: detailLists(graft, evidence, touched),
    index: listOf(evidence.indexSignals, best(CANDIDATES.index), changed),
    file: listOf(evidence.fileSignals, [...finalists.keys()], (place) => changed(finalists[place])),
    definition: definitionLists(evidence, touched),
    other: otherLists(graft, corpus, evidence, expect),
    line: lineLists(graft, snapshot, evidence, touched),
  };
}

/** A list of some rows of the signals; none if no row is an answer. */
export function listOf(signals, rows, truthOf) {
  const truth = Float32Array.from(rows, truthOf);
  const total = truth.reduce((sum, share) => sum + share, 0);
  return total ? [{ ...tableOf(signals, rows), truth: truth.map((share) => share / total), weight: 1 }] : [];
}

function tableOf(signals, rows) {
  const columns = Object.values(signals);
  const values = new Float32Array(rows.length * columns.length);
  for (let i = 0, at = 0; i < rows.length; i++) for (const column of columns) values[at++] = column[rows[i]];
  return { names: Object.keys(signals), values };
}

function focusLists(graft, corpus, focus, changed) {
  if (focus < 0) return [];
  const { signals, matches } = graft.focusEvidence(corpus, [focus]);
  return listOf(
    signals,
    matches.filter((file) => file !== focus && !graft.isTest(corpus.snapshot, file)),
    changed,
  );
}

/** The terms' weights are fitted so that BM25 with them, and a little for size, ranks the files. */
function termLists(graft, { columns, fileCount }, { postings, termSignals, indexSignals }, files, changed) {
  const terms = [...postings.files.keys()].filter((term) => postings.files[term] > 0);
  const places = new Map(terms.map((term, place) => [term, place]));
  const meanBytes = columns.fileBytes.reduce((sum, bytes) => sum + bytes, 1) / fileCount;
  const mixing = new Float32Array(files.length * terms.length);
  files.forEach((file, i) => {
    for (const row of postings.rows.subarray(postings.start[file], postings.start[file + 1])) {
      const [term, count] = [row >>> graft.COUNT_BITS, row & graft.MAX_COUNT];
      const gain = count / (count + graft.damping(columns.fileBytes[file] / meanBytes));
      mixing[i * terms.length + places.get(term)] = postings.rarity[term] * gain;
    }
  });
  const offsets = Float32Array.from(files, (file) => 0.3 * indexSignals.size[file] - 2 * indexSignals.side[file]);
  return listOf({}, files, changed)
    .filter(() => terms.length > 0)
    .map((list) => ({ ...list, ...tableOf(termSignals, terms), mixing, offsets }));
}

/** The same for the definitions that were read, given which file changed. */
function detailLists(graft, { table, definitionScores }, touched) {
  const { size, prose, topLevel } = table.signals;
  const files = [...new Set(Array.from(touched.values(), ({ read }) => read))];
  const rows = files
    .flatMap(({ from, to }) => Array.from({ length: to - from }, (_, i) => from + i))
    .sort((a, b) => definitionScores[b] - definitionScores[a])
    .filter((row, place) => place < CANDIDATES.detail || touched.has(row));
  const places = new Map(rows.map((row, place) => [row, place]));
  const terms = [...new Set(files.flatMap(({ found }) => found.terms.ids))];
  const columns = new Map(terms.map((term, place) => [term, place]));
  const counts = new Float32Array(rows.length * terms.length);
  for (const { found, rowAt } of files) {
    found.terms.ids.forEach((term, i) => {
      const place = places.get(rowAt[found.terms.lines[i]]);
      if (place !== undefined) counts[place * terms.length + columns.get(term)]++;
    });
  }
  const mixing = counts.map((count, at) => {
    const row = rows[Math.floor(at / terms.length)];
    const length = (Math.expm1(size[row]) + Math.expm1(prose[row])) / graft.USUAL_LINES;
    return (table.details.rarity[terms[at % terms.length]] * count) / (count + graft.damping(length));
  });
  const offsets = Float32Array.from(rows, (row) => 0.6 * size[row] - 2 * topLevel[row]);
  return listOf({}, rows, (row) => Number(touched.has(row)))
    .filter(() => terms.length > 0)
    .map((list) => ({ ...list, ...tableOf(table.details.signals, terms), mixing, offsets }));
}

/** By row of the table, the changed places in each definition. */
function touchedDefinitions(snapshot, table, sites) {
  const touched = new Map();
  for (const read of table.files) {
    for (const span of sites[snapshot.path(read.file)] ?? []) {
      for (const row of new Set(read.rowAt.subarray(span[0], span[1] + 1))) {
        if (!touched.has(row)) touched.set(row, { read, spans: [] });
        touched.get(row).spans.push(span);
      }
    }
    // Imports, and the space between definitions, change along with a definition.
    if ([...touched.keys()].some((row) => row > read.from && row < read.to)) touched.delete(read.from);
  }
  return touched;
}

function definitionLists({ table, definitionScores }, touched) {
  const ranked = [...definitionScores.keys()].sort((a, b) => definitionScores[b] - definitionScores[a]);
  const stride = Math.max(1, Math.round(ranked.length / DEFINITIONS_KEPT) - 1);
  const isSure = (row, place) => place < DEFINITIONS_KEPT || touched.has(row);
  const kept = [...ranked.entries()].filter(([place, row]) => isSure(row, place) || place % stride === 0);
  const offsets = Float32Array.from(kept, ([place, row]) => (isSure(row, place) ? 0 : Math.log(stride)));
  const rows = kept.map(([, row]) => row);
  return listOf(table.signals, rows, (row) => Math.sqrt(touched.get(row)?.spans.length ?? 0)).map((list) => ({
    ...list,
    offsets,
  }));
}

function lineLists(graft, snapshot, evidence, touched) {
  const files = graft.withShares([...evidence.finalists], evidence.scores);
  const finalists = graft.lineFinalists(snapshot, evidence, files, graft.sharesInFiles(snapshot, evidence));
  const signals = graft.lineSignals(snapshot, evidence, finalists);
  const random = seeded(finalists.length);
  const [truth, offsets] = [new Map(), []];
  const whole = finalists.reduce((sum, { chance }) => sum + Math.sqrt(chance), 0);
  for (const { row, lines, from, chance } of finalists) {
    const spans = (touched.get(row)?.spans ?? []).map(([first, last]) =>
      lines.filter((line) => first <= line && line <= last),
    );
    const usual = (LINES_KEPT * Math.sqrt(chance)) / whole / lines.length;
    lines.forEach((line, i) => {
      // Each line of a changed place shows it, but a long place must not drown the short ones.
      const share = spans.reduce((sum, span) => sum + (span.includes(line) ? span.length ** -0.7 : 0), 0);
      const kept = share ? 1 : Math.min(1, usual * (0.6 + signals.near[from + i] + 2 * signals.strength[from + i]));
      if (random() >= kept) return;
      truth.set(from + i, share);
      offsets.push(-Math.log(kept));
    });
  }
  return listOf(signals, [...truth.keys()], (row) => truth.get(row)).map((list) => ({
    ...list,
    offsets: Float32Array.from(offsets),
  }));
}

/** The first row, whose signals are all zero, stands for the source. */
function otherLists(graft, corpus, evidence, expect) {
  const { files, signals } = graft.otherFiles(corpus, evidence);
  const changed = files.map((file) => Number(expect.includes(graft.pathOf(corpus.snapshot, file))));
  const truth = [expect.filter((path) => corpus.snapshot.fileAt(path) >= 0).length, ...changed];
  const padded = Object.fromEntries(Object.entries(signals).map(([name, values]) => [name, [0, ...values]]));
  return files.length ? listOf(padded, [...truth.keys()], (row) => truth[row]) : [];
}

import { formatBytes, formatMs, markdownTable } from "../support/report.mjs";
import { median } from "../support/stats.mjs";

/** For each peer, `[target, goal]`: how many times better Graft is to be. `floor` is how near it aims to come. */
export const ROWS = {
  cold: { title: "cold index", format: formatMs, codegraph: [3.5], optave: [1, 2], floor: 1.7 },
  memory: { title: "its peak memory", format: formatBytes, codegraph: [2, 3] },
  disk: { title: "size on disk", format: formatBytes, codegraph: [4, 10] },
  search: { title: "warm search", format: formatMs, codegraph: [2, 3], optave: [2, 3], floor: 2 },
  task: { title: "warm task map", format: formatMs, codegraph: [3, 5], floor: 2 },
  edit: { title: "function added, then found", format: formatMs, codegraph: [5], optave: [2, 4] },
};

/** Below this much source, start-up weighs so much that the target is only to be ahead. */
const FULL_TARGETS_BYTES = 5e6;
const HUGE_LINES = 1e6;
/** The aim for a warm query against `node -e 0` is set for a repo of about 1,000 files. */
const WARM_AIM_FILES = 1500;

/** The Markdown table for one repo, and whether a target was missed. The first contender is Graft. */
export function speedTable(survey, samples, [graft, ...peers], rows) {
  let missed = false;
  const lines = rows.map((row) => {
    const { title, format, floor: aim } = ROWS[row];
    const figure = (name) => samples[row]?.[name] && median(samples[row][name]);
    const [ours, floor] = [figure(graft.name), figure("floor")];
    if (!ours) return [title];

    const peerCells = peers.flatMap(({ name }) => {
      const theirs = figure(name);
      if (!theirs) return [undefined, undefined];
      const targets = targetsOf(row, name, survey);
      const isShort = theirs / ours < targets[0];
      missed ||= isShort;
      return [format(theirs), `${ratio(theirs / ours, targets)}${isShort ? " MISSED" : ""}`];
    });
    const aims = aim && (row === "cold" || survey.files.length <= WARM_AIM_FILES) ? [aim] : [];
    const floorCells = floor
      ? [`${format(floor)} ${row === "cold" ? "parse" : "node"}`, ratio(ours / floor, aims)]
      : [];
    return [title, format(ours), ...peerCells, ...floorCells];
  });
  const header = ["", graft.title, ...peers.flatMap(({ title }) => [title, "ratio"]), "floor", "Graft / floor (aim)"];
  return { table: markdownTable(header, lines), missed };
}

function targetsOf(row, peer, { bytes, lines }) {
  if (bytes < FULL_TARGETS_BYTES) return [1];
  if (row === "edit" && peer === "codegraph" && lines >= HUGE_LINES) return [10];
  return ROWS[row][peer] ?? [];
}

const ratio = (value, marks) => `${value.toFixed(2)}x${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;

import { memoize } from "../model/collections.js";
import type { Snapshot } from "../model/snapshot.js";
import { type Definition, type RankedFile, type Ranking, type TextOf, TOP_LEVEL } from "../rank/ranking.js";
import { lineOf, readSource, type Source } from "../rank/source.js";
import type { MapDetail, RepoMap } from "./map.js";
import { type DueStep, fitPlan, inOrder, type MapOptions, type Step } from "./map-draft.js";
import { costOf, decoratorsOf, linesOf, windowsOn } from "./map-excerpt.js";

export interface ListOptions extends MapOptions {
  detail: MapDetail;
  textOf: TextOf;
  /** Source is all that is wanted: the map ends where the rest is unlikely, and other files are bare paths. */
  sourceOnly?: boolean;
}

interface Entry {
  ranked: RankedFile;
  definitions(): Definition[];
  why(): string;
}

/** So many files are named before any source is shown, where the budget allows. */
const LEADING_FILES = 10;
const TOKENS_A_LEADING_FILE = 50;
/** Where source is all that is wanted, a file is named for every so many tokens, and a test for every so many. */
const TOKENS_A_PATH = 200;
const TOKENS_A_TEST = 700;
const LEAST_PATHS = 3;
/** A low guess at what a map spends for each file that it lists. */
const TOKENS_A_FILE = { names: 25, signatures: 40, code: 100 };
/** Where signatures follow, the share of the budget that source takes before their turn. */
const CODE_SHARE = 0.55;
/** The share of the budget that definitions which were asked for by name may take. */
const ASKED_SHARE = 0.4;
/** Source ends where a whole budget spent at that rate would show a smaller share of what is likely to change. */
const LEAST_YIELD = 0.09;
/** It also ends where a whole budget would bring less than so many tokens of the first window do. */
const LEAST_BESIDE_LEAD = 25;
/** However short, a definition is left out if it is worth less, beside the first, than so many tokens of the budget. */
const LEAST_WORTH_BESIDE_LEAD = 15;
/** A first definition with this chance is shown whole, if that takes no more than this share of the budget. */
const CLEAR_LEAD = { chance: 0.2, room: 0.25 };
/** The share of a definition's worth that its bare name brings for each token. */
const NAME_YIELD = 0.007;
/** With no budget, as much source is shown as with this one. */
const AMPLE_BUDGET = 16_000;

/** A map of files best first: the leading files, then the likeliest source, then what lies around it. */
export function listMap(snapshot: Snapshot, ranking: Ranking, options: ListOptions): RepoMap {
  const { frame, notes, detail, budget, sourceOnly } = options;
  const total = ranking.files.length;
  const entryAt = memoize((place: number): Entry => {
    const ranked = ranking.files[place];
    const definitions = memoize<void, Definition[]>(() => ranking.definitions(ranked.file));
    return { ranked, definitions, why: memoize<void, string>(() => ranking.why(ranked.file)) };
  });
  const entries = (count: number) => Array.from({ length: Math.min(count, total) }, (_, place) => entryAt(place));
  const named = sourceOnly
    ? Math.max(LEAST_PATHS, Math.floor(Math.min(budget, AMPLE_BUDGET) / TOKENS_A_PATH))
    : Math.min(LEADING_FILES, Math.ceil(budget / TOKENS_A_LEADING_FILE) + 1);
  const leading = entries(named);
  const code = detail === "code" ? codeSteps(snapshot, leading, options) : { main: [], spare: [], first: [] };
  const noteSteps = notes.map(
    (note): Step =>
      (draft) =>
        draft.map.notes.push(note),
  );
  const testSteps = ranking.tests.slice(0, sourceOnly ? Math.round(budget / TOKENS_A_TEST) : undefined).map(
    (test): Step =>
      (draft) =>
        draft.map.tests.push(snapshot.path(test)),
  );
  const paths = leading.map(fileStep);
  // However small the budget, some source is worth more than a second path.
  const opening: Step[] = sourceOnly
    ? [...paths.slice(0, 1), ...noteSteps, ...code.first, ...paths, ...testSteps, ...code.main]
    : [...leading.flatMap(nameSteps), ...noteSteps, ...leading.map(whyStep), ...testSteps, ...code.main];

  const stepsFor = (files: number) => {
    if (!sourceOnly) return [...opening, ...stepsAround(entries(files), leading.length, detail), ...code.spare];
    return Number.isFinite(budget) ? opening : [...opening, ...entries(files).map(fileStep)];
  };
  const files = Math.max(leading.length + 1, budget / TOKENS_A_FILE[detail]);
  return fitPlan(snapshot, { frame: { ...frame, layout: "list", total }, stepsFor, files }, budget);
}

function fileStep({ ranked }: Entry): Step {
  return (draft) => draft.file(ranked);
}

function nameSteps(entry: Entry): Step[] {
  const [best] = symbolsOf(entry);
  return [fileStep(entry), (draft) => best !== undefined && draft.symbol(entry.ranked, best)];
}

function whyStep({ ranked, why }: Entry): Step {
  return (draft) => Object.assign(draft.file(ranked), why() && { why: why() });
}

/** The further files and the symbols of all, where the second file's third symbol is due with the sixth file's first. */
function stepsAround(entries: Entry[], named: number, detail: MapDetail): Step[] {
  const steps: DueStep[] = [];
  entries.forEach((entry, place) => {
    if (place >= named) for (const step of [...nameSteps(entry), whyStep(entry)]) steps.push({ due: place + 1, step });
    symbolsOf(entry).forEach((symbol, depth) => {
      const step: Step = (draft) => draft[detail === "names" ? "symbol" : "signature"](entry.ranked, symbol);
      steps.push({ due: (place + 1) * (depth + 1), step });
    });
  });
  return inOrder(steps);
}

function symbolsOf({ definitions }: Entry): number[] {
  return definitions()
    .map(({ symbol }) => symbol)
    .filter((symbol) => symbol !== TOP_LEVEL);
}

/** Source a window a step, in order of what each brings for its tokens. `first` opens a map of source alone. */
function codeSteps(snapshot: Snapshot, entries: Entry[], { budget, textOf, sourceOnly }: ListOptions) {
  const room = Math.min(budget, AMPLE_BUDGET);
  const candidates = entries
    .flatMap((entry) =>
      entry.definitions().map((definition) => ({ entry, definition, worth: entry.ranked.score * definition.score })),
    )
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  // Whatever the others are worth, the map leads with the best definition of the best file.
  const lead = candidates.find(({ entry }) => entry === entries[0]);
  const whole = candidates.reduce((sum, { worth }) => sum + worth, 0);

  let steps: (DueStep & { cost: number })[] = [];
  let least = (LEAST_YIELD * whole) / room;
  const leastWorth = sourceOnly && lead ? (lead.worth * LEAST_WORTH_BESIDE_LEAD) / room : 0;
  let first: Step[] = [];
  let askedRoom = room * ASKED_SHARE;
  for (const candidate of new Set([...(lead ? [lead] : []), ...candidates])) {
    const { entry, definition, worth } = candidate;
    // No window costs less than this, so no later definition can make the cut.
    if (candidate !== lead && !definition.asked && (worth / 25 < least || worth < leastWorth)) continue;
    const source = readSource({ snapshot, textOf }, entry.ranked.file);
    const windows = windowsOn(snapshot, definition, source, candidate === lead ? 0 : least / worth, room);
    if (candidate === lead && sourceOnly && windows.length) {
      first = littleByLittle(entry, definition, source, windows[0].lines);
      least = Math.max(least, (LEAST_BESIDE_LEAD * worth * windows[0].density) / room);
    }
    const add = (lines: number[], density: number) => {
      const cost = lines.reduce((sum, line) => sum + costOf(lineOf(source, line)), 0);
      steps.push({ due: -density, cost, step: windowStep(snapshot, entry, definition, source, lines) });
      return cost;
    };
    if (definition.asked) {
      for (const line of linesOf(snapshot, definition.symbol, source))
        if (askedRoom > 0) askedRoom -= add([line], Number.MAX_VALUE);
    }
    const isWhole =
      candidate === lead &&
      worth > CLEAR_LEAD.chance * whole &&
      windows.reduce((sum, { cost }) => sum + cost, 0) < room * CLEAR_LEAD.room;
    windows.forEach(({ lines, density }, i) => {
      if (candidate === lead && (i === 0 || isWhole)) add(lines, Number.MAX_VALUE);
      else if (worth * density > least) add(lines, worth * density);
    });
    if (sourceOnly && definition.symbol !== TOP_LEVEL && worth * NAME_YIELD > least)
      steps.push({ due: -worth * NAME_YIELD, cost: 0, step: (draft) => draft.symbol(entry.ranked, definition.symbol) });
    steps.sort((a, b) => a.due - b.due);
    const count = countWithin(steps, room);
    if (count < steps.length) least = Math.max(least, -steps[count].due);
    steps = steps.slice(0, count + 1);
  }
  const main = sourceOnly ? steps.length : countWithin(steps, room * CODE_SHARE);
  return {
    first,
    main: inOrder(steps.slice(0, main)),
    spare: Number.isFinite(budget) ? inOrder(steps.slice(main)) : [],
  };
}

/** A window for a budget that may not hold it: the definition's name, its best line, and then the lines around that. */
function littleByLittle(entry: Entry, definition: Definition, source: Source, lines: number[]): Step[] {
  const hits = definition.hits?.();
  const best = lines.reduce((best, line) => ((hits?.get(line) ?? 0) > (hits?.get(best) ?? 0) ? line : best));
  const nearestFirst = lines.toSorted((a, b) => Math.abs(a - best) - Math.abs(b - best));
  const { symbol } = definition;
  return [
    (draft) => symbol !== TOP_LEVEL && draft.symbol(entry.ranked, symbol),
    ...nearestFirst.map(
      (line): Step =>
        (draft) =>
          draft.line(entry.ranked, symbol, source, line),
    ),
  ];
}

function countWithin(steps: { cost: number }[], room: number): number {
  let count = 0;
  for (let left = room; count < steps.length && steps[count].cost <= left; count++) left -= steps[count].cost;
  return count;
}

function windowStep(snapshot: Snapshot, entry: Entry, { symbol }: Definition, source: Source, lines: number[]): Step {
  return (draft) => {
    whyStep(entry)(draft);
    if (symbol !== TOP_LEVEL) draft.signature(entry.ranked, symbol);
    // The line that names a definition says more than the header's copy of its parameters, for about as much.
    const opening = symbol !== TOP_LEVEL && lines[0] === snapshot.columns.symbolLine[symbol] + 1 ? [lines[0] - 1] : [];
    for (const line of [...decoratorsOf(snapshot, symbol, source), ...opening, ...lines])
      draft.line(entry.ranked, symbol, source, line);
  };
}

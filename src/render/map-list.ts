import type { Snapshot } from "../model/snapshot.js";
import { type Definition, type RankedFile, type Ranking, type TextOf, TOP_LEVEL } from "../rank/ranking.js";
import type { MapDetail, RepoMap } from "./map.js";
import { type DueStep, fitPlan, inOrder, type MapOptions, type Step } from "./map-draft.js";
import { linesByWorth } from "./map-excerpt.js";

export interface ListOptions extends MapOptions {
  detail: MapDetail;
  textOf: TextOf;
}

interface Entry {
  ranked: RankedFile;
  definitions: Definition[];
  why: string;
}

/** So many files are named before any source is shown, where the budget allows. */
const LEADING_FILES = 10;
const TOKENS_A_LEADING_FILE = 50;
/** A low guess at what a map spends for each file that it lists. */
const TOKENS_A_FILE = { names: 25, signatures: 40, code: 100 };
/** The share of the budget that goes to source before signatures get their turn. */
const CODE_SHARE = 0.55;
/** The least share of that which the first definition may take. */
const LEAD_SHARE = 0.45;
const TOKENS_A_LINE = 11;
const LEAST_EXCERPT_LINES = 9;
/** Beside the best definition. One that is worth less gets source only if signatures leave room. */
const LEAST_WORTH = 0.08;
/** With no budget, as much source is shown as with this one. */
const AMPLE_BUDGET = 16_000;

/** A map of files best first: the leading files, then the source of the best definitions, then what lies around them. */
export function listMap(snapshot: Snapshot, ranking: Ranking, options: ListOptions): RepoMap {
  const { frame, notes, detail, budget } = options;
  const total = ranking.files.length;
  const entryOf = (ranked: RankedFile): Entry => ({
    ranked,
    definitions: ranking.definitions(ranked.file),
    why: ranking.why(ranked.file),
  });
  const leading = ranking.files
    .slice(0, Math.min(LEADING_FILES, Math.ceil(budget / TOKENS_A_LEADING_FILE) + 1))
    .map(entryOf);
  const code = detail === "code" ? codeSteps(snapshot, leading, options) : { main: [], spare: [] };
  const opening: Step[] = [
    ...leading.flatMap(nameSteps),
    ...notes.map(
      (note): Step =>
        (draft) =>
          draft.map.notes.push(note),
    ),
    ...leading.map(whyStep),
    ...ranking.tests.map(
      (test): Step =>
        (draft) =>
          draft.map.tests.push(snapshot.path(test)),
    ),
    ...code.main,
  ];

  const entries = [...leading];
  const stepsFor = (files: number) => {
    for (const ranked of ranking.files.slice(entries.length, files)) entries.push(entryOf(ranked));
    return [...opening, ...stepsAround(entries, leading.length, detail), ...code.spare];
  };
  const files = Math.max(leading.length + 1, budget / TOKENS_A_FILE[detail]);
  return fitPlan(snapshot, { frame: { ...frame, layout: "list", total }, stepsFor, files }, budget);
}

function nameSteps(entry: Entry): Step[] {
  const [best] = symbolsOf(entry);
  return [(draft) => draft.file(entry.ranked), (draft) => best !== undefined && draft.symbol(entry.ranked, best)];
}

function whyStep({ ranked, why }: Entry): Step {
  return (draft) => Object.assign(draft.file(ranked), why && { why });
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
  return definitions.map(({ symbol }) => symbol).filter((symbol) => symbol !== TOP_LEVEL);
}

/** Source a line a step. Each definition gets lines in step with its worth; what it has beyond them is spare. */
function codeSteps(snapshot: Snapshot, entries: Entry[], { budget, textOf }: ListOptions) {
  const candidates = entries
    .flatMap(({ ranked, definitions }) =>
      // The root keeps one sure file from taking all the room.
      definitions.map((definition) => ({ ranked, definition, worth: Math.sqrt(ranked.score) * definition.score })),
    )
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  // Whatever the others are worth, the map leads with the best definition of the best file.
  const lead = candidates.findIndex(({ ranked }) => ranked === entries[0].ranked);
  if (lead > 0) candidates.unshift(...candidates.splice(lead, 1));

  const sources = new Map<number, string[] | undefined>();
  const main: Step[] = [];
  const spare: Step[] = [];
  const lines = Math.min(budget, AMPLE_BUDGET) / TOKENS_A_LINE;
  for (const [place, { ranked, definition, worth }] of candidates.entries()) {
    const left = lines * CODE_SHARE - main.length;
    const full = main.length > 0 && (left < LEAST_EXCERPT_LINES || worth < candidates[0].worth * LEAST_WORTH);
    if (full && main.length + spare.length > lines * 2) break;
    if (!sources.has(ranked.file)) sources.set(ranked.file, textOf(ranked.file)?.split("\n"));
    const source = sources.get(ranked.file);
    if (!source) continue;
    const rivals = candidates.slice(place, place + 4).reduce((sum, rival) => sum + rival.worth, 0);
    const room = full
      ? 0
      : Math.max(LEAST_EXCERPT_LINES, Math.round(left * Math.max(worth / rivals, main.length ? 0 : LEAD_SHARE)));
    const { wanted, others } = linesByWorth(snapshot, ranked.file, definition, source, room, left);
    const show =
      (line: number): Step =>
      (draft) =>
        draft.line(ranked, definition.symbol, source, line);
    main.push(...wanted.map(show));
    spare.push(...others.slice(0, full ? lines / 6 : lines).map(show));
  }
  return { main, spare: Number.isFinite(budget) ? spare : [] };
}

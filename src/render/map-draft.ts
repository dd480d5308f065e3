import { printable } from "../guard/text.js";
import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { type RankedFile, TOP_LEVEL } from "../rank/ranking.js";
import { type CodeRun, clipLine, formatMap, type MapFile, type MapSymbol, type RepoMap } from "./map.js";
import { estimateTokens } from "./tokens.js";

/** One small addition to a map. A map is the longest run of steps, from the first, that fits the budget. */
export type Step = (draft: Draft) => void;

export interface DueStep {
  due: number;
  step: Step;
}

export interface MapOptions {
  frame: Pick<RepoMap, "directory" | "summary" | "refused">;
  notes: string[];
  budget: number;
}

/** What a map holds however small the budget. */
type Frame = MapOptions["frame"] & Pick<RepoMap, "layout" | "total">;

export interface Plan {
  frame: Frame;
  /** The steps for the best so many files. */
  stepsFor(files: number): Step[];
  /** A guess, on the high side, at how many files find room. */
  files: number;
  /** Follows whichever steps were taken. */
  lastStep?: Step;
}

const TOKENS_A_STEP = 8;
/** A map that fills so much of its budget is full. */
const FULL = 0.99;

export function fitPlan(snapshot: Snapshot, plan: Plan, budget: number): RepoMap {
  // Files cost work, so more are planned only if all of them found room.
  for (let files = Math.ceil(plan.files); ; files *= 2) {
    const steps = plan.stepsFor(files);
    const map = fullest(budget, steps.length, (count) => {
      const draft = new Draft(snapshot, plan.frame);
      for (let i = 0; i < count; i++) steps[i](draft);
      plan.lastStep?.(draft);
      return draft.finish();
    });
    if (map.files.length < files || files >= plan.frame.total) return map;
  }
}

/** Steps cost much alike, so the size of one try tells where to aim the next: four tries or so, where halving takes 15. */
function fullest(budget: number, total: number, build: (count: number) => RepoMap): RepoMap {
  if (budget === Number.POSITIVE_INFINITY) return build(total);
  let best = build(0);
  let [fits, overflows, aim] = [0, total + 1, budget / TOKENS_A_STEP];
  for (let tries = 1; overflows - fits > 1; tries++) {
    const count = Math.max(fits + 1, Math.min(overflows - 1, Math.floor(aim)));
    const map = build(count);
    const tokens = tokensOf(formatMap(map));
    if (tokens > budget) overflows = count;
    else [fits, best] = [count, map];
    if (tokens <= budget && tokens >= budget * FULL) break;
    aim = tries < 5 ? (count * budget) / (tokens + 1) : (fits + Math.min(overflows, 4 * count)) / 2;
  }
  return best;
}

export function tokensOf(text: string): number {
  return estimateTokens(printable(text));
}

/** Orders steps by when each is due; those due together keep their order. */
export function inOrder(steps: DueStep[]): Step[] {
  return steps.sort((a, b) => a.due - b.due).map(({ step }) => step);
}

interface Excerpt {
  source: readonly string[];
  lines: number[];
}

export class Draft {
  readonly map: RepoMap;
  /** How many names each folder with a line may list. */
  readonly folders = new Map<string, number>();
  readonly #files = new Map<number, MapFile>();
  readonly #symbols = new Map<number, MapSymbol>();
  readonly #excerpts = new Map<MapFile | MapSymbol, Excerpt>();

  constructor(
    readonly snapshot: Snapshot,
    frame: Frame,
  ) {
    this.map = { ...frame, files: [], folders: [], tests: [], notes: [] };
  }

  /** Files must first be added best first. */
  file({ file, score }: RankedFile): MapFile {
    let entry = this.#files.get(file);
    if (!entry) {
      const { snapshot } = this;
      entry = { path: snapshot.path(file), lang: snapshot.languageOf(file), score: round(score), symbols: [] };
      this.#files.set(file, entry);
      this.map.files.push(entry);
    }
    return entry;
  }

  symbol(ranked: RankedFile, symbol: number): MapSymbol {
    let entry = this.#symbols.get(symbol);
    if (!entry) {
      const { name, kind, flags, line, endLine } = this.snapshot.symbol(symbol);
      const owner = this.snapshot.qualifiedName(symbol).slice(0, -name.length - 1);
      const exported = Boolean(flags & SymbolFlag.Exported);
      entry = { name, ...(owner && { owner }), kind, exported, startLine: line, endLine };
      this.#symbols.set(symbol, entry);
      this.file(ranked).symbols.push(entry);
    }
    return entry;
  }

  signature(ranked: RankedFile, symbol: number): void {
    const signature = this.snapshot.columns.symbolSignature.at(symbol);
    Object.assign(this.symbol(ranked, symbol), signature && { signature });
  }

  line(ranked: RankedFile, symbol: number, source: readonly string[], line: number): void {
    const holder = symbol === TOP_LEVEL ? this.file(ranked) : this.symbol(ranked, symbol);
    if (!this.#excerpts.has(holder)) this.#excerpts.set(holder, { source, lines: [] });
    this.#excerpts.get(holder)!.lines.push(line);
  }

  finish(): RepoMap {
    for (const [holder, excerpt] of this.#excerpts) holder.code = runsOf(excerpt);
    return this.map;
  }
}

const MAX_BRIDGE = 5;

/** Blank lines make no gap, and a single line is shown rather than marked as one. */
function runsOf({ source, lines }: Excerpt): CodeRun[] {
  const runs: CodeRun[] = [];
  let last = 0;
  for (const line of lines.sort((a, b) => a - b)) {
    const text = clipLine(source[line - 1]);
    const between = runs.length && line - last <= MAX_BRIDGE ? source.slice(last, line - 1).map(clipLine) : undefined;
    if (between && between.filter(Boolean).length <= 1) runs.at(-1)!.text += ["", ...between, text].join("\n");
    else runs.push({ startLine: line, text });
    last = line;
  }
  return runs;
}

function round(score: number): number {
  return Number(score.toPrecision(3));
}

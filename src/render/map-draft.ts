import { SymbolFlag } from "../model/facts.js";
import type { Snapshot } from "../model/snapshot.js";
import { type RankedFile, TOP_LEVEL } from "../rank/ranking.js";
import { fitToBudget } from "./fit.js";
import { type CodeRun, clipLine, formatMap, type MapFile, type MapSymbol, type RepoMap } from "./map.js";

/** One small addition to a map. A map is the longest run of steps, from the first, that fits the budget. */
export type Step = (draft: Draft) => void;

export interface MapOptions {
  frame: Pick<RepoMap, "directory" | "summary" | "refused">;
  notes: string[];
  budget: number;
}

/** What a map holds however small the budget. */
type Frame = MapOptions["frame"] & Pick<RepoMap, "layout" | "total">;

export function fitSteps(
  snapshot: Snapshot,
  frame: Frame,
  steps: readonly Step[],
  budget: number,
  lastStep?: Step,
): RepoMap {
  const build = (count: number) => {
    const draft = new Draft(snapshot, frame);
    for (let i = 0; i < count; i++) steps[i](draft);
    lastStep?.(draft);
    return draft.finish();
  };
  return fitToBudget(budget, steps.length, build, formatMap);
}

/** Orders steps by when each is due; those due together keep their order. */
export function inOrder(steps: { due: number; step: Step }[]): Step[] {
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

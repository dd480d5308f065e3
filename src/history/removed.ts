import {
  isExported,
  isLocal,
  type SymbolChange,
  type SymbolNode,
  symbolTree,
  withDescendants,
} from "../graph/symbol-diff.js";
import { mayBeSource } from "../languages/detect.js";
import { filesAt } from "./at-ref.js";
import { parseCommits, pathOf } from "./changed-files.js";
import { changesOf } from "./changes.js";
import { runGit } from "./git.js";
import type { HistoryHost } from "./host.js";
import { readSource } from "./origins.js";

export interface RemovedSymbol {
  /** With its owners. */
  name: string;
  kind: string;
  filePath: string;
  exported: boolean;
  removedInCommit: string;
}

export interface Removals {
  /** The latest first. A removed class stands for its members. */
  symbols: RemovedSymbol[];
  commits: number;
  /** Files of which a version could not be parsed whole. */
  doubtful: string[];
}

/** The symbols that the latest commits removed and none brought back. One that was renamed or moved lives on. */
export async function removedSymbols(host: HistoryHost, head: string, maxCommits: number, signal?: AbortSignal) {
  const range = ["--no-merges", "--date-order", `--max-count=${maxCommits}`, head, "--"];
  const ids = await runGit(host.root, ["rev-list", ...range], { signal });
  const diffs = await runGit(host.root, ["diff-tree", "--stdin", "-r", "-z", "-M"], { input: ids, signal });
  const { extensions } = await host.config();
  const back = new Set<string>();
  const doubtful = new Set<string>();
  const symbols: RemovedSymbol[] = [];
  for (const [commit, pairs] of parseCommits(diffs)) {
    const { files } = await changesOf(
      host,
      pairs.filter((pair) => mayBeSource(pathOf(pair), extensions)),
      signal,
    );
    const added: SymbolNode[] = [];
    for (const file of files) {
      if (file.partial || (file.unparsed && file.unparsed !== "not code")) doubtful.add(file.path);
      const visit = (change: SymbolChange) => {
        const { before, after } = change;
        if (after && (!before || change.renamed)) added.push(after);
        if (before && !after && !isLocal(before) && !file.moves.has(change) && !back.has(keyOf(before))) {
          const { name, symbol } = before;
          symbols.push({
            name,
            kind: symbol.kind,
            filePath: file.path,
            exported: isExported(before),
            removedInCommit: commit,
          });
        }
        change.members.forEach(visit);
      };
      file.changes.forEach(visit);
    }
    for (const node of withDescendants(added)) back.add(keyOf(node));
  }
  const gone = await absentAt(host, head, symbols);
  return { symbols: gone, commits: ids.split("\n").length - 1, doubtful: [...doubtful] } satisfies Removals;
}

function keyOf({ name, symbol }: SymbolNode): string {
  return `${symbol.kind} ${name}`;
}

/** A merge may have kept what one branch removed, and two branches may have removed the same thing. */
async function absentAt(host: HistoryHost, head: string, symbols: RemovedSymbol[]): Promise<RemovedSymbol[]> {
  const paths = new Set(symbols.map((symbol) => symbol.filePath));
  const sides = (await filesAt(host, head)).filter((side) => paths.has(side.path));
  const sources = (await Promise.all(sides.map((side) => readSource(host, side)))).flatMap((source) => source ?? []);
  const taken = new Set(
    (await host.factsOf(sources, "symbols")).flatMap((facts, i) =>
      withDescendants(symbolTree(facts?.symbols ?? [])).map((node) => `${sources[i].path} ${node.name}`),
    ),
  );
  return symbols.filter(({ filePath, name }) => !taken.has(`${filePath} ${name}`) && taken.add(`${filePath} ${name}`));
}

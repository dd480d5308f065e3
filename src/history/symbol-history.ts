import { createHash } from "node:crypto";
import { GraftError } from "../model/errors.js";
import { FACTS_VERSION, VERSION } from "../model/install.js";
import type { Snapshot } from "../model/snapshot.js";
import { readHead } from "./head.js";
import { type HistoryHost, requireGit, shallowCommits } from "./host.js";
import { loadStored, saveStored } from "./stored.js";
import type { Trail } from "./trail.js";

/** By symbol, each with the HEAD and the text that it was found for. */
type Stored = Record<string, Trail & { state: string }>;

/** The histories of some symbols of one indexed file. Git runs only for those not stored for this HEAD and this text. */
export async function historiesOf(
  host: HistoryHost,
  snapshot: Snapshot,
  symbols: readonly number[],
  signal?: AbortSignal,
): Promise<Trail[]> {
  const head = readHead(requireGit(host)).sha;
  if (!head) return symbols.map(() => ({ events: [], uncommitted: true }));
  const file = snapshot.fileOfSymbol(symbols[0]);
  const path = snapshot.path(file);
  const read = host.read(path);
  if (!("text" in read)) throw new GraftError("UNREADABLE", `${path} is withheld (${read.reason}).`);

  const name = `history/${digest(path)}`;
  const basis = digest(`${VERSION} ${FACTS_VERSION} ${shallowCommits(host)}`);
  const stored = loadStored<Stored>(host, name, basis) ?? {};
  const state = `${head} ${digest(read.text)}`;
  const keys = keysOf(snapshot, file);
  const usable = (symbol: number) => {
    const trail = stored[keys(symbol)];
    // The policy and the size limit may have changed since.
    return trail?.cut === "unreadable" || trail?.events.some((event) => event.path !== path && host.refusal(event.path))
      ? undefined
      : trail;
  };
  const missing = symbols.filter((symbol) => usable(symbol)?.state !== state);
  if (missing.length) {
    const [{ traceSymbols }, { Source }] = await Promise.all([import("./trace.js"), import("./spans.js")]);
    const spans = missing.map((symbol, track) => ({ ...snapshot.symbol(symbol), track }));
    const current = { source: new Source(path, read.text), spans: spans.sort((a, b) => a.line - b.line) };
    const trails = await traceSymbols(rememberingVerdicts(host), head, current, missing.map(usable), signal);
    for (const [i, symbol] of missing.entries()) stored[keys(symbol)] = { ...trails[i], state };
    saveStored(host, name, basis, stored);
  }
  return symbols.map((symbol) => stored[keys(symbol)]);
}

/** A verdict costs a look at the disk, and a walk asks about one path for each of its versions. */
function rememberingVerdicts(host: HistoryHost): HistoryHost {
  const verdicts = new Map<string, ReturnType<HistoryHost["refusal"]>>();
  return {
    ...host,
    refusal: (path) => (verdicts.has(path) ? verdicts : verdicts.set(path, host.refusal(path))).get(path),
  };
}

/** A symbol's name, and its place among those of that name. */
function keysOf(snapshot: Snapshot, file: number): (symbol: number) => string {
  const { symbolStart } = snapshot.columns;
  const counts = new Map<string, number>();
  const keys: string[] = [];
  for (let symbol = symbolStart[file]; symbol < symbolStart[file + 1]; symbol++) {
    const name = snapshot.qualifiedName(symbol);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    keys.push(`${name} ${counts.get(name)}`);
  }
  return (symbol) => keys[symbol - symbolStart[file]];
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

import * as z from "zod/mini";
import { filesUnder } from "../../graph/lookup.js";
import { SymbolFlag } from "../../model/facts.js";
import { FileFlag, type Snapshot, type SymbolView } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { counted, cutLine, joinLines } from "../graph/wording.js";

const POINTS = { low: 1, medium: 2, high: 3 };

const signalSchema = z.object({
  kind: z.enum(["phantom_shape", "cast_density", "homeless_constructor", "free_function_data_behavior", "god_file"]),
  severity: z.enum(["low", "medium", "high"]),
  message: z.string(),
  evidence: z.string(),
  line: z.optional(z.int()),
  symbol: z.optional(z.string()),
});
type Signal = z.output<typeof signalSchema>;

const fileSchema = z.object({
  path: z.string(),
  score: z.int(),
  metrics: z.object({
    typedefCount: z.int(),
    typeCastCount: z.int(),
    classCount: z.int(),
    functionCount: z.int(),
    symbolCount: z.int(),
    homelessConstructorCount: z.int(),
    freeFunctionDataBehaviorCount: z.int(),
  }),
  signals: z.array(signalSchema),
});

export const sludgeSchema = z.object({
  scannedFiles: z.int(),
  filesWithSignals: z.int(),
  totalSignals: z.int(),
  score: z.int(),
  summary: z.string(),
  /** The worst first. A caller may keep only the first few. */
  files: z.array(fileSchema),
});
export type Sludge = z.output<typeof sludgeSchema>;

const TYPE_KINDS = new Set(["class", "interface", "type", "struct", "enum"]);
const FACTORY = /^(build|create|make|assemble)(?![a-z])/;
const RETURNS_LITERAL = /\breturn\s*\(?\s*\{/;

/** Signs of code whose shapes have no home, in the indexed files that are the located `path` or lie in it. */
export function findSludge(workspace: Workspace, snapshot: Snapshot, path = ""): Sludge {
  const scanned = filesUnder(snapshot, path).filter(
    (file) => !(snapshot.columns.fileFlags[file] & (FileFlag.Generated | FileFlag.Skipped)),
  );
  const files = scanned
    .map((file) => scanFile(workspace, snapshot, file))
    .filter((file) => file.signals.length)
    .sort((a, b) => b.score - a.score);
  const totalSignals = files.reduce((sum, file) => sum + file.signals.length, 0);
  const score = files.reduce((sum, file) => sum + file.score, 0);
  const summary = `${counted(totalSignals, "signal")} in ${files.length} of ${counted(scanned.length, "file")}, score ${score}`;
  return { scannedFiles: scanned.length, filesWithSignals: files.length, totalSignals, score, summary, files };
}

export function formatSludge({ summary, files, filesWithSignals }: Sludge): string {
  const lines = files.map(({ path, score, signals }) => {
    const kinds = [...new Set(signals.map((signal) => signal.kind))].map((kind) => {
      const found = signals.filter((signal) => signal.kind === kind);
      return `${kind} ${found.map(({ symbol, line, evidence }) => (symbol ? `${symbol}:${line}` : evidence)).join(" ")}`;
    });
    return `${path} (${score}): ${kinds.join("; ")}`;
  });
  return joinLines(`sludge: ${summary}`, lines, cutLine(files.length, filesWithSignals, "files", "path"));
}

function scanFile(workspace: Workspace, snapshot: Snapshot, file: number): z.output<typeof fileSchema> {
  const path = snapshot.path(file);
  const read = workspace.read(path);
  const text = "text" in read ? read.text : "";
  const lines = text.split("\n");
  const symbols = snapshot.symbolsOf(file).filter((symbol) => !(symbol.flags & SymbolFlag.Local));
  const functions = symbols.filter((symbol) => symbol.kind === "function" && symbol.parent < 0);
  const types = new Set(symbols.filter((symbol) => TYPE_KINDS.has(symbol.kind)).map((symbol) => symbol.name));
  const docComments = text.match(/\/\*\*(?:[^*]|\*(?!\/)){0,4000}\*\//g) ?? [];
  const factories = functions.filter((symbol) => FACTORY.test(symbol.name) && returnsLiteral(symbol, lines));
  const behaviours = functions.filter((symbol) => types.has(firstParameterType(symbol)));
  const metrics = {
    typedefCount: docComments.filter((comment) => /@typedef\b/.test(comment)).length,
    typeCastCount: docComments.filter((comment) => /@type\b/.test(comment)).length,
    classCount: symbols.filter((symbol) => symbol.kind === "class").length,
    functionCount: functions.length,
    symbolCount: symbols.length,
    homelessConstructorCount: factories.length,
    freeFunctionDataBehaviorCount: behaviours.length,
  };
  const at = ({ name, line, signature }: SymbolView) => ({ symbol: name, line, evidence: signature });
  const signals: Signal[] = [
    ...countSignals(metrics),
    ...factories.map((symbol): Signal => {
      const message = "A factory returns a plain object, so the shape has no class to own it.";
      return { kind: "homeless_constructor", severity: "medium", message, ...at(symbol) };
    }),
    ...behaviours.map((symbol): Signal => {
      const message = `It works on ${firstParameterType(symbol)}, declared here, and could be its method.`;
      return { kind: "free_function_data_behavior", severity: "low", message, ...at(symbol) };
    }),
  ];
  return { path, score: signals.reduce((sum, signal) => sum + POINTS[signal.severity], 0), metrics, signals };
}

function* countSignals({
  typedefCount,
  typeCastCount,
  classCount,
  symbolCount,
}: z.output<typeof fileSchema>["metrics"]) {
  const signal = (kind: Signal["kind"], high: boolean, message: string, evidence: string): Signal => ({
    kind,
    severity: high ? "high" : "medium",
    message,
    evidence,
  });
  if (typedefCount >= Math.max(1, classCount)) {
    const message = "Shapes are declared in comments, where nothing checks them at run time.";
    yield signal("phantom_shape", typedefCount >= 3 && !classCount, message, `${typedefCount} @typedef`);
  }
  if (typeCastCount >= 3) {
    yield signal("cast_density", typeCastCount >= 6, "Many casts stand in for real types.", `${typeCastCount} @type`);
  }
  if (symbolCount > 30) {
    yield signal("god_file", symbolCount > 60, "The file defines too much to have one job.", `${symbolCount} symbols`);
  }
}

/** A `return` deeper than the function's own statements may be a callback's. */
function returnsLiteral({ line, endLine }: SymbolView, lines: string[]): boolean {
  const own = lines.slice(line - 1, endLine);
  if (/^[^{]*=>\s*\(\s*\{/.test(own.join("\n"))) return true;
  const depths = own.slice(1).map((text) => text.search(/\S/));
  const outermost = depths.reduce((least, depth) => (depth > 0 ? Math.min(least, depth) : least), Infinity);
  return own.some((text, i) => RETURNS_LITERAL.test(text) && (i === 0 || depths[i - 1] <= outermost));
}

function firstParameterType({ signature }: SymbolView): string {
  return /^[^(]*\(\s*(?:mut )?\w+\??(?::\s*|\s+)[&*"']*(?:mut )?(\w+)(?!\w*\[\])/.exec(signature)?.[1] ?? "";
}

// The nodes of the flow, and the node that stands for each place in the code: a reference, a string, a hint.
import { baseName, folderOf } from "../../languages/paths.js";
import { append, groupBy, memoize } from "../../model/collections.js";
import { RefKind, SymbolFlag, type SymbolKind } from "../../model/facts.js";
import type { Route } from "../../model/findings.js";
import { hashName } from "../../model/hash.js";
import { Hint } from "../../model/hints.js";
import { Binding, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { isTestFile, isUnder, kindOf, languageOfFile } from "../lookup.js";
import { indexedFinder } from "../references.js";
import { indexRows } from "../rows.js";
import { type FlowNode, NO_NODE } from "./flow.js";
import { type Served, servedIn } from "./requests.js";
import type { Suite } from "./suite.js";

export const CALLABLE_KINDS = new Set<SymbolKind>(["function", "method", "constructor", "property"]);
/** A method of one of these runs only when called. A member of anything else is part of its parent's value. */
export const CLASS_KINDS = new Set<SymbolKind>(["class", "interface", "struct", "trait", "impl", "enum"]);

/** What a test may do to a file. The node of a symbol is its number: the test may run, make or read it. */
export const enum FileEvent {
  /** The file is the test. */
  Started,
  Loaded,
  /** Its module is used as a value, or loaded by name, so any of its exports may be used. */
  Escaped,
}
const FILE_EVENTS = 3;
/** A variable with more names in strings than this is a table of data. */
const TABLE_STRINGS = 64;

/** A name in a string. */
export class QuotedPlace {
  readonly file: number;
  readonly line: number;

  constructor(
    private readonly columns: Snapshot["columns"],
    private readonly row: number,
  ) {
    this.file = ownerOfRow(columns.quotedStart, row);
    this.line = columns.quotedLine[row];
  }

  /** Whether `name` stands so many names from it, on its line. */
  isAt(offset: number, name: string): boolean {
    const { quotedLine, quotedName } = this.columns;
    return quotedLine[this.row + offset] === this.line && quotedName[this.row + offset] === hashName(name);
  }
}

export class Sites {
  readonly snapshot: Snapshot;
  readonly nodeCount: number;
  readonly served: Served;
  /** By file, the positions in `served.inline` of its handlers. Their nodes follow those of the files. */
  readonly #inlineIn: Map<number, number[]>;
  readonly #firstInline: number;
  /** The references whose `refTarget` is a symbol or a hash. */
  readonly refsTo: (target: number) => readonly number[];
  readonly fileOfRef: Uint32Array;
  readonly #quotedRows: (name: string) => number[];
  readonly #symbolCount: number;
  /** By file: 1 if it runs only once something imports it, as `Language.loadedBy` tells. */
  readonly isModule: Uint8Array;
  /** By file: 1 for a test that nothing imports, all of which runs when it starts. */
  readonly #isLeafTest: Uint8Array;
  /** By symbol: the last line of it on which a call runs when the file loads. */
  readonly #lastLineAtLoad = new Map<number, number>();
  /** By file: the first and last lines of its main blocks. */
  readonly #mainBlocks = new Map<number, number[]>();

  constructor(readonly suite: Suite) {
    const { snapshot } = suite;
    const { refLine } = snapshot.columns;
    this.snapshot = snapshot;
    this.#symbolCount = snapshot.symbolCount;
    this.served = snapshot.derived(servedIn);
    const { inline } = this.served;
    this.#inlineIn = groupBy(inline.keys(), (at) => snapshot.fileAt(inline[at].handler!.path));
    this.#firstInline = this.#symbolCount + snapshot.fileCount * FILE_EVENTS;
    this.nodeCount = this.#firstInline + inline.length;
    this.refsTo = indexedFinder(snapshot);
    this.#quotedRows = memoize((name: string) => snapshot.derived(quotedFinder)(hashName(name)));
    this.fileOfRef = snapshot.derived(filesOfRefs);
    this.isModule = Uint8Array.from(suite.isCandidate, (_, file) => {
      const loadedBy = languageOfFile(snapshot, file)?.loadedBy;
      return Number(loadedBy !== undefined && loadedBy !== "import of its folder");
    });
    this.#isLeafTest = suite.isCandidate.map(
      (is, file) => is && Number(this.isModule[file] && isTestFile(snapshot, file) && !suite.isImported(file)),
    );
    for (const ref of this.hints(Hint.RunsAtLoad)) this.#lastLineAtLoad.set(this.symbolAround(ref), refLine[ref]);
    for (const ref of [...this.hints(Hint.MainStart), ...this.hints(Hint.MainEnd)].sort((a, b) => a - b)) {
      append(this.#mainBlocks, this.fileOfRef[ref], refLine[ref]);
    }
  }

  node(event: FileEvent, file: number): FlowNode {
    return this.#symbolCount + file * FILE_EVENTS + event;
  }

  /** The file and event of a node that is no symbol. */
  eventOf(node: FlowNode): { file: number; event: FileEvent } | undefined {
    const at = node - this.#symbolCount;
    return at < 0 || node >= this.#firstInline
      ? undefined
      : { file: Math.floor(at / FILE_EVENTS), event: at % FILE_EVENTS };
  }

  /** The routes of the inline handler that a node stands for. */
  routesAt(node: FlowNode): Route[] {
    const { inline } = this.served;
    const handler = inline[node - this.#firstInline]?.handler;
    if (!handler) return [];
    const inFile = this.#inlineIn.get(this.snapshot.fileAt(handler.path))!.map((at) => inline[at]);
    return inFile.filter(
      (other) => other.handler!.startLine <= handler.endLine && handler.startLine <= other.handler!.endLine,
    );
  }

  symbolAround(ref: number): number {
    return this.snapshot.symbolAround(ref, this.fileOfRef[ref]);
  }

  /** The references that stand for a hint. */
  hints(name: Hint | string): number[] {
    const { refKind, refBinding } = this.snapshot.columns;
    return this.refsTo(hashName(name)).filter(
      (ref) => refKind[ref] === RefKind.Hint && refBinding[ref] === Binding.Unbound,
    );
  }

  /** Whether computing the symbol's value takes a call when its file loads. */
  isComputedAtLoad(symbol: number): boolean {
    return this.#lastLineAtLoad.has(symbol);
  }

  isInMainBlock(file: number, line: number): boolean {
    const bounds = this.#mainBlocks.get(file);
    return bounds?.some((first, at) => at % 2 === 0 && first <= line && line <= bounds[at + 1]) ?? false;
  }

  /** The node at which a reference runs. */
  ofRef(ref: number): FlowNode {
    const { refLine, refKind } = this.snapshot.columns;
    const file = this.fileOfRef[ref];
    return this.#ofPlace(file, this.snapshot.symbolAround(ref, file), refLine[ref], refKind[ref]);
  }

  /** The node at which a line runs. */
  ofLine(file: number, line: number): FlowNode {
    return this.#ofPlace(
      file,
      this.#isLeafTest[file] ? -1 : (this.#symbolsByLine(file)[line] ?? 0) - 1,
      line,
      RefKind.Read,
    );
  }

  /** The nodes at which a string holds `name`. */
  ofQuoted(name: string, fits?: (place: QuotedPlace) => boolean): FlowNode[] {
    const places = this.placesOf(name);
    return this.ofPlaces(fits ? places.filter(fits) : places);
  }

  /** Where a string holds `name`; with `beside`, only those with one of these names so many names from it. */
  placesOf(name: string, beside?: { offset: number; names: readonly string[] }): QuotedPlace[] {
    const { columns } = this.snapshot;
    const { quotedName, quotedLine } = columns;
    const rows = this.#quotedRows(name);
    if (!beside || rows.length === 0) return rows.map((row) => new QuotedPlace(columns, row));
    const [{ offset }, hashes] = [beside, beside.names.map(hashName)];
    const places: QuotedPlace[] = [];
    for (let i = 0; i < rows.length; i++) {
      const other = rows[i] + offset;
      if (quotedLine[other] === quotedLine[rows[i]] && hashes.includes(quotedName[other]))
        places.push(new QuotedPlace(columns, rows[i]));
    }
    return places;
  }

  ofPlaces(places: readonly QuotedPlace[]): FlowNode[] {
    const nodes: FlowNode[] = [];
    for (const { file, line } of places) {
      // A runner's configuration names files in order to leave them out, too. What it loads is in `Suite.setUps`.
      if (this.suite.configs.has(file)) continue;
      const node = this.ofLine(file, line);
      if (node !== nodes[nodes.length - 1] && !this.#isInType(node) && !this.#importLines(file).has(line))
        nodes.push(node);
    }
    return nodes;
  }

  /** Whether a node is a variable with very many strings in its value. */
  isTable(node: FlowNode): boolean {
    return node >= 0 && node < this.#symbolCount && this.#isTable(node);
  }

  /** The nodes at which a string spells a file's base name. One that others share needs its folder, written or at hand. */
  ofFileName(path: string): FlowNode[] {
    const places = this.#spellings(baseName(path));
    if (places.length === 0 || this.suite.isNameUnique(path)) return this.ofPlaces(places);
    const folder = folderOf(path);
    const folderName = namesIn(folder).at(-1) ?? "";
    return this.ofPlaces(
      places.filter((at) => isUnder(this.snapshot.path(at.file), folder) || at.isAt(-1, folderName)),
    );
  }

  readonly #spellings = memoize((fileName: string) => {
    const names = namesIn(fileName);
    const places =
      names.length === 0 ? [] : this.placesOf(names[0], names[1] ? { offset: 1, names: [names[1]] } : undefined);
    const spelled = places.filter((place) => names.every((name, at) => place.isAt(at, name)));
    // The index keeps no name of one letter, such as the end of `clean.h`.
    const isWhole = !/\.\w$/.test(fileName);
    return isWhole
      ? spelled
      : spelled.filter(({ file }) => this.suite.read(this.snapshot.path(file))?.includes(fileName) ?? true);
  });

  #ofPlace(file: number, within: number, line: number, kind: RefKind): FlowNode {
    if (this.#isLeafTest[file]) return this.node(FileEvent.Started, file);
    if (this.isInMainBlock(file, line)) return NO_NODE;
    // Its first line is the declaration's too.
    const inline = this.#inlineIn.get(file)?.find((at) => {
      const { startLine, endLine } = this.served.inline[at].handler!;
      return startLine < line && line < endLine;
    });
    if (inline !== undefined) return this.#firstInline + inline;
    if (within < 0) return this.node(FileEvent.Loaded, file);
    if (!this.isModule[file] || kind === RefKind.Type || kind === RefKind.Extends) return within;
    const { symbolFlags, symbolLine } = this.snapshot.columns;
    if (symbolFlags[within] & SymbolFlag.Local) return within;
    // A class's body, a decorator and a parameter's default run when they are defined.
    const holder = kindOf(this.snapshot, within);
    const isDefinition =
      holder === "class" ||
      (CALLABLE_KINDS.has(holder) && (line < symbolLine[within] || line <= (this.#lastLineAtLoad.get(within) ?? 0)));
    return isDefinition ? this.#ofPlace(file, -1, line, kind) : within;
  }

  readonly #isTable = memoize((symbol: number) => {
    const { quotedStart, quotedLine, symbolLine, symbolEndLine } = this.snapshot.columns;
    if (!/^(constant|variable)$/.test(kindOf(this.snapshot, symbol))) return false;
    const file = this.snapshot.fileOfSymbol(symbol);
    const lines = quotedLine.subarray(quotedStart[file], quotedStart[file + 1]);
    const first = lines.findIndex((line) => line >= symbolLine[symbol]);
    return lines[first + TABLE_STRINGS] <= symbolEndLine[symbol];
  });

  #isInType(node: FlowNode): boolean {
    for (let symbol = node < this.#symbolCount ? node : -1; symbol >= 0; symbol = this.snapshot.parentOf(symbol)) {
      const kind = kindOf(this.snapshot, symbol);
      if ((kind === "type" || kind === "interface") && !this.#lastLineAtLoad.has(symbol))
        return this.isModule[this.snapshot.fileOfSymbol(symbol)] === 1;
    }
    return false;
  }

  /** One more than the innermost symbol around each line. */
  readonly #symbolsByLine = memoize((file: number) => {
    const { symbolStart, symbolFirstLine, symbolEndLine, fileLines } = this.snapshot.columns;
    const symbols = new Int32Array(fileLines[file] + 1);
    for (let symbol = symbolStart[file]; symbol < symbolStart[file + 1]; symbol++) {
      // A field that a method declares by assigning to it leaves the line to that method.
      const around = symbols[symbolFirstLine[symbol]] - 1;
      if (around < 0 || around <= this.snapshot.parentOf(symbol) || symbolEndLine[around] < symbolEndLine[symbol])
        symbols.fill(symbol + 1, symbolFirstLine[symbol], symbolEndLine[symbol] + 1);
    }
    return symbols;
  });

  readonly #importLines = memoize((file: number) => {
    const { importStart, importLine } = this.snapshot.columns;
    return new Set(importLine.subarray(importStart[file], importStart[file + 1]));
  });
}

function namesIn(text: string): string[] {
  return text.match(/(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]+/gu) ?? [];
}

function quotedFinder({ columns }: Snapshot) {
  return indexRows(columns.quotedName);
}

/** A walk meets most references of a large repo, and a search for the file of each would be most of its work. */
export function filesOfRefs({ columns: { refStart }, fileCount }: Snapshot): Uint32Array {
  const files = new Uint32Array(refStart[fileCount]);
  for (let file = 0; file < fileCount; file++) files.fill(file, refStart[file], refStart[file + 1]);
  return files;
}

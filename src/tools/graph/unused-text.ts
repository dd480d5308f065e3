// The check of an unreferenced symbol against the repo's text, through which reflection, a template or a setting may reach it.
import { filesThatMayHold } from "../../graph/candidates.js";
import { moduleOf } from "../../graph/dangling.js";
import { languageOfFile, symbolsNamed } from "../../graph/lookup.js";
import { type RefFinder, referencesTo } from "../../graph/references.js";
import { indexRows } from "../../graph/rows.js";
import { baseName, isProsePath } from "../../languages/paths.js";
import { append, groupBy, memoize, once } from "../../model/collections.js";
import { hashName } from "../../model/hash.js";
import { nameScanner } from "../../model/names-in-text.js";
import { FileFlag, ownerOfRow, type Snapshot } from "../../model/snapshot.js";
import { escapeRegExp } from "../../model/spelling.js";
import { COUNT_BITS, MAX_COUNT, scanWords } from "../../model/words.js";
import type { Workspace } from "../../workspace/workspace.js";

const BETWEEN_PARTS = /(?<=_)|(?=[_A-Z])/g;

/** With more words than this, nearly every file may hold one of them. */
const WORTH_FILTERING = 300;

export class TextCheck {
  readonly #unreferenced: Set<number>;
  readonly #wordRows: Map<number, number[]>;
  /** The last word of each name and file that may be asked about. */
  readonly #sought: Set<string>;

  constructor(
    private readonly workspace: Workspace,
    private readonly snapshot: Snapshot,
    private readonly find: RefFinder,
    unreferenced: readonly number[],
    /** The other symbols that `isNamedWithModule` may be asked about. */
    owners: readonly number[],
  ) {
    this.#unreferenced = new Set(unreferenced);
    const names = [...unreferenced, ...owners].map((symbol) => snapshot.columns.symbolName.at(symbol));
    const files = new Set(unreferenced.map((symbol) => snapshot.fileOfSymbol(symbol)));
    this.#wordRows = rowsByWord(snapshot, names.map(wordOf));
    this.#sought = new Set([...names, ...[...files].map((file) => stemOf(snapshot.path(file)))].map(lastWordOf));
  }

  /** Whether a name stands on a line that no definition or reference accounts for, or code may put it together. */
  readonly isNamed = memoize((name: string): boolean => {
    const { snapshot } = this;
    const source = this.#wordRows.get(wordOf(name));
    if (!source || this.#isQuoted(name) || this.#mayBeBuilt(name)) return true;
    const word = lastWordOf(name);
    if (this.#inOtherFiles().has(word)) return true;
    // A word that stands once in all the source is its definition, and no file need be read.
    const isLone = source.length === 1 && (snapshot.columns.word[source[0]] & MAX_COUNT) === 1;
    const files = isLone ? [] : source.map((row) => ownerOfRow(snapshot.columns.wordStart, row));
    const isExplained = this.#explainer(name);
    return [...files, ...this.#unparsed()].some((file) =>
      this.#linesByName(snapshot.path(file))
        .get(word)
        ?.some((line) => !isExplained(file, line)),
    );
  });

  /** Whether a string or a setting gives a top-level symbol after its module, as `shop.auth.Backend`. That is a use. */
  readonly isNamedWithModule = memoize((symbol: number): boolean => {
    const { name, path, parent } = this.snapshot.symbol(symbol);
    const lines = parent < 0 ? this.#stringsAndSettings(name) : [];
    if (lines.length === 0) return false;
    const dotted = new RegExp(`(?<!\\w)${escapeRegExp(stemOf(path))}(\\.\\w+)?[.:#]${escapeRegExp(name)}(?!\\w)`);
    return lines.some((line) => dotted.test(line));
  });

  /** Whether a string or a setting names a file, as a route table or a command does. */
  readonly isLoadedByPath = memoize((file: number): boolean => {
    const stem = stemOf(this.snapshot.path(file));
    const asPath = new RegExp(
      `[./]${escapeRegExp(stem)}(?![\\w-])|${escapeRegExp(baseName(this.snapshot.path(file)))}|${escapeRegExp(stem)}[.:]\\w`,
    );
    return this.#stringsAndSettings(lastWordOf(stem)).some((line) => asPath.test(line));
  });

  #lineAt(path: string, line: number): string {
    return this.#linesOf(path)[line - 1] ?? "";
  }

  readonly #textOf = memoize((path: string) => {
    const source = this.workspace.textAt(this.snapshot, path);
    return typeof source === "string" ? "" : source.text;
  });

  readonly #linesOf = memoize((path: string) => this.#textOf(path).split("\n"));

  /** The lines of source whose strings hold a name, and those of settings that do. */
  readonly #stringsAndSettings = memoize((name: string): string[] => {
    const { snapshot } = this;
    const { importStart, importLine } = snapshot.columns;
    const strings = this.#quoted(name)
      .filter(({ file, line }) => !importLine.subarray(importStart[file], importStart[file + 1]).includes(line))
      .map(({ file, line }) => this.#lineAt(snapshot.path(file), line));
    const settings = (this.#inOtherFiles().get(lastWordOf(name)) ?? []).filter((path) => !isProsePath(path));
    const linesOf = (path: string) => [...new Set(this.#linesByName(path).get(lastWordOf(name)))];
    return [...strings, ...settings.flatMap((path) => linesOf(path).map((line) => this.#lineAt(path, line)))];
  });

  /** For each word sought, the files that hold it and are not source. Each file is read once, however many are sought. */
  readonly #inOtherFiles = once(() => {
    const { snapshot } = this;
    const words = [...this.#sought].map((word) => [word]);
    const paths =
      words.length > WORTH_FILTERING ? snapshot.columns.otherPath.all() : filesThatMayHold(snapshot, words, "other");
    const holders = new Map<string, string[]>();
    for (const path of paths) for (const word of this.#linesByName(path).keys()) append(holders, word, path);
    return holders;
  });

  readonly #scanner = once(() => nameScanner(this.#sought));

  readonly #linesByName = memoize((path: string) => this.#scanner()(this.#textOf(path)));

  readonly #unparsed = once(() => {
    const { fileFlags } = this.snapshot.columns;
    return [...fileFlags.keys()].filter((file) => fileFlags[file] & FileFlag.Skipped);
  });

  readonly #quotedRows = once(() => indexRows(this.snapshot.columns.quotedName));

  #quoted(name: string): { file: number; line: number }[] {
    const { quotedStart, quotedLine } = this.snapshot.columns;
    return this.#quotedRows()(hashName(name)).map((row) => ({
      file: ownerOfRow(quotedStart, row),
      line: quotedLine[row],
    }));
  }

  /** A name in quotes is there to be looked up, even where the index binds it; but not in its own definition. */
  #isQuoted(name: string): boolean {
    const quoted = this.#quoted(name);
    const own = quoted.length ? symbolsNamed(this.snapshot, name).map((symbol) => this.snapshot.symbol(symbol)) : [];
    return quoted.some(
      ({ file, line }) => !own.some((symbol) => symbol.file === file && symbol.line <= line && line <= symbol.endLine),
    );
  }

  #mayBeBuilt(name: string): boolean {
    const cuts = [...name.matchAll(BETWEEN_PARTS)].map(({ index }) => index).filter((at) => at > 0);
    return cuts.some((at) => this.#isPart(`${name.slice(0, at)}*`) || this.#isPart(`*${name.slice(at)}`));
  }

  /** Takes `start*` or `*end`. */
  readonly #isPart = memoize((glob: string): boolean => this.#quotedRows()(hashName(glob)).length > 0);

  /** Tells whether a line defines or refers to something of this name. */
  #explainer(name: string): (file: number, line: number) => boolean {
    const { snapshot } = this;
    const { symbolFirstLine, symbolLine, symbolEndLine, refLine } = snapshot.columns;
    const symbols = symbolsNamed(snapshot, name);
    const definitions = groupBy(symbols, (symbol) => snapshot.fileOfSymbol(symbol));
    const references = once(() => {
      const refs = symbols.flatMap((symbol) => referencesTo(snapshot, symbol, this.find));
      return new Set(refs.map((ref) => `${snapshot.fileOfRef(ref)}:${refLine[ref]}`));
    });
    return (file, line) => {
      const directive = languageOfFile(snapshot, file)?.exportingComment;
      const defines = (symbol: number) =>
        line < symbolLine[symbol]
          ? line >= symbolFirstLine[symbol] && !directive?.test(this.#lineAt(snapshot.path(file), line))
          : line <= (this.#unreferenced.has(symbol) ? symbolEndLine : symbolLine)[symbol];
      return definitions.get(file)?.some(defines) || references().has(`${file}:${line}`);
    };
  }
}

function stemOf(path: string): string {
  return baseName(moduleOf(path));
}

/** Without a sigil, or all but the end of a name such as `user-list`. */
function lastWordOf(name: string): string {
  return name.match(/\p{ID_Continue}+/gu)?.at(-1) ?? name;
}

/** The word that stands for a whole name, or -1 for a name too short to have one. */
function wordOf(name: string): number {
  return scanWords(name).at(-1) ?? -1;
}

/** The rows of the index that hold each of `words`, one for each source file, in one pass. */
function rowsByWord({ columns: { word } }: Snapshot, words: number[]): Map<number, number[]> {
  const wanted = new Set(words);
  // Most words are ruled out by their low bits, with no look-up in the set.
  const lowBits = new Uint8Array(1 << 20);
  for (const each of wanted) lowBits[each & 0xfffff] = 1;
  const rows = new Map<number, number[]>();
  for (let row = 0; row < word.length; row++) {
    const each = word[row] >>> COUNT_BITS;
    if (lowBits[each & 0xfffff] && wanted.has(each)) append(rows, each, row);
  }
  return rows;
}

import type { RepoFiles } from "../languages/language.js";
import { baseName } from "../languages/paths.js";
import { isMarkupPath } from "../languages/registry.js";
import { getOrCompute } from "../model/collections.js";
import { SYMBOL_KINDS, type SymbolKind } from "../model/facts.js";
import type { Destination, Handler, Site } from "../model/findings.js";
import { type ClassExpr, columnOf, type Expr, type FunctionExpr, lineOf, type Position } from "../model/slice.js";
import { FileFlag, type Snapshot, type SymbolView } from "../model/snapshot.js";
import { boundAt, symbolDefinedBy, TYPE_KINDS, usedIn } from "./bindings.js";
import type { Framework } from "./framework.js";
import type { Presence } from "./presence.js";
import { OF_FILE, OF_REPO, REPO, Reads } from "./reads.js";

export type BareSymbol = Omit<SymbolView, "signature">;

/** The index as it stands after linking: it has no ranks yet. */
export interface CodeHost {
  snapshot: Snapshot;
  repo: RepoFiles;
  presence: Presence;
  statements(file: number): readonly Expr[];
  exportedNames(file: number): readonly string[];
  /** The discovered files whose paths end in these names. */
  pathsEnding(ending: string): readonly string[];
  symbolsNamed(name: string): readonly number[];
  /** The same by their parents. */
  membersNamed(name: string): ReadonlyMap<number, readonly number[]>;
  symbol(id: number): SymbolView;
  symbolsOf(file: number): readonly SymbolView[];
  basesIn(file: number): ReadonlyMap<number, readonly number[]>;
  /** See `Code.shared`. */
  answers: Map<string, { value: unknown; reads: Reads }>;
}

/**
 * All that a rule may know of the repo. It records what it is asked, so that a task runs again only after an edit that
 * can change an answer; `answers.ts` tells which. Files and symbols are numbered as in the snapshot.
 */
export class Code {
  readonly reads = new Reads();
  readonly #snapshot: Snapshot;

  constructor(private readonly host: CodeHost) {
    this.#snapshot = host.snapshot;
  }

  /** An answer that all tasks share. It must follow from `key` and from what `compute` asks of the `Code` it is given. */
  shared<T>(key: string, compute: (code: Code) => T): T {
    const { value, reads } = getOrCompute(this.host.answers, key, () => {
      const code = new Code(this.host);
      return { value: compute(code), reads: code.reads };
    });
    this.reads.include(reads);
    return value as T;
  }

  /** Every discovered file, indexed or not. */
  get paths(): readonly string[] {
    this.reads.add(REPO, OF_REPO.paths);
    return this.host.repo.paths;
  }

  /** The text of a manifest or a file of settings. */
  read(path: string): string | undefined {
    this.reads.add(REPO, OF_REPO.manifests);
    this.#noteName(path);
    return this.host.repo.read(path);
  }

  /** The indexed file with this path, or -1. */
  fileAt(path: string): number {
    this.#noteName(path);
    return this.#snapshot.fileAt(path);
  }

  /** The discovered file whose path ends in one of these and is nearest to `from`. */
  pathEnding(from: string, ...endings: string[]): string | undefined {
    for (const ending of endings) this.#noteName(ending);
    return nearest(from, endings.flatMap(this.host.pathsEnding), (path) => path);
  }

  /** The same among indexed files, or -1. */
  fileEnding(from: string, ...endings: string[]): number {
    return this.fileAt(this.pathEnding(from, ...endings) ?? "");
  }

  /** The files outside tests that may declare a framework's routes, and whose slices hold more than constants. */
  activeFiles(framework: Framework): number[] {
    const { fileFlags } = this.#snapshot.columns;
    this.reads.add(REPO, OF_REPO.activeFiles + framework.name);
    return [...fileFlags.keys()]
      .filter(
        (file) =>
          (fileFlags[file] & (FileFlag.Active | FileFlag.Test)) === FileFlag.Active &&
          !isMarkupPath(this.path(file)) &&
          this.host.presence.routingAt(this.path(file)).includes(framework),
      )
      .map((file) => this.#use(file, OF_FILE.anything));
  }

  /** The frameworks that apply to a file, those that it imports first. */
  frameworksAt(file: number): readonly Framework[] {
    return this.host.presence.importedFirst(this.path(this.#use(file, OF_FILE.anything)));
  }

  /** The folders whose manifests ask for a framework. */
  foldersOf(framework: Framework): string[] {
    const { presence } = this.host;
    return presence.folders().filter((folder) => presence.declaredIn(folder).includes(framework));
  }

  path(file: number): string {
    return this.#snapshot.path(file);
  }

  family(file: number): string {
    return this.host.repo.languageOf(this.path(file))!.family;
  }

  isTest(file: number): boolean {
    return Boolean(this.#snapshot.columns.fileFlags[file] & FileFlag.Test);
  }

  site(file: number, at: Position): Site {
    return { path: this.path(this.#use(file)), line: lineOf(at), column: columnOf(at) };
  }

  statements(file: number): readonly Expr[] {
    return this.host.statements(this.#use(file, OF_FILE.slice));
  }

  /** The statements, for a caller who picks some by name, and tells which with the next two. */
  definitions(file: number): readonly Expr[] {
    return this.host.statements(this.#use(file, OF_FILE.anything));
  }

  noteDefinition(file: number, name: string): void {
    this.reads.add(file, name);
  }

  noteMembers(file: number, type: string): void {
    this.reads.add(file, OF_FILE.members + type);
  }

  exportedNames(file: number): readonly string[] {
    return this.host.exportedNames(this.#use(file));
  }

  /** The package or namespace that a file says it is part of. */
  packageOf(file: number): string {
    return this.host.repo.header(this.path(this.#use(file, OF_FILE.anything)))?.packageName ?? "";
  }

  /** The file that an import leads to, or else its `ImportTarget`; undefined if the file has no such import. */
  imported(file: number, specifier: string): number | undefined {
    const { importStart, importSpecifier, importTarget } = this.#snapshot.columns;
    for (let row = importStart[this.#use(file, OF_FILE.import + specifier)]; row < importStart[file + 1]; row++) {
      if (importSpecifier.at(row) === specifier) return importTarget[row];
    }
    return undefined;
  }

  /** The symbol that the linker bound a slice's name to, or -1. It was read along with the statement that holds it. */
  bound(file: number, at: Position): number {
    return boundAt(this.#snapshot, file, at);
  }

  /** Its lines may serve to find other things in its file. To keep them, take a `site` or a `handler`. */
  symbol(id: number): SymbolView {
    const symbol = this.bareSymbol(id) as SymbolView;
    this.reads.add(symbol.file, OF_FILE.signature + symbol.name);
    return symbol;
  }

  /** The same for a caller who needs no signature, and so need not run again when a type changes. */
  bareSymbol(id: number): BareSymbol {
    const symbol = this.host.symbol(id);
    this.reads.add(symbol.file, symbol.name);
    return symbol;
  }

  symbolDefinedBy(file: number, expr: FunctionExpr | ClassExpr): SymbolView | undefined {
    const id = symbolDefinedBy(this.#snapshot, file, expr);
    return id < 0 ? undefined : this.symbol(id);
  }

  symbolsOf(file: number): readonly SymbolView[] {
    return this.host.symbolsOf(this.#use(file));
  }

  /** The symbols of this name and one of these kinds, outside tests. */
  named(name: string, kinds: readonly SymbolKind[]): SymbolView[] {
    const { symbolKind } = this.#snapshot.columns;
    this.reads.add(REPO, OF_REPO.symbolsNamed + name);
    return this.host
      .symbolsNamed(name)
      .filter((id) => kinds.includes(SYMBOL_KINDS[symbolKind[id]]) && !this.isTest(this.#snapshot.fileOfSymbol(id)))
      .map((id) => this.symbol(id));
  }

  membersOf({ id, file, name }: BareSymbol): SymbolView[] {
    this.noteMembers(file, name);
    const members: SymbolView[] = [];
    const end = this.#snapshot.columns.symbolStart[file + 1];
    for (let member = id + 1; member < end; member++) {
      if (this.#snapshot.parentOf(member) === id) members.push(this.symbol(member));
    }
    return members;
  }

  /** A type and then the repo's types that it extends or implements, the nearest first. */
  ancestry(type: SymbolView): readonly SymbolView[] {
    return this.shared(`ancestry ${type.id}`, (code) => code.#ancestry(type));
  }

  #ancestry(type: SymbolView): SymbolView[] {
    const found = new Set([type.id]);
    for (const id of found) for (const base of this.host.basesIn(this.symbol(id).file).get(id) ?? []) found.add(base);
    return Array.from(found, (id) => this.symbol(id));
  }

  /** A member that a type declares or inherits. */
  memberOf(type: SymbolView, name: string): SymbolView | undefined {
    const declaredBy = ({ id, file }: SymbolView) => {
      this.noteDefinition(file, name);
      return this.host.membersNamed(name).get(id)?.[0] ?? [];
    };
    const [own] = [type].flatMap(declaredBy);
    const found = own ?? this.ancestry(type).flatMap(declaredBy)[0];
    return found === undefined ? undefined : this.symbol(found);
  }

  /** The symbols of these kinds to which a file has resolved references on these lines, in order. */
  used(file: number, kinds: readonly SymbolKind[], from?: number, to?: number): SymbolView[] {
    this.#use(this.#use(file), OF_FILE.uses);
    return usedIn(this.#snapshot, file, kinds, from, to).map((id) => this.symbol(id));
  }

  /** The same for the types in one symbol's definition. */
  typesUsedBy({ id, file, name, line, endLine }: SymbolView): SymbolView[] {
    return this.shared(`types in ${id}`, (code) => {
      code.#use(file, OF_FILE.typesUsed + name);
      return usedIn(this.#snapshot, file, TYPE_KINDS, line, endLine).map((type) => code.symbol(type));
    });
  }

  /** The name with those of its owners. */
  qualifiedName({ id }: SymbolView): string {
    return this.#snapshot.qualifiedName(id);
  }

  destination({ id, file, path, name }: SymbolView): Destination {
    this.#use(file, OF_FILE.position + name);
    return { path, symbol: id - this.#snapshot.columns.symbolStart[file] };
  }

  handler(symbol: SymbolView): Handler {
    const name = this.#snapshot.qualifiedName(symbol.id);
    this.#use(symbol.file);
    return { name, ...this.destination(symbol), startLine: symbol.line, endLine: symbol.endLine };
  }

  inlineHandler(file: number, { line, endLine }: Pick<FunctionExpr, "line" | "endLine">): Handler {
    return { name: "", path: this.path(this.#use(file)), startLine: line, endLine };
  }

  /** A whole file as a handler, as a page is. */
  fileHandler(file: number): Handler {
    return this.inlineHandler(file, { line: 1, endLine: this.#snapshot.columns.fileLines[file] });
  }

  #use(file: number, question = OF_FILE.text): number {
    this.reads.add(file, question);
    return file;
  }

  #noteName(path: string): void {
    this.reads.add(REPO, OF_REPO.filesNamed + baseName(path));
  }
}

/** The item whose path shares the most folders with `from`; of several, the one with the shortest path. */
export function nearest<Item>(from: string, items: readonly Item[], pathOf: (item: Item) => string): Item | undefined {
  const folders = from.split("/").slice(0, -1);
  const closeness = (item: Item) => {
    const parts = pathOf(item).split("/");
    const shared = parts.findIndex((part, i) => part !== folders[i]);
    return (shared < 0 ? parts.length : shared) - parts.length / 1000;
  };
  return items.reduce<Item | undefined>(
    (best, item) => (best && closeness(best) >= closeness(item) ? best : item),
    undefined,
  );
}

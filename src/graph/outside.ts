// Whether something that the index cannot see may use a symbol: a framework, a base class, or another project.
import { baseName } from "../languages/paths.js";
import { append, memoize, reachable } from "../model/collections.js";
import { ImportFlag, RefKind, SymbolFlag } from "../model/facts.js";
import { hashName } from "../model/hash.js";
import { Hint, moduleAsValue } from "../model/hints.js";
import { Binding, ownerOfRow, type Snapshot } from "../model/snapshot.js";
import { basesOf, isMember, kindOf, languageOfFile } from "./lookup.js";
import type { RefFinder } from "./references.js";

export const enum Reach {
  Decorated,
  /** The runtime or a framework calls whatever has its name. */
  Hook,
  /** Outside code may ask any object for a member of its name. */
  Protocol,
  /** It is, or belongs to, a class with a base that the index does not know. */
  OutsideBase,
  /** It, its class or its module is used as a value. */
  PassedOn,
  /** A framework loads its file. */
  Loaded,
  Published,
  /** Another project can import it as it is. */
  Public,
}

/** What manifests and frameworks say of the repo's files. */
export interface Conventions {
  /** Whether execution starts in a file, or it publishes the API. */
  isEntry(file: number): boolean;
  /** Whether a framework loads it by its place. */
  isLoaded(file: number): boolean;
  /** Whether other projects can import what the file exports, with no entry point passing it on. */
  isPublic(file: number): boolean;
  isHook(file: number, name: string): boolean;
}

/** Whatever follows a class's name and type parameters in its signature, if it is not just empty brackets. */
const HAS_BASE = /^[^\s(<[:]+(<.*>|\[.*\])?(?!\((object)?\)$)\s*(\(|:|<\s|extends\b|implements\b)/;

/** Answers for any number of symbols, and works out only what they bear on. */
export class OutsideUse {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly conventions: Conventions,
    private readonly find: RefFinder,
  ) {}

  reachOf(symbol: number): Reach | undefined {
    const { snapshot } = this;
    const { symbolFlags, symbolName } = snapshot.columns;
    const flags = symbolFlags[symbol];
    const file = snapshot.fileOfSymbol(symbol);
    const parent = snapshot.parentOf(symbol);
    const name = symbolName.at(symbol);
    const language = languageOfFile(snapshot, file)!;
    if (flags & (SymbolFlag.Decorated | SymbolFlag.Provider)) return Reach.Decorated;
    if (language.hooks?.test(name) || this.conventions.isHook(file, name)) return Reach.Hook;
    if (this.#isPassedOn(symbol)) return Reach.PassedOn;
    if (flags & SymbolFlag.Local) return undefined;
    if (!isMember(snapshot, symbol)) return this.#exposure(symbol);

    // A decorator may generate accessors for a private field, or fill it in.
    if (parent >= 0 && symbolFlags[parent] & SymbolFlag.Decorated && kindOf(snapshot, symbol) === "field") {
      return Reach.Decorated;
    }
    if (parent >= 0 && !name.startsWith("#") && this.hasOutsideBase(parent)) return Reach.OutsideBase;
    if (!(flags & SymbolFlag.Exported)) return undefined;
    if (language.calledFromOutside?.test(name)) return Reach.Protocol;
    if (parent < 0) return Reach.Public;
    return this.#reachOfMembers(parent);
  }

  /** Also through the bases that the repo declares. */
  readonly hasOutsideBase = memoize((type: number): boolean =>
    this.ancestorsOf(type).some((each) => {
      if (this.hasHint(each, Hint.OutsideBase)) return true;
      const { kind, signature, file } = this.snapshot.symbol(each);
      const { depth, namesBases } = languageOfFile(this.snapshot, file)!;
      if (namesBases) {
        const interfaces = basesOf(this.snapshot, each, RefKind.Implements).flatMap((base) => this.ancestorsOf(base));
        return interfaces.some((base) => this.hasHint(base, Hint.OutsideBase));
      }
      if (kind !== "class" || !HAS_BASE.test(signature)) return false;
      return depth === "named" || this.#bases(each).length === 0;
    }),
  );

  /** A type, and all that it extends within the repo. */
  ancestorsOf(type: number): number[] {
    return reachable([type], (each) => this.#bases(each));
  }

  /** A type, and all that extends it. */
  descendantsOf(type: number): number[] {
    return reachable([type], (each) => this.#usersOf(each, RefKind.Extends));
  }

  /** Whether a hint stands in a symbol or in what it nests. */
  hasHint(symbol: number, hint: Hint): boolean {
    return this.#hinted(hint).has(symbol);
  }

  /** The files in which a hint stands. */
  readonly filesWith = memoize((hint: string) => new Set(this.#hints(hint).map((ref) => this.snapshot.fileOfRef(ref))));

  readonly #bases = memoize((type: number) => basesOf(this.snapshot, type));

  readonly #hinted = memoize((hint: Hint) => new Set(this.#hints(hint).flatMap((ref) => this.#enclosing(ref))));

  #hints(hint: string): number[] {
    return this.find(hashName(hint)).filter((ref) => this.snapshot.columns.refKind[ref] === RefKind.Hint);
  }

  /** The symbols around a reference, the innermost first. */
  #enclosing(ref: number): number[] {
    const { snapshot } = this;
    const symbols: number[] = [];
    for (let at = snapshot.symbolAround(ref, snapshot.fileOfRef(ref)); at >= 0; at = snapshot.parentOf(at))
      symbols.push(at);
    return symbols;
  }

  #refsTo(symbol: number, ...kinds: RefKind[]): number[] {
    const { refBinding, refKind } = this.snapshot.columns;
    return this.find(symbol).filter((ref) => refBinding[ref] !== Binding.Unbound && kinds.includes(refKind[ref]));
  }

  #usersOf(symbol: number, kind: RefKind): number[] {
    return this.#refsTo(symbol, kind).flatMap((ref) => this.#enclosing(ref).slice(0, 1));
  }

  #isPassedOn(symbol: number): boolean {
    const { snapshot } = this;
    const { refLine, refColumn, symbolName } = snapshot.columns;
    const kind = kindOf(snapshot, symbol);
    if (kind !== "function" && kind !== "method" && kind !== "class") return false;
    // In `Shape.unit()` the next reference follows at once, and the class goes nowhere.
    const width = symbolName.at(symbol).length + 2;
    const qualifies = (ref: number) => refLine[ref + 1] === refLine[ref] && refColumn[ref + 1] - refColumn[ref] < width;
    return this.#refsTo(symbol, RefKind.Read).some((ref) => !qualifies(ref));
  }

  /** What may call any public member of a type. An instance of a subclass has those members too. */
  readonly #reachOfMembers = memoize((type: number): Reach | undefined => {
    const { snapshot } = this;
    const family = this.descendantsOf(type);
    if (family.some((each) => this.hasOutsideBase(each))) return Reach.OutsideBase;
    if (family.some((each) => this.#isPassedOn(each))) return Reach.PassedOn;
    // A type is handed out by whatever names it in a signature.
    const holders = new Set(family);
    for (const holder of holders) {
      const reach = snapshot.parentOf(holder) < 0 ? this.#exposure(holder) : undefined;
      if (reach !== undefined) return reach;
      if (snapshot.parentOf(holder) >= 0) holders.add(snapshot.parentOf(holder));
      for (const user of this.#usersOf(holder, RefKind.Type)) holders.add(user);
    }
    return undefined;
  });

  /** How a top-level symbol is in sight from outside: through its own file, or one that passes it on. */
  readonly #exposure = memoize((symbol: number): Reach | undefined => {
    const { snapshot } = this;
    const { symbolFlags, refKind } = snapshot.columns;
    const home = snapshot.fileOfSymbol(symbol);
    if (!(symbolFlags[symbol] & SymbolFlag.Exported)) return undefined;
    if (this.conventions.isPublic(home)) return Reach.Public;
    if (symbolFlags[symbol] & SymbolFlag.Default && this.#importers(home, ImportFlag.Dynamic).length)
      return Reach.PassedOn;
    const exporters = this.#refsTo(symbol, RefKind.Export, RefKind.Import)
      .map((ref) => ({ file: snapshot.fileOfRef(ref), exports: refKind[ref] === RefKind.Export }))
      .filter(({ file, exports }) => exports || this.#standsForFolder(file))
      .map(({ file }) => file);
    return [home, ...exporters].map(this.#exposureOfFile).find((reach) => reach !== undefined);
  });

  readonly #exposureOfFile = memoize((home: number): Reach | undefined => {
    const files = new Set([home]);
    for (const file of files) {
      if (this.conventions.isLoaded(file)) return Reach.Loaded;
      if (this.conventions.isEntry(file)) return Reach.Published;
      if (this.filesWith(moduleAsValue(this.snapshot.path(file))).size > 0) return Reach.PassedOn;
      for (const importer of this.#importers(file, ImportFlag.Wildcard)) files.add(importer);
    }
    return undefined;
  });

  #standsForFolder(file: number): boolean {
    return Boolean(languageOfFile(this.snapshot, file)?.folderFile?.test(baseName(this.snapshot.path(file))));
  }

  #importers(file: number, flag: ImportFlag): number[] {
    return this.#importersBy(flag).get(file) ?? [];
  }

  readonly #importersBy = memoize((flag: ImportFlag) => {
    const { importStart, importFlags, importTarget } = this.snapshot.columns;
    const importers = new Map<number, number[]>();
    for (let row = 0; row < importFlags.length; row++) {
      if (importFlags[row] & flag) append(importers, importTarget[row], ownerOfRow(importStart, row));
    }
    return importers;
  });
}

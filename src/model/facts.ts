import type { Slice } from "./slice.js";
import type { Term } from "./terms.js";

/** All that Graft keeps of one file. It follows from the file's language and content alone. */
export interface Facts {
  /** In source order, so a parent comes before its members. */
  symbols: SymbolFact[];
  imports: ImportFact[];
  exports: ExportFact[];
  /** `REF_STRIDE` numbers a reference; see `RefField`. */
  refs: Int32Array;
  /** See `terms.ts`. */
  terms: Int32Array;
  /** The names that terms mention. */
  names: string[];
  /** See `countWords`. */
  words: Uint32Array;
  /** See `checksumOfText`. Of the text with its secrets masked. */
  checksum: number;
  /** See `gramFilter`. */
  grams: Uint32Array;
  /** The names that stand as code in its strings: for each, its `hashName` and then its line. */
  quoted: Uint32Array;
  /** It has its hashes and its symbols'. Only a comparison of versions reads them, so a first index leaves them out. */
  isHashed: boolean;
  /** Over the whole file's syntax, blind to layout and comments. */
  syntaxHash: number;
  /** The same over the code that is in no symbol. */
  outsideHash: number;
  lines: number;
  /** The first few lines that the parser could not read. */
  errorLines: number[];
  /** The package or namespace that the file says it is part of. */
  packageName: string;
  /** Marked as a generator's output. */
  generated: boolean;
  slice: Slice;
}

/** Asking for no more than `symbols` may spare a parse; see `Facts.isHashed`. */
export type FactsNeed = "hashes" | "symbols";

export const SYMBOL_KINDS = [
  "function",
  "class",
  "method",
  "interface",
  "type",
  "enum",
  "variable",
  "constant",
  "field",
  "property",
  "constructor",
  "variant",
  "struct",
  "trait",
  "impl",
  "module",
  "macro",
  "heading",
  "key",
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export const enum SymbolFlag {
  /** Visible outside its file or package; for a member, not private. */
  Exported = 1,
  Static = 2,
  /** Declared inside a function or an expression. */
  Local = 4,
  /** Has a decorator, annotation or attribute, through which a framework may reach it. */
  Decorated = 8,
  /** Is, or sits in, a test that shares its file with other code. */
  Test = 16,
  /** Declared with no body: abstract, ambient or an interface's member. */
  Abstract = 32,
  /** Supplies the value of parameters that bear its name, as a pytest fixture does. */
  Provider = 64,
  /** The file's default export. */
  Default = 128,
  /** Shares its name with another symbol of its parent. Only the linker sees this one and those below. */
  Namesake = 256,
  /** No other file can name it. */
  Private = 512,
  /** Its value is an `Op.Extension`, and it is found through the receiver's type. */
  Extension = 1024,
  /** A type whose name also stands for its one instance. */
  Singleton = 2048,
  /** One of several declarations of a type; see `PARTS`. */
  Partial = 4096,
}

/** The member by which the linker finds a type's constructors, whatever the language calls them. */
export const CONSTRUCTOR = "(constructor)";

/** What a top-level partial type exports under this name is the module that holds its other parts. */
export const PARTS = "(parts)";

/** With the rule `classObjects`: a generated member for each module whose instance methods are the class's own. */
export const EXTENDED = "(extended)";
/** With the same rule: one for each module that holds constants of the class. */
export const NAMESPACE = "(namespace)";

/** What a definition exports under this name denotes the declarations among which its prototype is. */
export const PROTOTYPES = "(prototypes)";

export interface SymbolFact {
  name: string;
  kind: SymbolKind;
  flags: number;
  /** The index of the enclosing symbol, or -1. */
  parent: number;
  /** The type that it is a member of while declared apart from it, as a Go method is; otherwise empty. */
  owner: string;
  /** Where the name stands. Lines and columns are 1-based. */
  line: number;
  column: number;
  /** The first line of its doc comment, its decorators or itself. */
  firstLine: number;
  endLine: number;
  /** The declaration from its name up to its body, on one line and within 199 characters, or 799 for a class. Overloads fold into one symbol. */
  signature: string;
  /** Over the syntax outside and inside the body, blind to layout, comments, the name and nested symbols. */
  signatureHash: number;
  bodyHash: number;
  /** Its value; for a type alias, the type that it stands for. */
  value: Term;
  /** A list of the types that it extends or implements. */
  bases: Term;
  /** A list of its type parameters. */
  typeParameters: Term;
  /** The type that it, or for an `impl` its members, are added to. */
  extending: Term;
}

export const enum ImportFlag {
  TypeOnly = 1,
  /** Loaded when the code runs, not when the file loads. */
  Dynamic = 2,
  /** Declares a child module, as Rust's `mod x;` does. It loads the file and uses nothing. */
  ChildModule = 4,
  /** May well name no module, as `b` in Python's `from a import b`. Dropped if it names none. */
  Tentative = 8,
  CommonJs = 16,
  /** Bound by an import of something inside it, as `a` is by Python's `import a.b`. No dependency by itself. */
  Implied = 32,
  /** Bound under a name of the importer's choice. */
  Renamed = 64,
  /** Passes on all of the module's names. */
  Wildcard = 128,
}

export interface ImportFact {
  specifier: string;
  line: number;
  flags: number;
}

/** The name of an export that passes on all names of its term. */
export const EVERY_NAME = "*";
/** The name of an export that stands for the module itself, as `module.exports = x` does. */
export const WHOLE_MODULE = "=";

/** Starts the name of an export that every file sees without importing it. */
export const AMBIENT_PREFIX = "~";
/** Starts the name of an export under which a provider serves, where that is not its own name. */
export const PROVIDER_PREFIX = "@";

/** Starts the name of an export that brings into a namespace what is declared elsewhere. */
export const USING_PREFIX = "+";

/** An export's name without its `Module.prefix`. */
export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export interface ExportFact {
  name: string;
  term: Term;
  /** The index of the namespace that exports it or the type that it is a generated member of, or -1 for the file. */
  owner: number;
  /** Reached by its name only, not by a wildcard. */
  unlisted: boolean;
}

/** `override` is no use: it ties a member (`within`) to the one that it overrides or implements. */
export const REF_KINDS = [
  "read",
  "call",
  "new",
  "import",
  "export",
  "type",
  "write",
  "extends",
  "implements",
  "jsx",
  "override",
  "hint",
  "request",
  "named",
] as const;

/** Indexes of `REF_KINDS`. */
export const enum RefKind {
  Read,
  Call,
  New,
  Import,
  Export,
  Type,
  Write,
  Extends,
  Implements,
  Jsx,
  Override,
  /** See `hints.ts`. */
  Hint,
  /** An HTTP request that reaches the target. */
  Request,
  /** A string or a convention that names the target. */
  Named,
}

/** A call, a construction, or a component's tag. */
export function isInvocation(kind: RefKind): boolean {
  return kind === RefKind.Call || kind === RefKind.New || kind === RefKind.Jsx;
}

/** Whether references of this kind come from frameworks' rules, not from the linker. */
export function isByRule(kind: RefKind): boolean {
  return kind === RefKind.Request || kind === RefKind.Named;
}

/** Whether a reference of this kind is a name in the source. */
export function isWritten(kind: RefKind): boolean {
  return kind !== RefKind.Override && kind !== RefKind.Hint;
}

export const enum RefField {
  Term,
  Line,
  Column,
  Kind,
  /** The index of the enclosing symbol, or -1. */
  Within,
}
export const REF_STRIDE = 5;

import type { Facts, ImportFact } from "../model/facts.js";
import type { ImportRules } from "./import-rules.js";
import type { Syntax } from "./reading/reader.js";

/** For a language that only a scanner reads; see `Syntax.finish`. */
export const NO_GRAMMAR = "none";

/** What a query needs to know of a language. The code that reads it loads only when a file has to be parsed or linked. */
export interface Language {
  name: string;
  /** Its parser's folder in `grammars/`, if that is not its name; or `NO_GRAMMAR`. */
  grammar?: string;
  /** V8's optimising compiler takes seconds and up to 0.6 GB on its grammar's lexer, or, if `ruinous`, 3 GB. */
  optimising?: "costly" | "ruinous";
  title: string;
  /** What editors call it, where that is neither its name nor an extension. */
  editorNames?: string[];
  /** A buffer's `format`, if that is not its name. */
  shortName?: string;
  /** Source that defines `probe`, to show that the parser works. */
  sample?: string;
  /** Languages of one family import one another and share a resolver. */
  family: string;
  /** In lower case, with the dot. */
  extensions: string[];
  /** Its files are those whose paths match, whatever language their extension gives. */
  paths?: RegExp;
  /** A file is no program, but a template or a schema. It is never a test, and any word in it may mention a symbol. */
  isMarkup?: boolean;
  /**
   * `resolved`: references are bound by scope, import and type. `named`: they match by name and are only possible.
   * `outline`: files are outlined when read, but not indexed.
   */
  depth: "resolved" | "named" | "outline";
  /** The base names of files that steer import resolution. */
  manifests?: RegExp;
  /** A manifest that a build writes, at the root or in one of its `folders`. It is read even if git ignores it. */
  builtManifest?: { name: string; folders: RegExp };
  /** The base names of the files that set up a build and do not end as settings usually do. */
  buildFiles?: RegExp;
  /** A traceback gives the frame that failed last, not first. */
  tracebackEndsAtFault?: boolean;
  /** Paths of test files, beyond the test folders common to all languages. */
  testFiles?: RegExp;
  /** The base names of files that stand for their folder. */
  folderFile?: RegExp;
  /** The name, less its extension, of the file that an import of a folder means. */
  folderModule?: string;
  /** A file sees nothing of its folder unless it imports it. */
  importsNeighbours?: boolean;
  /** A file that exports nothing is a script, whose names any other may use. */
  hasScripts?: boolean;
  /** A base is always named, never computed, so a class with no reference to one has none. */
  namesBases?: boolean;
  /** Some references are matched by name with the declarations of any file. */
  matchesByName?: boolean;
  /** A type implements an interface by having its methods, without saying so. */
  implicitInterfaces?: boolean;
  /** Names that the runtime or common frameworks call without any reference in the code. */
  hooks?: RegExp;
  /** Further members that outside code may call on an object whose class has no outside base. Without it, any member. */
  calledFromOutside?: RegExp;
  /** Members that the runtime calls in place of one that an object lacks. */
  catchAll?: RegExp;
  /** What runs a file's top-level code. Without it, so does the use of one of its symbols. */
  loadedBy?: "import" | "import, with its packages" | "import of its folder";
  /** A string names a member only for a test that runs a `Hint.ComputedCall`. */
  hintsComputedCalls?: boolean;
  /** Paths of the modules that some syntax calls with no import; see `Hint.ImplicitRuntime`. */
  implicitRuntime?: RegExp;
  /** Whether other projects can import what a file exports, with no entry point passing it on. By default they can. */
  canBeImported?(path: string, repo: RepoFiles): boolean;
  /** Paths of files that only declare what is defined elsewhere. */
  declarationFiles?: RegExp;
  /** A declaration and its definition may stand apart. The definition is then linked to it as an override is. */
  prototypes?: boolean;
  /** A comment above a definition that makes it known to code in another language. */
  exportingComment?: RegExp;
  /** A file in `grammars/` that declares, in the language itself, as much of its built-in types as linking needs. */
  prelude?: string;
  load(): Promise<LanguageSupport>;
  describeProject?(repo: RepoFiles): Promise<ProjectDescription>;
}

export interface LanguageSupport {
  /** How to read the language's syntax trees. */
  syntax(language: Language): Syntax;
  rules?: LinkRules;
  createResolver?(repo: RepoFiles): Resolver;
  /** What other projects could import by an old manifest, and cannot by the new. */
  lostEntryPoints?(path: string, before: string, after: string): { name: string; reason: string }[];
}

/** The members and habits through which a language's objects do more than hold their own members. */
export interface LinkRules {
  /** A function may stand for an interface with one abstract method. */
  functionalInterfaces?: boolean;
  /** Runs when an instance is called. */
  callMember?: string;
  /** Gives the type of every member that is not declared, as an index signature does. */
  anyMember?: string;
  /** Names the type that is searched for members that are not declared, as a smart pointer's target is. */
  forwardMember?: string;
  /** The export that stands for the module itself where the module has none of this name. */
  defaultExport?: string;
  /** Functions of one name are distinct declarations, told apart by their arguments. */
  overloads?: boolean;
  /** A value is of a type only if its class says so, and declarations of one name never merge. */
  nominal?: boolean;
  /** Code may use a member that only a subtype of its receiver's type has. It needs `nominal`. */
  duckTyped?: boolean;
  /** A class is an object with methods of its own, and any file may add to it. See `EXTENDED` and `NAMESPACE`. */
  classObjects?: boolean;
  /** Files see what they include as text, and these are compiled by themselves; see `link/includes/`. It needs `nominal`. */
  translationUnits?: RegExp;
  /** The names of the types that every value has. */
  rootTypes?: readonly string[];
  /** Extensions apply to the receivers in scope, and a call passes over a scope where nothing takes its arguments. */
  implicitReceivers?: boolean;
  /** Labels are part of a function's name, and arguments keep the order of its parameters. */
  argumentLabels?: boolean;
  /** An `impl` may extend any type, and its members are extensions. */
  extensionBlocks?: boolean;
  /** A wildcard import brings in what its module passes on, and may be a record of some names. */
  reexports?: boolean;
  /** Holds the object that a type's name stands for as a value. */
  companionMember?: string;
  /** Has the type of the values that convert to its class unasked. */
  conversionMember?: string;
  /** The name under which a member that is not declared may be a property or its accessor. `sought` is a `Lookup`'s. */
  accessorAlias?(name: string, sought: number): string | undefined;
  /** A field and a method may share a name: calls mean the method, and other uses the field. */
  separateCallables?: boolean;
  /** Type variables are declared apart from the functions that use them. */
  freeTypeVariables?: boolean;
  /** Of an ambient module, only the exports with `AMBIENT_PREFIX` are in sight. */
  declaresAmbient?: boolean;
  /** A wildcard import brings in unlisted exports too. */
  wildcardsSeeAll?: boolean;
  /** The outside packages whose names the prelude declares, whatever path leads to them. */
  standardLibrary?: RegExp;
  /** A macro may declare a name out of sight, so an undeclared one need not be the platform's. */
  macrosDeclare?: boolean;
  /** The repo's traits can be implemented for outside types, so a member of one may be a trait's. */
  openTypes?: boolean;
  /** Outside base classes that call no member of a subclass but its `Language.hooks`. */
  passiveBases?: RegExp;
}

export interface ProjectDescription {
  name?: string;
  /** Files where execution starts or that publish the project's API, the main one first. */
  entryPoints: string[];
  /** The outside packages that the manifests ask for. */
  stack: string[];
}

/** The repo as a resolver may see it. Paths are relative to the root and use `/`. */
export interface RepoFiles {
  /** The absolute path of the root. */
  root: string;
  /** Every discovered file, indexed or not, in path order. */
  paths: readonly string[];
  has(path: string): boolean;
  /** For an indexed file, that may follow from the config or from its first line. */
  languageOf(path: string): Language | undefined;
  /** The text of a manifest or other discovered file. The index depends on it from then on. */
  read(path: string): string | undefined;
  /** What an indexed file says of its own place: `Facts.packageName` and its imports. */
  header(path: string): Pick<Facts, "packageName" | "imports"> | undefined;
  /** Names a manifest that could not be understood. Only making a resolver and `resolve` may be the first to do so. */
  report(path: string, detail: string): void;
  /** What frameworks add for the apps whose own folder this is. */
  importRules?(folder: string): readonly ImportRules[];
}

export interface Module {
  kind: "module";
  /** The same for every resolution to this module, such as its file's or folder's path. */
  id: string;
  /** The files whose exports are its members. A package may have many, a namespace package none. */
  files: readonly string[];
  /** It is imported whole, so an import depends only on the files whose symbols get used. */
  isPackage?: boolean;
  /** Starts the names of its exports, where one file may add to several modules. */
  prefix?: string;
  /** For a set of files that is too large to list. Its `id` changes with the set. */
  holds?(path: string): boolean;
}

export type Resolution =
  | Module
  /** `name` is the outside package, such as `react`. An undeclared one is only a guess, and is listed as unresolved. */
  | { kind: "external"; name: string; isUndeclared?: boolean }
  /** A file of the repo that no language indexes. */
  | { kind: "asset"; path: string }
  | { kind: "unresolved" };

export const UNRESOLVED: Resolution = { kind: "unresolved" };

/** How a language's toolchain finds modules. It lives for one link, so it may keep what it has worked out. */
export interface Resolver {
  resolve(from: string, imported: ImportFact): Resolution;
  /** The module that `module.name` means where the module exports no such name. */
  submodule?(module: Module, name: string): Module | undefined;
  /** Modules whose exports `from` sees without importing them, the nearest first. */
  ambient?(from: string): readonly Module[];
  /** Modules whose plain exports a build imports into `from` wherever it names one. */
  autoImports?(from: string): readonly Module[];
  /** The file of such a module whose default export goes by this name. */
  defaultExporter?(module: Module, name: string): Module | undefined;
  /** The module that a bare name means where nothing else defines it, as a crate's name does. */
  rootModule?(from: string, name: string): Resolution | undefined;
  /** The project that `file` is compiled in, then those that it sees. With none, it sees all and all see it. */
  projects?(file: string): readonly Module[];
  /** The file and all that it includes, at any remove. */
  included?(file: string): Module;
  /** Something, if some file is or includes both. */
  compiledWith?(file: string, other: string): Module | undefined;
  /** The files that may add members to the types that `file` declares. With `nominal`, it exports every extension by name. */
  extenders?(file: string): Module | undefined;
  /** Modules whose providers (see `SymbolFlag.Provider`) serve `from`, the nearest first. */
  providers?(from: string): readonly Module[];
}

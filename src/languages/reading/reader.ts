import {
  type ExportFact,
  type Facts,
  type ImportFact,
  RefKind,
  type SymbolFact,
  SymbolFlag,
  type SymbolKind,
} from "../../model/facts.js";
import { NO_NODE, type Node, type SyntaxTree } from "../../model/syntax.js";
import { NOTHING, Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { ContractRules } from "./contracts.js";
import { Flow } from "./flow.js";
import type { Layout } from "./layout.js";
import { isMasked, unmask } from "./mask.js";
import { type Captures, NO_CAPTURES } from "./query.js";
import type { RenameRules } from "./renaming.js";
import { type Occurrence, Scopes, Space } from "./scopes.js";
import { TermSpace, TermTable } from "./term-table.js";

/** What a capture means. It reads the node, children and all, and returns the node's value or type. */
export type Handler = (r: Reader, node: Node, expected: Term, captures: Captures) => Term | undefined;

/** How to read one language. */
export interface Syntax {
  /** Files in `grammars/`. A node that no pattern matches only has its children read. */
  queries: string[];
  /** By root capture. `outside`, `nothing`, `inner`, `return`, `scope` and `skip` are there for every language. */
  handlers: Record<string, Handler>;
  /** Reads the root, where there is more to do than to read its children. */
  readFile?(r: Reader): void;
  /** A variable's scope takes in the code above its declaration. */
  localsHoist?: boolean;
  /** A type's bases may be named by an `impl`, and its members there override those of all its bases. */
  addsBasesElsewhere?: boolean;
  /** Node types that belong to the definition inside them, such as `export` statements. */
  wrappers?: readonly string[];
  /** Node types that, like comments, belong to the definition after them. */
  leaders?: readonly string[];
  /** False for a text that holds nothing for the grammar. Its tree is then a bare root, and no grammar is loaded. */
  hasCode?(text: string): boolean;
  /** Adds to the facts what a scanner finds in the text. */
  finish?(facts: Facts, tree: SyntaxTree): void;
  /** Rewrites a text before it is parsed, keeping every offset. */
  prepare?(text: string): string;
  /** The same, tried only when the grammar rejects a text. */
  repair?(text: string): string;
  /** Finds (with flags `gm`) the lines that start a top-level declaration, to recover from an unclosed bracket. */
  topLevel?: RegExp;
  /** The external tokens, by their place in the grammar's list, that its scanner must not try after an error. */
  notInRecovery?: readonly number[];
  layout?: Layout;
  contracts?: ContractRules;
  renaming?: RenameRules;
  /** The other language that a node is written in. */
  embeddedAt?(tree: SyntaxTree, node: Node): Embedded | undefined;
}

export interface Embedded {
  language: string;
  reason: "tagged_template" | "jsx_syntax" | "fenced_code_block";
}

/** What reads each node type. */
export type Dispatch = Handler[];

/** The syntax behind a symbol. */
export interface Definition {
  node: Node;
  /** The node of its name. With `label`, only where it stands. */
  name: Node;
  label?: string;
  kind: SymbolKind;
  flags?: number;
  /** The signature ends here, and changes from here on are changes of the body. */
  body?: Node;
  /** Where the signature goes on after the name, to pass over such syntax as `= function`. */
  signatureFrom?: Node;
  /** A type written before the name. The signature gives it after. */
  type?: Node;
  /** The same, where no one node is all of it. */
  typeText?: string;
  /** The enclosing symbol, if that is not the one being read. */
  parent?: number;
  /** For one that is only a stretch of its node's text: the offsets of its name and its end, and its signature. */
  span?: { start: number; end: number; signature: string };
}

/** The function being read. */
export interface Frame {
  returns: Term[];
  yields: Term[];
  /** The type that its results are expected to have. */
  expected: Term;
}

export interface OpenClass {
  symbol: number;
  /** By name; -1 for one that the class body declares further down. */
  members: Map<string, number>;
  /** Its fields are instances of it. */
  isEnum?: boolean;
}

const TERM_SPACE = new TermSpace();

/** One pass over one file's tree: what handlers call to state its symbols, imports and references. */
export class Reader {
  /** Valid until the next reader is made. */
  readonly terms: TermTable;
  readonly flow: Flow;
  /** Whether any of the source must pass through `unmask` before it is stored. */
  readonly isMasked: boolean;
  readonly scopes: Scopes;
  readonly symbols: SymbolFact[] = [];
  /** By symbol. Overloads give one symbol several. */
  readonly definitions: Definition[][] = [];
  readonly imports: ImportFact[] = [];
  readonly exports: ExportFact[] = [];
  /** Term, offset, kind and enclosing symbol of each reference. */
  readonly refs: number[] = [];
  /** Pairs of a variable and a value assigned to it. */
  readonly assignments: Term[] = [];
  /** Variables whose declared type outranks what is assigned to them. */
  readonly typed = new Set<Term>();
  packageName = "";
  /** The symbol being read, or -1. */
  within = -1;
  /** What `this` or `self` is here. */
  self: Term = UNKNOWN;
  frame: Frame | undefined;
  /** The class being read, where assigning to a member of `self` declares a field. */
  openClass: OpenClass | undefined;

  constructor(
    readonly tree: SyntaxTree,
    readonly syntax: Syntax,
    private readonly dispatch: Dispatch,
    occurrences?: Occurrence[],
  ) {
    this.terms = new TermTable(TERM_SPACE, tree.after[0] >> 1);
    this.flow = new Flow(this.terms);
    this.isMasked = isMasked(tree.source);
    this.scopes = new Scopes(this.terms, occurrences);
  }

  /** Reads a node and returns its value or type. `expected` is the type that its place asks for. */
  visit(node: Node, expected: Term = UNKNOWN): Term {
    if (node < 0) return UNKNOWN;
    return this.dispatch[this.tree.type[node]](this, node, expected, NO_CAPTURES) ?? UNKNOWN;
  }

  visitChildren(node: Node, except: Node = NO_NODE): void {
    if (node < 0) return;
    const { after, type } = this.tree;
    const { named } = this.tree.vocabulary;
    for (let child = node + 1, end = after[node]; child < end; child = after[child]) {
      if (named[type[child]] && child !== except) this.visit(child);
    }
  }

  visitField(node: Node, field: string, expected: Term = UNKNOWN): Term {
    return this.visit(this.tree.child(node, field), expected);
  }

  visitAll(nodes: readonly Node[], expected: Term = UNKNOWN): Term[] {
    const values: Term[] = [];
    for (let i = 0; i < nodes.length; i++) values.push(this.visit(nodes[i], expected));
    return values;
  }

  /** Adds a symbol and returns its index. Its name is not yet in any scope. */
  define(definition: Definition): number {
    const { node, label, kind, flags = 0, body = NO_NODE, signatureFrom = NO_NODE, type = NO_NODE } = definition;
    const { typeText, span } = definition;
    const parent = definition.parent ?? this.within;
    const inherited = parent < 0 ? 0 : this.symbols[parent].flags & (SymbolFlag.Local | SymbolFlag.Test);
    const local = this.frame && definition.parent === undefined ? SymbolFlag.Local : 0;
    const name = label ?? this.tree.text(definition.name);
    // Handlers write definitions in many shapes, and what reads them is faster with one.
    this.definitions.push([
      { node, name: definition.name, label, kind, flags, body, signatureFrom, type, typeText, span },
    ]);
    return (
      this.symbols.push({
        name: this.isMasked ? unmask(name) : name,
        kind,
        flags: flags | inherited | local,
        parent,
        owner: "",
        line: 0,
        column: 0,
        firstLine: 0,
        endLine: 0,
        signature: "",
        signatureHash: 0,
        bodyHash: 0,
        value: UNKNOWN,
        bases: UNKNOWN,
        typeParameters: UNKNOWN,
        extending: UNKNOWN,
      }) - 1
    );
  }

  /** Adds a symbol and puts its name in scope. */
  declare(definition: Definition, space: Space = Space.Any, scope = this.scopes.current): number {
    const symbol = this.define(definition);
    this.scopes.bind(this.symbols[symbol].name, definition.name, this.symbolTerm(symbol), space, scope);
    return symbol;
  }

  /** The latest symbol beside the point being read, if it has this name: the one that an overload continues. */
  precedingSibling(name: string): number {
    let symbol = this.symbols.length - 1;
    while (symbol > this.within && this.symbols[symbol].parent !== this.within) symbol = this.symbols[symbol].parent;
    return symbol > this.within && this.symbols[symbol].name === name ? symbol : -1;
  }

  symbolTerm(symbol: number): Term {
    return this.terms.make(Op.Symbol, symbol);
  }

  /** Runs `read` with `symbol` as the enclosing one; -1 leaves that as it is. */
  inside<T>(symbol: number, read: () => T): T {
    const outer = this.within;
    if (symbol >= 0) this.within = symbol;
    const result = read();
    this.within = outer;
    return result;
  }

  /** Runs `read` as the body of a function and returns what its `return` and `yield` handlers gathered. */
  inFunction(expected: Term, read: () => void): Frame {
    const outer = this.frame;
    const frame: Frame = { returns: [], yields: [], expected };
    const mark = this.flow.open();
    this.frame = frame;
    read();
    this.frame = outer;
    this.flow.close(mark, false);
    return frame;
  }

  /** Declares a variable that is no symbol. With `typed`, `value` is its declared type and assignments leave it be. */
  local(name: Node, value: Term, typed = false, scope = this.scopes.current): Term {
    const term = this.terms.unique(Op.Local, value);
    if (typed) this.typed.add(term);
    this.scopes.bind(this.tree.text(name), name, term, Space.Value, scope);
    return term;
  }

  /** Declares a type parameter. Give it its bound and default as operands 2 and 3 of the result. */
  typeParameter(name: Node): Term {
    const text = this.tree.text(name);
    const term = this.terms.unique(Op.TypeParameter, this.terms.name(text));
    this.scopes.bind(text, name, term, Space.Type);
    return term;
  }

  /** Widens a variable, wherever it turns out to be declared, by a value assigned to it. */
  assign(variable: Term, value: Term): void {
    if (value !== NOTHING) this.assignments.push(variable, value);
  }

  /** Notes `self.name = value`, which declares a field of the open class unless it has that member. Returns a new field. */
  assignField(definition: Omit<Definition, "kind" | "parent">, value: Term): number {
    if (!this.openClass) return -1;
    const { symbol: parent, members } = this.openClass;
    const name = this.tree.text(definition.name);
    const known = members.get(name);
    if (known !== undefined) {
      if (known >= 0 && this.symbols[known].kind === "field") this.assign(this.symbolTerm(known), value);
      return -1;
    }
    const field = this.define({ ...definition, kind: "field", parent });
    this.symbols[field].value = value;
    members.set(name, field);
    return field;
  }

  /** Reads a name as a reference and returns what it means. */
  use(name: Node, kind: RefKind = RefKind.Read, space: Space = Space.Value): Term {
    return this.reference(this.scopes.lookup(this.tree.text(name), name, space), name, kind);
  }

  /** Reads the name in `object.name` as a reference and returns the member. */
  useMember(object: Term, name: Node, kind: RefKind = RefKind.Read): Term {
    return name < 0 ? UNKNOWN : this.reference(this.terms.member(object, this.tree.text(name)), name, kind);
  }

  /** Notes that `node` refers to whatever `term` denotes. For overloads to be told apart, pass the call. */
  reference(term: Term, node: Node, kind: RefKind): Term {
    return this.referenceAt(term, this.tree.start[node], kind);
  }

  referenceAt(term: Term, offset: number, kind: RefKind): Term {
    if (this.terms.op(term) !== Op.Local) this.refs.push(term, offset, kind, this.within);
    return term;
  }

  /** Notes an import and returns its module. */
  import(specifier: string, node: Node, flags = 0): Term {
    return this.terms.make(
      Op.Import,
      this.imports.push({ specifier: unmask(specifier), line: this.tree.line(node), flags }) - 1,
    );
  }

  export(name: string, term: Term, owner = -1, unlisted = false): void {
    this.exports.push({ name: unmask(name), term, owner, unlisted });
  }

  /**
   * Reads a call's arguments and returns the call. Callbacks and literals among them are told what the callee expects,
   * where `wantsContext` picks them.
   */
  call(
    callee: Term,
    args: readonly Node[],
    typeArguments: readonly Term[],
    wantsContext: (argument: Node) => boolean,
  ): Term {
    const { terms } = this;
    let call = UNKNOWN;
    const values: Term[] = [];
    for (let index = 0; index < args.length; index++) {
      const isTold = callee !== UNKNOWN && wantsContext(args[index]);
      if (isTold) call ||= terms.placeholder();
      values.push(this.visit(args[index], isTold ? terms.make(Op.Argument, call, index) : UNKNOWN));
    }
    const result = terms.call(callee, values, typeArguments);
    return call ? terms.fill(call, result) : result;
  }
}

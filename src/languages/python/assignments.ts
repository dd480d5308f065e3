import { RefKind, type SymbolKind } from "../../model/facts.js";
import { NO_NODE, type Node } from "../../model/syntax.js";
import { NOTHING, Op, type Term, UNKNOWN } from "../../model/terms.js";
import type { Handler, Reader } from "../reading/reader.js";
import { type Scope, ScopeKind, Space } from "../reading/scopes.js";
import { itemOf } from "./protocols.js";
import { lastName, readNamed, readType } from "./types.js";

const TYPE_FORMS =
  /^(Union|Optional|Callable|Literal|Annotated|[Tt]ype|[Ll]ist|[Dd]ict|[Tt]uple|[Ss]et|Sequence|Mapping|Iterable|Iterator)$/;

export const ASSIGNMENT_HANDLERS: Record<string, Handler> = {
  assignment: readAssignment,
  walrus: (r, node) => {
    const value = r.visitField(node, "value");
    return assignName(r, r.tree.child(node, "name"), value, r.scopes.hoisted);
  },
  outer: (r, node) => {
    const { scopes, tree } = r;
    const inner = scopes.current;
    for (const name of inner === scopes.file ? [] : tree.children(node)) {
      scopes.current = tree.kind(node) === "global_statement" ? scopes.file : inner.parent!;
      const outer = r.use(name);
      scopes.current = inner;
      scopes.bind(tree.text(name), NO_NODE, outer);
    }
    return UNKNOWN;
  },
};

/** Assigns to a name, an attribute or a pattern of them. In `scope`, a comprehension's, names are always new. */
export function assign(r: Reader, target: Node, value: Term, scope?: Scope, statement = NO_NODE): void {
  const { tree } = r;
  switch (tree.kind(target)) {
    case "identifier":
      if (scope) r.local(target, value, false, scope);
      else if (statement >= 0 && isNewSymbol(r, target))
        r.symbols[defineVariable(r, target, target, NO_NODE)].value = value;
      else assignName(r, target, value, r.scopes.hoisted);
      break;
    case "attribute":
      assignAttribute(r, target, value, statement, NO_NODE);
      break;
    case "as_pattern_target":
    case "parenthesized_expression":
      assign(r, tree.first(target), value, scope, statement);
      break;
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
    case "tuple":
    case "list":
      for (const [position, part] of tree.children(target).entries()) {
        const isRest = tree.kind(part).startsWith("list_splat");
        assign(r, isRest ? tree.first(part) : part, isRest ? value : itemOf(r, value, position), scope, statement);
      }
      break;
    default:
      r.visit(target);
  }
}

function readAssignment(r: Reader, node: Node): Term {
  const { tree, terms } = r;
  const left = tree.child(node, "left");
  const right = tree.child(node, "right");
  const annotation = tree.child(node, "type");
  if (tree.kind(node) === "augmented_assignment") {
    r.visit(right);
    return readNamed(r, left, RefKind.Write);
  }
  if (tree.kind(left) === "identifier" && isNewSymbol(r, left)) return readSymbol(r, node, left, annotation, right);

  const declared = readType(r, annotation);
  const evident = right < 0 ? NOTHING : r.visit(right, declared);
  const value = annotation < 0 ? evident : terms.first(declared, evident);
  if (tree.kind(left) === "attribute") assignAttribute(r, left, value, node, annotation);
  else assign(r, left, value, undefined, node);
  if (annotation >= 0 && declared !== UNKNOWN && tree.kind(left) === "identifier")
    r.typed.add(r.scopes.lookup(tree.text(left), NO_NODE));
  return evident;
}

/** The first assignment to a name at the top level or in a class body declares a symbol. */
function isNewSymbol(r: Reader, name: Node): boolean {
  const scope = r.scopes.hoisted;
  if (scope !== r.scopes.file && scope.kind !== ScopeKind.Private) return false;
  const bound = scope.bindings?.get(r.tree.text(name));
  return !bound || r.terms.op(bound.term) === Op.Local;
}

function readSymbol(r: Reader, node: Node, name: Node, annotation: Node, right: Node): Term {
  const { tree, terms } = r;
  const form = tree.kind(right) === "subscript" ? lastName(r, tree.child(right, "value")) : "";
  const isAlias = lastName(r, annotation) === "TypeAlias" || (annotation < 0 && TYPE_FORMS.test(form));
  const symbol = defineVariable(r, node, name, right, isAlias ? "type" : undefined, false);
  const evident = r.inside(symbol, () => {
    const declared = readType(r, annotation);
    const value = isAlias
      ? readType(r, right)
      : right < 0
        ? UNKNOWN
        : (readTypeVariable(r, right, name) ?? r.visit(right, declared));
    const isVariant = r.openClass?.isEnum && r.openClass.symbol === r.symbols[symbol].parent;
    r.symbols[symbol].value = isVariant
      ? terms.type(r.symbolTerm(r.openClass!.symbol))
      : isAlias
        ? value
        : declared || value;
    if (declared !== UNKNOWN) r.typed.add(r.symbolTerm(symbol));
    return value;
  });
  bindVariable(r, symbol, name);
  return evident;
}

function defineVariable(r: Reader, node: Node, name: Node, body: Node, given?: SymbolKind, binds = true): number {
  const inClass = r.scopes.hoisted.kind === ScopeKind.Private;
  const text = r.tree.text(name);
  const kind = given ?? (inClass ? "field" : text === text.toUpperCase() ? "constant" : "variable");
  const symbol = r.define({ node, name, kind, body });
  if (binds) bindVariable(r, symbol, name);
  return symbol;
}

function bindVariable(r: Reader, symbol: number, node: Node): void {
  const { name, kind } = r.symbols[symbol];
  if (kind === "field") r.openClass?.members.set(name, symbol);
  // In `date: date`, the annotation means the outer name.
  r.scopes.bind(
    name,
    node,
    r.symbolTerm(symbol),
    kind === "field" && /^[a-z]/.test(name) ? Space.Value : Space.Any,
    r.scopes.hoisted,
  );
}

/** `TypeVar("T", bound=Base)` and `NewType("Id", Base)`. */
function readTypeVariable(r: Reader, call: Node, name: Node): Term | undefined {
  const { tree, terms } = r;
  const maker = tree.kind(call) === "call" ? lastName(r, tree.child(call, "function")) : "";
  if (maker !== "TypeVar" && maker !== "NewType") return undefined;
  r.visitField(call, "function");
  const types = tree
    .children(tree.child(call, "arguments"))
    .slice(1)
    .map((arg) => {
      if (tree.kind(arg) !== "keyword_argument") return readType(r, arg);
      return /^(bound|default)$/.test(tree.text(tree.child(arg, "name")))
        ? readType(r, tree.child(arg, "value"))
        : NOTHING;
    });
  const bound = terms.union(types);
  return maker === "NewType"
    ? terms.derive(Op.Static, bound)
    : terms.unique(Op.TypeParameter, terms.name(tree.text(name)), bound === NOTHING ? UNKNOWN : bound);
}

function assignName(r: Reader, name: Node, value: Term, scope: Scope): Term {
  const bound = scope.bindings?.get(r.tree.text(name));
  if (!bound) return r.local(name, value, false, scope);
  const variable = r.use(name, RefKind.Write);
  if (r.terms.op(variable) !== Op.Local) r.assign(variable, value);
  else if (!r.typed.has(variable)) r.flow.assign(variable, value);
  return r.flow.of(variable);
}

function assignAttribute(r: Reader, target: Node, value: Term, statement: Node, annotation: Node): void {
  const { tree, terms } = r;
  const member = readNamed(r, target, RefKind.Write);
  const object = tree.child(target, "object");
  const onSelf =
    r.self !== UNKNOWN && tree.kind(object) === "identifier" && r.scopes.lookup(tree.text(object), NO_NODE) === r.self;
  if (!onSelf || !r.openClass) return;
  const name = tree.child(target, "attribute");
  const isPlain = statement >= 0 && tree.child(statement, "left") === target;
  // Without an annotation, the type that a base class declares for the attribute still holds.
  const inherits =
    annotation < 0 && r.symbols[r.openClass.symbol].bases !== UNKNOWN && !r.openClass.members.has(tree.text(name));
  const type = inherits ? terms.first(value, terms.key(terms.make(Op.Super, r.self), tree.text(name))) : value;
  const field = r.assignField(
    { node: isPlain ? statement : target, name, body: isPlain ? tree.child(statement, "right") : NO_NODE },
    type,
  );
  if (field >= 0 && annotation >= 0) r.typed.add(r.symbolTerm(field));
  if (annotation < 0 && value !== UNKNOWN && terms.op(value) === Op.Call)
    r.flow.assign(member, terms.first(value, member));
}

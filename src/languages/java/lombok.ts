// The members that Lombok generates. A use of an accessor or of a builder's setter is a use of its field.
import { SymbolFlag } from "../../model/facts.js";
import { capitalized } from "../../model/spelling.js";
import type { Node } from "../../model/syntax.js";
import { itemsOf, Op, ParameterFlag, type Term, UNKNOWN } from "../../model/terms.js";
import { generate, generateConstructor, generated } from "../classes/declarations.js";
import type { Reader } from "../reading/reader.js";

/** By simple name, the text of each one's arguments. */
type Annotations = Map<string, string>;

interface Field {
  symbol: number;
  name: string;
  type: Term;
  annotations: Annotations;
  isStatic: boolean;
  isFinal: boolean;
  hasValue: boolean;
}

/** Call it once the members of the class `owner` have been read. */
export function generateLombokMembers(r: Reader, owner: number): void {
  if (!r.imports.some(({ specifier }) => specifier.startsWith("lombok")) && !r.tree.source.includes("@lombok.")) return;
  const annotations = annotationsOf(r, owner);
  const members: number[] = [];
  for (let symbol = owner + 1; symbol < r.symbols.length; symbol++)
    if (r.symbols[symbol].parent === owner) members.push(symbol);
  const methods = members.filter((symbol) => /^(method|constructor)$/.test(r.symbols[symbol].kind));
  const fields = members.flatMap((symbol) => fieldOf(r, symbol, annotations) ?? []);
  const instance = r.terms.type(r.symbolTerm(owner));

  for (const field of fields) {
    for (const [name, parameters, result] of accessorsOf(r, field, annotations, instance)) {
      // A method that is written out takes the place of the generated one.
      if (methods.some((method) => r.symbols[method].name === name)) continue;
      generate(r, owner, name, functionOf(r, parameters, result), field.symbol);
      r.symbols[field.symbol].flags |= SymbolFlag.Decorated;
    }
  }
  const instanceFields = fields.filter(({ isStatic }) => !isStatic);
  addConstructors(r, owner, instanceFields, annotations, instance);
  for (const holder of [owner, ...methods]) {
    const own = holder === owner ? annotations : annotationsOf(r, holder);
    const options = own.get("Builder") ?? own.get("SuperBuilder");
    if (options === undefined) continue;
    const settable = holder === owner ? instanceFields : parametersAsFields(r, holder, instanceFields);
    const name = option(options, "builderClassName") ?? `${r.symbols[owner].name}Builder`;
    const written = members.find((symbol) => r.symbols[symbol].name === name);
    addBuilder(r, owner, { name, written, options, settable, inherits: own.has("SuperBuilder") });
  }
  if (annotations.has("FieldNameConstants")) {
    const names = instanceFields.map(
      ({ name, symbol }) => [name, generated(r, r.terms.builtin("String"), symbol)] as const,
    );
    generate(r, owner, "Fields", r.terms.record(names));
  }
  if (annotations.has("UtilityClass")) for (const symbol of members) r.symbols[symbol].flags |= SymbolFlag.Static;
}

function annotationsOf({ tree, definitions }: Reader, symbol: number): Annotations {
  const simpleName = (node: Node) => tree.text(tree.child(node, "name")).replace(/.*\./, "");
  const nodes = tree.children(tree.find(definitions[symbol][0].node, "modifiers"));
  return new Map(nodes.map((node) => [simpleName(node), tree.text(tree.child(node, "arguments"))]));
}

function fieldOf(r: Reader, symbol: number, ofClass: Annotations): Field | undefined {
  const { name, kind, flags, value } = r.symbols[symbol];
  if (kind !== "field" && kind !== "constant" && kind !== "property") return undefined;
  const { node, body = -1 } = r.definitions[symbol][0];
  const isFinal = ofClass.has("Value") || r.tree.has(r.tree.find(node, "modifiers"), "final");
  const isStatic = (flags & SymbolFlag.Static) !== 0;
  return { symbol, name, type: value, annotations: annotationsOf(r, symbol), isStatic, isFinal, hasValue: body >= 0 };
}

/** The name, parameters and result of each. */
function accessorsOf(r: Reader, field: Field, ofClass: Annotations, instance: Term): [string, Term[], Term][] {
  const { name, type, annotations, isStatic, isFinal } = field;
  const wants = (own: string, ...implying: string[]) => {
    const inherited = isStatic
      ? undefined
      : (ofClass.get(own) ?? (implying.some((each) => ofClass.has(each)) ? "" : undefined));
    const options = annotations.get(own) ?? inherited;
    return options !== undefined && !/\bNONE\b/.test(options);
  };
  const style = annotations.get("Accessors") ?? ofClass.get("Accessors") ?? "";
  const isFluent = /\bfluent\s*=\s*true/.test(style);
  const isFlag = type === r.terms.builtin("$boolean");
  const stem = isFlag && /^is\p{Lu}/u.test(name) ? name.slice(2) : capitalized(name);
  const accessors: [string, Term[], Term][] = [];
  if (wants("Getter", "Data", "Value")) accessors.push([isFluent ? name : (isFlag ? "is" : "get") + stem, [], type]);
  if (wants("Setter", "Data") && !isFinal) accessors.push([isFluent ? name : `set${stem}`, [type], instance]);
  if (wants("With")) accessors.push([`with${stem}`, [type], instance]);
  return accessors;
}

function addConstructors(
  r: Reader,
  owner: number,
  fields: readonly Field[],
  annotations: Annotations,
  instance: Term,
): void {
  const open = fields.filter(({ isFinal, hasValue }) => !(isFinal && hasValue));
  const required = open.filter((field) => !field.hasValue && (field.isFinal || field.annotations.has("NonNull")));
  const kinds = {
    NoArgsConstructor: [],
    RequiredArgsConstructor: required,
    Data: required,
    AllArgsConstructor: open,
    Value: open,
  };
  for (const [annotation, taken] of Object.entries(kinds)) {
    const options = annotations.get(annotation);
    if (options === undefined) continue;
    const types = taken.map(({ type }) => type);
    const factory = option(options, "staticName") ?? option(options, "staticConstructor");
    if (factory) generate(r, owner, factory, functionOf(r, types, instance), owner);
    else if (annotation.endsWith("Constructor")) generateConstructor(r, owner, types.map(requiredParameter));
  }
}

type Settable = Pick<Field, "symbol" | "name" | "annotations">;

interface Builder {
  name: string;
  /** Its class, where some of that is written out. */
  written: number | undefined;
  options: string;
  settable: readonly Settable[];
  inherits: boolean;
}

/** A parameter counts as the field of its name, if there is one. */
function parametersAsFields({ tree, definitions }: Reader, method: number, fields: readonly Field[]): Settable[] {
  return tree.children(tree.child(definitions[method][0].node, "parameters")).map((parameter) => {
    const name = tree.text(tree.child(parameter, "name"));
    return fields.find((field) => field.name === name) ?? { symbol: -1, name, annotations: new Map() };
  });
}

/** A class's setters, as a function of the builder that they give back, which may be a subclass's. */
const SETTERS = "(setters)";

function addBuilder(r: Reader, owner: number, { name, written, options, settable, inherits }: Builder): void {
  const { terms } = r;
  const instance = terms.type(r.symbolTerm(owner));
  const build = [option(options, "buildMethodName") ?? "build", functionOf(r, [], instance)] as const;
  let builder: Term;
  if (written !== undefined && !inherits) {
    builder = terms.type(r.symbolTerm(written));
    const own = new Set(r.symbols.flatMap((symbol) => (symbol.parent === written ? symbol.name : [])));
    for (const [member, term] of [
      ...settersOf(r, settable, options, builder),
      [build[0], generated(r, build[1], -1)] as const,
    ])
      if (!own.has(member)) r.export(member, term, written);
  } else {
    const variable = terms.unique(Op.TypeParameter, terms.name("B"));
    const settersIn = (type: Term, result: Term) => terms.call(terms.key(type, SETTERS), [], [result]);
    const bases = inherits ? itemsOf(terms.rows, r.symbols[owner].bases).slice(0, 1) : [];
    const inherited = bases.map((base) => settersIn(base, terms.type(variable)));
    const setters = terms.record(settersOf(r, settable, options, terms.type(variable)), inherited);
    generate(r, owner, SETTERS, terms.function([], setters, [variable]));
    builder = terms.placeholder();
    terms.fill(builder, terms.record([build], [settersIn(instance, builder)]));
    if (written === undefined) generate(r, owner, name, terms.make(Op.Static, builder));
  }
  for (const method of [option(options, "builderMethodName") ?? "builder", "toBuilder"])
    generate(r, owner, method, functionOf(r, [], builder));
}

function settersOf(r: Reader, fields: readonly Settable[], options: string, builder: Term): [string, Term][] {
  const prefix = option(options, "setterPrefix");
  return fields.flatMap(({ symbol, name, annotations }) => {
    const singular = annotations.get("Singular");
    const one =
      singular === undefined ? [] : [/"(\w+)"/.exec(singular)?.[1] ?? name.replace(/ies$/, "y").replace(/s$/, "")];
    const setter = generated(r, r.terms.function([{ type: UNKNOWN, flag: ParameterFlag.Rest }], builder), symbol);
    if (symbol >= 0) r.symbols[symbol].flags |= SymbolFlag.Decorated;
    return [name, ...one].map((each): [string, Term] => [prefix ? prefix + capitalized(each) : each, setter]);
  });
}

function option(options: string, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*"(\\w+)"`).exec(options)?.[1];
}

function functionOf(r: Reader, parameters: readonly Term[], result: Term): Term {
  return r.terms.function(parameters.map(requiredParameter), result);
}

function requiredParameter(type: Term) {
  return { type, flag: ParameterFlag.Required };
}

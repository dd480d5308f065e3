// The repo's class that a value is, or is an instance or a collection of. Templates and queries need no more of types.
import { folderOf } from "../../languages/paths.js";
import type { SymbolKind } from "../../model/facts.js";
import type { SymbolView } from "../../model/snapshot.js";
import { TYPE_KINDS } from "../bindings.js";
import type { Code } from "../code.js";
import type { Evaluator } from "../evaluation/evaluator.js";
import { chainOf, Opaque, type Value } from "../evaluation/values.js";
import { symbolOf } from "../routing/handlers.js";

export const MEMBER_KINDS: readonly SymbolKind[] = ["method", "field", "property", "constant", "variant"];

const MANAGER = /^(\w*objects|_default_manager|query)$/;
/** What ORMs and collections call the steps that give more, fewer or one of the same things. */
const SAME_ITEMS =
  /^a?(all|at|filter\w*|exclude|where\w*|get|get_or_\w+|update_or_create|create|find\w*|first\w*|last\w*|one\w*|single\w*|latest|order\w*|sort\w*|reverse|distinct|limit|offset|skip|take|select_\w+|prefetch_related|annotate|only|defer|using|options|includes|with|paginate|items|values|scalars?|toList|toArray|orElse\w*|getContent)$/i;
/** These are given a class or a query, and give its instances. */
const OF_ARGUMENT =
  /^(get_(object|list)_or_404|(first|one|get)_or_404|ForeignKey|(OneToOne|ManyToMany)Field|relationship|select|query|update|insert|join|execute|scalars?|paginate|get|list|sorted|get(Tree)?Repository)$/;
const MAX_DEPTH = 12;

export class Types {
  readonly #code: Code;
  readonly #ofSymbol = new Map<number, SymbolView | undefined>();

  constructor(private readonly evaluator: Evaluator) {
    this.#code = evaluator.code;
  }

  /** `file` is where the value is written. */
  of(value: Value, file: number, depth = 0): SymbolView | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const isManager = value instanceof Opaque && MANAGER.test(value.name) && !value.args;
    const symbol = symbolOf(this.evaluator, value instanceof Opaque ? (value.callee ?? value) : value);
    const declared = symbol && !isManager ? this.ofSymbol(symbol, depth + 1) : undefined;
    if (declared || !(value instanceof Opaque)) return declared;
    if (value.type) return this.written(value.type, file);

    const holder = this.of(value.of, file, depth + 1);
    const member = holder && !isManager ? this.member(holder, value.name) : undefined;
    if (member) return this.ofSymbol(member, depth + 1);
    const [first] = value.args?.list ?? [];
    if (first !== undefined && OF_ARGUMENT.test(value.name)) {
      const isRelation = typeof first === "string" && /Key$|Field$|^relationship$/.test(value.name);
      const given = isRelation ? this.named(first.replace(/.*\./, ""), file) : this.of(first, file, depth + 1);
      const isClass = isRelation || !(first instanceof Opaque) || !holder;
      if (given && isClass) return given;
    }
    const isQuery = isManager || chainOf(value.of).some(({ name }) => MANAGER.test(name));
    if (holder && (isQuery || SAME_ITEMS.test(value.name))) return holder;
    return value.name.endsWith("_set") ? this.#reverseRelation(value.name, file) : undefined;
  }

  /** What a type is, a variable holds, or a function gives. */
  ofSymbol(symbol: SymbolView, depth = 0): SymbolView | undefined {
    if (TYPE_KINDS.includes(symbol.kind) && symbol.kind !== "type") return symbol;
    if (symbol.kind === "constructor") return symbol.parent < 0 ? undefined : this.#code.symbol(symbol.parent);
    if (!this.#ofSymbol.has(symbol.id)) {
      this.#ofSymbol.set(symbol.id, undefined);
      this.#ofSymbol.set(symbol.id, this.#declaredType(symbol, depth));
    }
    return this.#ofSymbol.get(symbol.id);
  }

  #declaredType(symbol: SymbolView, depth: number): SymbolView | undefined {
    const { file, name, signature } = symbol;
    const written = withoutParameters(signature.slice(name.length));
    const used = this.#code.typesUsedBy(symbol);
    const stated = this.#lastNamed(written, used);
    if (stated) return this.ofSymbol(stated, depth + 1) ?? stated;
    if (!/^(field|variable|constant)$/.test(symbol.kind)) return undefined;
    const value = this.evaluator.names.valueOf(symbol);
    if (value !== undefined) return this.of(value, file, depth + 1);
    return /^\s*:/.test(written) ? undefined : used[0];
  }

  ofFirstParameter(method: SymbolView): SymbolView | undefined {
    return this.#lastNamed(/\(([^,)]*)/.exec(method.signature)?.[1] ?? "", this.#code.typesUsedBy(method));
  }

  /** The type that this text, as a file writes it, is or holds. */
  written(text: string, file: number): SymbolView | undefined {
    return this.#lastNamed(
      text,
      this.#code.shared(`types of ${file}`, (code) => code.used(file, TYPE_KINDS)),
    );
  }

  /** The one type of this name in the languages of `file`; of several, the one in its folder or one of `packages`. */
  named(
    name: string,
    file: number,
    families: readonly string[] = [this.#code.family(file)],
    packages: readonly string[] = [],
  ): SymbolView | undefined {
    const all = this.#code.shared(`types ${name} ${families}`, (code) =>
      code.named(name, TYPE_KINDS).filter((each) => families.includes(code.family(each.file))),
    );
    if (all.length < 2) return all[0];
    const near = all.filter(
      (each) =>
        folderOf(each.path) === folderOf(this.#code.path(file)) || packages.includes(this.#code.packageOf(each.file)),
    );
    return near.length === 1 ? near[0] : undefined;
  }

  /** Also one that is declared apart from its type, in the same folder. */
  member(type: SymbolView, name: string): SymbolView | undefined {
    return this.#code.shared(`member ${type.id} ${name}`, (code) => {
      const isApart = (each: SymbolView) =>
        code.qualifiedName(each) === `${type.name}.${name}` && folderOf(each.path) === folderOf(type.path);
      return (
        code.memberOf(type, name) ?? (type.kind === "class" ? undefined : code.named(name, ["method"]).find(isApart))
      );
    });
  }

  /** The last is the item's in `Page<Order>` and `dict[Key, Order]`. Of several results, the first counts. */
  #lastNamed(text: string, types: readonly SymbolView[]): SymbolView | undefined {
    const names = text.replace(/^(\s*\([^,]*),.*/, "$1").match(/\w+/g) ?? [];
    return names
      .flatMap((name, at) => {
        const namesakes = types.filter((type) => type.name === name);
        const isQualified = (type: SymbolView) => this.#code.qualifiedName(type).endsWith(`${names[at - 1]}.${name}`);
        return namesakes.find(isQualified) ?? namesakes[0] ?? [];
      })
      .at(-1);
  }

  #reverseRelation(name: string, file: number): SymbolView | undefined {
    return this.named(name[0].toUpperCase() + name.slice(1, -"_set".length), file);
  }
}

export function keepsItems(name: string): boolean {
  return SAME_ITEMS.test(name) || MANAGER.test(name);
}

function withoutParameters(signature: string): string {
  if (!/^(<[^(]*>|\[[^(]*\])?\(/.test(signature)) return signature.replace(/\s=\s.*/, "");
  let depth = 0;
  for (const { 0: bracket, index } of signature.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth === 0) return signature.slice(index + 1).replace(/\bthrows\b.*/, "");
  }
  return "";
}

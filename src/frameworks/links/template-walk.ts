// Links the names in a template. Its own task knows only what the template declares, and guesses the rest. The task of
// a file that renders it walks it again with the variables that are passed, and what that settles outranks the guesses.

import { baseName, sharedFolderLength } from "../../languages/paths.js";
import { isMarkupPath } from "../../languages/registry.js";
import { FILTER } from "../../languages/templates/expressions.js";
import { getOrCompute, groupBy } from "../../model/collections.js";
import { singular } from "../../model/inflection.js";
import { isCompound } from "../../model/names-in-text.js";
import { type CallExpr, type Expr, Form, formed, type NameExpr, SELF } from "../../model/slice.js";
import type { SymbolView } from "../../model/snapshot.js";
import { capitalized } from "../../model/spelling.js";
import type { Code } from "../code.js";
import { Scope as EvaluationScope, type Place } from "../evaluation/values.js";
import type { Links } from "./links.js";
import { classesSpelled, linkFile } from "./names.js";
import { keepsItems, MEMBER_KINDS } from "./types.js";

/** How a framework's templates name one another and the code. Patterns match the names of calls, tags and filters. */
export interface TemplateRules {
  files: RegExp;
  /** How the path of a named template may end, the likeliest first. An inner list is of alternatives that all count. */
  paths(name: string, from: string, call: string): (string | string[])[];
  /** Parts that templates define are found by their names from anywhere. */
  sharesParts?: boolean;
  includes?: RegExp;
  /** The template that is meant where an object is given in place of a name. */
  partialOf?(type: SymbolView): string;
  /** These are given a route's name. */
  routeNames?: RegExp;
  /** The framework's own rules take these for a route's name or a URL. */
  urls?: RegExp;
  /** These are given the path of a script below one of `assetFolders`. */
  assets?: RegExp;
  assetFolders?: string[];
  /** The paths of the files whose functions a template calls by their bare names. */
  helpers?: RegExp;
  /** The channel on which code registers filters and functions under other names. */
  registry?: string;
  /** Names that the engine provides. */
  builtins?: RegExp;
  /** A bare name with a capital is a class's. */
  namesClasses?: boolean;
  /** The packages whose classes the task's template has in sight. */
  packages?(links: Links): string[];
  /** Starts the name of a variable that is passed in. */
  sigil?: string;
  /** The variable that holds the one object that a template is given. */
  model?: string;
  /** The members that a property may mean, the likeliest first. */
  accessors?(name: string): string[];
  /** Sees each call in the template's own task, with the strings among its arguments. */
  call?(name: string, texts: (string | undefined)[], place: Place, links: Links): void;
  /** Runs first in the template's own task. It may give the class whose members the template sees. */
  start?(template: SymbolView, links: Links): SymbolView | undefined;
}

export type Variables = Map<string, SymbolView>;

/** An instance or a collection of a class; or, with none, something that is certainly not the repo's. */
type Typed = { type?: SymbolView; isGuess?: boolean } | undefined;
type Scope = Map<string, Typed>;

const OUTSIDE: Typed = {};
const MAX_GUESSES = 2;
const MAX_INCLUDE_DEPTH = 4;

/** Each is a template as a whole, or a part of one. */
export function findTemplates(
  rules: TemplateRules,
  name: string,
  file: number,
  call: string,
  links: Links,
): SymbolView[] {
  const { code } = links;
  const from = code.path(file);
  const parts = rules.sharesParts ? code.named(name, ["macro"]).filter(({ path }) => rules.files.test(path)) : [];
  const own = parts.filter((part) => part.file === file);
  if (own.length || parts.length === 1) return own.length ? own : parts;
  for (const endings of rules.paths(name, from, call)) {
    const files = [endings].flat().flatMap((ending) => {
      const named = code.shared("templates by name", templatesByName).get(baseName(ending)) ?? [];
      const paths = named.filter(
        (path) => `/${path}`.endsWith(`/${ending}`) && path !== from && rules.files.test(path),
      );
      const closest = Math.max(...paths.map((path) => sharedFolderLength(from, path)));
      return paths.filter((path) => sharedFolderLength(from, path) === closest).map((path) => code.fileAt(path));
    });
    if (files.length) return files.flatMap((each) => (each < 0 ? [] : links.code.symbolsOf(each).slice(0, 1)));
  }
  return [];
}

function templatesByName({ paths }: Code): Map<string, string[]> {
  return groupBy(paths.filter(isMarkupPath), baseName);
}

/** Whether it is one of several that a name fits as well, as the templates of two themes are. */
export function hasRival(template: SymbolView, found: readonly SymbolView[]): boolean {
  return found.some(({ file, path }) => file !== template.file && baseName(path) === baseName(template.path));
}

export class TemplateWalk {
  #file = -1;
  #depth = 0;
  #isInRequest = false;
  readonly #guesses = new Map<string, Typed>();
  #packages: readonly string[] = [];
  /** The templates that it has named, whose macros it may call. */
  readonly #imported = new Set<number>();

  /** `families` is given in a template's own task. */
  constructor(
    private readonly rules: TemplateRules,
    private readonly links: Links,
    private readonly families?: readonly string[],
  ) {}

  own(): void {
    const [template] = this.links.code.symbolsOf(this.links.file);
    const type = this.rules.start?.(template, this.links);
    this.#packages = this.rules.packages?.(this.links) ?? [];
    this.#imported.add(template.file);
    this.#enter(template, new Map(type && [[SELF, { type }]]));
  }

  rendered(template: SymbolView, variables: Variables): void {
    this.#enter(
      template,
      new Map(
        Array.from(variables, ([name, type]) => [
          name === this.rules.model ? name : (this.rules.sigil ?? "") + name,
          { type },
        ]),
      ),
    );
  }

  #enter({ file, kind, name }: SymbolView, scope: Scope): void {
    if (this.#depth > MAX_INCLUDE_DEPTH) return;
    const outer = this.#file;
    this.#file = file;
    this.#depth++;
    for (const statement of this.links.code.statements(file)) {
      if (kind === "module" || formed(statement, Form.Function)?.name === name) this.#walk(statement, scope);
    }
    this.#depth--;
    this.#file = outer;
  }

  /** Whether this is the walk that finds all that needs no variables. */
  get #isOwn(): boolean {
    return this.families !== undefined && this.#depth === 1;
  }

  #walk(expr: Expr, scope: Scope): Typed {
    if (expr === null || typeof expr === "string") return expr === null ? undefined : OUTSIDE;
    if (this.#isOwn && !this.#isInRequest && this.#isRequest(expr)) return this.#request(expr, scope);
    switch (expr.is) {
      case Form.Name:
        return this.#name(expr, scope, false);
      case Form.Call:
        return this.#call(expr, scope);
      case Form.Pair:
        return this.#walk(expr.value, scope);
      case Form.Loop:
        return void scope.set(formed(expr.item, Form.Name)!.name, this.#walk(expr.over, scope));
      case Form.Assign:
        return void this.#assign(expr.target, expr.value, scope);
      case Form.Function: {
        const inner = new Map(scope);
        for (const { target } of expr.parameters) inner.set(formed(target, Form.Name)?.name ?? "", undefined);
        return void this.#walk(expr.body, inner);
      }
      default: {
        const inner = expr.is === Form.Block ? new Map(scope) : scope;
        const parts = "parts" in expr ? expr.parts : "items" in expr ? expr.items : [];
        return parts.map((part) => this.#walk(part, inner)).find((value) => value?.type);
      }
    }
  }

  #isRequest(expr: Expr): boolean {
    const call = formed(expr, Form.Call);
    const name = formed(call?.callee ?? expr, Form.Name)?.name ?? "";
    return Boolean(
      (call && /^(href|action)$/.test(name)) || this.rules.routeNames?.test(name) || this.rules.urls?.test(name),
    );
  }

  #request(expr: Expr, scope: Scope): Typed {
    this.links.evaluator.evaluate(expr, new EvaluationScope(this.#file, undefined, undefined));
    this.#isInRequest = true;
    this.#walk(expr, scope);
    this.#isInRequest = false;
    return OUTSIDE;
  }

  #assign(target: Expr, value: Expr, scope: Scope): void {
    const variable = formed(target, Form.Name);
    const typed = this.#walk(value, scope);
    if (!variable || variable.of) this.#walk(target, scope);
    else if (typeof value === "string" && this.rules.includes?.test(variable.name))
      this.#include(value, variable.name, this.#place(variable), scope);
    else scope.set(variable.name, typed?.type ? typed : scope.get(variable.name));
  }

  #place({ at }: NameExpr): Place {
    return { file: this.#file, at };
  }

  #name(expr: NameExpr, scope: Scope, isCalled: boolean): Typed {
    const { name, of } = expr;
    const isContext = formed(of, Form.Name)?.name === SELF;
    // A map of variables is the dot of a template that is given one.
    if (isContext && !scope.has(SELF) && scope.has(name)) return scope.get(name);
    if (of !== undefined) return this.#member(expr, this.#walk(of, scope));
    if (scope.has(name) || name === SELF) return scope.get(name) ?? this.#guessType(name);
    if (this.rules.builtins?.test(name)) return OUTSIDE;
    const self = this.rules.namesClasses ? scope.get(SELF)?.type : undefined;
    const own = self && this.links.types.member(self, name);
    const symbol = own ?? (this.#isOwn ? this.#global(expr, isCalled) : undefined);
    return symbol ? this.#link(expr, symbol, false) : isCalled ? undefined : this.#guessType(name);
  }

  #link(expr: NameExpr, symbol: SymbolView, isGuess: boolean | undefined): Typed {
    if (this.#isOwn || !isGuess) this.links.add(this.#place(expr), symbol, isGuess);
    const type = this.links.types.ofSymbol(symbol);
    return type ? { type, isGuess } : this.#guessType(expr.name);
  }

  #global(expr: NameExpr, isCalled: boolean): SymbolView | undefined {
    const { rules, links } = this;
    const name = expr.name.replace(FILTER, "");
    if (rules.namesClasses && /^[A-Z\\]/.test(name))
      return name.includes("\\")
        ? classesSpelled(name, links)[0]
        : links.types.named(name, this.#file, this.families, this.#packages);
    if (isCalled && rules.registry) links.signal(this.#place(expr), { channel: rules.registry, name });
    const macro = isCalled ? this.#macro(name) : undefined;
    if (macro || !rules.helpers || (!isCalled && !rules.namesClasses)) return macro;
    const helpers = links.code.named(name, ["function", "method"]).filter(({ path }) => rules.helpers!.test(path));
    return helpers.length === 1 ? helpers[0] : undefined;
  }

  #macro(name: string): SymbolView | undefined {
    const symbols = [...this.#imported].flatMap((file) => this.links.code.symbolsOf(file));
    return this.rules.sharesParts ? undefined : symbols.find((each) => each.kind === "macro" && each.name === name);
  }

  #member(expr: NameExpr, holder: Typed): Typed {
    const { types, code } = this.links;
    const { name } = expr;
    const macro = this.#isOwn && !holder?.type ? this.#macro(name) : undefined;
    if (macro) return this.#link(expr, macro, false);
    if (holder === OUTSIDE) return OUTSIDE;
    const names = this.rules.accessors?.(name) ?? [name];
    const type = holder?.type;
    const member = type && names.flatMap((each) => types.member(type, each) ?? [])[0];
    if (member) return this.#link(expr, member, holder!.isGuess);
    if (type && keepsItems(name)) return holder;
    if (!this.#isOwn) return undefined;
    // A plain word on something unknown is as likely a key or a library's.
    const namesakes =
      (type && !holder!.isGuess) || !isCompound(name) ? [] : names.flatMap((each) => code.named(each, MEMBER_KINDS));
    const guesses = namesakes.filter(({ file }) => this.families!.includes(code.family(file)));
    if (!guesses.length || guesses.length > MAX_GUESSES) return this.#guessType(name);
    return guesses.map((guess) => this.#link(expr, guess, true))[0];
  }

  /** A variable is likely named for its class, as `current_user` and `entries` are. */
  #guessType(variable: string): Typed {
    if (!this.#isOwn) return undefined;
    return getOrCompute(this.#guesses, variable, () => this.#typeNamedLike(variable));
  }

  #typeNamedLike(variable: string): Typed {
    const words =
      singular(variable)
        .match(/[A-Za-z][a-z\d]*/g)
        ?.map((word) => capitalized(word)) ?? [];
    for (const name of new Set([words.join(""), words.at(-1) ?? ""])) {
      const type = this.links.types.named(name, this.#file, this.families, this.#packages);
      if (type) return { type, isGuess: true };
    }
    return undefined;
  }

  #call({ callee, args }: CallExpr, scope: Scope): Typed {
    const { rules, links } = this;
    const named = formed(callee, Form.Name);
    const result = named ? this.#name(named, scope, true) : this.#walk(callee, scope);
    const given = new Map<string, Typed>();
    const values = args.map((arg) => this.#argument(arg, named, scope, given));
    if (!named) return result;

    const { name } = named;
    const texts = args.map((arg) => (typeof arg === "string" ? arg : undefined));
    const keyed = args
      .map((arg) => formed(arg, Form.Pair))
      .find((pair) => /^(partial|template|layout|filename|path)$/.test(`${pair?.key}`));
    const text = typeof keyed?.value === "string" ? keyed.value : texts.find(Boolean);
    if (this.#isOwn) rules.call?.(name, texts, this.#place(named), links);
    if (this.#isOwn && rules.assets?.test(name))
      for (const path of [text, ...(formed(args[0], Form.List)?.items ?? [])])
        if (typeof path === "string") linkFile(path, this.#place(named), links, rules.assetFolders);
    const included = text ?? (rules.partialOf && values[0]?.type ? rules.partialOf(values[0].type) : undefined);
    if (included && rules.includes?.test(name)) {
      const inner = new Map([...scope, ...given]);
      const isSameModel = formed(args.at(-1), Form.Name)?.name === SELF;
      if (rules.model && !isSameModel) inner.set(rules.model, args.length > 1 ? values.at(-1) : undefined);
      this.#include(included, name, this.#place(named), inner);
    }
    // Most filters give what they are given, or something with none of its members.
    return result ?? (name.startsWith(FILTER) && keepsItems(name.slice(1)) ? values[0] : undefined);
  }

  /** Notes in `given` what it passes by name. A function's parameter is an item of the receiver, or else the model. */
  #argument(arg: Expr, callee: NameExpr | undefined, scope: Scope, given: Scope): Typed {
    const [pair, list, lambda] = [formed(arg, Form.Pair), formed(arg, Form.List), formed(arg, Form.Function)];
    if (list) return list.items.map((item) => this.#argument(item, callee, scope, given)).find((value) => value?.type);
    if (lambda) {
      const item = callee?.name.endsWith("For")
        ? scope.get(this.rules.model ?? "")
        : this.#walk(callee?.of ?? null, scope);
      return this.#walk(
        lambda.body,
        new Map(scope).set(formed(lambda.parameters[0].target, Form.Name)?.name ?? "", item),
      );
    }
    const value = pair ? this.#argument(pair.value, callee, scope, given) : this.#walk(arg, scope);
    if (typeof pair?.key === "string") given.set((this.rules.sigil ?? "") + pair.key, value);
    return value;
  }

  #include(name: string, call: string, place: Place, scope: Scope): void {
    const certain = new Map(Array.from(scope, ([key, value]) => [key, value?.isGuess ? undefined : value]));
    const isTyped = [...certain.values()].some((value) => value?.type);
    if (!this.#isOwn && !isTyped) return;
    const found = findTemplates(this.rules, name, this.#file, call, this.links);
    for (const template of found) {
      if (this.#isOwn) {
        this.links.add(place, template, hasRival(template, found));
        this.#imported.add(template.file);
      }
      if (isTyped) this.#enter(template, certain);
    }
  }
}

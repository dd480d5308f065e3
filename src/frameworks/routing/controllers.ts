// Classes whose methods are handlers: by their annotations, or by their names.
import { SymbolFlag } from "../../model/facts.js";
import type { Handler } from "../../model/findings.js";
import { Form, formed } from "../../model/slice.js";
import type { SymbolView } from "../../model/snapshot.js";
import type { Code } from "../code.js";
import { type Call, Closure, type Namespace } from "../evaluation/values.js";
import { symbolOf } from "./handlers.js";
import { METHODS } from "./patterns.js";
import type { Routing } from "./routing.js";

export interface Controller {
  symbol: SymbolView;
  /** Its own, and then those of its bases. */
  annotations: Call[];
  /** Its methods that have annotations, inherited ones too. */
  actions: { name: string; annotations: Call[]; handler: Handler }[];
}

/** The classes in the slices of a framework's files. One that only serves as a base of others is left out. */
export function controllersOf(routing: Routing, isController: RegExp): Controller[] {
  const { evaluator, code } = routing;
  const classesIn = (holder: Namespace): Namespace[] =>
    evaluator.names.statementsOf(holder).flatMap((statement) => {
      const expr = formed(statement, Form.Class);
      const type = expr && evaluator.names.classOf(expr, holder);
      return type ? [type, ...classesIn(type)] : [];
    });
  const classes = code.activeFiles(routing.framework).flatMap((file) => classesIn(evaluator.names.module(file)));
  const byId = new Map(classes.map((type) => [symbolOf(evaluator, type)?.id, type]));
  byId.delete(undefined);
  const lineages = [...byId.keys()].map((id) => code.ancestry(code.symbol(id!)));
  const bases = new Set(lineages.flatMap((lineage) => lineage.slice(1).map(({ id }) => id)));

  return lineages.flatMap(([symbol, ...ancestors]) => {
    const own = evaluator.annotationsOf(byId.get(symbol.id)!);
    const isConcrete = own.some(({ name }) => isController.test(name)) && !(symbol.flags & SymbolFlag.Abstract);
    if (bases.has(symbol.id) && !isConcrete) return [];
    const types = [symbol, ...ancestors].flatMap(({ id }) => byId.get(id) ?? []);
    const annotations = types.flatMap((type) => evaluator.annotationsOf(type));
    const actions = types.flatMap((type, generation) =>
      evaluator.names.statementsOf(type).flatMap((statement) => {
        const expr = formed(statement, Form.Function);
        const isRedeclared = types
          .slice(0, generation)
          .flatMap((subtype) => evaluator.names.definitionsOf(subtype, expr?.name ?? ""))
          .some((each) => formed(each, Form.Function)?.annotations);
        if (!expr?.annotations || isRedeclared) return [];
        const method = new Closure(expr, type);
        const override = generation ? code.membersOf(symbol).find(({ name }) => name === expr.name) : undefined;
        const handler = override || generation ? code.handler(override ?? symbol) : routing.handlerOf(method)!;
        return [{ name: expr.name, annotations: evaluator.annotationsOf(method), handler }];
      }),
    );
    return [{ symbol, annotations, actions }];
  });
}

export function annotationNamed(annotations: readonly Call[], name: RegExp): Call | undefined {
  return annotations.find((annotation) => name.test(annotation.name));
}

/** A class's own or inherited method, or else the class: its base outside the repo has the method. */
export function actionOf(code: Code, type: SymbolView, name: string): Handler {
  return code.handler(code.memberOf(type, name) ?? type);
}

/** The HTTP methods for which a class has a method of that name. */
export function methodsOfView(code: Code, type: SymbolView): string[] {
  const names = code.ancestry(type).flatMap((each) => code.membersOf(each).map(({ name }) => name));
  return METHODS.filter((method) => names.includes(method.toLowerCase()));
}

import { SymbolFlag } from "../../model/facts.js";
import { positionOf } from "../../model/slice.js";
import type { SymbolView } from "../../model/snapshot.js";
import { type Call, Closure, Opaque, stringOf, textOf } from "../evaluation/values.js";
import { annotationNamed, type Controller, controllersOf } from "../routing/controllers.js";
import { isFunction } from "../routing/handlers.js";
import type { Router } from "../routing/router.js";
import type { RouterMethod, Routing, RoutingRules } from "../routing/routing.js";
import { capitalized, group, methodsIn, route, verbs } from "../routing/shapes.js";

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$/;
const ROUTE = /^Route(Prefix)?$/;
const DEFAULT_CONVENTION = "{controller=Home}/{action=Index}/{id?}";

/** The patterns of `MapControllerRoute`, for actions with no route of their own. */
const conventions = () => [] as { pattern: string; call: Call }[];

const templateOf = (call: Call) => call.args.argument(0, "template");
const nameOf = (name: string) => name.replace(/Controller$/, "");
const actionName = (name: string, marks: readonly Call[]) =>
  stringOf(annotationNamed(marks, /^ActionName$/)?.args.list[0]) ?? name.replace(/Async$/, "");
const areaOf = (annotations: readonly Call[]) => stringOf(annotationNamed(annotations, /^Area$/)?.args.list[0]);
const methodsOf = (marks: readonly Call[]) =>
  marks.flatMap(({ name, args }) => methodsIn(name === "AcceptVerbs" ? args : VERB.exec(name)?.[1]));

/** Gives the names of the actions that it found routes for. */
function addAttributeRoutes(routing: Routing, router: Router, { symbol, annotations, actions }: Controller): string[] {
  const owner = annotationNamed(annotations, ROUTE)?.annotates;
  const prefixes = annotations
    .filter((each) => ROUTE.test(each.name) && each.annotates === owner)
    .map((each) => textOf(templateOf(each)));
  return actions.flatMap(({ name, annotations: marks, handler }) => {
    const stated = marks.filter(
      (mark) => (VERB.test(mark.name) || ROUTE.test(mark.name)) && templateOf(mark) !== undefined,
    );
    const bare = marks.filter((mark) => methodsOf([mark]).length > 0 && !stated.includes(mark));
    const declaring = stated.some((mark) => ROUTE.test(mark.name)) || !prefixes.length ? stated : [...stated, ...bare];
    const tokens: Record<string, string | undefined> = {
      controller: nameOf(symbol.name),
      action: actionName(name, marks),
      area: areaOf(annotations),
    };
    for (const mark of declaring) {
      const template = stated.includes(mark) ? textOf(templateOf(mark)) : "";
      const isAbsolute = /^~?\//.test(template) || !prefixes.length;
      for (const path of isAbsolute
        ? [template.replace(/^~/, "")]
        : prefixes.map((prefix) => `${prefix}/${template}`)) {
        const filled = path.replace(
          /\[(controller|action|area)\]/gi,
          (whole, token) => tokens[token.toLowerCase()] ?? whole,
        );
        routing.add(router, methodsOf(ROUTE.test(mark.name) ? bare : [mark]), filled, mark, handler);
      }
    }
    return declaring.length ? [name] : [];
  });
}

function addConventionalRoutes(
  routing: Routing,
  router: Router,
  symbol: SymbolView,
  controller: Controller | undefined,
  done: string[],
): void {
  const { code } = routing;
  const area = areaOf(controller?.annotations ?? []);
  const general = routing.state(conventions).filter(({ pattern }) => /\{controller\b.*\{action\b/.test(pattern));
  const convention = general.find(({ pattern }) => /\{area\b/.test(pattern) === Boolean(area));
  if (!convention || annotationNamed(controller?.annotations ?? [], ROUTE)) return;
  for (const member of code.membersOf(symbol)) {
    const isAction =
      member.kind === "method" && (member.flags & (SymbolFlag.Exported | SymbolFlag.Static)) === SymbolFlag.Exported;
    const marks = controller?.actions.find(({ handler }) => handler.startLine === member.line)?.annotations ?? [];
    if (!isAction || done.includes(member.name) || annotationNamed(marks, /^NonAction$/)) continue;
    const values: Record<string, string | undefined> = {
      controller: nameOf(symbol.name),
      action: actionName(member.name, marks),
      area,
    };
    const path = convention.pattern.replace(/\{(controller|action|area)\b[^}]*\}/g, (_, key) => values[key]!);
    routing.add(
      router,
      methodsOf(marks),
      path,
      code.site(member.file, positionOf(member.line, 1)),
      code.handler(member),
    );
  }
}

const convention: RouterMethod = (_, call, routing) => {
  routing
    .state(conventions)
    .push({ pattern: stringOf(call.args.argument(1, "pattern", "template")) ?? DEFAULT_CONVENTION, call });
};
/** Common extensions take the handler first, and then a pattern or none. */
const mapVerb =
  (method: string): RouterMethod =>
  (router, call, routing) => {
    const [first, second] = [call.args.argument(0, "pattern"), call.args.argument(1, "handler", "requestDelegate")];
    const [path, handler] = isFunction(routing.evaluator, first) ? [second ?? "", first] : [first, second];
    routing.add(router, [method], textOf(path), call, routing.handlerOf(handler));
  };
const endpoints: RouterMethod = (router, { args }, routing) => routing.inside(router, args.list[0]);

export const routing: RoutingRules = {
  application: /^(WebApplication\.Create|Build)$/,
  // The methods' names are telling enough, so a receiver of no known type counts.
  types: { application: /^$|WebApplication|IEndpointRouteBuilder|IApplicationBuilder/, router: /RouteGroupBuilder/ },
  methods: {
    ...verbs((method) => `Map${capitalized(method)}`, mapVerb),
    MapGroup: group(),
    MapMethods(router, call, routing) {
      const [path, methods, handler] = call.args.list;
      routing.add(router, methodsIn(methods), textOf(path), call, routing.handlerOf(handler));
    },
    Map: (router, call, routing) =>
      typeof call.args.list[0] === "string" && call.args.list[1] instanceof Closure
        ? route()(router, call, routing)
        : new Opaque("Map"),
    MapControllerRoute: convention,
    MapDefaultControllerRoute: convention,
    MapRoute: convention,
    UseEndpoints: endpoints,
    UseMvc: endpoints,
  },

  finish(routing) {
    const { code } = routing;
    const router = routing.create();
    const controllers = controllersOf(routing, /^ApiController$/);
    const routed = new Map(controllers.map((each) => [each.symbol.id, addAttributeRoutes(routing, router, each)]));
    const files = routing.state(conventions).length ? code.paths.filter((path) => /Controller\.cs$/.test(path)) : [];
    for (const file of files.map((path) => code.fileAt(path)).filter((file) => file >= 0 && !code.isTest(file))) {
      for (const symbol of code.symbolsOf(file)) {
        if (symbol.kind !== "class" || !symbol.name.endsWith("Controller") || symbol.flags & SymbolFlag.Abstract)
          continue;
        const controller = controllers.find((each) => each.symbol.id === symbol.id);
        addConventionalRoutes(routing, router, symbol, controller, routed.get(symbol.id) ?? []);
      }
    }
  },
};

export { links, templates } from "./links/aspnet.js";

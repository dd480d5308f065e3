// The task that finds the repo's routes: it runs the code that sets them up, with routers in place of the real ones.
import { getOrCompute } from "../../model/collections.js";
import { SymbolFlag } from "../../model/facts.js";
import { ANY_METHOD, type Handler, type Route, type Site } from "../../model/findings.js";
import type { Code } from "../code.js";
import { Evaluator } from "../evaluation/evaluator.js";
import { type Call, Closure, chainOf, dottedName, Items, Opaque, type Value } from "../evaluation/values.js";
import type { Framework, LoadedRules } from "../framework.js";
import { handlerOf, isFunction, routersIn } from "./handlers.js";
import { type Endpoint, type Mount, Router, routesOf } from "./router.js";

/** How a framework declares routes. */
export interface RoutingRules {
  /** Matches the calls that make an application, by name or as `receiver.name`. */
  application?: RegExp;
  /** The same for a router that has to be mounted. */
  router?: RegExp;
  /** Gives a new application or router its prefix and the like. */
  configure?(router: Router, call: Call, routing: Routing): void;
  /** What a router's methods do, by name. Any other gives the router back. */
  methods?: Record<string, RouterMethod | undefined>;
  /** Calls with no receiver, in a block that `Routing.inside` runs, are the router's. */
  hasImplicitReceiver?: boolean;
  /** Match the written types of an application and a router, for one that comes from out of sight. */
  types?: { application: RegExp; router?: RegExp };
  /** Sees the other calls, decorators and annotations. A result other than undefined is the call's. */
  call?(call: Call, routing: Routing): Value;
  /** Runs after all the code has. */
  finish?(routing: Routing): void;
}

/** Its result is the call's; undefined stands for the router. */
// biome-ignore lint/suspicious/noConfusingVoidType: most have no `return`
export type RouterMethod = (router: Router, call: Call, routing: Routing) => Value | void;

const APPLICATION_NAME = /^\$?_?(app|application|server|fastify|mux|engine)$/i;
const ROUTER_NAME = /(router|routes|group|blueprint)$|^(bp|r|instance)$/i;
const CLIENT_NAME = /client|axios|http|request|agent|cache|mock|^\$$/i;
const DEPLOYMENT_BASE = /(base|sub|context|root)_?path$|script_name$|url_?(root|base)$/i;
const MAX_IMPLEMENTERS = 200;

export function findRoutes(code: Code, loaded: LoadedRules): Route[] {
  const evaluator: Evaluator = new Evaluator(code, {
    call: (call) => dispatch(call, routings, evaluator),
    unknown(value, file) {
      if (isDeploymentBase(value)) return "";
      const own = value.type ? code.frameworksAt(file).flatMap((framework) => routings.get(framework) ?? []) : [];
      return own.reduce<Router | undefined>((found, routing) => found ?? routing.ofType(value.type!), undefined);
    },
  });
  const routings = new Map<Framework, Routing>();
  for (const [framework, { routing }] of loaded) {
    if (routing) routings.set(framework, new Routing(framework, routing, evaluator));
  }
  const runs = [...routings.values()].filter(({ rules }) => rules.methods || rules.call);
  evaluator.run([...new Set(runs.flatMap(({ framework }) => code.activeFiles(framework)))].sort((a, b) => a - b));
  for (const routing of routings.values()) routing.rules.finish?.(routing);
  return routesOf(
    [...routings.values()].flatMap(({ routers }) => routers),
    (origin) => evaluator.isCalled(origin),
  );
}

/** A setting that puts the whole application below a path is empty unless whoever deploys it says otherwise. */
function isDeploymentBase(value: Opaque): boolean {
  return (
    DEPLOYMENT_BASE.test(value.name) && chainOf(value.of).some(({ name }) => /conf|cfg|settings|env|opt/i.test(name))
  );
}

function dispatch(call: Call, routings: Map<Framework, Routing>, evaluator: Evaluator): Value {
  const { receiver, callee, args } = call;
  // A decorator that is applied by hand, as in `app.get(path)(handler)`.
  if (callee instanceof Router && !call.name) {
    for (const endpoint of callee.latest) endpoint.handler ??= handlerOf(evaluator, args.list[0]);
  }
  const { implicit } = evaluator.context;
  const isImplicit = receiver === undefined && implicit instanceof Router && !(callee instanceof Closure);
  const router = isImplicit && routings.get(implicit.framework)!.rules.hasImplicitReceiver ? implicit : receiver;
  if (router instanceof Router) {
    const result = routings.get(router.framework)!.callMethod(router, call);
    if (result !== undefined) return result;
  }
  for (const framework of callee instanceof Closure ? [] : evaluator.code.frameworksAt(call.file)) {
    const result = routings.get(framework)?.call(call);
    if (result !== undefined) return result;
  }
  if (callee instanceof Closure) return undefined;
  if (router instanceof Router || args.list.some((argument) => argument instanceof Router)) {
    const results = implementersOf(call, evaluator).map((each) => evaluator.follow(call, each));
    if (results.length) return results.find((result) => result !== undefined) ?? receiver;
  }
  return receiver instanceof Router && !call.annotates ? receiver : undefined;
}

/** The functions that a router may be handed to where the linker knows only an interface's, or none. */
function implementersOf({ name, callee, file }: Call, { code, names }: Evaluator): Closure[] {
  const declared = callee instanceof Opaque && callee.symbol >= 0 ? code.bareSymbol(callee.symbol) : undefined;
  if (declared && !(declared.flags & SymbolFlag.Abstract)) return [];
  const found = code.named(name, ["function", "method"]).filter((each) => code.family(each.file) === code.family(file));
  if (found.length > (declared ? MAX_IMPLEMENTERS : 1)) return [];
  return found.map((symbol) => names.valueOf(symbol)).filter((value) => value instanceof Closure);
}

/** What one framework's rules work with. */
export class Routing {
  readonly code: Code;
  readonly routers: Router[] = [];
  readonly #assumed = new Map<Opaque | number, Router>();
  readonly #state = new Map<() => unknown, unknown>();

  constructor(
    readonly framework: Framework,
    readonly rules: RoutingRules,
    readonly evaluator: Evaluator,
  ) {
    this.code = evaluator.code;
  }

  /** The router of the block that runs now. */
  get current(): Router | undefined {
    const { implicit } = this.evaluator.context;
    return implicit instanceof Router && implicit.framework === this.framework ? implicit : undefined;
  }

  /** What the rules keep during this task. `create` is the key, so pass a top-level function. */
  state<T>(create: () => T): T {
    return getOrCompute(this.#state, create, create) as T;
  }

  create(parts: Partial<Router> = {}): Router {
    const router = Object.assign(new Router(this.framework), parts);
    this.routers.push(router);
    return router;
  }

  group(parent: Router, prefix: string, parts: Partial<Router> = {}): Router {
    const router = this.create({ prefix, settings: { ...parent.settings }, ...parts });
    this.mount(parent, "", router);
    return router;
  }

  /** Mounts the routers that a value holds, and says whether there were any. */
  mount(parent: Router, path: string, value: Value, options: Partial<Mount> = {}): boolean {
    const routers = routersIn(this.evaluator, value).filter((router) => router !== parent);
    const { origin } = this.evaluator.context;
    for (const router of routers) parent.mounts.push({ router, path, origin, ...options });
    return routers.length > 0;
  }

  /** No methods means any. `where` is the call that declares it. */
  add(
    router: Router,
    methods: readonly string[],
    path: string,
    where: Call | Site,
    handler?: Handler,
    name?: string,
  ): Endpoint {
    const endpoint = {
      methods: methods.length ? methods.map((method) => method.toUpperCase()) : [ANY_METHOD],
      path,
      declared: "at" in where ? this.code.site(where.file, where.at) : where,
      handler,
      name,
      origin: this.evaluator.context.origin,
    };
    router.endpoints.push(endpoint);
    router.latest = [endpoint];
    return endpoint;
  }

  handlerOf(value: Value): Handler | undefined {
    return handlerOf(this.evaluator, value);
  }

  /** Runs a block or a function that declares routes on a router, which it gets as its argument or its receiver. */
  inside(router: Router, block: Value | (() => void), ...more: Value[]): Router {
    const { evaluator } = this;
    evaluator.within({ ...evaluator.context, implicit: router }, () => {
      if (block instanceof Closure) evaluator.invoke(block, new Items([router, ...more]));
      else if (typeof block === "function") block();
    });
    return router;
  }

  callMethod(router: Router, call: Call): Value {
    const { methods = {} } = this.rules;
    if (!Object.hasOwn(methods, call.name)) return undefined;
    return methods[call.name]!(router, call, this) ?? router;
  }

  call(call: Call): Value {
    const { application, router, configure } = this.rules;
    const own = this.rules.call?.(call, this);
    if (own !== undefined) return own;
    const names = [
      call.name,
      dottedName(call),
      call.callee instanceof Opaque && !call.callee.args ? call.callee.name : "",
    ];
    const makes = (pattern?: RegExp) => names.some((name) => pattern?.test(name));
    if (!call.annotates && (makes(application) || makes(router))) {
      const made = this.create({ needsMount: !makes(application) });
      configure?.(made, call, this);
      return made;
    }
    const assumed = Object.hasOwn(this.rules.methods ?? {}, call.name) ? this.#assume(call) : undefined;
    return assumed && this.callMethod(assumed, call);
  }

  /** A router for a parameter of this type, if it is one's. */
  ofType(type: string): Router | undefined {
    const { application, router } = this.rules.types ?? {};
    return application?.test(type) || router?.test(type)
      ? this.create({ needsMount: !application?.test(type) })
      : undefined;
  }

  /** A router for a receiver whose making is out of sight, if its type, its name or its arguments show it to be one. */
  #assume({ receiver, args, annotates }: Call): Router | undefined {
    const { types } = this.rules;
    if (!(receiver instanceof Opaque) || !types) return undefined;
    const key = receiver.symbol >= 0 && !receiver.args ? receiver.symbol : receiver;
    if (this.#assumed.has(key)) return this.#assumed.get(key);
    const type = receiver.type ?? (receiver.symbol < 0 ? "" : this.code.symbol(receiver.symbol).signature);
    const isApplication = types.application.test(type) || (!receiver.type && APPLICATION_NAME.test(receiver.name));
    const hasPath = typeof args.list[0] === "string" && /^([A-Z]+ )?\//.test(args.list[0]);
    const hasHandler = Boolean(annotates) || isFunction(this.evaluator, args.list.at(-1));
    const isRouter =
      types.router?.test(type) ||
      (!receiver.type && ROUTER_NAME.test(receiver.name) && args.list.length > 1) ||
      (hasPath && hasHandler && !CLIENT_NAME.test(receiver.name));
    if (!isApplication && !isRouter) return undefined;
    return getOrCompute(this.#assumed, key, () => this.create({ needsMount: !isApplication }));
  }
}

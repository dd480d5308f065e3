import type { SymbolView } from "../../model/snapshot.js";
import {
  type Call,
  Closure,
  chainOf,
  Items,
  Namespace,
  Opaque,
  stringOf,
  textOf,
  type Value,
} from "../evaluation/values.js";
import { actionOf, annotationNamed, methodsOfView } from "../routing/controllers.js";
import { classIn } from "../routing/handlers.js";
import { pathOfRegExp } from "../routing/patterns.js";
import { Router } from "../routing/router.js";
import type { RouterMethod, Routing, RoutingRules } from "../routing/routing.js";
import { decorator, lowerCase, methodsIn, mount, verbs } from "../routing/shapes.js";
import type { FileTask } from "../tasks.js";

export const loadedFiles = /(^|\/)(management\/commands\/[^/]+|migrations\/[^/]+|settings(\/[^/]+)?|apps|[wa]sgi)\.py$/;

export const hooks =
  /^(Meta|Media|urlpatterns|app_name|handler[45]0\d|default_app_config|to_python|to_url|a?authenticate|a?get_user|process_(view|exception|template_response)|db_for_(read|write)|allow_(relation|migrate)|deconstruct)$/;

/** A viewset's standard actions: the word for each in the names of generic views, its methods, and whether it takes an object. */
const ACTIONS = [
  ["list", "List", "GET", false],
  ["create", "Create", "POST", false],
  ["retrieve", "Retrieve", "GET", true],
  ["update", "Update", "PUT", true],
  ["partial_update", "Update", "PATCH", true],
  ["destroy", "Destroy", "DELETE", true],
] as const;
const FORM_VIEW = /^(Form|Create|Update|Delete|Log(in|out)|Password\w+)View$/;
const READ_VIEW = /^(Template|List|Detail|Redirect|\w*Archive\w*)View$|^Feed$/;

/** The names of the bases of a class and of its ancestors in the repo. */
function baseNames({ code }: Routing, type: SymbolView): string[] {
  const ancestry = code.ancestry(type);
  const names = ancestry.flatMap(({ signature }) => signature.replace(/^[^(]*/, "").match(/\w+(?=\s*[,)[])/g) ?? []);
  return names.filter(
    (name) => !ancestry.slice(1).some((each) => each.name === name && !each.signature.includes(`.${name}`)),
  );
}

function attribute({ code, evaluator }: Routing, type: SymbolView, name: string): Value {
  const member = code.memberOf(type, name);
  return member && evaluator.names.valueOf(member);
}

function standardActions(routing: Routing, type: SymbolView, bases = baseNames(routing, type)) {
  const inherits = (word: string) =>
    bases.some(
      (base) =>
        base === "ModelViewSet" ||
        (base === "ReadOnlyModelViewSet" && /List|Retrieve/.test(word)) ||
        (/(APIView|ModelMixin)$/.test(base) && base.includes(word)),
    );
  return ACTIONS.filter(([, word]) => inherits(word));
}

function isAllowed(routing: Routing, type: SymbolView, method: string): boolean {
  const allowed = methodsIn(attribute(routing, type, "http_method_names"));
  return !allowed.length || allowed.includes(method);
}

function addClassView(
  routing: Routing,
  router: Router,
  call: Call,
  type: SymbolView,
  view: Value,
  name?: string,
): void {
  const { code } = routing;
  const bases = baseNames(routing, type);
  const actions = new Map<string, string>();
  if (bases.some((base) => READ_VIEW.test(base) || FORM_VIEW.test(base))) actions.set("GET", "get");
  if (bases.some((base) => FORM_VIEW.test(base))) actions.set("POST", "post");
  for (const [action, , method] of standardActions(
    routing,
    type,
    bases.filter((base) => base.endsWith("APIView")),
  ))
    actions.set(method, action);
  for (const method of methodsOfView(code, type)) actions.set(method, method.toLowerCase());
  const mapped = chainOf(view)[0]?.args?.list[0];
  if (mapped instanceof Items) actions.clear();
  for (const [method, action] of mapped instanceof Items ? mapped.named : [])
    actions.set(method.toUpperCase(), textOf(action));
  if (!actions.size) routing.add(router, [], "", call, actionOf(code, type, "dispatch"), name);
  for (const [method, action] of actions) {
    if (isAllowed(routing, type, method)) routing.add(router, [method], "", call, actionOf(code, type, action), name);
  }
}

function methodsOfFunction({ evaluator }: Routing, view: Value): string[] {
  const marks = view instanceof Closure ? evaluator.annotationsOf(view) : [];
  const mark = annotationNamed(marks, /^(api_view|require_(http_methods|GET|POST|safe))$/);
  return mark ? methodsIn(mark.args.all[0] ?? (mark.name === "require_POST" ? "POST" : "GET")) : [];
}

/** `path()` and the like, each as a router of its own. */
function pattern(call: Call, routing: Routing): Router {
  const { args } = call;
  const route = textOf(args.argument(0, "route", "regex"));
  const router = routing.create({ needsMount: true, prefix: call.name === "path" ? route : pathOfRegExp(route) });
  const [view, name] = [args.argument(1, "view"), stringOf(args.argument(3, "name"))];
  // Such as `admin.site.urls`, whose routes are not in the repo.
  if (routing.mount(router, "", view) || chainOf(view)[0]?.name === "urls") return router;
  const type = classIn(routing.evaluator, view);
  if (type) addClassView(routing, router, call, type, view, name);
  else routing.add(router, methodsOfFunction(routing, view), "", call, routing.handlerOf(view), name);
  return router;
}

function moduleNamed({ code, evaluator }: Routing, dotted: string, from: string): Namespace | undefined {
  const path = dotted.replaceAll(".", "/");
  const file = code.fileEnding(from, `${path}.py`, `${path}/__init__.py`);
  return file < 0 ? undefined : evaluator.names.module(file);
}

function include({ args, file }: Call, routing: Routing): Router {
  const { names } = routing.evaluator;
  const [given] = args.list;
  const isPair = given instanceof Items && typeof given.list[1] === "string";
  const [target, application] = isPair ? given.list : [given];
  const module = typeof target === "string" ? moduleNamed(routing, target, routing.code.path(file)) : target;
  const member = (name: string) => (module instanceof Namespace ? names.member(module, name) : undefined);
  const namespace = stringOf(args.argument(1, "namespace") ?? application ?? member("app_name"));
  const router = routing.create({ needsMount: true, namePrefix: namespace ? `${namespace}:` : "" });
  routing.mount(router, "", member("urlpatterns") ?? module);
  return router;
}

/** REST framework's `router.register(prefix, viewset, basename)`. */
const register: RouterMethod = (parent, call, routing) => {
  const { code, evaluator } = routing;
  const type = classIn(evaluator, call.args.argument(1, "viewset"));
  if (!type) return;
  const prefix = pathOfRegExp(textOf(call.args.argument(0, "prefix")));
  const router = routing.group(parent, prefix);
  parent.settings[textOf(call.args.argument(0, "prefix"))] = prefix;
  const model = /queryset = (\w+)/.exec(code.memberOf(type, "queryset")?.signature ?? "")?.[1].toLowerCase();
  const basename =
    stringOf(call.args.argument(2, "basename", "base_name")) ??
    model ??
    type.name.replace(/ViewSet$/, "").toLowerCase();
  const lookup = `<${stringOf(attribute(routing, type, "lookup_url_kwarg") ?? attribute(routing, type, "lookup_field")) ?? "pk"}>`;
  const add = (method: string, path: string, action: string, name: string) => {
    if (!isAllowed(routing, type, method)) return;
    const endpoint = routing.add(router, [method], path, call, actionOf(code, type, action), `${basename}-${name}`);
    endpoint.traits = { takesFormat: true };
  };

  const inherited = standardActions(routing, type);
  for (const row of ACTIONS) {
    const [action, , method, isDetail] = row;
    if (inherited.includes(row) || code.memberOf(type, action))
      add(method, isDetail ? lookup : "", action, isDetail ? "detail" : "list");
  }
  const marksOf = (value: Value) => (value instanceof Closure ? evaluator.annotationsOf(value) : []);
  const members = code
    .ancestry(type)
    .flatMap((each) => code.membersOf(each))
    .filter(({ kind }) => kind === "method");
  const marked = members.map((member) => ({ member, marks: marksOf(evaluator.names.valueOf(member)) }));
  for (const { member, marks } of marked) {
    const mark = annotationNamed(marks, /^(action|detail_route|list_route)$/);
    if (!mark) continue;
    const isDetail = mark.name === "detail_route" || mark.args.argument(1, "detail") === "True";
    const path = `${isDetail ? lookup : ""}/${pathOfRegExp(stringOf(mark.args.named.get("url_path")) ?? member.name)}`;
    const name = stringOf(mark.args.named.get("url_name")) ?? member.name.replaceAll("_", "-");
    for (const method of methodsIn(mark.args.argument(0, "methods") ?? "GET")) add(method, path, member.name, name);
    // As in `@favorite.mapping.delete`.
    for (const other of marked) {
      const mapped = other.marks.filter(
        ({ receiver }) =>
          receiver instanceof Opaque && receiver.of instanceof Closure && receiver.of.expr.name === member.name,
      );
      for (const method of mapped.flatMap((each) => methodsIn(each.name))) add(method, path, other.member.name, name);
    }
  }
};

export const routing: RoutingRules = {
  router: /^\w*(Router|NinjaAPI)$/,
  configure(router, { args }) {
    // A nested router goes on from an object of its parent's.
    const [parent, prefix] = args.list;
    if (typeof prefix !== "string" || !(parent instanceof Router)) return;
    router.prefix = `${parent.prefix}/${parent.settings[prefix] ?? prefix}/<${stringOf(args.option("lookup")) ?? "nested_1"}_pk>`;
  },
  methods: {
    register,
    // Django Ninja.
    ...verbs(lowerCase, (method) => decorator(() => [method], "url_name")),
    add_router: mount,
  },

  call(call, routing) {
    if (call.name === "include" && call.args.list.length) return include(call, routing);
    return /^(path|re_path|url)$/.test(call.name) && call.args.all.length > 1 ? pattern(call, routing) : undefined;
  },

  finish(routing) {
    const { code, evaluator } = routing;
    const settings = code.named("ROOT_URLCONF", ["constant", "variable"]);
    const roots = settings.flatMap(
      (each) => moduleNamed(routing, textOf(evaluator.names.valueOf(each)), each.path) ?? [],
    );
    for (const root of new Set(roots)) routing.mount(routing.create(), "", evaluator.names.member(root, "urlpatterns"));
    // An app on its own is served from wherever a project includes it.
    if (!roots.length) for (const router of routing.routers) router.needsMount = false;
  },
};

export function call(call: Call, { requests }: FileTask): Value {
  const name = /^(reverse(_lazy)?|redirect|resolve_url)$/.test(call.name)
    ? stringOf(call.args.argument(0, "viewname"))
    : undefined;
  return name && !name.includes("/") ? requests.named(name, call) : undefined;
}

export { links, templates } from "./links/django.js";

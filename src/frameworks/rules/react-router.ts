import { folderOf, joinPath } from "../../languages/paths.js";
import { Items, stringOf, textOf } from "../evaluation/values.js";
import { addExport, addPage, type RouteFile, routeFiles } from "../routing/files.js";
import type { Routing, RoutingRules } from "../routing/routing.js";

export const entryFiles = /(^|\/)app\/(root\.|entry\.|routes\/)/;

export const hooks =
  /^((client)?([lL]oader|[aA]ction|[mM]iddleware)|shouldRevalidate|links|meta|headers|handle|Component|ErrorBoundary|HydrateFallback)$/;

/** With flat routes a folder is one route, unless its name ends in `+`. */
const FLAT_NAME = /^([^/]+\+\/)*[^/]+(\/(route|index))?$/;
const ROUTES_FILE = /(^|\/)routes\.[jt]s$/;

/** The projects' `app` folders in which a `routes.ts` lists the routes itself. */
const configured = () => new Set<string>();

function addModule(routing: Routing, found: RouteFile, path: string): void {
  const names = routing.code.exportedNames(found.file);
  const loader = names.includes("loader") ? "loader" : undefined;
  if (names.includes("default")) addPage(routing, found, path, loader);
  else if (loader) addExport(routing, found, ["GET"], path, loader);
  if (names.includes("action")) addExport(routing, found, ["POST"], path, "action");
}

/** Dots part the segments; `_a` has no path, `a_` leaves its layout, `$a` is a parameter, `(a)` optional, `[.]` literal. */
function pathOfName(name: string): string {
  const segments = name.split(/[./](?![^[]*\])/).map((segment) => segment.replace(/\+$/, ""));
  const kept = segments.filter(
    (segment, i) => !segment.startsWith("_") && !(i === segments.length - 1 && /^(index|route)$/.test(segment)),
  );
  return kept
    .map((segment) =>
      segment
        .replace(/_$/, "")
        .replace(/^\$$/, "*")
        .replace(/^\((.*)\)$/, "$1?")
        .replace(/^\$/, ":")
        .replace(/[[\]]/g, ""),
    )
    .join("/");
}

/** As a library it gives no meaning to a folder named `routes`. */
function isFramework({ code }: Routing, folder: string): boolean {
  const has = (name: string) => code.read(joinPath(folder, name)) !== undefined;
  return (
    /"@(react-router\/|remix-run\/(?!router"))/.test(code.read(joinPath(folder, "package.json")) ?? "") ||
    ["root.tsx", "root.jsx", "routes.ts", "routes.js"].some((name) => has(`app/${name}`))
  );
}

export const routing: RoutingRules = {
  call({ name, args, file, receiver }, routing) {
    const from = routing.code.path(file);
    if (receiver !== undefined || !ROUTES_FILE.test(from) || !/^(route|index|layout|prefix)$/.test(name))
      return undefined;
    const hasPath = name === "route" || name === "prefix";
    const router = routing.create({ prefix: hasPath ? textOf(args.list[0]) : "" });
    routing.mount(router, "", args.list.at(-1));
    const module = routing.code.fileAt(joinPath(folderOf(from), stringOf(args.list[hasPath ? 1 : 0]) ?? ""));
    if (module >= 0 && name !== "layout") addModule(routing, { file: module, router, parts: [], folder: "" }, "");
    routing.state(configured).add(from);
    return name === "prefix" ? new Items([router]) : router;
  },

  finish(routing) {
    const { code } = routing;
    for (const found of routeFiles(routing, /^app\/routes\/(.*)\.[jt]sx?$/)) {
      if (!isFramework(routing, found.folder)) continue;
      const [name] = found.parts;
      const config = ["ts", "js"].map((ending) => joinPath(found.folder, `app/routes.${ending}`));
      const listing = config.map((path) => code.read(path) ?? "").join();
      const isByFolder = listing.includes("autoRoutes");
      const isListed = config.some((path) => routing.state(configured).has(path)) && !listing.includes("flatRoutes");
      const isLayout = /(^|[./])_(?!index$)[^./]*$/.test(isByFolder ? name : name.replace(/\/(route|index)$/, ""));
      const isModule = isByFolder ? !/(^|\/)\+/.test(name) : !isListed && FLAT_NAME.test(name);
      if (isModule && !isLayout && !/\.(server|client)$/.test(name)) addModule(routing, found, pathOfName(name));
    }
  },
};

// An application's parts, routes and models as lines of a first map or a summary.
import { folderOf } from "../../../languages/paths.js";
import { groupBy, sum } from "../../../model/collections.js";
import { andMore, counted } from "../wording.js";
import type { ApplicationLists } from "./describe.js";

type Part = ApplicationLists["parts"][number];

const STACK_NAMED = 5;
/** More are a list of exports, of which only the main one is worth its tokens. */
const ENTRY_POINTS_NAMED = 3;
/** A deeper path goes by its last two names. */
const DEEPEST_SPELLED = 5;

/** As in `api/ Python, FastAPI, sqlmodel; entry api/main.py; imports shared/`. */
export function partLine({ path, language, frameworks, packages, entryPoints, imports, requests }: Part): string {
  const isFramework = (name: string) =>
    frameworks.some((title) => bare(name).startsWith(bare(title.replace(/\.?js$/i, ""))));
  // A module's path starts with its host and owner.
  const names = packages
    .map((name) => name.replace(/^[\w-]+\.\w+\/[^/]+\/|\/v\d+$/g, ""))
    .filter((name) => !isFramework(name));
  const clause = (label: string, items: string[]) => items.length > 0 && `${label} ${items.join(" ")}`;
  return [
    `${folderName(path)} ${[language, ...[...frameworks, ...names].slice(0, STACK_NAMED)].join(", ")}`,
    entryPoints.length > 0 && entryClause(entryPoints),
    clause("imports", imports.map(folderName)),
    clause("requests", requests.map(folderName)),
  ]
    .filter(Boolean)
    .join("; ");
}

export function entryClause(entryPoints: readonly string[]): string {
  return `entry ${entryPoints.slice(0, entryPoints.length > ENTRY_POINTS_NAMED ? 1 : undefined).join(" ")}`;
}

export function layersLine({ layers }: Part): string | undefined {
  return layers.length > 1 ? `layers: ${layers.map((level) => level.join(" ")).join(" > ")}` : undefined;
}

/** The groups under their files, as in `23 routes: /users 10, /me 2 (api/users.py); ...`. */
export function routesLine(shown: ApplicationLists["routes"], total: number): string {
  const items = packed(shown, ({ prefix, count }) => `${prefix} ${count}`, ", ");
  const rest = total - sum(shown.map(({ count }) => count));
  return `${counted(total, "route")}: ${[...items, ...(rest > 0 ? [`+${rest}, see graft_routes`] : [])].join("; ")}`;
}

export function modelsLine(shown: ApplicationLists["models"], total: number): string {
  const items = packed(shown, ({ name }) => name, " ");
  return `models: ${andMore(items, items.length + total - shown.length, "; ")}`;
}

/** Names with their file after them, or with their folder where that has several of the files. */
function packed<Item extends { path: string }>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  separator: string,
) {
  const byFolder = groupBy(new Set(items.map(({ path }) => path)), folderOf);
  const placeOf = ({ path }: Item) => (byFolder.get(folderOf(path))!.length > 1 ? folderName(folderOf(path)) : path);
  const short = (place: string) =>
    place.split("/").length > DEEPEST_SPELLED ? `...${/(\/[^/]+){2}\/?$/.exec(place)![0]}` : place;
  return Array.from(groupBy(items, placeOf), ([place, own]) => `${own.map(nameOf).join(separator)} (${short(place)})`);
}

function folderName(path: string): string {
  return `${path || "."}/`;
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

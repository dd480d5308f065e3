import { posix } from "node:path";
import { filesUnder, isUnder, languageOfFile } from "../../graph/lookup.js";
import { languageOfPath } from "../../languages/registry.js";
import { memoize, sum } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import { commitsIn } from "../../rank/history-signals.js";
import { rankOverview } from "../../rank/overview.js";
import type { MapDetail, RepoMap } from "../../render/map.js";
import { listMap } from "../../render/map-list.js";
import { type GrowingLine, treeMap } from "../../render/map-tree.js";
import { type Application, describeApplication, isBlank } from "../graph/application/describe.js";
import { entryClause, layersLine, modelsLine, partLine, routesLine } from "../graph/application/lines.js";
import { caveatsFor } from "../graph/caveats.js";
import { describeProjects, projectName } from "../graph/project.js";
import { counted } from "../graph/wording.js";
import type { ToolContext } from "../tool.js";
import { commitLogOr } from "./commit-log.js";
import { textReader } from "./file-text.js";
import { folderNotes } from "./folder-notes.js";
import { unindexedNote } from "./unindexed.js";

/** How many more items a line names at each step, and in how many steps. */
const GROWTH = { routes: [3, 6], models: [4, 5] };

/** The map with no question. */
export async function overviewMap(
  { workspace }: ToolContext,
  snapshot: Snapshot,
  scope: string,
  detail: MapDetail | undefined,
  budget: number,
): Promise<RepoMap> {
  const notes = [...(scope ? [] : unindexedNote(snapshot, 0)), ...caveatsFor(workspace, snapshot)];
  const log = await commitLogOr(workspace, notes);
  const projects = await describeProjects(workspace, snapshot);
  const application = await describeApplication(workspace, snapshot, scope);
  const entryPoints = largestPackageFirst(
    snapshot,
    projects
      .flatMap((project) => project.entryPoints)
      .filter((path) => isUnder(path, scope) && !isBlank(snapshot, path)),
  );
  // Where there are routes, the parts are in a better order than their sizes give.
  const leading = application.routes.length ? application.parts.flatMap((part) => part.entryPoints.slice(0, 1)) : [];
  const ranking = rankOverview(snapshot, scope, {
    entryPoints: [...new Set([...leading, ...entryPoints])]
      .map((path) => snapshot.fileAt(path))
      .filter((file) => file >= 0),
    central: application.central,
    aside: application.asides.files,
    commits: commitsIn(snapshot, log),
  });

  const files = filesUnder(snapshot, scope);
  const titles = new Set(ranking.files.map(({ file }) => languageOfFile(snapshot, file)!.title));
  const { parts } = application;
  const namesParts = !scope && detail !== "code" && (parts.length > 1 || parts[0]?.frameworks.length > 0);
  const entry = entryPoints.length && !(namesParts && application.routes.length) ? `; ${entryClause(entryPoints)}` : "";
  const size = files.length ? [counted(files.length, "file"), ...titles].join(", ") : "no file in an indexed language";
  const frame = { directory: scope || ".", summary: `${scope || projectName(workspace, projects)}: ${size}${entry}` };

  if (detail === "code")
    return listMap(snapshot, ranking, { frame, notes, detail, budget, textOf: textReader(workspace, snapshot) });
  const describe = folderNotes(workspace, snapshot);
  const about = aboutLines(application, namesParts, describe(scope));
  return treeMap(snapshot, ranking, {
    frame,
    notes,
    detail,
    budget,
    about,
    asides: application.asides.folders,
    describe,
  });
}

function aboutLines({ parts, routes, models }: Application, namesParts: boolean, words?: string): GrowingLine[] {
  const routeCount = sum(routes.map(({ count }) => count));
  const growing = <Item>(items: Item[], [step, steps]: number[], line: (shown: Item[]) => string) =>
    Array.from({ length: Math.min(Math.ceil(items.length / step), steps) }, (_, at) =>
      line(items.slice(0, (at + 1) * step)),
    );
  return [
    { due: 12, forms: words ? [words] : [] },
    ...parts.flatMap((part, place) => {
      const layers = layersLine(part);
      const isNamed = namesParts || parts.length === 1;
      return [
        { due: 2.6 + place * place, forms: namesParts ? [partLine(part)] : [] },
        { due: 10 + place * 20, forms: layers && isNamed ? [namesParts ? ` ${layers}` : layers] : [] },
      ];
    }),
    { due: 5, pace: 10, forms: growing(routes, GROWTH.routes, (shown) => routesLine(shown, routeCount)) },
    { due: 6, pace: 10, forms: growing(models, GROWTH.models, (shown) => modelsLine(shown, models.length)) },
  ];
}

/** In a monorepo the manifests name no main package. Within a package, their order holds. */
function largestPackageFirst(snapshot: Snapshot, entryPoints: string[]): string[] {
  const manifests = [...new Set(entryPoints.map((path) => languageOfPath(path)?.manifests))];
  const isManifest = (path: string) => manifests.some((names) => names?.test(posix.basename(path)));
  const sizes = new Map(
    [".", ...snapshot.columns.otherPath.all().filter(isManifest).map(posix.dirname)].map((folder) => [folder, 0]),
  );
  if (sizes.size === 1) return entryPoints;
  const packageOf = memoize((path: string): string => (sizes.has(path) ? path : packageOf(posix.dirname(path))));
  for (const folder of snapshot.columns.path.all().map(packageOf)) sizes.set(folder, sizes.get(folder)! + 1);
  const sizeAround = (path: string) => sizes.get(packageOf(path))!;
  return entryPoints.sort((a, b) => sizeAround(b) - sizeAround(a));
}

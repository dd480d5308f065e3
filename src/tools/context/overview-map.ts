import { filesUnder, isUnder, languageOfFile } from "../../graph/lookup.js";
import type { Snapshot } from "../../model/snapshot.js";
import { rankOverview } from "../../rank/overview.js";
import type { MapDetail, RepoMap } from "../../render/map.js";
import { listMap } from "../../render/map-list.js";
import { treeMap } from "../../render/map-tree.js";
import { caveatsFor } from "../graph/caveats.js";
import { describeProjects, projectName } from "../graph/project.js";
import { languagesOf } from "../graph/repo-size.js";
import { andMore, counted } from "../graph/wording.js";
import type { ToolContext } from "../tool.js";
import { textReader } from "./file-text.js";

const ENTRY_POINTS_NAMED = 2;

/** The map with no question. It reads no history and, unless source is asked for, no source. */
export async function overviewMap(
  { workspace }: ToolContext,
  snapshot: Snapshot,
  scope: string,
  detail: MapDetail | undefined,
  budget: number,
): Promise<RepoMap> {
  const projects = await describeProjects(workspace, snapshot);
  const entryPoints = projects.flatMap((project) => project.entryPoints).filter((path) => isUnder(path, scope));
  const ranking = rankOverview(
    snapshot,
    scope,
    entryPoints.map((path) => snapshot.fileAt(path)).filter((file) => file >= 0),
  );

  const files = filesUnder(snapshot, scope);
  const titles = new Set(ranking.files.map(({ file }) => languageOfFile(snapshot, file)!.title));
  const entry = entryPoints.length
    ? `; entry ${andMore(entryPoints.slice(0, ENTRY_POINTS_NAMED), entryPoints.length)}`
    : "";
  const size = files.length ? [counted(files.length, "file"), ...titles].join(", ") : "no file in an indexed language";
  const frame = { directory: scope || ".", summary: `${scope || projectName(workspace, projects)}: ${size}${entry}` };
  const unindexed = languagesOf(snapshot).filter((language) => !language.indexed && !scope);
  const notes = [
    ...(unindexed.length ? [`not indexed: ${unindexed.map(({ name, files }) => `${name} ${files}`).join(", ")}`] : []),
    ...caveatsFor(workspace, snapshot),
  ];

  if (detail === "code")
    return listMap(snapshot, ranking, { frame, notes, detail, budget, textOf: textReader(workspace, snapshot) });
  return treeMap(snapshot, ranking, { frame, notes, detail, budget });
}

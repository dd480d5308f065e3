import { languageOfFile } from "../../graph/lookup.js";
import { type Conventions, OutsideUse, Reach } from "../../graph/outside.js";
import { scanFor } from "../../graph/references.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { describeProjects, frameworkRulesOf } from "./project.js";

const WORDING: Record<Reach, string> = {
  [Reach.Decorated]: "is decorated",
  [Reach.Hook]: "has a name that the language or a framework calls",
  [Reach.OutsideBase]: "may be called by a base class",
  [Reach.PassedOn]: "is passed on",
  [Reach.Loaded]: "is in a file that a framework loads",
  [Reach.Published]: "is exported from an entry point",
  [Reach.Protocol]: "may fit an interface from outside the repo",
  [Reach.Public]: "is public",
};

/**
 * Why something that the index cannot see may call a symbol, as words that follow its name: "is decorated". Such a symbol
 * has unknown users, never none. Undefined if only the repo's own references reach it.
 */
export async function outsideUse(
  workspace: Workspace,
  snapshot: Snapshot,
  symbol: number,
): Promise<string | undefined> {
  const reach = await reachOf(workspace, snapshot, symbol);
  return reach === undefined ? undefined : WORDING[reach];
}

/** The same, where a library that this repo calls may call back. Being open to other projects is no such reason. */
export async function callback(workspace: Workspace, snapshot: Snapshot, symbol: number): Promise<string | undefined> {
  const reach = await reachOf(workspace, snapshot, symbol);
  return reach === undefined || reach === Reach.Public || reach === Reach.Published ? undefined : WORDING[reach];
}

async function reachOf(workspace: Workspace, snapshot: Snapshot, symbol: number): Promise<Reach | undefined> {
  return (await outsideOf(workspace, snapshot)).reachOf(symbol);
}

export async function outsideOf(workspace: Workspace, snapshot: Snapshot): Promise<OutsideUse> {
  return new OutsideUse(snapshot, await conventionsOf(workspace, snapshot), scanFor(snapshot));
}

export async function conventionsOf(workspace: Workspace, snapshot: Snapshot): Promise<Conventions> {
  const repo = workspace.repoFiles(snapshot);
  const projects = await describeProjects(workspace, snapshot);
  const rules = await frameworkRulesOf(workspace, snapshot);
  const entries = new Set(projects.flatMap(({ entryPoints }) => entryPoints.map((path) => snapshot.fileAt(path))));
  return {
    isEntry: (file) => entries.has(file),
    isLoaded: (file) =>
      rules[file].some(({ entryFiles, loadedFiles }) =>
        [entryFiles, loadedFiles].some((paths) => paths?.test(snapshot.path(file))),
      ),
    isPublic: (file) => languageOfFile(snapshot, file)!.canBeImported?.(snapshot.path(file), repo) ?? true,
    isHook: (file, name) => rules[file].some(({ hooks }) => hooks?.test(name)),
  };
}

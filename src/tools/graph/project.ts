import { basename } from "node:path";
import { languageOfFile } from "../../graph/lookup.js";
import type { Language, ProjectDescription, RepoFiles } from "../../languages/language.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";

/** What the manifests say, for each family of languages in the repo, the largest first. */
export async function describeProjects(workspace: Workspace, snapshot: Snapshot): Promise<ProjectDescription[]> {
  const repo = workspace.repoFiles(snapshot);
  const kept = snapshot.derived(keptProjects);
  // Not all that a description reads is an input of the index; a page's `index.html` is not.
  if (kept.projects && kept.texts.every(([path, text]) => repo.read(path) === text)) return kept.projects;
  const texts: typeof kept.texts = [];
  const read = (path: string) => {
    const text = repo.read(path);
    texts.push([path, text]);
    return text;
  };
  const projects = await describeFamilies(snapshot, { ...repo, read });
  Object.assign(kept, { projects, texts });
  return projects;
}

function keptProjects(): { projects?: ProjectDescription[]; texts: [path: string, text: string | undefined][] } {
  return { texts: [] };
}

function describeFamilies(snapshot: Snapshot, repo: RepoFiles): Promise<ProjectDescription[]> {
  const families = new Map<string, { language: Language; files: number }>();
  for (let file = 0; file < snapshot.fileCount; file++) {
    const language = languageOfFile(snapshot, file)!;
    families.set(language.family, { language, files: (families.get(language.family)?.files ?? 0) + 1 });
  }
  const largestFirst = [...families.values()].sort((a, b) => b.files - a.files);
  return Promise.all(largestFirst.flatMap(({ language }) => language.describeProject?.(repo) ?? []));
}

export function projectName(workspace: Workspace, projects: ProjectDescription[]): string {
  return projects[0]?.name ?? basename(workspace.root);
}

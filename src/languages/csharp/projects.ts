// Which project compiles a file, and which others it sees.
import { posix } from "node:path";
import { groupBy, memoize, once, reachable } from "../../model/collections.js";
import type { RepoFiles } from "../language.js";
import { baseName, childOf, folderOf, foldersUpFrom } from "../paths.js";

export interface Project {
  folder: string;
  /** The folders of projects, its own first. */
  sees: string[];
  /** The namespaces of its `<Using>` items, and those that its SDK implies. */
  usings: string[];
}

const PROJECT_FILE = /\.csproj$/i;
const SHARED_FILES = ["Directory.Build.props", "Directory.Build.targets"];
/** A project that names files by a property or as built assemblies, or in a file that is not read, may see anything. */
const SEES_ANYTHING = /<Compile\s[^>]*Include="\$\(|<Import\s[^>]*\.projitems|<Reference\s/i;

const HOSTING = "Configuration DependencyInjection Hosting Logging"
  .split(" ")
  .map((name) => `Microsoft.Extensions.${name}`);
const WEB = "Builder Hosting Http Routing".split(" ").map((name) => `Microsoft.AspNetCore.${name}`);
/** By what the project says. A repo puts its extensions in these namespaces so that they need no `using`. */
const IMPLICIT_USINGS: [RegExp, string[]][] = [
  [
    /^/,
    [
      "System",
      ..."Collections.Generic IO Linq Net.Http Threading Threading.Tasks".split(" ").map((name) => `System.${name}`),
    ],
  ],
  [/"Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)"/, HOSTING],
  [/"Microsoft\.NET\.Sdk\.Web"/, ["System.Net.Http.Json", ...WEB]],
];

/** Gives the project around a file. */
export function projectFinder(repo: RepoFiles): (file: string) => Project | undefined {
  const manifests = once(() => repo.paths.filter((path) => PROJECT_FILE.test(path)));
  const byFolder = once(() => groupBy(manifests(), folderOf));
  // A path may be built from properties, so a reference goes by the file's name.
  const byName = once(() => groupBy(manifests(), (path) => projectName(path)));
  const around = memoize((folder: string) => foldersUpFrom(folder).find((above) => byFolder().has(above)));
  const textOf = memoize((folder: string) => {
    const shared = foldersUpFrom(folder).flatMap((above) => SHARED_FILES.map((name) => childOf(above, name)));
    const texts = [...byFolder().get(folder)!, ...shared.filter((path) => repo.has(path))].map(
      (path) => repo.read(path) ?? "",
    );
    return texts.join("\n").replace(/<!--[\s\S]*?-->/g, "");
  });

  /** Undefined if one cannot be followed. */
  const referencesOf = memoize((folder: string): string[] | undefined => {
    const folders: string[] = [];
    for (const [, kind, items] of textOf(folder).matchAll(/<(Project|Package)Reference\s[^>]*?Include="([^"]+)"/g)) {
      for (const item of items.split(";")) {
        const found = byName().get(projectName(item));
        if (!found && kind === "Project" && /[$*]/.test(item)) return undefined;
        folders.push(...(found ?? []).map(folderOf));
      }
    }
    for (const [, item] of textOf(folder).matchAll(/<Compile\s[^>]*?Include="(\.\.[^"]+)"/g)) {
      const lender = around(folderOf(posix.join(folder, item.replaceAll("\\", "/"))));
      if (lender !== undefined) folders.push(lender);
    }
    return SEES_ANYTHING.test(textOf(folder)) ? undefined : folders;
  });

  const projectIn = memoize((folder: string): Project => {
    const seen = new Set(reachable([folder], referencesOf));
    if (![...seen].every(referencesOf)) for (const each of byFolder().keys()) seen.add(each);
    return { folder, sees: [...seen], usings: usingsIn(textOf(folder)) };
  });
  return (file) => {
    const folder = around(folderOf(file));
    return folder === undefined ? undefined : projectIn(folder);
  };
}

function usingsIn(project: string): string[] {
  const implied = /<ImplicitUsings>\s*(enable|true)/i.test(project) ? IMPLICIT_USINGS : [];
  return [
    ...Array.from(project.matchAll(/<Using\s[^>]*?Include="([^"]+)"/g), (found) => found[1]),
    ...implied.flatMap(([sdk, namespaces]) => (sdk.test(project) ? namespaces : [])),
  ];
}

function projectName(path: string): string {
  return baseName(path.replace(/[\\)]/g, "/")).replace(PROJECT_FILE, "").toLowerCase();
}

// Where a framework applies: in a file that imports it, and below a manifest that asks for it.
import type { RepoFiles } from "../languages/language.js";
import { baseName, folderOf, foldersUpFrom } from "../languages/paths.js";
import { groupBy, memoize, once } from "../model/collections.js";
import type { Framework } from "./framework.js";
import { FRAMEWORKS } from "./registry.js";

interface Manifest {
  families: readonly string[];
  name: RegExp;
  /** The packages that it asks for. Other words may be among them. */
  packages(text: string): string[];
}

const words = (text: string) => text.replace(/^\s*(#|\/\/).*|^\s*description\b.*/gm, "").match(/[\w@][\w./-]*/g) ?? [];
const keysOf = (tables: RegExp) => (text: string) =>
  [...text.matchAll(tables)].flatMap(([, table]) => table.match(/[^"]+(?="\s*:)/g) ?? []);

const MANIFESTS: readonly Manifest[] = [
  { families: ["javascript"], name: /^package\.json$/, packages: keysOf(/ependencies"\s*:\s*\{([^}]*)/g) },
  { families: ["php"], name: /^composer\.json$/, packages: keysOf(/"require(?:-dev)?"\s*:\s*\{([^}]*)/g) },
  { families: ["python"], name: /^(pyproject\.toml|setup\.(cfg|py)|Pipfile|requirements.*\.txt)$/, packages: words },
  { families: ["go"], name: /^go\.mod$/, packages: (text) => words(text.replace(/.*\/\/ indirect/g, "")) },
  { families: ["rust"], name: /^Cargo\.toml$/, packages: words },
  { families: ["java", "kotlin", "scala"], name: /^(pom\.xml|build\.(gradle(\.kts)?|sbt))$/, packages: words },
  { families: ["csharp"], name: /\.csproj$/, packages: words },
  { families: ["ruby"], name: /^Gemfile$|\.gemspec$/, packages: words },
  { families: ["dart"], name: /^pubspec\.yaml$/, packages: words },
];
const ANY_MANIFEST = new RegExp(MANIFESTS.map(({ name }) => name.source).join("|"));

export interface Presence {
  /** Those that the file's own imports show. */
  importedBy(path: string): readonly Framework[];
  /** The folders that hold a manifest. */
  folders(): string[];
  /** Those that a manifest in this very folder shows. */
  declaredIn(folder: string): readonly Framework[];
  /** Those that apply to a file, in the registry's order: by its imports, or by a manifest in its folder or above. */
  at(path: string): readonly Framework[];
  /** The same, with those that it imports first. */
  importedFirst(path: string): readonly Framework[];
  /** Those of them whose routes the file may declare. */
  routingAt(path: string): readonly Framework[];
}

/** Reads only the manifests and imports that the questions bear on. */
export function presenceIn(repo: Pick<RepoFiles, "paths" | "read" | "header" | "languageOf">): Presence {
  const manifestsByFolder = once(() =>
    groupBy(
      repo.paths.filter((path) => ANY_MANIFEST.test(baseName(path))),
      folderOf,
    ),
  );
  const familyOf = (path: string) => repo.languageOf(path)?.family ?? "";

  /** The frameworks that a package shows, by family. */
  const shownBy = memoize((family: string) => {
    const own = FRAMEWORKS.filter(({ families }) => families.includes(family));
    return memoize((name: string) => own.filter(({ packages }) => packages.test(name)));
  });

  const importedBy = memoize(
    (path: string) => repo.header(path)?.imports.flatMap(({ specifier }) => shownBy(familyOf(path))(specifier)) ?? [],
  );
  const declaredIn = memoize((folder: string) =>
    (manifestsByFolder().get(folder) ?? []).flatMap((path) => {
      const { families, packages } = MANIFESTS.find(({ name }) => name.test(baseName(path)))!;
      const names = [...new Set(packages(repo.read(path) ?? ""))];
      return families.flatMap((family) => names.flatMap((name) => shownBy(family)(name)));
    }),
  );
  const declaredAbove = memoize((folder: string) => foldersUpFrom(folder).flatMap(declaredIn));
  const at = memoize((path: string) => {
    const shown = importedBy(path).concat(declaredAbove(folderOf(path)));
    const family = familyOf(path);
    return FRAMEWORKS.filter((framework) => shown.includes(framework) && framework.families.includes(family));
  });
  const routingAt = memoize((path: string) => at(path).filter(({ watches }) => watches?.routesIn?.test(path) ?? true));
  const importedFirst = memoize((path: string) => [...new Set(importedBy(path).concat(at(path)))]);
  return { routingAt, importedBy, importedFirst, folders: () => [...manifestsByFolder().keys()], declaredIn, at };
}

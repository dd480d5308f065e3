import { append, once } from "../../model/collections.js";
import type { RepoFiles, Resolver } from "../language.js";

/** Starts the specifier of a component that a Vue template uses with no import. */
export const AUTO_IMPORT = "components:";

/** Also finds components as Nuxt and unplugin-vue-components do: by their paths below a `components` folder. */
export function withAutoImports(repo: RepoFiles, { resolve }: Resolver): Resolver["resolve"] {
  const components = once(() => {
    const byName = new Map<string, { app: string; path: string }[]>();
    for (const path of repo.paths) {
      const [, app, below] =
        /^(|.*?\/)components\/(.+?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/.exec(path) ?? [];
      for (const name of below ? namesOf(below.split("/").map(plain)) : []) {
        append(byName, name, { app, path });
      }
    }
    return byName;
  });
  return (from, imported) => {
    if (!imported.specifier.startsWith(AUTO_IMPORT)) return resolve(from, imported);
    const name = plain(imported.specifier.slice(AUTO_IMPORT.length));
    const named = components().get(name) ?? components().get(name.replace(/^lazy/, "")) ?? [];
    const own = named.filter(({ app }) => from.startsWith(app));
    const files = (own.length ? own : named).map(({ path }) => path);
    return files.length === 1 ? { kind: "module", id: files[0], files } : { kind: "unresolved" };
  };
}

/** The file's own name, and that behind those of its folders that it does not repeat. */
function namesOf(parts: string[]): Set<string> {
  const own = parts.pop()!;
  const repeated = parts.findIndex((_, index) => own.startsWith(parts.slice(index).join("")));
  return new Set([own, parts.slice(0, repeated < 0 ? undefined : repeated).join("") + own]);
}

function plain(name: string): string {
  return name.replace(/[\W_]/g, "").toLowerCase();
}

// A repo's tests as their runners see them: which files are tests, and what is loaded or started for them unasked.
import { FIXTURE_FOLDER, isPackageManifest } from "../../frameworks/project-files.js";
import { RUNNERS } from "../../frameworks/runners/index.js";
import type { Runner } from "../../frameworks/runners/runner.js";
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../languages/paths.js";
import { append, groupBy, memoize, once } from "../../model/collections.js";
import { SymbolFlag } from "../../model/facts.js";
import { ImportTarget, type Snapshot } from "../../model/snapshot.js";
import { moduleOf } from "../dangling.js";
import { isTestFile, isUnder, languageOfFile } from "../lookup.js";
import { reverseEdges } from "../reverse.js";

/** The text of a file of the repo, if it can be read. */
export type ReadFile = (path: string) => string | undefined;

/** The tests in or below a folder; with `families`, only those in their languages. */
export interface Scope {
  folder: string;
  families?: readonly string[];
}

/** A file that a runner loads for every test of a scope. */
export interface SetUp extends Scope {
  /** The runner takes its exports too. */
  isUsed: boolean;
}

const runnersOfFamily = memoize((family: string) =>
  RUNNERS.filter(({ families }) => families.split(" ").includes(family)),
);

export class Suite {
  /** The files that may be tests, in path order. `isTest` has the last word, for which it may read one. */
  readonly candidates: number[] = [];
  readonly isCandidate: Uint8Array;
  readonly setUps = new Map<number, SetUp[]>();
  /** The source files that configure a runner. */
  readonly configs = new Set<number>();
  readonly #packages = new Set<string>();

  constructor(
    readonly snapshot: Snapshot,
    readonly read: ReadFile,
  ) {
    this.isCandidate = new Uint8Array(snapshot.fileCount);
    const paths = snapshot.columns.path.all();
    const all = paths.concat(snapshot.columns.otherPath.all());
    for (const path of all) if (isPackageManifest(path)) this.#packages.add(folderOf(path));
    const families = new Set(paths.map((_, file) => this.familyOf(file)));
    for (const runner of new Set([...families].flatMap(runnersOfFamily))) this.#findSetUps(runner, all);
    for (let file = 0; file < paths.length; file++) {
      if (!this.#mayBeTest(file)) continue;
      this.candidates.push(file);
      this.isCandidate[file] = 1;
    }
  }

  familyOf(file: number): string {
    return languageOfFile(this.snapshot, file)?.family ?? "";
  }

  runnersOf(file: number): readonly Runner[] {
    return runnersOfFamily(this.familyOf(file));
  }

  /** Whether a file is one to hand to a runner, and no helper, fixture or set-up file. */
  readonly isTest = memoize((file: number): boolean => {
    if (!this.isCandidate[file]) return false;
    const path = this.snapshot.path(file);
    const runners = this.runnersOf(file);
    const hasTestName = runners.some(({ collects }) => collects?.test(path));
    if (hasTestName && !this.isImported(file)) return true;
    if (!hasTestName && this.isImported(file) && !this.#holdsInlineTests(file)) return false;
    const marks = runners.flatMap(({ declares }) => declares ?? []);
    const text = marks.length > 0 ? this.read(path) : undefined;
    return text === undefined || marks.some((mark) => mark.test(text));
  });

  isImported(file: number): boolean {
    const { start } = reverseEdges(this.snapshot);
    return start[file] < start[file + 1];
  }

  testsIn({ folder, families }: Scope): number[] {
    return this.candidates.filter(
      (file) => isUnder(this.snapshot.path(file), folder) && (!families || families.includes(this.familyOf(file))),
    );
  }

  /** The nearest folder with a package's manifest, or the root. */
  packageOf(path: string): string {
    return foldersUpFrom(folderOf(path)).find((folder) => this.#packages.has(folder)) ?? "";
  }

  /** The files that import an outside module which one of their runners' `pattern` matches. */
  importersOf(pattern: (runner: Runner) => RegExp | undefined): Set<number> {
    const found = new Set<number>();
    for (const [family, bySpecifier] of this.#outsideImports()) {
      const patterns = runnersOfFamily(family).flatMap((runner) => pattern(runner) ?? []);
      for (const [specifier, files] of patterns.length > 0 ? bySpecifier : []) {
        if (patterns.some((each) => each.test(specifier))) for (const file of files) found.add(file);
      }
    }
    return found;
  }

  /** The files whose path ends in `module`, a path with or without its extension. */
  filesEndingIn(module: string): number[] {
    return [module, moduleOf(module)].flatMap((end) =>
      (this.#filesByStem().get(baseName(end)) ?? []).filter((file) =>
        `/${moduleOf(this.snapshot.path(file))}`.endsWith(`/${end}`),
      ),
    );
  }

  /** Whether no other source file has the same base name. */
  isNameUnique(path: string): boolean {
    return (this.#filesByName().get(baseName(path)) ?? []).every((other) => other === path);
  }

  readonly #filesByName = once(() => groupBy(this.snapshot.columns.path.all(), baseName));

  readonly #filesByStem = once(() =>
    groupBy(this.snapshot.columns.path.all().keys(), (file) => baseName(moduleOf(this.snapshot.path(file)))),
  );

  readonly #outsideImports = once(() => {
    const { importStart, importTarget, importSpecifier } = this.snapshot.columns;
    const ofFamily = memoize((_family: string) => new Map<string, number[]>());
    const byFamily = new Map<string, Map<string, number[]>>();
    for (let file = 0; file < this.snapshot.fileCount; file++) {
      const bySpecifier = ofFamily(this.familyOf(file));
      byFamily.set(this.familyOf(file), bySpecifier);
      for (let row = importStart[file]; row < importStart[file + 1]; row++) {
        const target = importTarget[row];
        if (target === ImportTarget.External || target === ImportTarget.Unresolved)
          append(bySpecifier, importSpecifier.at(row), file);
      }
    }
    return byFamily;
  });

  readonly #apiUsers = once(() => this.importersOf(({ api }) => api));

  #mayBeTest(file: number): boolean {
    const path = this.snapshot.path(file);
    if (languageOfFile(this.snapshot, file)?.isMarkup) return false;
    const runners = this.runnersOf(file);
    const hasTestName = runners.some(({ collects }) => collects?.test(path));
    const isInPlace = isTestFile(this.snapshot, file) || this.#apiUsers().has(file);
    if (!hasTestName && !isInPlace) return this.#holdsInlineTests(file);
    if (runners.some(({ ignores }) => ignores?.test(path))) return false;
    return hasTestName || !(this.setUps.has(file) || FIXTURE_FOLDER.test(path));
  }

  #holdsInlineTests(file: number): boolean {
    const { symbolStart, symbolFlags } = this.snapshot.columns;
    for (let symbol = symbolStart[file]; symbol < symbolStart[file + 1]; symbol++) {
      if (symbolFlags[symbol] & SymbolFlag.Test) return true;
    }
    return false;
  }

  #findSetUps(runner: Runner, paths: readonly string[]): void {
    if (!runner.configs && !runner.setUp) return;
    for (const path of paths) {
      const scope = scopeServedBy(runner, path);
      if (!scope) continue;
      const file = this.snapshot.fileAt(path);
      if (file >= 0 && runner.configs?.test(path)) this.configs.add(file);
      if (file >= 0) append(this.setUps, file, { ...scope, isUsed: this.configs.has(file) });
      for (const written of runner.loads?.(this.read(path) ?? "") ?? []) {
        for (const loaded of this.#resolve(folderOf(path), written))
          append(this.setUps, loaded, { ...scope, isUsed: true });
      }
    }
  }

  /** A configuration may set another root, so a path that names nothing from its folder is matched by its end. */
  #resolve(folder: string, written: string): number[] {
    const relative = written.replace(/^(<rootDir>|\$\{\w+\})?\//, "");
    const exact = joinPath(folder, relative);
    const beside = this.filesEndingIn(exact).filter((file) =>
      isUnder(moduleOf(this.snapshot.path(file)), moduleOf(exact)),
    );
    return beside.length > 0 || !/[/.]/.test(relative) ? beside : this.filesEndingIn(relative.replace(/^(\.+\/)+/, ""));
  }
}

/** The tests that a runner's configuration or set-up file at `path` bears on. The file need not exist. */
export function scopeServedBy(runner: Runner, path: string): Scope | undefined {
  const setUp = runner.setUp?.exec(path);
  if (!setUp && !runner.configs?.test(path)) return undefined;
  return { folder: setUp?.[1]?.replace(/\/$/, "") ?? folderOf(path), families: runner.families.split(" ") };
}

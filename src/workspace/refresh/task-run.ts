import { basesIn } from "../../frameworks/bindings.js";
import { Code, type CodeHost } from "../../frameworks/code.js";
import type { Framework } from "../../frameworks/framework.js";
import type { Presence } from "../../frameworks/presence.js";
import { REPO } from "../../frameworks/reads.js";
import { symbolsIn } from "../../graph/lookup.js";
import { textFinder } from "../../graph/rows.js";
import type { RepoFiles } from "../../languages/language.js";
import { baseName } from "../../languages/paths.js";
import { getOrCompute, groupBy, memoize, once } from "../../model/collections.js";
import { messageOf } from "../../model/errors.js";
import type { Findings } from "../../model/findings.js";
import { hashName } from "../../model/hash.js";
import type { Expr } from "../../model/slice.js";
import type { Snapshot } from "../../model/snapshot.js";
import { escapeRegExp } from "../../model/spelling.js";
import { DamagedIndex } from "../../store/column-file.js";
import { GroupBuilder } from "../../store/group-builder.js";
import { Mapping } from "../../store/mapping.js";
import type { Patch } from "../../store/patch.js";
import { type Draft, LostFacts } from "./draft.js";
import { ruleRows } from "./rule-rows.js";
import type { Task } from "./task-plan.js";

interface Work {
  draft: Draft;
  repo: RepoFiles;
  snapshot: Snapshot;
  presence: Presence;
  frameworks: readonly Framework[];
  tasks: readonly Task[];
  relinked: readonly number[];
}

/** Runs the tasks that have no row in the base, and turns the findings into references and edges. */
export async function runTasks(work: Work): Promise<Patch["parts"]> {
  const { draft, snapshot, tasks, relinked } = work;
  const pending = tasks.filter(({ from }) => from < 0);
  const { columns, made } = await findingsOf(pending, work);

  const old = draft.base?.columns.taskFindings;
  const stored = memoize((row: number): Findings => JSON.parse(old!.at(row)));
  const kept = new Set(tasks.map(({ from }) => from));
  const dropped = Array.from({ length: old?.length ?? 0 }, (_, row) => row).filter((row) => !kept.has(row));
  const holding = (strings?: readonly string[]) => {
    const pattern =
      strings && once(() => new RegExp(strings.map((each) => escapeRegExp(JSON.stringify(each))).join("|")));
    const holds = (row: number) => pattern?.().test(old!.at(row)) ?? true;
    return tasks.flatMap((task) => made.get(task) ?? (holds(task.from) ? stored(task.from) : []));
  };
  const link = ruleRows(snapshot, holding, [...made.values(), ...dropped.map(stored)], relinked);
  const task = { origin: Mapping.of(Int32Array.from(tasks, ({ from }) => from)), columns };
  return { ...((!old || pending.length || dropped.length) && { task }), ...(link && { link }) };
}

async function findingsOf(tasks: readonly Task[], work: Work) {
  const { draft, snapshot, frameworks } = work;
  const built = new GroupBuilder("task");
  const made = new Map<Task, Findings>();
  if (!tasks.length) return { columns: built.finish(), made };

  const loaded = new Map(await Promise.all(frameworks.map(async (each) => [each, await each.load()] as const)));
  const { surveyFile, surveyRepo } = await import("../../frameworks/tasks.js");
  const slices = new Map<number, readonly Expr[]>();
  const host = hostOf(work, slices);
  const pathHash = memoize((file: number) => hashName(file === REPO ? "" : snapshot.path(file)));
  const { each, taskRead } = built.tables;
  for (const task of tasks) {
    if (draft.pace.due) await draft.pace.rest();
    const isRead = slices.has(task.file);
    const code = new Code(host);
    const found = attempt(() => (task.file < 0 ? surveyRepo(code, loaded) : surveyFile(code, loaded, task.file)));
    // Most are of no use to another task, and together they take much memory.
    if (!isRead) slices.delete(task.file);
    made.set(task, found);
    each.rows.taskKey.push(task.key);
    each.rows.taskFindings.push(JSON.stringify(found));
    taskRead.add(code.reads.keys(pathHash));
    built.endOwner();
  }
  return { columns: built.finish(), made };
}

function hostOf({ draft, repo, snapshot, presence }: Work, slices: Map<number, readonly Expr[]>): CodeHost {
  const pathsByName = once(() => groupBy(repo.paths, baseName));
  const host: CodeHost = {
    snapshot,
    repo,
    presence,
    statements: (file) => getOrCompute(slices, file, () => JSON.parse(draft.facts(file)?.slice.json || "[]")),
    exportedNames: (file) => draft.facts(file)?.exports.map(({ name }) => name) ?? [],
    pathsEnding: memoize(
      (ending: string) =>
        pathsByName()
          .get(baseName(ending))
          ?.filter((path) => path === ending || path.endsWith(`/${ending}`)) ?? [],
    ),
    symbolsNamed: memoize(textFinder(snapshot.columns.symbolName)),
    membersNamed: memoize((name: string) => groupBy(host.symbolsNamed(name), (id) => snapshot.parentOf(id))),
    symbol: memoize((id: number) => snapshot.symbol(id)),
    symbolsOf: memoize((file: number) => symbolsIn(snapshot, file).map(host.symbol)),
    basesIn: memoize((file: number) => basesIn(snapshot, file)),
    answers: new Map(),
  };
  return host;
}

/** A rule that fails costs its task, not the index. */
function attempt(task: () => Findings): Findings {
  try {
    return task();
  } catch (error) {
    if (error instanceof LostFacts || error instanceof DamagedIndex) throw error;
    return { routes: [], requests: [], links: [], problem: messageOf(error) };
  }
}

// The one finder of what a change breaks, for the review and the post-edit hook.

import { posix } from "node:path";
import { danglingUses, importsNaming } from "../../graph/dangling.js";
import { basesOf, findDefinitions, kindOf, languageAt, symbolsNamed, withMembers } from "../../graph/lookup.js";
import { asDefinitions, bodiesOf } from "../../graph/overrides.js";
import { usesOf } from "../../graph/references.js";
import { type Break, breaksIn } from "../../history/breaking.js";
import { declarationsOf, type FileChange } from "../../history/file-change.js";
import { ENTRY_POINT, limitsIn } from "../../history/limited-exports.js";
import { byPathAndLine, getOrCompute, memoize, once, reachable } from "../../model/collections.js";
import { isInvocation, RefKind } from "../../model/facts.js";
import { isCompound } from "../../model/names-in-text.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { wordPattern } from "../../model/spelling.js";
import { textOrNothing } from "../../workspace/read.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findMentions, type Mentions } from "../graph/mentions.js";
import { outsideOf } from "../graph/outside.js";
import { usersOfAlias } from "./alias-users.js";
import { type Caller, callerAt, distinct, sourcesOf } from "./callers.js";
import { withForeignTypes } from "./foreign-types.js";
import { formerUses } from "./former-uses.js";
import { barredSubtypes, unfitImplementations } from "./implementations.js";
import { oldPackageImports, valueUses } from "./limited-uses.js";
import { lostReferences, mayLoseReferences } from "./lost-references.js";
import { usesOfBarePrototypes, withoutRepeatedRemovals } from "./prototypes.js";
import { mayBeSupplied } from "./supplied-members.js";

export interface Broken extends Break {
  /** The uses that the change left as they were, the sure ones first. */
  stale: Caller[];
  /** The files that use it, updated or not. */
  files: string[];
  /** Where strings and files that are not source still hold its name. */
  mentions?: Mentions;
}

/** The breaks in some changed files, before their callers are known. Undefined if they can break nothing. */
export async function findBreaks(files: readonly FileChange[]): Promise<Break[] | undefined> {
  const breaks: Break[] = [];
  for (const file of files) breaks.push(...(await breaksIn(file, files)), ...(await limitsIn(file)));
  // Conditional compilation may define one name several times, and each file of a package names it.
  const placeOf = ({ kind, path }: Break) => (kind === "package" ? posix.dirname(path) : path);
  const unique = new Map(breaks.map((broken) => [`${placeOf(broken)} ${broken.symbol} ${broken.reason}`, broken]));
  return unique.size > 0 || files.some(mayLoseReferences) ? [...unique.values()] : undefined;
}

/** Gives each break its callers, and adds the references that lost their target in other ways. */
export async function findBrokenCallers(
  workspace: Workspace,
  snapshot: Snapshot,
  breaks: readonly Break[],
  files: readonly FileChange[],
): Promise<Broken[]> {
  const judge = callJudge(workspace, snapshot, files);
  const sourceAt = sourcesOf(workspace, snapshot);
  const outside = once(() => outsideOf(workspace, snapshot));
  const formerUsesOf = formerUses(workspace, snapshot, breaks, files);
  const callersOf = async (broken: Break): Promise<(Omit<Broken, keyof Break> & Partial<Break>) | undefined> => {
    if (broken.alias) {
      const users = await usersOfAlias(snapshot, sourceAt, broken, files);
      return users && { ...withFiles(users.stale), reason: `${broken.reason}, and ${users.use}` };
    }
    if (broken.typeAt) {
      const stale = await valueUses(workspace, snapshot, broken.typeAt);
      return stale && withFiles(stale);
    }
    if (broken.kind === ENTRY_POINT) return withFiles([]);
    if (broken.kind === "package") return withFiles(oldPackageImports(workspace, snapshot, broken));
    if (broken.closed) return withFiles(barredSubtypes(snapshot, broken));
    if (broken.requires) return withFiles(await unfitImplementations(snapshot, await outside(), sourceAt, broken));
    if (broken.now) return unfitCallers(workspace, snapshot, broken, judge);
    const left = orphans(workspace, snapshot, broken, await formerUsesOf(broken));
    if (!left.stale.length || !(await mayBeSupplied(snapshot, outside, broken))) return left;
    return { ...left, stale: left.stale.map((caller) => ({ ...caller, confidence: "possible" })) };
  };
  const found: Broken[] = [];
  for (const written of breaks) {
    const broken = await withForeignTypes(snapshot, sourceAt, files, written);
    if (!broken) continue;
    if (isInherited(snapshot, broken) || isInOtherBlock(snapshot, broken) || keepsBase(snapshot, broken)) continue;
    if (isToldAtBody(snapshot, broken, breaks)) continue;
    const callers = await callersOf(broken);
    if (callers) found.push({ ...broken, ...callers });
  }
  const told = new Set(
    found.flatMap(({ stale }) =>
      stale.flatMap(({ path, line, confidence }) => (confidence === "resolved" ? `${path}:${line}` : [])),
    ),
  );
  for (const lost of await lostReferences(workspace, snapshot, files)) {
    const stale = distinct(lost.stale.filter(({ path, line }) => !told.has(`${path}:${line}`)));
    if (stale.length > 0 || lost.isPublic) found.push({ ...lost, stale, files: filesOf(stale) });
  }
  return withoutRepeatedRemovals(snapshot, found);
}

/** The uses of a name that is gone, with those that are `known` to have meant it. */
function orphans(workspace: Workspace, snapshot: Snapshot, broken: Break, known: Caller[] = []) {
  const { name, path, member } = broken;
  const hasNamesake = symbolsNamed(snapshot, name).length > 0;
  // A receiver of unknown type may be anything, unless nothing else could have a member of such a name.
  const isSureMember = (ref: number) =>
    member && !broken.isPublic && !hasNamesake && isCompound(name) && snapshot.path(snapshot.fileOfRef(ref)) === path;
  const stale = danglingUses(snapshot, broken).map(({ ref, sure }) =>
    callerAt(snapshot, ref, sure || isSureMember(ref) ? "resolved" : "possible"),
  );
  stale.push(...known, ...usesOfBarePrototypes(snapshot, broken));
  stale.sort(byPathAndLine);
  // What imports a deleted file is broken, under whatever name it takes the export.
  if (!stale.length && snapshot.fileAt(path) < 0 && !broken.relocated && broken.isPublic) {
    for (const { file, line } of importsNaming(snapshot, path))
      stale.push({ path: snapshot.path(file), line, confidence: "possible" });
  }
  const isNamedElsewhere = broken.relocated || (!broken.isPublic && (hasNamesake || broken.kind === "export"));
  const mentions = isNamedElsewhere
    ? undefined
    : findMentions(workspace, snapshot, { name, family: languageAt(snapshot, path)?.family });
  return { ...withFiles(stale), mentions };
}

async function unfitCallers(workspace: Workspace, snapshot: Snapshot, broken: Break, judge: CallJudge) {
  const { refKind, refBinding } = snapshot.columns;
  const { path, name, line } = broken.now!;
  const [symbol] = [...findDefinitions(snapshot, name, { path, line }), ...findDefinitions(snapshot, name, { path })];
  const isAboutCalls = broken.needs !== undefined || broken.argument !== undefined;
  const uses = (symbol === undefined ? [] : usesOf(snapshot, symbol)).filter(
    ({ ref }) =>
      refKind[ref] !== RefKind.Import &&
      refKind[ref] !== RefKind.Export &&
      !(isAboutCalls && refKind[ref] === RefKind.Type),
  );
  // Where a call is bound by its arguments, one that no longer fits is a mere candidate, or is bound to nothing.
  const { overloads, argumentLabels } = (await languageAt(snapshot, path)?.load())?.rules ?? {};
  const isOnlyOne =
    overloads && isAboutCalls && asDefinitions(snapshot, symbolsNamed(snapshot, broken.name)).length === 1;
  const stale = argumentLabels && isAboutCalls ? orphans(workspace, snapshot, broken).stale : [];
  for (const { ref, confidence } of uses) {
    const verdict = await judge(ref, broken);
    const binding = isOnlyOne && refBinding[ref] === Binding.Candidate ? "resolved" : confidence;
    if (verdict) stale.push(callerAt(snapshot, ref, verdict === "resolved" ? binding : verdict));
  }
  const sure = uses.filter(({ confidence }) => confidence === "resolved");
  const files = filesOf(sure.map(({ ref }) => callerAt(snapshot, ref, "resolved")));
  // A template or a setting passes arguments that nothing here can count.
  const mentions = broken.isPublic
    ? findMentions(workspace, snapshot, { name: broken.name, family: languageAt(snapshot, path)?.family })
    : undefined;
  return { stale: distinct(stale), files, mentions };
}

/** How sure it is that a use does not fit a new declaration; undefined if it does fit, or was rewritten for it. */
type CallJudge = (ref: number, broken: Break) => Promise<Caller["confidence"] | undefined>;

function callJudge(workspace: Workspace, snapshot: Snapshot, files: readonly FileChange[]): CallJudge {
  const { refLine, refColumn, refKind } = snapshot.columns;
  const changed = new Map(files.map((file) => [file.path, file]));
  const oldText = memoize((file: FileChange) => squeezed(file.before?.text ?? ""));
  // The index knows the work tree, which need not be the end of the change.
  const current = memoize((path: string) => {
    const text = textOrNothing(() => workspace.read(path)) ?? "";
    const { after } = changed.get(path) ?? {};
    return {
      version: after?.text === text ? after : { language: languageAt(snapshot, path)!, text },
      lines: text.split("\n"),
    };
  });
  const judge = async (ref: number, argument: string | undefined, needs: number): ReturnType<CallJudge> => {
    const path = snapshot.path(snapshot.fileOfRef(ref));
    const file = changed.get(path);
    const isCall = refKind[ref] === RefKind.Call || refKind[ref] === RefKind.New;
    // What is only passed on may be called rightly elsewhere.
    const untouched = isInvocation(refKind[ref]) || needs === 0 ? "resolved" : "possible";
    if (!file && argument === undefined) return untouched;

    const { version, lines } = current(path);
    const call = isCall ? (await declarationsOf(version)).callAt(refLine[ref], refColumn[ref]) : undefined;
    if (argument !== undefined) {
      const names = new RegExp(`^${wordPattern(argument.replace(/^\$/, "")).source}\\s*[:=](?!=)`);
      return call?.arguments.some((text) => names.test(text)) ? "resolved" : undefined;
    }
    if (oldText(file!).includes(squeezed(call?.text ?? lines[refLine[ref] - 1] ?? ""))) return untouched;
    // A call that was edited for another reason may still lack the new argument.
    const isShort =
      call && call.arguments.length < needs && !call.arguments.some((text) => /^(\*|\.\.\.)|\.\.\.$/.test(text));
    return isShort ? "possible" : undefined;
  };
  // Namesakes that change alike share their possible callers.
  const judges = new Map<string, (ref: number) => ReturnType<CallJudge>>();
  const judgeFor = memoize(({ argument, needs = 0 }: Break) =>
    getOrCompute(judges, `${needs} ${argument}`, () => memoize((ref: number) => judge(ref, argument, needs))),
  );
  return (ref, broken) => judgeFor(broken)(ref);
}

/** Source in a form that a formatter does not change. */
function squeezed(text: string): string {
  return text
    .replace(/\s+/g, "")
    .replaceAll("'", '"')
    .replace(/[,;](?=[)\]}>])/g, "");
}

/** Whether it is a prototype whose definition broke in the same way. */
function isToldAtBody(snapshot: Snapshot, broken: Break, breaks: readonly Break[]): boolean {
  const { now, name, reason } = broken;
  if (!now || !languageAt(snapshot, now.path)?.prototypes) return false;
  return symbolsNamed(snapshot, name)
    .filter((each) => snapshot.symbol(each).path === now.path && snapshot.symbol(each).line === now.line)
    .flatMap((prototype) => bodiesOf(snapshot, prototype).map((body) => snapshot.symbol(body)))
    .some(({ path, line }) =>
      breaks.some((other) => other.reason === reason && other.now?.path === path && other.now.line === line),
    );
}

/** Whether a removed member was an override, so that its callers now get the base's. */
function isInherited(snapshot: Snapshot, { symbol, name, path, member, now }: Break): boolean {
  if (!member || now) return false;
  const owners = findDefinitions(snapshot, symbol.slice(0, -name.length - 1), { path });
  const declares = (base: number) =>
    withMembers(snapshot, base).some(
      (s) => snapshot.parentOf(s) === base && snapshot.columns.symbolName.at(s) === name,
    );
  return ancestorsOf(snapshot, owners).some(declares);
}

/** Whether a removed member only went to another of the blocks that add members to its type. */
function isInOtherBlock(snapshot: Snapshot, { symbol, name, member, now, reason }: Break): boolean {
  if (!member || now || reason !== "removed") return false;
  const isInBlock = (each: number) =>
    snapshot.parentOf(each) >= 0 && kindOf(snapshot, snapshot.parentOf(each)) === "impl";
  return symbolsNamed(snapshot, name).some((each) => isInBlock(each) && snapshot.qualifiedName(each) === symbol);
}

/** Whether a class that no longer names a base still has it, through the base that it names now. */
function keepsBase(snapshot: Snapshot, { base, now }: Break): boolean {
  if (!base || !now) return false;
  const ancestors = ancestorsOf(snapshot, findDefinitions(snapshot, now.name, now));
  return ancestors.some((ancestor) => snapshot.columns.symbolName.at(ancestor) === base);
}

function ancestorsOf(snapshot: Snapshot, types: number[]): number[] {
  const basesOfType = (type: number) => basesOf(snapshot, type);
  return reachable(types.flatMap(basesOfType), basesOfType);
}

function withFiles(stale: Caller[]) {
  return { stale: distinct(stale), files: filesOf(stale) };
}

function filesOf(callers: Caller[]): string[] {
  return [...new Set(callers.map((caller) => caller.path))];
}

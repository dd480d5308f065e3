import type { ContractRules } from "../languages/reading/contracts.js";
import { type Contract, type Parameter, RECORD, type TypeTree, UNION } from "../model/contract.js";

/** Why code written for an old declaration may fail with a new one. */
export interface Mismatch {
  reason: string;
  /** A call that stays as it was cannot work. */
  certain?: boolean;
  /** Only a call that names this argument fails. */
  argument?: string;
  /** How many arguments a call now needs. */
  needs?: number;
  /** The name of a base type that it lost. */
  base?: string;
  /** Only what extends or overrides it fails. */
  closed?: Contract["closed"];
  /** What it was found in, to judge again once other files' types are known. */
  compared?: Overloads;
}

/** The overloads of one declaration, before and after a change. */
export interface Overloads {
  old: Contract[];
  fresh: Contract[];
  rules: ContractRules;
  isMember: boolean;
}

/** Each old overload must find a new one that serves its callers. */
export function overloadsMismatch(compared: Overloads): Mismatch | undefined {
  const { old, fresh, rules, isMember } = compared;
  for (const contract of old) {
    const mismatches = fresh.map((other) => mismatchOf(contract, other, rules, isMember));
    // With several, an unchanged call may have meant one that is still there.
    if (mismatches.every(Boolean))
      return mismatches[0] && { ...mismatches[0], ...(fresh.length > 1 && { certain: false, needs: 0 }), compared };
  }
  return undefined;
}

/** Undefined if what fitted `old` fits `fresh`. It goes by written types, and by what aliases are known to mean. */
export function mismatchOf(
  old: Contract,
  fresh: Contract,
  rules: ContractRules,
  isMember = false,
): Mismatch | undefined {
  const demand = fresh.demands?.find((each) => !old.demands?.includes(each));
  if (demand) return { reason: demand };
  if (old.parameters && fresh.parameters) {
    if (Boolean(old.async) !== Boolean(fresh.async)) return { reason: "async changed" };
    const ofCall = callMismatch(old.parameters, fresh.parameters, rules);
    if (ofCall && !ofCall.argument)
      return { ...ofCall, needs: fresh.parameters.filter((each) => !each.optional).length };
    const isUsed = old.type && !rules.noResult?.test(old.type.name);
    if (isUsed && fresh.type && !accepts(old.type, fresh.type, rules)) return { reason: "returns another type" };
    return baseMismatch(old, fresh) ?? closure(old, fresh, isMember) ?? ofCall;
  }
  // A function's result is not to be compared with the named type of a whole function.
  if ((old.parameters || fresh.parameters) && old.type && fresh.type) return undefined;
  // A value is both read and written, and nothing here tells which.
  if (!accepts(old.type, fresh.type, rules) && !accepts(fresh.type, old.type, rules))
    return { reason: "its type changed" };
  const [was, is] = [old.typeParameters ?? [], fresh.typeParameters ?? []];
  const required = (list: typeof was) => list.filter(({ optional }) => !optional).length;
  if (required(is) > required(was) || is.length < was.length) return { reason: "its type parameters changed" };
  return baseMismatch(old, fresh) ?? closure(old, fresh, isMember);
}

function closure(old: Contract, { closed }: Contract, isMember: boolean): Mismatch | undefined {
  if (!closed || old.closed === closed || old.closed === "final") return undefined;
  const reason = `can no longer be ${isMember ? "overridden" : "extended"}${closed === "sealed" ? " from outside" : ""}`;
  return { reason, closed, certain: true };
}

/** How the type that an alias stands for changed, where the written types tell. */
export function aliasChange(old: TypeTree, fresh: TypeTree, rules: ContractRules) {
  const [takesOld, takesFresh] = [accepts(fresh, old, rules), accepts(old, fresh, rules)];
  // A record's members are symbols, and are judged as such.
  if ((takesOld && takesFresh) || old.name === RECORD) return undefined;
  if (takesFresh) return "narrower";
  // Lists of cases are meant to grow.
  if (takesOld) return old.name === UNION ? undefined : "wider";
  const isPlain = ({ name, parts }: TypeTree): boolean =>
    parts.length ? parts.every(isPlain) : !/^[\p{L}_$#]/u.test(name) || Boolean(rules.plainType?.test(name));
  return isPlain(old) && isPlain(fresh) ? "other" : undefined;
}

function baseMismatch(old: Contract, fresh: Contract): Mismatch | undefined {
  const kept = fresh.bases?.map(nameOf) ?? [];
  const base = old.bases?.map(nameOf).find((name) => !kept.includes(name));
  return base ? { reason: `no longer a ${base}`, base } : undefined;
}

/** Without its qualifiers and its arguments. */
function nameOf({ name, parts }: TypeTree): string {
  if (!parts.length) return name;
  return nameOf(parts.some((part) => /^(\.|::|\\)$/.test(part.name)) ? parts.at(-1)! : parts[0]);
}

function callMismatch(old: Parameter[], fresh: Parameter[], rules: ContractRules): Mismatch | undefined {
  const [oldPlaces, places] = [old, fresh].map((list) => list.filter(({ passedBy }) => passedBy !== "name"));
  const byName = (name: string) =>
    fresh.find((each) => each.name === name && !each.rest && each.passedBy !== "position");
  const anyName = fresh.find(({ rest, passedBy }) => rest && passedBy === "name");
  const matched = new Set<Parameter>();
  let renamed: Mismatch | undefined;
  for (const was of old) {
    const { name } = was;
    const is =
      was.passedBy === "name"
        ? (byName(name) ?? anyName)
        : (places[oldPlaces.indexOf(was)] ?? places.find(({ rest }) => rest));
    if (!is || (was.rest && !is.rest)) return { reason: `${name} is gone`, certain: !was.optional && !byName(name) };
    matched.add(is);
    const isElsewhere = name !== "_" && name !== is.name && !was.rest && fresh.some((each) => each.name === name);
    if (isElsewhere) return { reason: `${name} moved` };
    if (was.passedBy === "either" && !was.rest && !byName(name) && !(is.rest && anyName))
      renamed ??= { reason: `${name} is gone`, argument: name, certain: true };
    if (was.optional && !is.optional) return { reason: `${is.name} is now required` };
    if (!accepts(is.type, was.type, rules)) return { reason: `${is.name} has another type` };
  }
  const added = fresh.find((each) => !matched.has(each) && !each.optional);
  return added ? { reason: `needs ${added.name}`, certain: true } : renamed;
}

/** Whether a value of type `narrow` fits type `wide`. What has no written type fits, and takes, anything. */
function accepts(wide: TypeTree | undefined, narrow: TypeTree | undefined, rules: ContractRules): boolean {
  if (!wide || !narrow || rules.anyType?.test(wide.name)) return true;
  if (narrow.name === UNION) return narrow.parts.every((part) => accepts(wide, part, rules));
  if (wide.name === UNION) return wide.parts.some((part) => accepts(part, narrow, rules));
  if (wide.name === RECORD && narrow.name === RECORD) return acceptsRecord(wide, narrow, rules);
  // Whether a type may vary with its arguments is not written here, so they must be the same.
  if (keyOf(wide) === keyOf(narrow)) return true;
  if (holdsAlias(wide) || holdsAlias(narrow)) return accepts(expanded(wide), expanded(narrow), rules);
  const wider = rules.widen?.(narrow);
  return wider !== undefined && accepts(wide, wider, rules);
}

function holdsAlias({ meaning, parts }: TypeTree): boolean {
  return meaning !== undefined || parts.some(holdsAlias);
}

function expanded({ name, parts, meaning }: TypeTree): TypeTree {
  return meaning ?? { name, parts: parts.map(expanded) };
}

function keyOf({ name, parts }: TypeTree): string {
  const keys = parts.map(keyOf);
  return `${name}(${name === UNION || name === RECORD ? keys.sort() : keys})`;
}

/** An options object may gain optional members. */
function acceptsRecord(wide: TypeTree, narrow: TypeTree, rules: ContractRules): boolean {
  const isOptional = ({ name }: TypeTree) => name.endsWith("?");
  const partnerIn = ({ parts }: TypeTree, { name }: TypeTree) =>
    parts.find((member) => member.name.replace(/\?$/, "") === name.replace(/\?$/, ""));
  if (narrow.parts.some((member) => !partnerIn(wide, member))) return false;
  return wide.parts.every((asked) => {
    const given = partnerIn(narrow, asked);
    if (!given) return isOptional(asked);
    return (isOptional(asked) || !isOptional(given)) && accepts(asked.parts[0], given.parts[0], rules);
  });
}

// Judges a changed declaration again with what other files say of the types that it names.
import { kindOf, languageOfFile, symbolsNamed } from "../../graph/lookup.js";
import type { Break } from "../../history/breaking.js";
import { overloadsMismatch } from "../../history/compatibility.js";
import { declarationsOf, type FileChange } from "../../history/file-change.js";
import { type Contract, mapTypes, type TypeTree } from "../../model/contract.js";
import { Binding, type Snapshot } from "../../model/snapshot.js";
import { wordPattern } from "../../model/spelling.js";
import { declarationOf, type SourceAt } from "./callers.js";

/** In some languages an alias is an assignment. */
const TYPE_KIND = /^(type|interface|class|struct|enum|trait|constant|variable)$/;

/** Undefined if a renamed type, or an alias from another file, explains the change. */
export async function withForeignTypes(
  snapshot: Snapshot,
  sourceAt: SourceAt,
  files: readonly FileChange[],
  broken: Break,
): Promise<Break | undefined> {
  const { compared, now } = broken;
  const home = now ? snapshot.fileAt(now.path) : -1;
  // No type explains a break that is certain, such as a missing argument.
  if (!compared || broken.certain || home < 0) return broken;
  const [oldNames, freshNames] = [namesIn(compared.old), namesIn(compared.fresh)];
  const family = languageOfFile(snapshot, home)!.family;

  /** The type that a name means in the file today, or else the repo's only one of that name. */
  const current = async (name: string): Promise<TypeTree | undefined> => {
    const namesakes = symbolsNamed(snapshot, name).filter(
      (each) =>
        TYPE_KIND.test(kindOf(snapshot, each)) &&
        languageOfFile(snapshot, snapshot.fileOfSymbol(each))!.family === family,
    );
    const used = await typeUsedAs(snapshot, sourceAt, home, name);
    const symbol = used ?? (namesakes.length === 1 && !freshNames.has(name) ? namesakes[0] : undefined);
    if (symbol === undefined) return undefined;
    const meaning = (await declarationOf(snapshot, sourceAt, symbol))?.contracts[0]?.aliased;
    return { name: snapshot.columns.symbolName.at(symbol), parts: [], meaning };
  };
  /** A type that this change renamed goes by its new name, and an alias that it removed by its meaning. */
  const earlier = async (name: string): Promise<TypeTree | undefined> => {
    const gone = files
      .filter(({ before }) => before?.language.family === family)
      .flatMap((file) => file.changes.map((change) => ({ file, ...change })))
      .filter(
        ({ before, after }) => before?.name === name && after?.name !== name && TYPE_KIND.test(before.symbol.kind),
      );
    if (gone.length !== 1 || freshNames.has(name)) return current(name);
    const [{ file, before, after }] = gone;
    const renamed = after && (await current(after.name));
    return (
      renamed ?? { name, parts: [], meaning: (await declarationsOf(file.before!)).contractsOf(before!)[0]?.aliased }
    );
  };

  const mismatch = overloadsMismatch({
    ...compared,
    old: await replaceNames(compared.old, oldNames, earlier),
    fresh: await replaceNames(compared.fresh, freshNames, current),
  });
  if (!mismatch) return undefined;
  const isPublic = broken.isPublic && (!mismatch.argument || Boolean(compared.rules.promisesNames));
  return { ...broken, needs: undefined, base: undefined, ...mismatch, isPublic };
}

/** The type that the file's references bind `name` to, under whatever name it was imported. */
async function typeUsedAs(snapshot: Snapshot, sourceAt: SourceAt, file: number, name: string) {
  const { refStart, refBinding, refTarget, refLine, refColumn } = snapshot.columns;
  const lines = (await sourceAt(file))?.lines ?? [];
  const spelling = wordPattern(name, "y");
  const types = new Set<number>();
  for (let ref = refStart[file]; ref < refStart[file + 1]; ref++) {
    if (refBinding[ref] !== Binding.Resolved || !TYPE_KIND.test(kindOf(snapshot, refTarget[ref]))) continue;
    spelling.lastIndex = refColumn[ref] - 1;
    if (spelling.test(lines[refLine[ref] - 1] ?? "")) types.add(refTarget[ref]);
  }
  return types.size === 1 ? [...types][0] : undefined;
}

function namesIn(contracts: Contract[]): Set<string> {
  const names = new Set<string>();
  const note = (type: TypeTree): TypeTree => {
    if (!type.parts.length && /^[\p{L}_$]/u.test(type.name)) names.add(type.name);
    type.parts.forEach(note);
    return type;
  };
  for (const contract of contracts) mapTypes(contract, note);
  return names;
}

async function replaceNames(
  contracts: Contract[],
  names: Set<string>,
  typeNamed: (name: string) => Promise<TypeTree | undefined>,
): Promise<Contract[]> {
  const types = new Map<string, TypeTree | undefined>();
  for (const name of names) types.set(name, await typeNamed(name));
  const replace = (type: TypeTree): TypeTree => {
    if (type.parts.length) return { ...type, parts: type.parts.map(replace) };
    const found = types.get(type.name);
    return found ? { ...found, meaning: type.meaning ?? found.meaning } : type;
  };
  return contracts.map((contract) => mapTypes(contract, replace));
}

// An application's data models: the definitions that a library maps to storage, or else the types where models are kept.
import {
  MODEL_LIBRARIES,
  MODEL_PLACE,
  MODEL_SCHEMA,
  MODEL_SIGNATURE,
  MODEL_SOURCE,
  NO_MODEL,
} from "../../frameworks/conventions.js";
import { memoize, reachable } from "../../model/collections.js";
import { SymbolFlag } from "../../model/facts.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { ReadFile } from "../impact/suite.js";
import { basesOf, kindOf, symbolsIn } from "../lookup.js";

export interface Model {
  name: string;
  path: string;
}

/** The most used first. Going by place alone needs `isApplication`, since a library's "model" is anything. */
export function modelsOf(
  snapshot: Snapshot,
  files: readonly number[],
  read: ReadFile,
  isApplication: boolean,
): Model[] {
  const { symbolFlags, symbolSignature, symbolName, symbolRank, symbolFirstLine, symbolEndLine } = snapshot.columns;
  const { importStart, importSpecifier, otherPath } = snapshot.columns;
  const declared = otherPath
    .all()
    .concat(snapshot.columns.path.all())
    .filter((path) => MODEL_SCHEMA.path.test(path))
    .flatMap((path) => (read(path)?.match(MODEL_SCHEMA.names) ?? []).map((name) => ({ name, path })));
  if (declared.length > 0) return declared;

  const mappingLines = memoize((file: number) => {
    let row = importStart[file];
    while (row < importStart[file + 1] && !MODEL_LIBRARIES.test(importSpecifier.at(row))) row++;
    return row < importStart[file + 1] ? read(snapshot.path(file))?.split("\n") : undefined;
  });
  const isMarked = memoize((symbol: number): boolean => {
    const source = mappingLines(snapshot.fileOfSymbol(symbol))?.slice(
      symbolFirstLine[symbol] - 1,
      symbolEndLine[symbol],
    );
    return MODEL_SIGNATURE.test(symbolSignature.at(symbol)) || MODEL_SOURCE.test(source?.join("\n") ?? "");
  });
  const isOutermost = (symbol: number) =>
    snapshot.parentOf(symbol) < 0 || kindOf(snapshot, snapshot.parentOf(symbol)) === "module";
  const definitions = files
    .flatMap((file) => symbolsIn(snapshot, file))
    .filter((symbol) => /^(class|struct|constant|variable)$/.test(kindOf(snapshot, symbol)) && isOutermost(symbol))
    .filter((symbol) => !(symbolFlags[symbol] & (SymbolFlag.Local | SymbolFlag.Test)));
  const isType = (symbol: number) => /^(class|struct)$/.test(kindOf(snapshot, symbol));
  const isPlaced = (symbol: number) => isType(symbol) && MODEL_PLACE.test(snapshot.path(snapshot.fileOfSymbol(symbol)));
  const inherits = (symbol: number) => reachable([symbol], (each) => basesOf(snapshot, each)).some(isMarked);
  const marked = definitions.filter((symbol) => isMarked(symbol) || (isPlaced(symbol) && inherits(symbol)));
  const found =
    marked.length > 0 || !isApplication
      ? marked
      : definitions.filter((symbol) => isPlaced(symbol) && !NO_MODEL.test(symbolName.at(symbol)));
  // A base of most models, such as `ApplicationRecord`, is no model.
  const bases = found.flatMap((symbol) => basesOf(snapshot, symbol));
  const isCommonBase = (symbol: number) =>
    bases.filter((base) => base === symbol).length > Math.max(1, found.length / 4);
  return found
    .filter((symbol) => !isCommonBase(symbol))
    .sort((a, b) => symbolRank[b] - symbolRank[a] || a - b)
    .map((symbol) => ({ name: symbolName.at(symbol), path: snapshot.path(snapshot.fileOfSymbol(symbol)) }));
}

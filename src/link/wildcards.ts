// A barrel may pass on thousands of modules, and searching each for each name would take quadratic time.
import type { Module } from "../languages/language.js";
import { append } from "../model/collections.js";
import { EVERY_NAME, WHOLE_MODULE } from "../model/facts.js";
import { Op, operandA, opOf } from "../model/terms.js";
import type { Modules } from "./modules.js";
import type { Export } from "./values.js";

/** Indexes wildcard exports by the names that they may pass on. `files` are those that it read for that. */
export function indexWildcards(
  wildcards: readonly Export[],
  modules: Modules,
  exportsOf: (module: Module) => ReadonlyMap<string, unknown>,
): { files: string[]; find(name: string): Export[] } {
  const files: string[] = [];
  const byName = new Map<string, number[]>();
  const forAnyName: number[] = [];
  wildcards.forEach(({ unit, fact }, position) => {
    const { terms } = unit.facts;
    const source = opOf(terms, fact.term) === Op.Import && modules.imports(unit.path)[operandA(terms, fact.term)];
    const isFile = source && source.kind === "module" && source.files.length === 1 && !source.isPackage;
    const exports = isFile ? exportsOf(source) : undefined;
    if (isFile) files.push(source.files[0]);
    if (!exports || exports.has(EVERY_NAME) || exports.has(WHOLE_MODULE)) forAnyName.push(position);
    else for (const name of exports.keys()) append(byName, name, position);
  });
  const find = (name: string) =>
    [...(byName.get(name) ?? []), ...forAnyName].sort((a, b) => a - b).map((position) => wildcards[position]);
  return { files, find };
}

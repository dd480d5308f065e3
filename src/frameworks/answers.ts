// Which questions about a file have another answer in its new version. This must cover all that `Code` tells of a file.
import { type ClassExpr, type Expr, Form, type FunctionExpr, formed } from "../model/slice.js";
import type { Snapshot } from "../model/snapshot.js";
import { basesIn, boundAt, symbolDefinedBy, TYPE_KINDS, usedIn } from "./bindings.js";
import { namesDefinedBy, statementsIn } from "./evaluation/statements.js";
import { OF_FILE } from "./reads.js";

/** A file in one index. Symbols and files are spelled by their numbers in the later index. */
export interface Version {
  snapshot: Snapshot;
  file: number;
  /** The JSON of its slice. */
  slice: string;
  /** What decides whose rules run over it, such as its language and the frameworks that it imports. */
  traits: string;
  spellSymbol(symbol: number): number | string;
  spellFile(file: number): number | string;
}

/** `isAsked` spares the work for questions that no task has. */
export function changedAnswers(before: Version, after: Version, isAsked: (question: string) => boolean): string[] {
  const [old, now] = [before, after].map((version) => answersOf(version, isAsked));
  return [...new Set([...old.keys(), ...now.keys()])].filter((question) => old.get(question) !== now.get(question));
}

/** No answer holds a line, so code that has only moved gives the same. */
function answersOf(version: Version, isAsked: (question: string) => boolean): Map<string, string> {
  const { snapshot, file, spellSymbol, spellFile } = version;
  const { columns } = snapshot;
  const answers = new Map<string, string>();
  const answer = (question: string, give: () => unknown) => {
    if (isAsked(question)) answers.set(question, `${answers.get(question) ?? ""}\n${give()}`);
  };
  const spellAll = (symbols: readonly number[] = []) => symbols.map(spellSymbol).join();

  const statements = statementsIn(JSON.parse(version.slice || "[]"));
  const definesAny = statements.some((each) => namesDefinedBy(each).length);
  answer(OF_FILE.anything, () => [version.traits, definesAny]);
  answer(OF_FILE.uses, () => spellUses(version));
  answer(OF_FILE.slice, () => spellExpr(version, statements));
  for (let row = columns.importStart[file]; row < columns.importStart[file + 1]; row++) {
    const target = columns.importTarget[row];
    answer(OF_FILE.import + columns.importSpecifier.at(row), () => (target < 0 ? target : spellFile(target)));
  }

  const bases = basesIn(snapshot, file);
  for (let id = columns.symbolStart[file]; id < columns.symbolStart[file + 1]; id++) {
    const name = columns.symbolName.at(id);
    const parent = snapshot.parentOf(id);
    answer(name, () => [spellSymbol(id), columns.symbolFlags[id], spellAll(bases.get(id))]);
    answer(OF_FILE.signature + name, () => columns.symbolSignature.at(id));
    answer(OF_FILE.position + name, () => id - columns.symbolStart[file]);
    answer(OF_FILE.typesUsed + name, () =>
      spellAll(usedIn(snapshot, file, TYPE_KINDS, columns.symbolLine[id], columns.symbolEndLine[id])),
    );
    if (parent >= 0) answer(OF_FILE.members + columns.symbolName.at(parent), () => spellSymbol(id));
  }

  // A class's members are sought by their own names, so they are no part of the answer for it.
  const define = (statements: readonly Expr[], holder: string) => {
    for (const statement of statements) {
      const type = formed(statement, Form.Class);
      const members = type ? statementsIn(type.members) : [];
      const names = namesDefinedBy(statement);
      for (const name of names)
        answer(name, () => [holder, spellExpr(version, type ? { ...type, members: [] } : statement)]);
      if (!type) continue;
      answer(OF_FILE.members + type.name, () => members.flatMap(namesDefinedBy));
      define(members, `${holder}.${type.name} ${spellSymbol(symbolDefinedBy(snapshot, file, type))}`);
    }
  };
  define(statements, "");
  return answers;
}

/** By line, for a rule that has read the file's text. */
function spellUses({ snapshot, file, spellSymbol }: Version): string {
  const { refStart, refLine } = snapshot.columns;
  const lines = new Set(refLine.subarray(refStart[file], refStart[file + 1]));
  const spellLine = (line: number) =>
    usedIn(snapshot, file, undefined, line, line).map((id) => `${line} ${spellSymbol(id)}`);
  return [...lines].flatMap(spellLine).join();
}

/** With each position replaced by the symbol that it leads to. */
function spellExpr({ snapshot, file, spellSymbol }: Version, expr: Expr | readonly Expr[]): string {
  return JSON.stringify(expr, function (this: FunctionExpr | ClassExpr, key, value) {
    if (key === "at") return spellSymbol(boundAt(snapshot, file, value));
    if (key === "line") return spellSymbol(symbolDefinedBy(snapshot, file, this));
    return key === "places" ? value.map(Boolean) : key === "endLine" ? undefined : value;
  });
}

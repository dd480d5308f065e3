import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { isTable, type Table, tableAt } from "../languages/manifest-values.js";
import { GraftError } from "../model/errors.js";
import { appendBlock, cutBlock } from "./blocks.js";
import { lineEndOf } from "./files.js";

/** A header, or a key with its value. */
interface Statement {
  kind: "header" | "value";
  /** The keys that lead to it. */
  path: string[];
  start: number;
  /** Before its line end. */
  end: number;
}

/** Throws `BAD_CONFIG`, with the place, if the text is not TOML. */
export function readToml(text: string): Table {
  try {
    return structuredClone(parse(text, { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const problem = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new GraftError("BAD_CONFIG", `line ${error.line}, column ${error.column}: invalid TOML (${problem})`);
  }
}

/** Makes `[group.name]` hold `table`, or removes it. Lines whose meaning stays are left as they are. */
export function setTomlTable(text: string, [group, name]: [string, string], table: Table | undefined): string {
  const before = readToml(text);
  const current = tableAt(before, group)[name];
  if (isDeepStrictEqual(current, table)) return text;

  const own = statementsOf(text).filter(({ path }) => path[0] === group && path[1] === name);
  const header = own.find(({ kind, path }) => kind === "header" && path.length === 2);
  let edited: string;
  if (table && header) edited = updateTable(text, header, own, tableAt(current), table);
  else {
    edited = own.reduceRight(cutStatement, text);
    if (table) edited = appendBlock(edited, stringify({ [group]: { [name]: table } }).trim());
  }

  const meaning = (document: Table, value: unknown) => ({
    ...document,
    [group]: { ...tableAt(document, group), [name]: value },
  });
  const after = parsed(edited);
  if (after && isDeepStrictEqual(meaning(after, tableAt(after, group)[name]), meaning(before, table))) return edited;
  throw new GraftError(
    "BAD_CONFIG",
    `${group} is not written as [${group}.NAME] tables, so it cannot be edited safely`,
  );
}

function updateTable(text: string, header: Statement, own: Statement[], current: Table, table: Table): string {
  const changed = (key: string) => !isDeepStrictEqual(current[key], table[key]);
  const line = (key: string) => stringify({ [key]: table[key] }).trim();
  const edited = own
    .filter(({ kind, path }) => kind === "value" && changed(path[2]!))
    .reduceRight((result, statement) => {
      const key = statement.path[2]!;
      if (!(key in table)) return cutStatement(result, statement);
      const comment = /\s+#[^"'\r\n]*$/.exec(text.slice(statement.start, statement.end))?.[0] ?? "";
      return result.slice(0, statement.start) + line(key) + comment + result.slice(statement.end);
    }, text);
  const added = Object.keys(table).filter((key) => !(key in current));
  return (
    edited.slice(0, header.end) + added.map((key) => lineEndOf(text) + line(key)).join("") + edited.slice(header.end)
  );
}

function cutStatement(text: string, { kind, start, end }: Statement): string {
  if (kind === "header") return cutBlock(text, start, end);
  const lineEnd = /\r?\n$/.exec(text.slice(Math.max(0, start - 2), start))?.[0];
  return lineEnd ? text.slice(0, start - lineEnd.length) + text.slice(end) : text.slice(end).replace(/^\r?\n/, "");
}

/** A statement ends on the first line where it parses, so a header inside a multi-line string is none. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let table: string[] = [];
  let start: number | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const mayEnd = start === undefined || /[\]}]|"""|'''/.test(line);
    start ??= index;
    const end = index + line.length;
    const value = mayEnd ? parsed(text.slice(start, end)) : undefined;
    if (!value) continue;
    const keys = leadingKeys(value);
    if (text.slice(start, end).trimStart().startsWith("[")) {
      table = keys;
      statements.push({ kind: "header", path: table, start, end });
    } else if (keys.length > 0) statements.push({ kind: "value", path: [...table, ...keys], start, end });
    start = undefined;
  }
  return statements;
}

function leadingKeys(value: unknown): string[] {
  const keys = isTable(value) ? Object.keys(value) : [];
  return keys.length === 1 ? [keys[0]!, ...leadingKeys((value as Table)[keys[0]!])] : [];
}

function parsed(text: string): Table | undefined {
  try {
    return readToml(text);
  } catch {
    return undefined;
  }
}

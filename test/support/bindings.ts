import { expect, onTestFinished } from "vitest";
import { extractFacts, loadLanguage } from "../../src/extract/extract.js";
import { callGraftTool, createRepoLocalGraft } from "../../src/index.js";
import { languageOfPath } from "../../src/languages/registry.js";
import { SymbolFlag } from "../../src/model/facts.js";
import { makeRepo } from "./repo.js";

const MARK = /^\s*(?:\/\/|#|--)\s*\^ (!|\?)?(\S+)$/;

/** Splits a fixture at its `//- path` lines. */
export function splitFixture(fixture: string): Record<string, string> {
  const parts = fixture.split(/^\/\/- (.+)\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]]])));
}

export function openFixture(fixture: string) {
  const graft = createRepoLocalGraft({ cwd: makeRepo(splitFixture(fixture)) });
  onTestFinished(() => graft.close());
  return graft;
}

/**
 * Indexes a fixture and checks its carets. A caret in a comment points at the start of a name in the code line above:
 * `^ path#Class.member` says that it is a resolved use of that definition, `^ ?path#name` a possible one, and
 * `^ !path#name` none at all. Without `path#`, the definition is in the same file; `@line` picks one of several.
 */
export async function checkBindings(fixture: string): Promise<void> {
  const graft = openFixture(fixture);
  const expected: string[] = [];
  const actual: string[] = [];
  for (const [path, text] of Object.entries(splitFixture(fixture))) {
    let line = 0;
    for (const [index, row] of text.split("\n").entries()) {
      const mark = MARK.exec(row);
      if (!mark) {
        line = index + 1;
        continue;
      }
      const [, file = path, query, at] = /^(?:(.+)#)?([^@]+)(?:@(\d+))?$/.exec(mark[2])!;
      const column = row.indexOf("^") + 1;
      const found = await callGraftTool(graft, "code_refs", {
        query,
        definedIn: at ? `${file}:${at}` : file,
        all: true,
      });
      // A mention in a string is no binding.
      const bound = found.matches.filter((each) => each.confidence !== "text");
      const match = bound.find((each) => each.path === path && each.line === line && each.column === column);
      const place = `${path}:${line}:${column} -> ${mark[2]}`;
      expected.push(`${place} ${{ "!": "none", "?": "possible", "": "resolved" }[mark[1] ?? ""]}`);
      actual.push(`${place} ${found.definitions.length ? (match?.confidence ?? "none") : "is not defined"}`);
    }
  }
  expect(expected.length).toBeGreaterThan(0);
  expect(actual).toEqual(expected);
}

/** Checks the definitions of a text with either line ending (`-` marks one not exported), and that it can be read when cut short. */
export async function checkDefinitions(path: string, text: string, expected: string): Promise<void> {
  const language = languageOfPath(path)!;
  await loadLanguage(language);
  for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
    const { symbols, errorLines } = extractFacts(language, saved);
    const shown = symbols.map(({ flags, kind, owner, parent, name }) => {
      const holder = owner || symbols[parent]?.name;
      return `${flags & SymbolFlag.Exported ? "" : "-"}${kind} ${holder ? `${holder}.` : ""}${name}`;
    });
    expect(shown.join(", ")).toBe(expected);
    expect(errorLines).toEqual([]);
  }
  for (let end = 0; end < text.length; end += 3)
    expect(extractFacts(language, text.slice(0, end)).lines).toBeGreaterThan(0);
}

import type { OutlineSymbol } from "./outline.js";

const TEST_CALL = /^\s*(?:describe|suite|context|it|test)(?:\.\w+)*\(\s*(['"`])((?:\\.|[^\\])*?)\1\s*,/;

/**
 * Adds a test file's `describe("…")` and `it("…")` blocks to its symbols. They define nothing, so no parser reports them,
 * but they are what a reader looks for. A block ends at the next closing bracket that is indented as it is.
 */
export function withTestBlocks(symbols: readonly OutlineSymbol[], text: string): OutlineSymbol[] {
  const all = [...symbols];
  const open: { index: number; indent: number }[] = [];
  text.split("\n").forEach((source, row) => {
    const line = row + 1;
    const indent = source.search(/\S/);
    const title = TEST_CALL.exec(source)?.[2];
    const closes = /^\s*[})]/.test(source) && indent === open.at(-1)?.indent;
    if (closes) all[open.pop()!.index].endLine = line;
    if (title === undefined) return;
    while (open.length && open.at(-1)!.indent >= indent) open.pop();
    const parent = open.at(-1)?.index ?? -1;
    open.push({ index: all.length, indent });
    all.push({ name: title, kind: "test", flags: 0, parent, owner: "", line, endLine: line, signature: "" });
    if (/\);?\s*$/.test(source)) open.pop();
  });
  return all;
}

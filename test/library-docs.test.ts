import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { splitFixture } from "./support/bindings.js";
import { CLI, makeFolder, makeRepo } from "./support/repo.js";

const PAGE = readFileSync(new URL("../docs/library.md", import.meta.url), "utf8");
const blocks = (language: string) =>
  [...PAGE.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map((match) => match[1]);

test("the library page's examples give what they say, against the built package", () => {
  const examples = blocks("js").map((code, index) => {
    const checked = code.replace(/^(.+); \/\/ => (.+)$/gm, 'assert.deepEqual($1, $2);\nconsole.log("checked");');
    return [`example${index}.mjs`, `import assert from "node:assert/strict";\n${checked}`];
  });
  const main = examples.map(([file]) => `await import("./${file}");`).join("\n");
  const program = makeFolder({ ...Object.fromEntries(examples), "main.mjs": main });
  mkdirSync(path.join(program, "node_modules"));
  symlinkSync(path.join(CLI, "../.."), path.join(program, "node_modules/graft-context"), "junction");

  const cwd = makeRepo(splitFixture(blocks("text")[0]));
  const run = spawnSync(process.execPath, [path.join(program, "main.mjs")], { cwd, encoding: "utf8" });
  expect(run.stderr).toBe("");
  expect(run.stdout.match(/checked/g)).toHaveLength(PAGE.match(/; \/\/ => /g)!.length);
});

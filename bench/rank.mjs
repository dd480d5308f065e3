// Scores the built graft_map by the files that real changes went on to touch.
// usage: node bench/rank.mjs [--tasks N] [--verbose] REPO[=TASKS.jsonl]...
import { parseArgs } from "node:util";
import { callGraftTool, createRepoLocalGraft } from "../dist/index.js";
import { checkOut, figuresOf, scratchTree, taskSets } from "./rank-tasks.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tasks: { type: "string", default: "50" }, verbose: { type: "boolean" } },
});
if (positionals.length === 0 || !(Number(values.tasks) > 0)) {
  console.error("usage: node bench/rank.mjs [--tasks N] [--verbose] REPO[=TASKS.jsonl]...");
  process.exit(2);
}

const table = {};
for (const argument of positionals) {
  const sets = taskSets(argument, Number(values.tasks));
  const root = scratchTree(sets[0].repo);
  const graft = createRepoLocalGraft({ cwd: root });
  for (const { name, tasks } of sets) {
    const results = [];
    for (const { id, commit, query, focus, expect } of tasks) {
      checkOut(root, commit);
      const ranked = (await filesFor(graft, focus ? { focus } : { query })).filter((file) => file !== focus);
      if (values.verbose && !expect.includes(ranked[0])) console.error(id, { expect, got: ranked.slice(0, 5) });
      results.push({ hits: ranked.map((file) => expect.includes(file)), expected: expect.length });
    }
    table[name] = figuresOf(results);
  }
  await graft.close();
}
console.table(table);

/** A task that fails scores as an empty answer. */
async function filesFor(graft, args) {
  try {
    const { files } = await callGraftTool(graft, "graft_map", { ...args, budget: 2048 });
    return files.map(({ path }) => path);
  } catch (error) {
    console.error(error.message);
    return [];
  }
}

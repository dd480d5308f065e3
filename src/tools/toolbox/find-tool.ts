import * as z from "zod/mini";
import { defineHostTool } from "../daemon/host.js";
import { loadTool } from "../registry.js";
import { about } from "../tool.js";
import { signatureOf } from "./listing.js";

const SHOWN = 4;

export default defineHostTool({
  description:
    "Find Graft's unlisted tools (review, history, unused code, cycles, saved state, workspaces) by what you need. Returns their arguments.",
  version: "1.0.0",
  input: z.object({ query: about("Omit for all names", z.optional(z.string())) }),
  output: z.object({
    tools: z.array(z.object({ name: z.string(), arguments: z.string(), description: z.string(), listed: z.boolean() })),
    /** The unlisted tools, when nothing matched. */
    others: z.array(z.string()),
  }),

  async run({ query = "" }, { toolbox }) {
    const { listed } = toolbox;
    const names = Object.keys(toolbox.tools);
    const tools = await Promise.all(names.map(async (name) => ({ name, tool: await loadTool(name, toolbox.tools) })));
    const texts = tools.map(({ name, tool }) => ({ name: stems(name), all: stems(`${name} ${tool.description}`) }));
    const scores = texts.map(() => 0);
    for (const word of stems(query)) {
      const rarity = Math.log(texts.length / texts.filter(({ all }) => all.has(word)).length);
      for (const [at, text] of texts.entries())
        scores[at] += text.name.has(word) ? 2 * rarity : text.all.has(word) ? rarity : 0;
    }
    const best = tools
      // This tool's own description names what the others do.
      .map((each, at) => ({
        ...each,
        score: each.name === query ? Number.MAX_VALUE : each.name === "find_tool" ? 0 : scores[at],
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .filter(({ score }, place, ranked) => place < SHOWN && score > ranked[0].score / 3);
    return {
      tools: best.map(({ name, tool }) => ({
        name,
        arguments: signatureOf(tool),
        description: tool.description,
        listed: listed.includes(name),
      })),
      others: best.length > 0 ? [] : names.filter((name) => !listed.includes(name)),
    };
  },

  format({ tools, others }) {
    if (tools.length === 0)
      return `Unlisted tools: ${others.join(", ") || "none"}\nGive one's name as the query for its arguments.`;
    const lines = tools.map(
      (tool) => `${tool.name}(${tool.arguments})${tool.listed ? " [listed]" : ""}\n ${tool.description}`,
    );
    return `${lines.join("\n")}\nCall one with run_tool, or list it with promote.`;
  },
});

/** Five letters make "review" and "reviews", or "change" and "changed", one word. */
function stems(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.map((word) => word.replace(/s$/, "").slice(0, 5)),
  );
}

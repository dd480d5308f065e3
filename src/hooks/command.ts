import { readFileSync } from "node:fs";
import { messageOf } from "../model/errors.js";
import { type Hook, parseEvent } from "./event.js";

const HOOKS: Record<string, () => Promise<Hook>> = {
  "pre-read": async () => (await import("./read.js")).preRead,
  "post-read": async () => (await import("./read.js")).postRead,
  "post-edit": async () => (await import("./post-edit.js")).postEdit,
  "session-start": async () => (await import("./session-start.js")).sessionStart,
};

const USAGE = `Usage: graft hook ${Object.keys(HOOKS).join("|")}

Claude Code runs these with an event as JSON on stdin. To install them:
  $ graft init --write-claude-hooks`;

/** `graft hook NAME`. Returns the exit code. */
export async function runHook(args: string[]): Promise<number> {
  const [name = ""] = args;
  if (args.includes("--help") || args.includes("-h")) {
    console.log(USAGE);
    return 0;
  }
  if (!Object.hasOwn(HOOKS, name)) {
    console.error(`BAD_USAGE: ${USAGE}`);
    // To Claude Code, which sets this variable, 2 would mean that every read is denied.
    return process.env.CLAUDE_PROJECT_DIR ? 1 : 2;
  }
  try {
    const hook = await HOOKS[name]();
    const answer = await hook(parseEvent(readFileSync(0)));
    if (!answer) return 0;
    const { printable } = await import("../guard/text.js");
    const text = `[graft] ${printable(answer.text)}`;
    if (answer.kind === "deny") {
      process.stderr.write(`${text}\n`);
      return 2;
    }
    console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: answer.kind, additionalContext: text } }));
  } catch (error) {
    // A broken hook must not stop the agent's work.
    const { redact } = await import("../guard/redact.js");
    process.stderr.write(`[graft] ${name} did nothing: ${JSON.stringify(redact(messageOf(error)))}\n`);
  }
  return 0;
}

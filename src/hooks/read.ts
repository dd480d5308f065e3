import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { withholding } from "../governor/limits.js";
import { countLines } from "../governor/lines.js";
import { protects } from "../guard/policy.js";
import { languageOfPath } from "../languages/registry.js";
import type { Refusal } from "../model/errors.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Hook, HookEvent } from "./event.js";
import { withFile } from "./project.js";

/** What Claude Code's Read shows as pictures or pages. */
const VIEWABLE = /\.(?:png|jpe?g|gif|webp|pdf)$/i;
/** Prose is read through, not looked up by symbol. */
const PROSE = /\.(?:md|mdx|markdown)$/i;

/** Denies a banned file, and a whole read of a large source file, for which it gives the outline. */
export const preRead: Hook = (event) =>
  withFile(event, async (workspace, path) => {
    const refusal = workspace.refusal(path);
    if (refusal && !mayPass(refusal, event)) {
      const { reason, reasonDetail, next } = refusal;
      const ranged = protects(refusal) || reason === "BINARY" ? "" : " A Read with offset and limit is allowed.";
      return { kind: "deny", text: `${path}: refused (${reason}). ${reasonDetail} ${next.join(" ")}${ranged}` };
    }
    const outline = await outlineInstead(event, workspace, path);
    if (!outline) return undefined;
    const advice = "Read the lines that you need with offset and limit (to edit it, too), or use safe_read.";
    return { kind: "deny", text: `This file is too large to read whole. ${advice}\n${outline.text}` };
  });

/** Tells the agent what the outline of a large file that it read whole would have saved. */
export const postRead: Hook = (event) =>
  withFile(event, async (workspace, path) => {
    const outline = await outlineInstead(event, workspace, path);
    if (!outline || outline.bytesSaved <= 0) return undefined;
    const text = `An outline of ${path} would have saved ${outline.bytesSaved} bytes. For large files use safe_read, then read the ranges that you need.`;
    return { kind: "PostToolUse", text };
  });

/** A range or a picture wastes no tokens. */
function mayPass(refusal: Refusal, event: HookEvent): boolean {
  return !protects(refusal) && (isRanged(event) || VIEWABLE.test(refusal.path));
}

function isRanged({ tool_input: input }: HookEvent): boolean {
  return input?.offset != null || input?.limit != null;
}

async function outlineInstead(event: HookEvent, workspace: Workspace, path: string) {
  if (isRanged(event) || PROSE.test(path) || !languageOfPath(path)) return undefined;
  if (!(await isLarge(workspace, path))) return undefined;
  return (await import("./outline.js")).outlineForHook(workspace, path);
}

/** Only counts, so that a read that passes does not wait for decoding and redaction. */
async function isLarge(workspace: Workspace, path: string): Promise<boolean> {
  const file = join(workspace.root, path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  const { read } = await workspace.config();
  const lines = stats.size > read.maxBytes ? 0 : countLines(readFileSync(file, "latin1"));
  return withholding({ lines, bytes: stats.size }, read) !== undefined;
}

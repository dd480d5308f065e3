import { redactFile } from "../guard/redact.js";
import type { FileText, Workspace } from "../workspace/workspace.js";
import type { Edit, HookEvent } from "./event.js";

/** The file before an edit, redacted: as the event has it, else with the edit undone, else as last committed. */
export async function textBefore(event: HookEvent, file: FileText, workspace: Workspace): Promise<string | undefined> {
  const { tool_input: input, tool_response: response } = event;
  const edits = input?.edits ?? (input?.old_string === undefined ? [] : [input as Edit]);
  const before = response?.originalFile ?? undo(edits, file.text) ?? (await committed(file.path, workspace));
  return before && redactFile(file.path, before.replace(/^\uFEFF/, ""));
}

/** Undefined where the new text does not tell where an edit was made. Edits are written with `\n` whatever the file has. */
function undo(edits: readonly Edit[], after: string): string | undefined {
  let text = after.replaceAll("\r\n", "\n");
  for (const { old_string, new_string, replace_all } of edits.toReversed()) {
    const parts = new_string ? text.split(new_string.replaceAll("\r\n", "\n")) : [];
    if (parts.length < 2 || (parts.length > 2 && !replace_all)) return undefined;
    text = parts.join(old_string);
  }
  return edits.length ? text : undefined;
}

async function committed(path: string, workspace: Workspace): Promise<string | undefined> {
  if (!workspace.git) return undefined;
  const { runGit } = await import("../history/git.js");
  return runGit(workspace.root, ["cat-file", "blob", `HEAD:${path}`]).catch(() => undefined);
}

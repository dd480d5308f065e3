import { formatOutlineView, outlineInPlaceOf } from "../tools/reads/outline-view.js";
import type { Workspace } from "../workspace/workspace.js";
import { hookContext } from "./context.js";
import { MAX_ANSWER_CHARS } from "./event.js";

/** The outline that `safe_read` would give. Undefined if there is none, and the read may then pass. */
export async function outlineForHook(workspace: Workspace, path: string) {
  const file = workspace.read(path);
  if ("projection" in file) return undefined;
  const view = await outlineInPlaceOf(file, "OUTLINE", hookContext(workspace), MAX_ANSWER_CHARS);
  if (view.reason !== "OUTLINE") return undefined;
  const text = formatOutlineView(view);
  return { text, bytesSaved: file.bytes - Buffer.byteLength(text) };
}

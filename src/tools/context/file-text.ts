import { FileFlag, type Snapshot } from "../../model/snapshot.js";
import type { TextOf } from "../../rank/ranking.js";
import type { Workspace } from "../../workspace/workspace.js";
import { textOf } from "../graph/source-text.js";

/** Reads each file once, through the policy and with secrets redacted. One too large to index is not read. */
export function textReader(workspace: Workspace, snapshot: Snapshot): TextOf {
  const texts = new Map<number, string | undefined>();
  return (file) => {
    if (!texts.has(file) && !(snapshot.columns.fileFlags[file] & FileFlag.Skipped)) {
      const read = textOf(workspace, snapshot.path(file));
      texts.set(file, typeof read === "string" ? undefined : read.text);
    }
    return texts.get(file);
  };
}

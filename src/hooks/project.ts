import path from "node:path";
import { relativeWithin } from "../guard/paths.js";
import { GraftError } from "../model/errors.js";
import { openWorkspace } from "../workspace/open.js";
import type { Workspace } from "../workspace/workspace.js";
import type { HookAnswer, HookEvent } from "./event.js";

type Answer = Promise<HookAnswer | undefined>;

/** Answers for the event's file in the project that holds it. A file of no project gets no answer. */
export async function withFile(event: HookEvent, answer: (workspace: Workspace, path: string) => Answer): Answer {
  const file = event.tool_input?.file_path;
  if (typeof file !== "string") throw new Error("the event has no tool_input.file_path");
  // `cwd` follows the agent into worktrees, but also out of the project, and into subfolders of one without git.
  for (const cwd of new Set([event.cwd, process.env.CLAUDE_PROJECT_DIR || event.cwd])) {
    let workspace: Workspace | undefined;
    try {
      workspace = openWorkspace({ cwd });
      if (!workspace.git && cwd === event.cwd && isBelowProject(cwd)) continue;
      return await answer(workspace, workspace.locate(path.resolve(event.cwd, file)));
    } catch (error) {
      if (!(error instanceof GraftError)) throw error;
      if (error.code === "NOT_FOUND" || error.code === "NOT_A_FILE") return undefined;
      if (error.code !== "OUTSIDE_ROOT" && error.code !== "BAD_ROOT") throw error;
    } finally {
      await workspace?.close();
    }
  }
  return undefined;
}

function isBelowProject(folder: string): boolean {
  const project = process.env.CLAUDE_PROJECT_DIR;
  return Boolean(project && relativeWithin(project, folder));
}

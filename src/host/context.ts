import type { Session } from "../governor/session.js";
import type { ToolContext } from "../tools/tool.js";
import type { RefreshOptions, Workspace } from "../workspace/workspace.js";

/** One caller's hold on one project. */
export interface Binding {
  readonly workspace: Workspace;
  readonly session: Session;
  readonly mayRunShell: boolean;
  warn?(message: string): void;
}

/** The context of a one-off call, as the CLI and the hooks make. */
export function contextOf(binding: Binding, front: ToolContext["front"], options: RefreshOptions = {}): ToolContext {
  const { workspace, session, mayRunShell, warn = () => {} } = binding;
  return {
    workspace,
    session,
    mayRunShell,
    warn,
    front,
    signal: options.signal,
    snapshot: (whileParsing) =>
      workspace.snapshot({
        ...options,
        onProgress(progress) {
          options.onProgress?.(progress);
          whileParsing?.();
        },
      }),
  };
}

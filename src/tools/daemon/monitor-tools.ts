import * as z from "zod/mini";
import { GraftError } from "../../model/errors.js";
import { cwdArgument, defineAction } from "./action.js";
import { findAndRecord } from "./bindings.js";
import type { HostContext, MonitorChange } from "./host.js";
import { type MonitorStatus, monitorStatus, type Worktree } from "./shapes.js";

const done = z.object({ action: z.string(), created: z.boolean(), changed: z.boolean(), status: monitorStatus });
const format = ({ status }: z.output<typeof done>) => describeMonitor(status);

export const start = defineAction({
  description: "Keep a repo's index and history current in the background, across restarts of the daemon.",
  effect: "state",
  input: z.object({
    cwd: cwdArgument,
    pollIntervalMs: z.optional(z.int().check(z.minimum(10), z.maximum(86_400_000))),
  }),
  done,
  async run({ cwd, ...interval }, context) {
    const worktree = await findAndRecord(context.bindings.access, cwd);
    return apply("start", worktree, { ...interval, lifecycleState: "running" }, context);
  },
  format,
});

export const pause = defineChange("pause", "Pause a repo's monitor until monitor_resume.", {
  lifecycleState: "paused",
});
export const resume = defineChange("resume", "Run a paused or stopped monitor again.", { lifecycleState: "running" });
export const stop = defineChange("stop", "Stop a repo's monitor.", { lifecycleState: "stopped" });
export const nudge = defineChange("nudge", "Make a running monitor check its repo now.", {});

function defineChange(action: string, description: string, change: MonitorChange) {
  return defineAction({
    description,
    effect: "state",
    input: z.object({ cwd: cwdArgument }),
    done,
    async run({ cwd }, context) {
      const worktree = await context.bindings.access.find(cwd);
      if (monitorOf(worktree, context)) return apply(action, worktree, change, context);
      throw new GraftError(
        "MONITOR_NOT_FOUND",
        `${worktree.worktreeRoot} has no monitor. Start one with monitor_start.`,
      );
    },
    format,
  });
}

function apply(action: string, worktree: Worktree, change: MonitorChange, context: HostContext) {
  const before = monitorOf(worktree, context);
  const status = context.daemon.setMonitor(worktree, change);
  const changed = before?.lifecycleState !== status.lifecycleState || before.pollIntervalMs !== status.pollIntervalMs;
  return { action, created: !before, changed, status };
}

function monitorOf({ repoId }: Worktree, { daemon }: HostContext): MonitorStatus | undefined {
  return daemon.monitors().find((monitor) => monitor.repoId === repoId);
}

export function describeMonitor(monitor: MonitorStatus): string {
  const facts = [
    monitor.lifecycleState,
    monitor.health !== monitor.lifecycleState && monitor.health,
    `every ${monitor.pollIntervalMs} ms`,
    monitor.lastIndexedCommit && `at ${monitor.lastIndexedCommit.slice(0, 7)}`,
    monitor.backlogCommits > 0 && `${monitor.backlogCommits} commits behind`,
    monitor.lastError,
  ];
  return `${monitor.worktreeRoot}: ${facts.filter(Boolean).join(", ")}`;
}

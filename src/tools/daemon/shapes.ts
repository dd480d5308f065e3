import * as z from "zod/mini";

const text = z.nullable(z.string());

export const capabilityProfile = z.object({ runCapture: z.boolean() });

export const worktree = z.object({
  repoId: z.string(),
  worktreeId: z.string(),
  worktreeRoot: z.string(),
  /** Null for a folder outside git. */
  gitCommonDir: text,
  graftDir: z.string(),
});
export type Worktree = z.output<typeof worktree>;

export const workspaceStatus = z.object({
  sessionMode: z.enum(["repo_local", "daemon"]),
  bindState: z.enum(["bound", "unbound"]),
  repoId: text,
  worktreeId: text,
  worktreeRoot: text,
  gitCommonDir: text,
  graftDir: text,
  capabilityProfile: z.nullable(capabilityProfile),
});
export type WorkspaceStatus = z.output<typeof workspaceStatus>;

export const openedWorkspace = z.extend(worktree, { capabilityProfile, active: z.boolean() });
export type OpenedWorkspace = z.output<typeof openedWorkspace>;

export const authorization = z.extend(worktree, {
  capabilityProfile,
  /** The operator's grant holds for every session; a client's, for those that started in this repo. */
  grantedBy: z.enum(["operator", "client"]),
  authorizedAt: z.string(),
  activeSessions: z.int(),
});
export type Authorization = z.output<typeof authorization>;

export const sessionView = z.extend(workspaceStatus, {
  sessionId: z.string(),
  startedAt: z.string(),
  lastActivityAt: z.string(),
});
export type SessionView = z.output<typeof sessionView>;

export const monitorStatus = z.object({
  repoId: z.string(),
  worktreeRoot: z.string(),
  lifecycleState: z.enum(["running", "paused", "stopped"]),
  health: z.enum(["ok", "lagging", "error", "unauthorized", "paused", "stopped"]),
  pollIntervalMs: z.int(),
  lastTickAt: text,
  lastSuccessAt: text,
  lastError: text,
  lastIndexedCommit: text,
  backlogCommits: z.int(),
});
export type MonitorStatus = z.output<typeof monitorStatus>;

export const daemonStatus = z.object({
  ok: z.literal(true),
  pid: z.int(),
  version: z.string(),
  autostarted: z.boolean(),
  /** Graft's files have been replaced since this daemon started. */
  outdated: z.boolean(),
  transport: z.enum(["unix_socket", "named_pipe"]),
  socketPath: z.string(),
  mcpPath: z.string(),
  healthPath: z.string(),
  startedAt: z.string(),
  activeSessions: z.int(),
  boundSessions: z.int(),
  unboundSessions: z.int(),
  authorizedWorkspaces: z.int(),
  authorizedRepos: z.int(),
  totalMonitors: z.int(),
  runningMonitors: z.int(),
  pausedMonitors: z.int(),
  stoppedMonitors: z.int(),
  failingMonitors: z.int(),
  backlogMonitors: z.int(),
  /** Indexes held in memory. */
  activeWarpRepos: z.int(),
  defaultCapabilityProfile: capabilityProfile,
  /** Monitor runs. */
  scheduler: z.object({ maxConcurrentJobs: z.int(), activeJobs: z.int(), queuedJobs: z.int() }),
  /** Parser threads, which end when idle. */
  workers: z.object({ activeWorkers: z.int(), startedWorkers: z.int() }),
  memory: z.object({ rssBytes: z.int(), boundBytes: z.int() }),
});
export type DaemonStatus = z.output<typeof daemonStatus>;

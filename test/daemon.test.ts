import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { Readable } from "node:stream";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { askStatus, send } from "../src/daemon/client.js";
import { copyInstall } from "./support/install.js";
import { connect, startServer } from "./support/mcp.js";
import { CLI, commit, git, makeFolder, makeRepo, runCli, writeFiles } from "./support/repo.js";

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });

function repoWith(name: string): string {
  const root = makeRepo();
  commit(root, "first", { "a.ts": `export function ${name}() {}\n` });
  return root;
}

/** A home folder of its own, and so a daemon of its own, which ends with the test. */
function makeHome(settings = {}) {
  const home = makeFolder();
  const env = { HOME: home, USERPROFILE: home, ...settings };
  const socket = path.join(home, ".graft/daemon/mcp.sock");
  const status = () => askStatus(socket);
  const kill = async () => {
    const pid = (await status().catch(() => undefined))?.pid;
    if (!pid) return;
    process.kill(pid, "SIGKILL");
    await eventually(async () => (await status())?.pid).not.toBe(pid);
  };
  onTestFinished(kill);
  return {
    home,
    env,
    socket,
    status,
    kill,
    cli: (...args: string[]) => runCli(home, ["daemon", ...args], { env }),
    bridge: (cwd: string, ...args: string[]) =>
      startServer(cwd, ["--runtime", "daemon", "--format", "json", ...args], { env }),
    async start() {
      const child = spawn(process.execPath, [CLI, "daemon"], { env: { ...process.env, ...env } });
      expect(String(await once(child.stdout, "data"))).toContain(socket);
      return child;
    },
    /** The official HTTP client, with no bridge between. */
    direct(project?: string) {
      const fetch = async (url, { method, headers, body, signal }) => {
        const response = await send(
          socket,
          { path: new URL(url).pathname, method, headers: Object.fromEntries(new Headers(headers)), signal },
          body,
        );
        return new Response(Readable.toWeb(response), {
          status: response.statusCode,
          headers: response.headers,
        });
      };
      return connect(
        new StreamableHTTPClientTransport(new URL("http://graft.invalid/mcp"), { fetch }),
        project ? [project] : undefined,
      );
    },
  };
}

describe.skipIf(process.platform === "win32")("the daemon", () => {
  test("opens the client's project, its worktrees and what the operator allows, and nothing else", async () => {
    const { bridge, cli, direct } = makeHome();
    const [mine, other, plain] = [repoWith("mine"), repoWith("theirs"), makeFolder({ "notes.ts": "" })];
    const worktree = path.join(makeFolder(), "second");
    git(mine, "worktree", "add", "-q", worktree);
    const agent = await bridge(mine);
    const content = async (args = {}) => agent.data("read_range", { path: "a.ts", start: 1, end: 1, ...args });

    expect(await agent.listed()).toContain("workspace_open");
    expect((await content()).error.code).toBe("UNBOUND_WORKSPACE");
    expect((await agent.data("find_tool", { query: "monitor_start" })).tools[0].name).toBe("monitor_start");
    expect((await agent.data("explain", { code: "secret" })).code).toBe("SECRET");
    expect(await agent.data("workspace_open")).toMatchObject({
      ok: true,
      sessionMode: "daemon",
      worktreeRoot: mine,
      freshSessionSlice: true,
    });
    expect(await agent.data("workspace_open", { cwd: worktree, activate: false })).toMatchObject({
      ok: true,
      worktreeRoot: mine,
    });
    expect((await agent.data("workspace_list_opened")).workspaces.map((each) => each.active)).toEqual([true, false]);
    expect((await agent.data("workspace_open", { cwd: plain })).errorCode).toBe("NOT_A_GIT_REPO");

    // Another client's opening of its own project gives this one nothing.
    expect(await (await direct(other)).text("workspace_open")).toContain(`Bound to ${other}`);
    for (const tool of [
      "workspace_open",
      "workspace_authorize",
      "workspace_bind",
      "workspace_revoke",
      "monitor_start",
    ]) {
      const refusal = {
        ok: false,
        errorCode: "WORKSPACE_NOT_AUTHORIZED",
        error: expect.stringContaining(`graft daemon allow ${other}`),
      };
      expect(await agent.data(tool, { cwd: other })).toMatchObject(refusal);
    }
    expect((await content({ cwd: other })).error.code).toBe("WORKSPACE_NOT_AUTHORIZED");
    writeFileSync(path.join(plain, ".git"), `gitdir: ${mine}/.git\n`);
    expect((await agent.data("workspace_open", { cwd: plain })).errorCode).toBe("WORKSPACE_NOT_AUTHORIZED");

    expect(cli("allow", other).status).toBe(0);
    const routed = await content({ cwd: other });
    expect(routed.content).toContain("theirs");
    expect(routed._workspace).toMatchObject({ route: "explicit_cwd", resolvedRoot: other });
    expect((await content()).content).toContain("mine");
    expect((await agent.data("workspace_bind", { cwd: other, repoId: "repo:0" })).errorCode).toBe(
      "WORKSPACE_IDENTITY_MISMATCH",
    );
    expect(await agent.data("workspace_rebind", { cwd: other })).toMatchObject({
      ok: true,
      action: "rebind",
      worktreeRoot: other,
    });
    expect((await agent.data("daemon_repos", { cwd: worktree })).repos.map((repo) => repo.worktrees.length)).toEqual([
      2,
    ]);
    expect((await agent.data("workspace_authorizations")).workspaces).toHaveLength(3);

    await agent.data("workspace_open", { cwd: worktree });
    expect((await agent.data("graft_search", { query: "mine" })).matches).toHaveLength(1);
    git(mine, "worktree", "remove", "--force", worktree);
    expect((await content()).error.code).toBe("BAD_ROOT");
    expect((await agent.data("workspace_open")).worktreeRoot).toBe(mine);
    expect(existsSync(worktree)).toBe(false);
  });

  test("only the operator grants the shell, and a revocation holds at once", async () => {
    const { bridge, cli, direct } = makeHome({ GRAFT_ENABLE_RUN_CAPTURE: "1" });
    const root = repoWith("mine");
    const agent = await bridge(root);
    const capture = () => agent.data("run_capture", { command: "echo ran" });
    for (const tool of ["workspace_open", "workspace_authorize"]) {
      expect((await agent.data(tool, { runCapture: true })).errorCode).toBe("CAPABILITY_DENIED");
    }
    expect((await agent.data("run_tool", { name: "workspace_open" })).error.code).toBe("CAPABILITY_DENIED");
    await agent.data("workspace_open");
    expect((await capture()).error).toMatchObject({
      code: "CAPABILITY_DENIED",
      message: expect.stringContaining("--shell"),
    });
    cli("allow", root, "--shell");
    expect((await capture()).output).toBe("ran");

    const second = await direct(root);
    await second.text("workspace_open");
    expect(await agent.data("workspace_revoke", { cwd: root })).toMatchObject({ revoked: true, activeSessions: 2 });
    expect(await second.text("safe_read", { path: "a.ts" })).toMatch(/^WORKSPACE_NOT_AUTHORIZED/);
    expect(await agent.data("workspace_open")).toMatchObject({ ok: true, capabilityProfile: { runCapture: false } });

    cli("revoke", root);
    expect((await agent.data("safe_read", { path: "a.ts" })).error.code).toBe("WORKSPACE_NOT_AUTHORIZED");
    expect((await agent.data("workspace_status")).bindState).toBe("unbound");
    expect((await agent.data("workspace_open")).errorCode).toBe("WORKSPACE_NOT_AUTHORIZED");
  });

  test("sessions share an index and keep their own reads, budgets and tools", async () => {
    const { start, direct, status, socket, cli } = makeHome();
    const root = repoWith("first");
    const daemon = await start();
    expect(lstatSync(socket).mode & 0o777).toBe(0o600);
    expect(lstatSync(path.dirname(socket)).mode & 0o777).toBe(0o700);
    const [a, b] = [await direct(root), await direct(root)];
    expect(await (await direct()).text("workspace_open")).toMatch(/^BAD_USAGE.*absolute/);
    for (const agent of [a, b]) await agent.text("workspace_open");

    await a.text("set_budget", { bytes: 100_000 });
    await a.text("promote", { names: ["state_load"] });
    const projection = async (agent) => (await agent.call("safe_read", { path: "a.ts" }))._meta._receipt.projection;
    expect([await projection(a), await projection(a), await projection(b)]).toEqual([
      "content",
      "cache_hit",
      "content",
    ]);
    expect((await b.call("stats"))._meta._receipt.budget).toBeUndefined();
    expect(await b.listed()).not.toContain("state_load");
    for (const name of ["second", "thirdd"]) {
      writeFiles(root, { "a.ts": `export function ${name}() {}\n` });
      for (const agent of [a, b]) expect(await agent.text("graft_search", { query: name })).toContain("a.ts");
    }
    expect(await status()).toMatchObject({ activeSessions: 3, boundSessions: 2, activeWarpRepos: 1 });
    expect((await b.text("daemon_sessions")).split("\n")).toHaveLength(3);

    const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    const post = async (body: string, more = {}) =>
      (
        await send(socket, { path: "/mcp", method: "POST", headers: { ...headers, ...more }, agent: false }, body)
      ).resume().statusCode;
    expect([await post("{"), await post("{}", { "mcp-session-id": "gone" })]).toEqual([400, 404]);
    expect(await post("", { "content-length": 2 ** 20 + 1 })).toBe(413);

    expect(cli("status").stdout).toMatch(/sessions +3 \(2 bound, 1 unbound\)/);
    expect(cli().stderr).toContain("already running");
    expect(cli("stop").status).toBe(0);
    expect(await once(daemon, "exit")).toEqual([0, null]);
    expect(existsSync(socket)).toBe(false);
    expect(cli("status")).toMatchObject({ status: 1, stderr: expect.stringContaining("DAEMON_UNAVAILABLE") });
  });

  test("racing autostarts over a stale socket yield one daemon, which drops idle indexes and exits when left alone", async () => {
    const { bridge, start, status, kill, socket } = makeHome({
      GRAFT_DAEMON_IDLE_SECONDS: "1.5",
      GRAFT_DAEMON_MEMORY_MB: "1",
    });
    const root = repoWith("mine");
    await start();
    await kill();
    expect(existsSync(socket)).toBe(true);
    const agents = await Promise.all([1, 2, 3].map(() => bridge(root)));
    const pids = await Promise.all(agents.map(async (agent) => (await agent.data("daemon_status")).pid));
    expect(new Set(pids).size).toBe(1);

    await agents[0].data("workspace_open");
    await eventually(async () => (await status())?.activeWarpRepos).toBe(0);
    expect((await agents[0].data("graft_search", { query: "mine" })).matches).toHaveLength(1);
    await Promise.all(agents.map(({ client }) => client.close()));
    await eventually(status).toBeUndefined();
  });

  test("leaves another's file or server alone, and says why it cannot start", async () => {
    const { home, env, cli } = makeHome();
    const [file, taken] = [path.join(home, "file"), path.join(home, "taken")];
    writeFileSync(file, "mine");
    const server = createServer((_, response) => response.end("hello")).listen(taken);
    onTestFinished(() => void server.close());
    const serve = async (...args: string[]) => {
      const child = spawn(process.execPath, [CLI, "serve", "--runtime", "daemon", ...args], {
        env: { ...process.env, ...env },
      });
      return String(await once(child.stderr, "data"));
    };
    expect(cli("--socket", file)).toMatchObject({ status: 1, stderr: expect.stringContaining("is not a socket") });
    expect(await serve("--socket", file)).toContain("is not a socket");
    expect(readFileSync(file, "utf8")).toBe("mine");
    expect(await serve("--socket", taken)).toContain("does not answer as");
    expect(await serve("--no-autostart")).toContain("No daemon is running");
    expect(await serve("--socket", path.join(home, "x".repeat(110)))).toContain("is longer");
  });

  test("kill -9 in mid-write loses no grant, monitor or saved state", async () => {
    const { bridge, start, cli } = makeHome();
    const [root, other] = [repoWith("mine"), repoWith("theirs")];
    cli("allow", other);
    let daemon = await start();
    const agent = await bridge(root, "--no-autostart");
    await agent.data("workspace_open", { cwd: other });
    await agent.data("monitor_start");
    let serial = 10_000;
    /** Writes until the daemon dies, and gives the last number that it acknowledged. */
    const keepWriting = async (write: (n: number) => Promise<{ ok?: boolean; error?: object }>, killAfter = -1) => {
      for (let acknowledged = 0, count = 0; ; count++) {
        if (count === killAfter) setTimeout(() => daemon.kill("SIGKILL"), serial % 5);
        const n = ++serial;
        const answer = await write(n);
        if (!answer.ok) {
          expect(answer.error).toMatchObject({ code: "DAEMON_UNAVAILABLE" });
          return acknowledged;
        }
        acknowledged = n;
      }
    };
    for (let round = 1; round <= 3; round++) {
      const [state, interval] = await Promise.all([
        keepWriting((n) => agent.data("state_save", { content: `${n} `.repeat(1000) }), 3),
        keepWriting((n) => agent.data("monitor_start", { pollIntervalMs: n })),
      ]);
      daemon = await start();
      const { content } = await agent.data("state_load");
      expect(content).toMatch(/^(\d+ )\1{999}$/);
      expect(Number.parseInt(content, 10)).toBeGreaterThanOrEqual(state);
      expect((await agent.data("daemon_monitors")).monitors[0].pollIntervalMs).toBeGreaterThanOrEqual(interval);
      expect((await agent.data("workspace_authorizations")).workspaces).toHaveLength(2);
      expect((await agent.data("workspace_status")).worktreeRoot).toBe(other);
      expect(agent.seen.listChanges).toBe(round);
    }
  });

  test("a call under way in a crash is repeated, unless it runs a command", async () => {
    const { bridge, cli, status } = makeHome();
    const root = repoWith("mine");
    cli("allow", root, "--shell");
    const agent = await bridge(root);
    await agent.data("workspace_open");
    const capture = agent.data("run_capture", { command: "echo ran >> runs; sleep 2" });
    await eventually(() => existsSync(path.join(root, "runs"))).toBe(true);
    const { pid } = (await status())!;
    process.kill(pid, "SIGSTOP");
    const search = agent.data("graft_search", { query: "mine" });
    setTimeout(() => process.kill(pid, "SIGKILL"), 50);
    expect((await search).matches).toHaveLength(1);
    expect((await capture).error.code).toBe("DAEMON_UNAVAILABLE");
    expect(readFileSync(path.join(root, "runs"), "utf8")).toBe("ran\n");
  });

  test("a monitor follows commits, and keeps its state over a restart", async () => {
    const { bridge, kill, cli } = makeHome();
    const root = repoWith("mine");
    const agent = await bridge(root);
    const monitor = async () => (await agent.data("daemon_monitors")).monitors[0];
    expect((await agent.data("monitor_pause")).errorCode).toBe("MONITOR_NOT_FOUND");
    expect(await agent.data("monitor_start", { pollIntervalMs: 20 })).toMatchObject({ ok: true, created: true });
    const second = commit(root, "second", { "b.ts": "export const b = 1;\n" });
    await eventually(monitor).toMatchObject({ health: "ok", lastIndexedCommit: second, backlogCommits: 0 });

    expect(await agent.data("monitor_pause")).toMatchObject({ changed: true, status: { health: "paused" } });
    await kill();
    const third = commit(root, "third", { "c.ts": "export const c = 1;\n" });
    expect((await agent.data("monitor_nudge")).status).toMatchObject({ health: "paused", lastIndexedCommit: second });
    await agent.data("monitor_resume");
    await eventually(monitor).toMatchObject({ health: "ok", lastIndexedCommit: third });
    expect(JSON.parse(runCli(root, ["index", "--json"]).stdout)).toMatchObject({ files: 3, parsed: 0 });
    expect((await agent.data("monitor_stop")).status.lifecycleState).toBe("stopped");
    await agent.data("monitor_resume");
    cli("revoke", root);
    expect((await monitor()).health).toBe("unauthorized");
  });

  test("after an upgrade the bridge reaches a daemon of the new build", async () => {
    // First, so that it is removed last: a daemon that is still running writes its code cache there.
    const entry = copyInstall();
    const { env } = makeHome();
    const args = [entry, "serve", "--runtime", "daemon", "--format", "json"];
    const agent = await connect(
      new StdioClientTransport({ command: process.execPath, args, cwd: repoWith("mine"), env }),
    );
    await agent.data("workspace_open");
    const { pid } = await agent.data("daemon_status");
    appendFileSync(entry, "// another build\n");
    await eventually(async () => (await agent.data("daemon_status")).pid).not.toBe(pid);
    expect(await agent.data("daemon_status")).toMatchObject({ outdated: false, boundSessions: 1 });
  });
});

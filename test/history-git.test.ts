import { chmodSync, existsSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runGit } from "../src/history/git.js";
import { readHead } from "../src/history/head.js";
import { commit, git, makeFolder, makeRepo, writeFiles } from "./support/repo.js";

const dirsOf = (root: string) => ({
  gitDir: git(root, "rev-parse", "--absolute-git-dir"),
  commonDir: path.resolve(root, git(root, "rev-parse", "--git-common-dir")),
});

describe("readHead", () => {
  it("follows HEAD from an unborn branch through loose and packed refs to a detached one", () => {
    const root = makeRepo();
    expect(readHead(dirsOf(root))).toEqual({ ref: "refs/heads/main", sha: undefined });
    const sha = commit(root, "first");
    expect(readHead(dirsOf(root))).toEqual({ ref: "refs/heads/main", sha });
    git(root, "pack-refs", "--all");
    expect(readHead(dirsOf(root))).toEqual({ ref: "refs/heads/main", sha });
    git(root, "checkout", "--detach");
    expect(readHead(dirsOf(root))).toEqual({ ref: undefined, sha });
  });

  it("reads a linked worktree's own HEAD", () => {
    const root = makeRepo();
    commit(root, "first");
    const linked = path.join(makeFolder(), "linked");
    git(root, "worktree", "add", "-b", "topic/ü", linked);
    const sha = commit(linked, "second");
    expect(readHead(dirsOf(linked))).toEqual({ ref: "refs/heads/topic/ü", sha });
  });
});

describe("runGit", () => {
  it("says when git is missing", async () => {
    const root = makeRepo();
    vi.stubEnv("PATH", makeFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(runGit(root, ["status"])).rejects.toMatchObject({ code: "GIT_UNAVAILABLE" });
  });

  it("stays in its root when a git hook started it", async () => {
    const [root, other] = [makeRepo(), makeRepo()];
    const sha = commit(root, "first");
    vi.stubEnv("GIT_DIR", path.join(other, ".git"));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await runGit(root, ["rev-parse", "HEAD"])).toBe(`${sha}\n`);
  });
});

describe.skipIf(process.platform === "win32")("a repo's config runs nothing", () => {
  function tripwire() {
    const folder = makeFolder({ "run.sh": '#!/bin/sh\ntouch "$(dirname "$0")/ran"\nexit 1\n' });
    chmodSync(path.join(folder, "run.sh"), 0o755);
    return { program: path.join(folder, "run.sh"), ran: () => existsSync(path.join(folder, "ran")) };
  }

  function plainGit(root: string, args: string[]) {
    try {
      git(root, ...args);
    } catch {
      // The tripwire fails, and so may git.
    }
  }

  it.each([
    ["core.fsmonitor", ["status", "--porcelain"]],
    ["diff.a=b.textconv", ["log", "-p"]],
    ["diff.a=b.command", ["diff", "HEAD"]],
    ["diff.external", ["diff", "HEAD"]],
    ["filter.a=b.clean", ["status", "--porcelain"]],
    ["filter.a=b.process", ["diff", "HEAD"]],
  ])("%s", async (key, args) => {
    const root = makeRepo();
    commit(root, "first", { "a.txt": "one\n", ".gitattributes": "*.txt diff=a=b filter=a=b\n" });
    writeFiles(root, { "a.txt": "two\n" });
    utimesSync(path.join(root, "a.txt"), 1, 1);
    const { program, ran } = tripwire();
    git(root, "config", key, program);
    if (key.startsWith("filter")) git(root, "config", "filter.a=b.required", "true");
    expect(await runGit(root, args)).toContain("a.txt");
    expect(ran()).toBe(false);
    plainGit(root, args);
    expect(ran()).toBe(true);
  });

  it("gpg.program", async () => {
    const root = makeRepo();
    commit(root, "first");
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----";
    writeFiles(root, { signed: git(root, "cat-file", "commit", "HEAD").replace("\n\n", `\n${signature}\n\n`) });
    git(root, "update-ref", "HEAD", git(root, "hash-object", "-w", "-t", "commit", "signed"));
    const { program, ran } = tripwire();
    git(root, "config", "gpg.program", program);
    git(root, "config", "log.showSignature", "true");
    await runGit(root, ["log"]);
    expect(ran()).toBe(false);
    plainGit(root, ["log"]);
    expect(ran()).toBe(true);
  });

  it("a partial clone's fetch", async () => {
    const origin = makeRepo();
    commit(origin, "first", { "a.txt": "one\n" });
    git(origin, "config", "uploadpack.allowFilter", "true");
    const root = makeFolder();
    git(root, "clone", "--no-checkout", "--filter=blob:none", `file://${origin}`, ".");
    const { program, ran } = tripwire();
    git(root, "config", "remote.origin.uploadpack", program);
    await expect(runGit(root, ["cat-file", "blob", "HEAD:a.txt"])).rejects.toMatchObject({ code: "GIT_FAILED" });
    expect(ran()).toBe(false);
    plainGit(root, ["cat-file", "blob", "HEAD:a.txt"]);
    expect(ran()).toBe(true);
  });
});

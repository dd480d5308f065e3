import { realpathSync } from "node:fs";
import path from "node:path";
import { locate } from "../guard/paths.js";
import { admit } from "../guard/policy.js";
import { redactWithDigest } from "../guard/redact.js";
import { closeBlobReader } from "../history/blob-readers.js";
import type { Snapshot } from "../model/snapshot.js";
import { positionIn } from "../model/sorted.js";
import { OwnFolder } from "../store/own-folder.js";
import { statOf } from "../store/stamp.js";
import { isGitIgnored } from "./git-ignored.js";
import type { Indexer } from "./indexer.js";
import { LiveIndex } from "./live-index.js";
import type { Project } from "./project.js";
import { readAllowed, textOrNothing } from "./read.js";
import { repoFilesOf } from "./repo-files.js";
import { findRoot, gitLayoutAt } from "./root.js";
import { Settings } from "./settings.js";
import { Texts } from "./texts.js";
import type { Workspace, WorkspaceOptions } from "./workspace.js";

/** Throws `BAD_ROOT` for a missing folder, `/` or a home folder. */
export function openWorkspace(options: WorkspaceOptions): Workspace {
  const root = findRoot(options.cwd);
  const folder = new OwnFolder(
    options.graftDir ? chosenFolder(root, options.graftDir) : path.join(root, ".graft"),
    root,
  );
  // A listed file is not ignored, and saying so without git keeps a query from starting a process.
  const isIgnored = (file: string) => !(index.latest && isListed(index.latest, file)) && isGitIgnored(root, file);
  const settings = new Settings(root, folder, options.graftignorePatterns ?? [], isIgnored);
  const project: Project = { root, folder, settings, warn: onceEach(options.onWarning) };

  let loading: Promise<Indexer> | undefined;
  const indexer = () => (loading ??= import("./indexer.js").then(({ createIndexer }) => createIndexer(project)));
  const watcher = options.watch
    ? import("./watcher.js").then(({ createWatcher }) => createWatcher(root, folder))
    : undefined;
  const index: LiveIndex = new LiveIndex(project, indexer, watcher);
  const texts = new Texts((name) => readAllowed(root, settings.policy(), name));
  let git = gitLayoutAt(root);

  const workspace: Workspace = {
    root,
    graftDir: folder.location,
    get git() {
      git ??= gitLayoutAt(root);
      return git;
    },
    get lastRefresh() {
      return index.lastRefresh;
    },
    config: () => settings.config(),
    snapshot: (options) => index.snapshot(options),
    snapshotWith: (others) => index.snapshotWith(others),
    locate: (file) => locate(root, file),
    refusal(file) {
      const policy = settings.policy();
      try {
        const verdict = admit(policy, root, file);
        return typeof verdict === "string" ? undefined : verdict;
      } catch {
        // A link that loops or leaves the root cannot be read, but the path may still be a plain file at some commit.
        return policy.refusal(file);
      }
    },
    read(name) {
      const file = readAllowed(root, settings.policy(), locate(root, name));
      return "text" in file ? { ...file, ...redactWithDigest(file.path, file.text) } : file;
    },
    textAt: (snapshot, name) => texts.at(snapshot, name),
    factsOf: async (files, need = "hashes") => (await indexer()).factsOf(files, need, index.signal),
    fillSharedCache: async (shard, options) => (await indexer()).fillSharedCache(shard, options),
    repoFiles: (snapshot) => repoFilesOf(root, snapshot, (file) => textOrNothing(() => workspace.read(file))),
    writeOwnFile: (name, content) => folder.write(name, [content], { durable: true }),
    readOwnFile: (name) => folder.read(name),
    close() {
      closeBlobReader(git);
      return index.close();
    },
  };
  return workspace;
}

/** The caller chose it, so it may be a symlink. */
function chosenFolder(root: string, graftDir: string): string {
  const absolute = path.resolve(root, graftDir);
  return statOf(absolute) ? realpathSync.native(absolute) : absolute;
}

function onceEach(tell: ((message: string) => void) | undefined): (message: string) => void {
  const told = new Set<string>();
  return (message) => {
    if (!told.has(message)) tell?.(message);
    told.add(message);
  };
}

function isListed({ columns }: Snapshot, file: string): boolean {
  return [columns.path, columns.otherPath].some((list) => positionIn(list.all(), file) >= 0);
}

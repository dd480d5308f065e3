// Makes tasks of a repo's commits: the message is the query, and the lines that the commit touched are the answer.
import { git } from "./tasks.mjs";

/** What a task may be answered by: code, templates, styles and schemas. */
const ANSWER =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|php|rb|swift|dart|[ch](?:pp)?|vue|svelte|html?|jinja2?|tmpl|erb|twig|s?css|less|sql|prisma|graphql|proto)$/;
const TEST = /(?:^|[/._-])(?:tests?|testing|specs?|conftest|fixtures?|__tests__)[/._-]/i;
const ASIDE = /(?:^|\/)(?:docs?|examples?|benchmarks?|dist)\//i;
const CHANGELOG = /(?:^|\/)(?:change(?:s|log)|news|history|release.?notes)\b.*(?<!\.[^rmt]\w*|\.ts|\.rb|\.rs)$/i;
/** Subjects that describe no change in behaviour. */
const CHORE =
  /^(?:chore|docs?|style|tests?|ci|build|release|revert|bump|merge|\[pre-commit|v?\d)|\b(?:typos?|lint|flake8|mypy)\b/i;
const FAULT = /\b(?:fix|bug|crash|error|fail|regress|wrong|incorrect|broke)/i;
const TRAILER = /^(?:[\w-]+-by:|change-id:|(?:fix(?:es)?|close[sd]?|refs?|resolves?):? \S*\d+\W*$|-{3,}$).*\n?/gim;
const MOST_FILES = 4;
const MOST_SITES = 20;
const EXAMPLE_LINES = 25;
/** So many tasks, out of a run of so many commits, share the index of the commit before the run. */
const RUN = { tasks: 32, commits: 200 };

/** Up to `count` tasks, each at the commit before its change. `sites` are the changed lines of each file there. */
export function commitTasks(repo, count) {
  const tasks = [];
  for (const change of changesOf(repo, count * 30).filter(makesTask)) {
    if (tasks.length === count) break;
    const sites = sitesOf(repo, change);
    if (sites) tasks.push({ id: change.id, commit: change.parent, query: change.subject, expect: change.files, sites });
  }
  return tasks;
}

/**
 * Tasks to fit on. Indexing is the costly part, so a run of them shares an earlier commit's index (`indexAt`), and
 * their `sites` are lines of that commit. They read like an issue: what the commit told users in the changelog, or else
 * its whole message, and mostly an example, which is what it added to a test.
 */
export function trainingTasks(repo, count) {
  const changes = changesOf(repo, Math.ceil(count / RUN.tasks) * RUN.commits * 2);
  const tasks = [];
  for (let at = 0; at < changes.length && tasks.length < count; at += RUN.commits) {
    const run = changes.slice(at, at + RUN.commits);
    const indexAt = run.at(-1).parent;
    const richness = ({ subject, body, tests, notes }) =>
      Math.min(body.length, 400) +
      (tests.length ? 200 : 0) +
      (notes.length ? 150 : 0) +
      (FAULT.test(subject + body) ? 200 : 0);
    const chosen = run.filter(makesTask).sort((a, b) => richness(b) - richness(a));
    if (!indexAt || chosen.length < RUN.tasks / 3) continue;
    for (const [place, change] of chosen.slice(0, RUN.tasks).entries()) {
      const { id, parent, subject, body, files } = change;
      const own = sitesOf(repo, change);
      const sites = own && movedBack(own, hunksOf(repo, indexAt, parent, files));
      if (!sites) continue;
      const told = noteOf(repo, change) || `${subject}\n${body}`.trim();
      const query = [told, place % 3 < 2 && exampleOf(repo, change)].filter(Boolean).join("\n");
      tasks.push({ id, commit: parent, indexAt, subject, query, expect: files, sites, isMined: true });
    }
  }
  return tasks;
}

/** The same tasks, where those within so many days of an earlier one use its index if their lines were there already. */
export function sharingIndexes(repo, tasks, days) {
  const dated = git(
    repo,
    ["log", "--no-walk", "--stdin", "--format=%H %ct"],
    tasks.map(({ commit }) => commit).join("\n"),
  );
  const times = new Map(dated.split("\n").map((line) => line.split(" ")));
  const age = (task, base) => (times.get(task.commit) - times.get(base.commit)) / 86_400;
  let base;
  return tasks.toSorted(age).map((task) => {
    const since = task.sites && base && age(task, base) < days && hunksOf(repo, base.commit, task.commit, task.expect);
    const sites = since && movedBack(task.sites, since);
    if (sites && Object.keys(sites).every((file) => sites[file].length === task.sites[file].length))
      return { ...task, indexAt: base.commit, sites };
    base = task;
    return task;
  });
}

/** Up to `count` tasks that give a commit's most changed file and expect its others. */
export function focusTasks(repo, count) {
  const tasks = [];
  for (const { id, parent, subject, files } of changesOf(repo, count * 30)) {
    if (tasks.length === count || files.length < 2 || files.length > 6 || CHORE.test(subject)) continue;
    const hunks = hunksOf(repo, parent, id, files);
    const size = (file) => (hunks.get(file) ?? []).reduce((sum, { removed, added }) => sum + removed + added, 0);
    const [focus, ...expect] = files.toSorted((a, b) => size(b) - size(a));
    if (hunks.size) tasks.push({ id, commit: parent, focus, expect });
  }
  return tasks;
}

function makesTask({ subject, files }) {
  return files.length > 0 && files.length <= MOST_FILES && subject.split(" ").length >= 3 && !CHORE.test(subject);
}

/** The commits of the main line, newest first. A merged pull request counts as one, under its title. */
function changesOf(repo, limit) {
  const args = ["log", `-${limit}`, "--first-parent", "--no-renames", "--name-status", "-z"];
  return git(repo, [...args, "--format=%x01%H %P%n%B"])
    .split("\x01")
    .slice(1)
    .map((entry) => {
      const [header, ...fields] = entry.split(/\0\n?/);
      const [ids, ...message] = header.split("\n");
      const [id, parent] = ids.split(" ");
      const [subject, ...body] = message
        .join("\n")
        .replace(/^Merge pull request.*\n+/, "")
        .split("\n");
      const having = (statuses) => fields.filter((_, i) => i % 2 && statuses.includes(fields[i - 1]));
      return {
        id,
        parent,
        subject: subject.replace(/\s*\(#\d+\)$/, ""),
        body: body.join("\n").replace(TRAILER, "").trim(),
        files: having("M").filter((file) => ANSWER.test(file) && !TEST.test(file) && !ASIDE.test(file)),
        tests: having("AM").filter((file) => TEST.test(file)),
        notes: having("AM").filter((file) => CHANGELOG.test(file)),
      };
    });
}

/** An insertion counts as the lines on both sides of it. */
function sitesOf(repo, { id, parent, files }) {
  const sites = Array.from(hunksOf(repo, parent, id, files), ([file, hunks]) => [
    file,
    hunks.map(({ line, removed }) => [Math.max(1, line), removed ? line + removed - 1 : line + 1]),
  ]);
  const count = sites.reduce((sum, [, spans]) => sum + spans.length, 0);
  return count > 0 && count <= MOST_SITES ? Object.fromEntries(sites) : undefined;
}

/** The sites as lines of an earlier commit, given the hunks since then. Undefined if most lie in code that is newer. */
function movedBack(sites, since) {
  const moved = {};
  let balance = 0;
  for (const [file, spans] of Object.entries(sites)) {
    const hunks = since.get(file) ?? [];
    moved[file] = spans.flatMap(([from, to]) => {
      const isNew = hunks.some(({ newLine, added }) => added > 0 && newLine <= from && to < newLine + added);
      balance += isNew ? -1 : 1;
      const shift = hunks.reduce(
        (sum, { newLine, added, removed }) => sum + (newLine + Math.max(added, 1) <= from ? removed - added : 0),
        0,
      );
      return isNew ? [] : [[from + shift, to + shift]];
    });
  }
  return balance > 0 ? moved : undefined;
}

function addedTo(repo, { id, parent }, files) {
  return (files.length && diffOf(repo, parent, id, files.slice(0, 2)).match(/(?<=^\+)(?!\+\+).*\w.*/gm)) || [];
}

/** A short entry in a changelog, with its first sentence as the title. */
function noteOf(repo, change) {
  const lines = addedTo(repo, change, change.notes).filter((line) => !/^\s*(?:#|\.\. |:\w+: )/.test(line));
  const text = lines
    .map((line) => line.trim().replace(/^[*-] /, ""))
    .join(" ")
    .replace(/\S*(?::\/\/|[#@]\w)\S*/g, "");
  return lines.length <= 15 && text.length > 80 ? text.replace(/(?<=^.{30,}?[.,]) /, "\n").trim() : "";
}

function exampleOf(repo, change) {
  // A report does not name its example after the fix.
  const lines = addedTo(repo, change, change.tests).filter(
    (line) => line.length < 160 && !/\b(?:it|describe|test)\(|test_|\bTest[A-Z]/.test(line),
  );
  return lines.length ? ["```", ...lines.slice(0, EXAMPLE_LINES), "```"].join("\n") : "";
}

function hunksOf(repo, before, after, files) {
  const hunks = new Map();
  for (const part of diffOf(repo, before, after, files).split(/^diff --git /m)) {
    const [, file] = /^\+\+\+ b\/(.*?)\t?$/m.exec(part) ?? [];
    const headers = part.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/gm);
    if (file)
      hunks.set(
        file,
        Array.from(headers, ([, line, removed = 1, newLine, added = 1]) => ({
          line: +line,
          removed: +removed,
          newLine: +newLine,
          added: +added,
        })),
      );
  }
  return hunks;
}

function diffOf(repo, before, after, files) {
  try {
    return git(repo, [
      "--literal-pathspecs",
      "-c",
      "core.quotePath=false",
      "diff-tree",
      "-p",
      "--no-renames",
      "-U0",
      before,
      after,
      "--",
      ...files,
    ]);
  } catch {
    // A partial clone lacks the blobs.
    return "";
  }
}

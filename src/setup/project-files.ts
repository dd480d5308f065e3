import { statSync } from "node:fs";
import path from "node:path";
import { type Markers, prependMarkedBlock, setMarkedBlock } from "./blocks.js";
import { CLIENTS, type Client } from "./clients.js";
import { type Edit, remainder } from "./edit.js";
import { readSetupFile } from "./files.js";
import { type Launcher, shellProgram } from "./launch.js";

const GUIDANCE_MARKERS: Markers = ["<!-- graft:start -->", "<!-- graft:end -->"];
const OVERRIDE = "AGENTS.override.md";
/** Claude Code and Gemini CLI follow an `@file` in these. */
const IMPORTING = /(CLAUDE|GEMINI)\.md$/;
const GITIGNORE_MARKERS: Markers = ["# graft:start", "# graft:end"];
const GITIGNORE_RULES = [".graft/*", "!.graft/config.json"];

const GRAFTIGNORE = `# Files that Graft neither indexes nor shows to an agent, in .gitignore syntax.
# Secrets, lockfiles and binaries are withheld already, and what git ignores is not indexed.
`;

const GUIDANCE = `## Finding your way with Graft

Ask Graft before you search or read whole files. Use its MCP tools, or its CLI where you have none. Its answers are always current.

- Where to start on a task: \`graft_map\`, or \`graft map "the task in words"\`
- Text or a pattern in any file, the cheaper start when a task names one: \`graft_grep\`, or \`graft grep PATTERN\`
- A definition: \`graft_search\` and \`code_show\`, or \`graft search NAME\` and \`graft symbol show NAME\`
- Who uses it: \`code_refs\`, or \`graft refs NAME\`
- A file, outlined if it is long: \`safe_read\` then \`read_range\`, or \`graft read safe PATH\`
- What an edit reaches and which tests to run: \`graft_impact\`, or \`graft impact\`
- Before you finish, what your changes break: \`graft_review\`, or \`graft review --base BRANCH\``;

/** The files that every project gets, whatever its clients. */
export function addProjectFiles(root: string, launcher: Launcher, clients: Client[]): Edit[] {
  return [
    { file: ".graftignore", apply: (text) => ({ text: text ?? GRAFTIGNORE }) },
    { file: ".gitignore", apply: (text = "") => ({ text: withIgnoreRules(text) }) },
    ...guidanceFiles(root, clients).map((file) => addGuidance(root, file, launcher)),
  ];
}

export function removeProjectFiles(root: string): Edit[] {
  const unmark = (file: string, markers: Markers): Edit => ({
    file,
    apply: (text) => remainder(text, setMarkedBlock(text ?? "", markers, undefined)),
  });
  const guidance = [...new Set(CLIENTS.flatMap((client) => client.guidance))].filter((file) => isFile(root, file));
  return [
    // Once edited, its rules are the user's, and they keep files private.
    {
      file: ".graftignore",
      apply: (text) => ({ text: text?.replaceAll("\r", "") === GRAFTIGNORE ? undefined : text }),
    },
    unmark(".gitignore", GITIGNORE_MARKERS),
    ...guidance.map((file) => unmark(file, GUIDANCE_MARKERS)),
  ];
}

function withIgnoreRules(text: string): string {
  const lines = setMarkedBlock(text, GITIGNORE_MARKERS, undefined)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  if (GITIGNORE_RULES.every((rule) => lines.includes(rule))) return text;
  // Git does not look for an exception inside a folder that an earlier rule ignores whole.
  const reopen = lines.some((line) => /^\/?\.graft\/?$/.test(line)) ? ["!/.graft/"] : [];
  return setMarkedBlock(text, GITIGNORE_MARKERS, [...reopen, ...GITIGNORE_RULES].join("\n"));
}

/** Existing files come first, because a new one may hide them: a CLAUDE.md stops Claude Code from reading AGENTS.md. */
function guidanceFiles(root: string, clients: Client[]): string[] {
  // Codex passes over an empty override. With our block in it, it would hide AGENTS.md.
  const isRead = (file: string) => isFile(root, file) && (file !== OVERRIDE || !isBlank(root, file));
  const existing = ["AGENTS.md", OVERRIDE, "CLAUDE.md", ".claude/CLAUDE.md"].filter(isRead);
  const read = clients.map(
    ({ guidance }) => guidance.find(isRead) ?? (guidance.includes("AGENTS.md") ? "AGENTS.md" : guidance[0]!),
  );
  return [...new Set([...(existing.length > 0 ? existing : ["AGENTS.md"]), ...read])];
}

function addGuidance(root: string, file: string, launcher: Launcher): Edit {
  return {
    file,
    apply(text = "") {
      const own = setMarkedBlock(text, GUIDANCE_MARKERS, undefined);
      if (IMPORTING.test(file) && /(^|\s)@[./]*AGENTS\.md\b/.test(own) && isFile(root, "AGENTS.md")) return { text };
      const paragraphs = [GUIDANCE];
      if (launcher !== "path") paragraphs.push(`If \`graft\` is not on PATH, run it as \`${shellProgram(launcher)}\`.`);
      if (file === "AGENTS.md" && own.trim() === "" && hidesClaudeFile(root)) {
        paragraphs.push("This project's own instructions are in CLAUDE.md. Read that file too.");
      }
      const body = paragraphs.join("\n\n");
      const placed = setMarkedBlock(text, GUIDANCE_MARKERS, body);
      const end = Buffer.byteLength(placed.slice(0, placed.lastIndexOf(GUIDANCE_MARKERS[1])));
      const isCut = CLIENTS.some(
        ({ guidance, guidanceBytes = Infinity }) => guidance.includes(file) && end > guidanceBytes,
      );
      return { text: isCut ? prependMarkedBlock(own, GUIDANCE_MARKERS, body) : placed };
    },
  };
}

/** Tells of each file that a client reads only in part. */
export function cutGuidanceNotes(root: string, clients: Client[]): string[] {
  return clients.flatMap(({ title, guidance, guidanceBytes = Infinity }) =>
    guidance
      .filter((file) => isFile(root, file) && statSync(path.join(root, file)).size > guidanceBytes)
      .map(
        (file) =>
          `By default ${title} reads only the first ${guidanceBytes / 1024} KiB of ${file}, so it misses the end.`,
      ),
  );
}

function isBlank(root: string, file: string): boolean {
  try {
    return !readSetupFile(root, file).text?.trim();
  } catch {
    // The edit of that file reports what is wrong with it.
    return false;
  }
}

/** Several clients read CLAUDE.md only while there is no AGENTS.md. */
function hidesClaudeFile(root: string): boolean {
  return (
    isFile(root, "CLAUDE.md") && readSetupFile(root, "CLAUDE.md").location !== readSetupFile(root, "AGENTS.md").location
  );
}

function isFile(root: string, file: string): boolean {
  try {
    return statSync(path.join(root, file)).isFile();
  } catch {
    return false;
  }
}

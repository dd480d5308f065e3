import { formatModifiers } from "../../graph/outline-diff.js";
import { capitalized } from "../../model/spelling.js";
import { mentionsLine } from "../graph/mentions.js";
import { cutLine, joinLines } from "../graph/wording.js";
import { linesByFile } from "./callers.js";
import { fileHeading, refusedLine } from "./file-notes.js";
import type { BreakingChange, Review, ReviewedSymbol } from "./review-shape.js";

const MARKS = { added: "+", removed: "-", body: "~", signature: "!", renamed: ">", moved: ">" };

export function formatReview(review: Review): string {
  const cut = cutLine(review.shown, review.total, "items");
  return review.format === "markdown"
    ? joinLines(asMarkdown(review).join("\n"), cut && `\n${cut}`)
    : joinLines(asText(review), cut);
}

function asText(review: Review): string[] {
  const { base, head, summary, breakingChanges, missingCoChanges, files } = review;
  return [
    `${base}...${head}: ${summary}`,
    ...breakingChanges.flatMap((change) => [
      `BREAKING ${change.filePath} ${change.symbol}: ${change.reason}`,
      ...signaturesOf(change).map(([label, signature]) => ` ${label} ${signature}`),
      ` ${callersOf(change, (text) => text)}`,
    ]),
    ...files.flatMap((file, i) => [
      ...(file.category !== files[i - 1]?.category && file.category !== "structural" ? [`${file.category}:`] : []),
      [fileHeading(file), ...marked(file.symbols), ...(hasNotes(file) ? [`(${file.notes.join("; ")})`] : [])].join(" "),
    ]),
    ...refusedLine(review.refused),
    ...missingCoChanges.map(
      (pair) => `not changed: ${pair.path}, though in ${pair.together} of ${pair.outOf} changes to ${pair.with}`,
    ),
    ...notesOf(review),
  ];
}

/** A member that follows its owner or a sibling drops the owner's name. */
function marked(symbols: ReviewedSymbol[]): string[] {
  const ownerOf = (name = "") => name.slice(0, Math.max(0, name.lastIndexOf(".")));
  let spelt = "";
  return symbols.map(({ name, change, line, from, modifiers }) => {
    const owner = ownerOf(name);
    const short = owner !== "" && owner === spelt;
    if (!short) spelt = owner || name;
    const place = change === "removed" ? "" : `:${line}`;
    return `${MARKS[change]}${short ? name.slice(owner.length) : name}${place}${from ? `(from ${from})` : ""}${modifiers ? `(${formatModifiers(modifiers)})` : ""}`;
  });
}

function asMarkdown(review: Review): string[] {
  const { base, head, summary, breakingChanges, missingCoChanges, files, refused = [] } = review;
  const section = (title: string, lines: string[]) => (lines.length ? ["", `### ${title}`, "", ...lines] : []);
  const categories = [...new Set(files.map((file) => file.category))];
  return [
    `## Review of ${code(`${base}...${head}`)}`,
    "",
    summary,
    ...section(
      "Breaking changes",
      breakingChanges.flatMap((change) => [
        `- ${code(change.symbol)} in ${code(change.filePath)}: ${code(change.reason)}`,
        ...signaturesOf(change).map(([label, signature]) => `  - ${label} ${code(signature)}`),
        `  - ${callersOf(change, code)}`,
      ]),
    ),
    ...section(
      "Usually changed too",
      missingCoChanges.map(
        (pair) => `- ${code(pair.path)}: in ${pair.together} of ${pair.outOf} changes to ${code(pair.with)}`,
      ),
    ),
    ...categories.flatMap((category) =>
      section(capitalized(category), files.filter((file) => file.category === category).flatMap(fileItem)),
    ),
    ...section(
      "Withheld",
      refused.map(({ path, reason }) => `- ${code(path)} (${reason})`),
    ),
    ...section(
      "Notes",
      notesOf(review).map((note) => `- ${code(note)}`),
    ),
  ];
}

const VERBS = {
  added: "added",
  removed: "removed",
  body: "changed",
  signature: "re-signed",
  renamed: "renamed",
  moved: "moved here",
};

function fileItem(file: Review["files"][number]): string[] {
  const status =
    file.status === "modified" ? "" : ` ${file.status}${file.oldPath ? ` from ${code(file.oldPath)}` : ""}`;
  const groups = Object.entries(VERBS).flatMap(([change, verb]) => {
    const names = file.symbols
      .filter((symbol) => symbol.change === change)
      .map(
        ({ name, from, modifiers }) =>
          code(name) +
          (from ? ` from ${code(from)}` : "") +
          (modifiers ? ` (${code(formatModifiers(modifiers))})` : ""),
      );
    return names.length ? [`  - ${verb} ${names.join(", ")}`] : [];
  });
  return [`- ${code(file.path)}${status}${hasNotes(file) ? ` (${code(file.notes.join("; "))})` : ""}`, ...groups];
}

/** A code span that no name or signature can end early, so that none becomes a link, a mention or HTML. */
function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ["`".repeat(longest + 1), longest ? " " : ""];
  return fence + pad + text.replace(/[\r\n]+/g, " ") + pad + fence;
}

function hasNotes(file: Review["files"][number]): boolean {
  return file.notes.length > 0 && file.category !== "formatting";
}

function signaturesOf({ previousSignature = "absent", newSignature }: BreakingChange): [string, string][] {
  if (!newSignature || newSignature === previousSignature) return [];
  return [
    ["was", previousSignature],
    ["now", newSignature],
  ];
}

function callersOf(change: BreakingChange, quote: (text: string) => string): string {
  const { staleCallers, totalStaleCallers, mentions, referenceWarnings } = change;
  const lists = Object.entries({ resolved: "not updated", possible: "possibly not updated" }).flatMap(
    ([confidence, label]) => {
      const places = linesByFile(staleCallers, confidence).map(([path, lines]) => quote(`${path}:${lines}`));
      return places.length ? [`${label}: ${places.join(" ")}`] : [];
    },
  );
  const more = totalStaleCallers - staleCallers.length;
  const named = mentions && mentionsLine(mentions, "still named in");
  const parts = [...lists, ...(more ? [`${more} more`] : []), ...(named ? [quote(named)] : [])];
  if (parts.length) return parts.join("; ");
  return referenceWarnings.length ? "no caller found, but see the notes" : "no caller left behind in this repo";
}

function notesOf({ notes, breakingChanges }: Review): string[] {
  return [...new Set([...notes, ...breakingChanges.flatMap((change) => change.referenceWarnings)])];
}

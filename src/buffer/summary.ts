import { diffOutlines, type OutlineDiff } from "../graph/outline-diff.js";
import type { SyntaxTree } from "../model/syntax.js";
import type { BufferDocument } from "./document.js";
import { visitOverlapping } from "./nodes.js";

const SUMMARIES = {
  no_changes: "Nothing changed.",
  whitespace_only: "Only the layout changed.",
  comments_only: "Only comments changed.",
  changed_regions_only: "Text changed outside any known symbol.",
};

type SymbolEdit = "renamed_symbol" | "added_symbol" | "removed_symbol" | "changed_signature" | "changed_structure";

export interface Summary {
  kind: keyof typeof SUMMARIES | SymbolEdit | "mixed_edit";
  summary: string;
  /** A sentence for each symbol that changed. */
  facts: string[];
}

const SUMMARIZED_FACTS = 3;

export function summarizeEdit(before: BufferDocument, after: BufferDocument): Summary {
  const edits = symbolEdits(outlineDiffOf(before, after), "");
  if (!edits.length) {
    const kind = plainKind(before, after);
    return { kind, summary: SUMMARIES[kind], facts: [] };
  }
  const kinds = new Set(edits.map(([kind]) => kind));
  // A rename changes the bodies of its callers.
  if (kinds.has("renamed_symbol")) kinds.delete("changed_structure");
  const facts = edits.map(([, fact]) => fact);
  const more = facts.length > SUMMARIZED_FACTS ? [`${facts.length - SUMMARIZED_FACTS} more changed.`] : [];
  const summary = [...facts.slice(0, SUMMARIZED_FACTS), ...more].join(" ");
  return { kind: kinds.size > 1 ? "mixed_edit" : [...kinds][0], summary, facts };
}

/** Empty unless both could be read: a text past a limit has not lost its symbols. */
export function outlineDiffOf(before: BufferDocument, after: BufferDocument): OutlineDiff {
  return before.reading && after.reading ? diffOutlines(before.symbols, after.symbols) : diffOutlines([], []);
}

function symbolEdits({ added, removed, changed, continuity }: OutlineDiff, owner: string): [SymbolEdit, string][] {
  const edits: [SymbolEdit, string][] = continuity.map(({ kind, oldName, newName }) => [
    "renamed_symbol",
    `Renamed ${kind} ${owner}${oldName} to ${newName}.`,
  ]);
  for (const { kind, name } of added.filter((item) => !continuity.some((each) => each.newName === item.name))) {
    edits.push(["added_symbol", `Added ${kind} ${owner}${name}.`]);
  }
  for (const { kind, name } of removed.filter((item) => !continuity.some((each) => each.oldName === item.name))) {
    edits.push(["removed_symbol", `Removed ${kind} ${owner}${name}.`]);
  }
  for (const { name, oldSignature, bodyChanged, childDiff } of changed) {
    if (oldSignature !== undefined) edits.push(["changed_signature", `Changed the signature of ${owner}${name}.`]);
    else if (bodyChanged) edits.push(["changed_structure", `Changed the body of ${owner}${name}.`]);
    if (childDiff) edits.push(...symbolEdits(childDiff, `${owner}${name}.`));
  }
  return edits;
}

function plainKind(before: BufferDocument, after: BufferDocument): keyof typeof SUMMARIES {
  if (before.text === after.text) return "no_changes";
  // Spaces may matter, in a string or as indentation, so only a parse can say that they do not.
  if (!before.reading || before.reading.facts.syntaxHash !== after.reading?.facts.syntaxHash)
    return "changed_regions_only";
  return commentsOf(before.tree) === commentsOf(after.tree) ? "whitespace_only" : "comments_only";
}

function commentsOf(tree: SyntaxTree): string {
  let comments = "";
  visitOverlapping(tree, [0, tree.source.length], (node) => {
    if (tree.isComment(node)) comments += tree.text(node).replace(/\s/g, "");
    return tree.isComment(node);
  });
  return comments;
}

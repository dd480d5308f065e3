import type { OutlineEntry } from "./outline.js";

export const OUTLINE_DETAILS = ["signatures", "names"] as const;
export type OutlineDetail = (typeof OUTLINE_DETAILS)[number];

const MAX_NAME_CHARS = 80;
const SIGNED_KINDS = new Set(["function", "method", "constructor", "class", "impl"]);

/**
 * An outline as lines of `name:start-end`. Neighbours of one kind share a line, and members follow their owner behind
 * a dot. `+N` counts the members left out.
 */
export function formatOutline(entries: readonly OutlineEntry[], detail: OutlineDetail): string[] {
  const lines: string[] = [];
  writeEntries(entries, detail, "", lines);
  return lines;
}

/** `openRun` is the kind of entry that may join the last line. */
function writeEntries(
  entries: readonly OutlineEntry[],
  detail: OutlineDetail,
  indent: string,
  lines: string[],
  openRun?: string,
): void {
  let run = openRun;
  for (const entry of entries) {
    const { kind, children, signature } = entry;
    const place = `:${entry.startLine}${entry.endLine > entry.startLine ? `-${entry.endLine}` : ""}`;
    const omitted = entry.omitted ? ` +${entry.omitted}` : "";
    const isTitle = kind === "heading" || kind === "test";
    const isMember = indent !== "" && !isTitle;
    const name = `${isMember ? "." : ""}${shownName(entry.name, isTitle)}${place}${omitted}`;
    const ownRun = isMember ? "member" : kind;
    if (detail === "signatures" && signature?.includes(bareName(entry)) && SIGNED_KINDS.has(kind)) {
      const keyword = kind === "impl" || (kind === "class" && !/\bclass /.test(signature)) ? `${kind} ` : "";
      // A method declared apart from its type, as in Go, has the type in its name but not in its signature.
      const signed = signature.replace(bareName(entry), () =>
        signature.includes(entry.name) ? bareName(entry) : entry.name,
      );
      lines.push(`${indent}${keyword}${signed} ${place}${omitted}`);
      run = undefined;
    } else if (run === ownRun && !children) {
      lines[lines.length - 1] += ` ${name}`;
    } else {
      lines.push(`${indent}${isMember || isTitle || kind === "key" ? "" : `${kind} `}${name}`);
      run = isTitle ? undefined : ownRun;
    }
    if (!children) continue;
    writeEntries(children, detail, `${indent} `, lines, run && "member");
    run = undefined;
  }
}

function shownName(name: string, isTitle: boolean): string {
  const cut = name.length > MAX_NAME_CHARS ? `${[...name].slice(0, MAX_NAME_CHARS).join("")}…` : name;
  return (isTitle ? /\n/ : /\s|^$/).test(cut) ? JSON.stringify(cut) : cut;
}

function bareName({ name }: OutlineEntry): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

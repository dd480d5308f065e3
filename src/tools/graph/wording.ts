import { append } from "../../model/collections.js";
import { wordPattern } from "../../model/spelling.js";

const HEADLINE_CHARS = 140;
/** Kinds that a signature shows by its shape. */
const PLAIN_KINDS = /^(function|method|constructor|variable|constant|field|property)$/;
/** Fewer paths than this are written out, so that each can be copied. */
const PACKED_FROM = 7;

/** A definition's signature with its owners, and with its kind where the signature does not show it. */
export function headline({
  name,
  qualifiedName,
  kind,
  signature,
}: Record<"name" | "qualifiedName" | "kind" | "signature", string>): string {
  const at = signature.search(wordPattern(name));
  if (at < 0 || signature === name) return `${kind} ${qualifiedName}`;
  const before = signature.slice(0, at);
  const label = PLAIN_KINDS.test(kind) || before.includes(kind) ? "" : `${kind} `;
  const rest = signature.slice(at + name.length);
  // Go writes the kind after the name, where the label would repeat it.
  const after = label && rest === ` ${kind}` ? [] : [...rest];
  return (
    label +
    before +
    qualifiedName +
    (after.length > HEADLINE_CHARS ? `${after.slice(0, HEADLINE_CHARS).join("")}...` : after.join(""))
  );
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The items with a count of those left out. */
export function andMore(items: readonly string[], total: number, separator = " "): string {
  return [...items, ...(total > items.length ? [`+${total - items.length}`] : [])].join(separator);
}

/** The last line of a reply that was cut. */
export function cutLine(shown: number, total: number, noun: string, narrow = ""): string | false {
  return shown < total && `${shown} of ${total} ${noun}; more: raise budget${narrow && ` or give ${narrow}`}`;
}

export function joinLines(...lines: (string | false | undefined | (string | false | undefined)[])[]): string {
  return lines.flat().filter(Boolean).join("\n");
}

/** Paths with those of one folder written as `folder/{a,b}`, where the first of them stood. */
export function packPaths(paths: readonly string[]): string[] {
  if (paths.length < PACKED_FROM) return [...paths];
  const byFolder = new Map<string, string[]>();
  for (const path of paths) append(byFolder, path.slice(0, path.lastIndexOf("/") + 1), path);
  return [...byFolder].flatMap(([folder, run]) =>
    run.length > 1 && folder ? `${folder}{${run.map((path) => path.slice(folder.length)).join(",")}}` : run,
  );
}

/** Splits items into runs of neighbours with one key. */
export function runsOf<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const runs: [Key, Item[]][] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (runs.length === 0 || runs.at(-1)![0] !== key) runs.push([key, []]);
    runs.at(-1)![1].push(item);
  }
  return runs;
}

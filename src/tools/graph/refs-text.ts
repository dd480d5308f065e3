import { textFiles } from "../../graph/candidates.js";
import { findDefinitions, isTestFile, isUnder, namesIn } from "../../graph/lookup.js";
import { nearestNames } from "../../graph/nearest.js";
import { sum } from "../../model/collections.js";
import type { Snapshot } from "../../model/snapshot.js";
import { linesOf } from "../search/hit-lines.js";
import { unreadNote } from "../search/scan.js";
import type { ToolContext } from "../tool.js";
import { caveatsFor } from "./caveats.js";
import type { Found } from "./refs-bound.js";
import type { Match, RefMode } from "./refs-format.js";
import { searchText } from "./text-search.js";

const LOOKS_LIKE_PATTERN = /\||\\[bdsw.([]|\.[*+]|\[[^\]]*-[^\]]*\]|^\^|\$$|\(\?|[\])][*+?]/;

/** The lines that hold `query`: in source, then in other files, then in tests. */
export async function textReferences(
  context: ToolContext,
  snapshot: Snapshot,
  query: string,
  asked: RefMode | undefined,
  scope: string,
): Promise<Found> {
  const scan = await searchText(context, snapshot, query, asked ?? "text", scope);
  const inTest = (path: string) => isTestFile(snapshot, snapshot.fileAt(path));
  const files = [...scan.files.filter(({ path }) => !inTest(path)), ...scan.files.filter(({ path }) => inTest(path))];
  const total = sum(files.map(({ offsets }) => offsets.length));
  const notes = unreadNote(scan);
  if (total === 0 && LOOKS_LIKE_PATTERN.test(query)) notes.push("this search is literal; graft_grep takes a pattern");
  if (asked !== "text") {
    const namesakes = findDefinitions(snapshot, namesIn(query).at(-1)!).map((symbol) => snapshot.qualifiedName(symbol));
    const nearest = total ? [...new Set(namesakes)].slice(0, 3) : nearestNames(snapshot, query);
    const missing = `no ${asked === "property" ? "member" : "definition"} is named ${query}, so this searched the text`;
    notes.unshift(missing + (nearest.length ? `; nearest names: ${nearest.join(", ")}` : ""));
    notes.push(...caveatsFor(context.workspace, snapshot, { names: [query] }));
  }

  const described: Match[] = [];
  const unlisted = (function* (): Generator<Match> {
    for (const file of files) {
      const lines = linesOf(snapshot, file, false);
      for (const index of file.offsets.keys()) {
        const { withinLines, ...hit } = lines.hit(index);
        yield { ...hit, kind: "text", confidence: "text", test: inTest(file.path) };
      }
    }
  })();
  const filesSearched = textFiles(snapshot).filter((path) => isUnder(path, scope)).length - scan.unread.length;
  const provenance = { engine: "literal", pattern: query, approximate: true, filesSearched };
  return {
    total,
    notes,
    take(count) {
      while (described.length < Math.min(count, total)) described.push(unlisted.next().value);
      return { source: "text_fallback", provenance, definitions: [], matches: described.slice(0, count) };
    },
  };
}

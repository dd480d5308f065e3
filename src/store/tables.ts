// The index's columns by table. A group's tables have the same owners, such as files, and an edit replaces an owner's rows whole.
import { TextColumn } from "../model/text-column.js";

/** The table `each` has one row for each owner. In a table `x`, owner `n` has rows `xStart[n]` up to `xStart[n + 1]`. */
export const GROUPS = {
  /** What follows from a source file by itself. */
  own: {
    each: {
      fileFlags: Uint8Array,
      fileLines: Uint32Array,
      fileBytes: Uint32Array,
      fileChecksum: Uint32Array,
      fileKey: TextColumn,
      fileHeader: TextColumn,
    },
    symbol: {
      symbolName: TextColumn,
      symbolOwner: TextColumn,
      symbolSignature: TextColumn,
      symbolKind: Uint8Array,
      symbolFlags: Uint8Array,
      symbolParentDistance: Uint32Array,
      symbolLine: Uint32Array,
      symbolFirstLine: Uint32Array,
      symbolEndLine: Uint32Array,
    },
    word: { word: Uint32Array },
    gram: { gram: Uint32Array },
    quoted: { quotedName: Uint32Array, quotedLine: Uint32Array },
  },
  /** What ties a source file to others. */
  link: {
    each: { fileResolutions: Uint32Array },
    ref: {
      refTarget: Uint32Array,
      refBinding: Uint8Array,
      refKind: Uint8Array,
      refLine: Uint32Array,
      refColumn: Uint16Array,
      refWithin: Uint32Array,
    },
    import: {
      importSpecifier: TextColumn,
      importLine: Uint32Array,
      importFlags: Uint8Array,
      importTarget: Int32Array,
      importAsset: TextColumn,
    },
    edge: { edgeTarget: Uint32Array, edgeUses: Uint32Array, edgeFlags: Uint8Array },
    lookupScope: { lookupScope: Uint32Array },
    lookupName: { lookupName: Uint16Array },
  },
  /** The framework stage's tasks. */
  task: { each: { taskKey: TextColumn, taskFindings: TextColumn }, taskRead: { taskRead: Uint32Array } },
  /** The text files that no language indexes. */
  other: { each: { otherChecksum: Uint32Array }, otherGram: { otherGram: Uint32Array } },
  /** The linker's records of what it asked resolvers. */
  module: {
    each: { moduleScope: Uint32Array, moduleDigest: Uint32Array, moduleQuestions: TextColumn },
    moduleFile: { moduleFile: Uint32Array },
  },
};

export type Group = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as Group[];

/** The column that says where each owner's rows of a table start, if it has one. */
export function startsOf(table: string): string | undefined {
  return table === "each" ? undefined : `${table}Start`;
}

import type { Columns } from "../model/snapshot.js";
import type { TextColumn } from "../model/text-column.js";

/** The public columns, and those that only a refresh reads. */
export interface IndexColumns extends Columns, LookupColumns, ModuleColumns {
  /** See `factKey`. Empty for a file that could not be read. */
  fileKey: TextColumn;
  /** The JSON of what `RepoFiles.header` gives. */
  fileHeader: TextColumn;
  /** See `digestImports`. */
  fileResolutions: Uint32Array;
  /** For each framework task: `REPO_TASK` or its file's path, and the `readKey` of each question that it asked. */
  taskKey: TextColumn;
  taskReadStart: Uint32Array;
  taskRead: Uint32Array;
  /** Images, lockfiles and the like: an import may name one, but nothing reads it. */
  opaquePath: TextColumn;
  /** The manifests and whatever else resolvers read, and a digest of each. */
  manifestPath: TextColumn;
  manifestDigest: TextColumn;
}

/** Each file's `FileLookups`. */
interface LookupColumns {
  lookupScopeStart: Uint32Array;
  lookupScope: Uint32Array;
  lookupNameStart: Uint32Array;
  lookupName: Uint16Array;
}

/** A row for each `ModuleRecord`. */
export interface ModuleColumns {
  moduleScope: Uint32Array;
  moduleDigest: Uint32Array;
  /** As JSON. */
  moduleQuestions: TextColumn;
  moduleFileStart: Uint32Array;
  moduleFile: Uint32Array;
}

/** A change to one file, worked out from its text alone. */
export interface Edit {
  /** Relative to the root, or to the home folder with `~/`. */
  file: string;
  /** Undefined stands for no file, before and after. Throws if the file cannot be understood. */
  apply(text: string | undefined): { text: string | undefined; replaced?: string[] };
}

/** What is left of a file once Graft's part is out: nothing, if that was all it held. */
export function remainder(before: string | undefined, after: string): { text: string | undefined } {
  if (after === (before ?? "")) return { text: before };
  return { text: /^\s*(\{\}\s*)?$/.test(after) ? undefined : after };
}

import path from "node:path";
import type { Pace } from "../model/pace.js";
import type { Inputs } from "../store/index-files.js";
import { stampOf, statOf } from "../store/stamp.js";

/** The positions of the inputs that are not as they were, in ascending order. */
export async function movedInputs(root: string, { paths, stamps, entries }: Inputs, pace: Pace): Promise<number[]> {
  const moved: number[] = [];
  for (let i = 0; i < paths.length; i++) {
    if (i % 1024 === 1023 && pace.due) await pace.rest();
    const file = i < entries.length ? inputPath(root, paths[i]) : `${root}/${paths[i]}`;
    if (stampOf(statOf(file)) !== stamps[i]) moved.push(i);
  }
  return moved;
}

export function inputPath(root: string, input: string): string {
  return path.isAbsolute(input) ? input : `${root}/${input}`;
}

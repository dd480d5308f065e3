import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { git, scratchFolder } from "./repos.mjs";

const FILES_PER_FOLDER = 40;

export const generatedPath = (n) => `src/part${Math.floor(n / FILES_PER_FOLDER)}/unit${n}.ts`;

/** A git repo of TypeScript files of about 30 lines, each using a near neighbour, a far one and one of a few hubs. */
export function generateRepo(count) {
  const root = scratchFolder();
  for (let n = 0; n < count; n++) {
    if (n % FILES_PER_FOLDER === 0) mkdirSync(path.join(root, path.dirname(generatedPath(n))), { recursive: true });
    writeFileSync(path.join(root, generatedPath(n)), generatedSource(n));
  }
  git(root, "init", "-q");
  return root;
}

export function generatedSource(n) {
  const used = n === 0 ? [] : [...new Set([n - 1, Math.floor(n * 0.618), n % Math.min(n, 16)])];
  const imports = used.map((m) => `import { Unit${m}, makeUnit${m} } from "../${generatedPath(m).slice(4, -3)}";`);
  const calls = used.map((m) => `    total += makeUnit${m}(options).measure(Unit${m}.LIMIT);`);
  return `${imports.join("\n")}

export interface Options${n} {
  label: string;
  scale?: number;
}

/** Measures batch ${n} against its neighbours. */
export class Unit${n} {
  static LIMIT = ${n};
  constructor(private readonly options: Options${n}) {}

  measure(limit: number): number {
    const { options } = this;
    let total = options.scale ?? 1;
${calls.join("\n")}
    return Math.min(total, limit);
  }

  describe(): string {
    return \`\${this.options.label}: \${this.measure(Unit${n}.LIMIT)}\`;
  }
}

export function makeUnit${n}(options: Options${n}): Unit${n} {
  return new Unit${n}(options);
}
`;
}

/** Numbers in [0, 1) that follow from the seed. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

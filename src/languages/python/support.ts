import type { Syntax } from "../reading/reader.js";

export { createResolver } from "./resolver.js";

export function syntax(): Syntax {
  return { queries: [], handlers: {} };
}

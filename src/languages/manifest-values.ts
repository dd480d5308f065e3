// A manifest may hold anything, so a value of the wrong type reads as an absent one.

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The table that the keys lead to, or an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), value);
  return isTable(found) ? found : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A string or a list of them, as a list. */
export function textsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** Every string in the value, at any depth. */
export function textsWithin(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsWithin) : textsOf(value);
}

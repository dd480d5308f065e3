import { splitAt, squeezed } from "./brackets.js";

const ANY_TYPE = /^(|any|unknown|Any|object)$/;
/** A line break that alone parts two members of an object type. */
const MEMBER_BREAK = /(?<=[^\s{;,(|&<:])[ \t\r]*\n\s*(?=(readonly )?[\w$]+\??:)/g;

/** A type's text in one spelling. */
export function typeText(text: string): string {
  return squeezed(text.replace(MEMBER_BREAK, ";")).replaceAll("interface{}", "any");
}

/** Whether a value of type `narrow` fits type `wide`, as far as their texts show. */
export function accepts(wide: string, narrow: string): boolean {
  const fits = (type: string) => alternativesOf(wide).some((other) => other === type || acceptsObject(other, type));
  return ANY_TYPE.test(wide) || alternativesOf(narrow).every(fits);
}

function alternativesOf(type: string): string[] {
  const union = type
    .replace(/^Optional\[(.*)\]$/, "$1|None")
    .replace(/^Union\[(.*)\]$/, (_, inner) => splitAt(inner, ",").join("|"));
  return splitAt(union, "|").filter(Boolean);
}

/** An options object may gain optional members. */
function acceptsObject(wide: string, narrow: string): boolean {
  const [asked, given] = [wide, narrow].map(membersOf);
  if (!asked || !given || [...given.keys()].some((name) => !asked.has(name))) return false;
  return [...asked].every(([name, { optional, type }]) => {
    const member = given.get(name);
    return member ? (optional || !member.optional) && accepts(type, member.type) : optional;
  });
}

function membersOf(type: string): Map<string, { optional: boolean; type: string }> | undefined {
  if (!type.startsWith("{") || !type.endsWith("}")) return undefined;
  const members = splitAt(type.slice(1, -1), ";")
    .flatMap((part) => splitAt(part, ","))
    .filter(Boolean);
  return new Map(
    members.map((member) => {
      const [label, ...rest] = splitAt(member, ":");
      return [label.replace(/\?$/, ""), { optional: label.endsWith("?"), type: rest.join(":") }];
    }),
  );
}

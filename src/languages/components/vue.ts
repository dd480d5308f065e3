import { type Attribute, attributeOf, type Flavour, keep, keepExpression, type Scan, write } from "./markup.js";

const BUILT_IN_DIRECTIVE = /^(if|else|else-if|for|show|bind|on|model|slot|html|text|once|memo|pre|cloak)$/;
const STYLE_BINDING = /(?<=\bv-bind\(\s*["']?)[^"'()\s][^"'()]*/g;

export const vue: Flavour = {
  brace(scan, at) {
    if (scan.text[at + 1] !== "{") return at + 1;
    scan.lastCloser ??= scan.text.lastIndexOf("}}");
    if (scan.lastCloser < at) return at + 1;
    const end = scan.text.indexOf("}}", at);
    keepExpression(scan, at + 2, end);
    return end + 2;
  },
  element(scan, tag, depth) {
    if (depth === 0) return tag.name !== "template" || (attributeOf(tag, "lang")?.value ?? "html") !== "html";
    if (attributeOf(tag, "v-pre")) return true;
    if (/[A-Z.-]/.test(tag.name))
      scan.marks.push({
        is: "registered",
        at: tag.at,
        name: tag.name.includes("-") ? camelCase(`-${tag.name}`) : tag.name,
      });
    const end = Math.max(...tag.attributes.map(({ valueAt, value = "" }) => valueAt + value.length));
    for (const attribute of tag.attributes) readAttribute(scan, attribute, tag.at, end);
    return false;
  },
  raw(scan, { name }, from, to) {
    const content = scan.text.slice(from, to);
    for (const found of name === "style" ? content.matchAll(STYLE_BINDING) : [])
      keepExpression(scan, from + found.index, from + found.index + found[0].length);
    for (const found of name === "template" ? content.matchAll(/[A-Za-z_$][\w$]*/g) : [])
      scan.marks.push({ is: "word", at: from + found.index, name: found[0] });
  },
};

function readAttribute(scan: Scan, { name, at, value, valueAt }: Attribute, tagAt: number, tagEnd: number): void {
  const { marks } = scan;
  if (name === "ref" && value) marks.push({ is: "value", at: valueAt, name: value });
  const [prefix, written] = /^(?:v-([\w-]+):?|[:.@#])/.exec(name) ?? [];
  if (!prefix) return;
  const directive = written ?? { "@": "on", "#": "slot" }[prefix] ?? "bind";
  const argument = name.slice(prefix.length);
  if (!BUILT_IN_DIRECTIVE.test(directive)) marks.push({ is: "value", at, name: camelCase(`v-${directive}`) });
  if (argument[0] === "[")
    marks.push({ is: "value", at: at + prefix.length + 1, name: argument.slice(1).split("]")[0] });
  if (value === undefined) {
    if (directive === "bind")
      marks.push({ is: "value", at: at + prefix.length, name: camelCase(argument.split(".")[0]) });
    return;
  }

  const end = valueAt + value.length;
  const loop = directive === "for" ? /^([\s\S]*?)\s(?:in|of)\s/.exec(value) : null;
  if (loop) {
    keepExpression(scan, valueAt + loop[0].length, end);
    const text = loop[1].replace(/^(\s*)\(([\s\S]*)\)\s*$/, "$1 $2");
    // The element's other attributes see the variables, even those written before the loop.
    marks.push({ is: "pattern", at: tagAt, from: valueAt, text, source: valueAt + loop[0].length, takes: "items" });
  } else if (directive === "slot") marks.push({ is: "pattern", at: tagEnd, from: valueAt, text: value });
  else if (directive === "on" && /;|^\s*if\b/.test(value) && valueAt - at >= 5) {
    write(scan, valueAt - 5, ",_=>{");
    keep(scan, valueAt, end);
    write(scan, end, "}");
  } else keepExpression(scan, valueAt, end);
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

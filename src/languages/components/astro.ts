import { attributeOf, type Flavour, keep, scanCode, startItem, write } from "./markup.js";

const FRONT_MATTER = /^((?:\s|<!--[\s\S]*?-->)*---)([\s\S]*?\n)[ \t]*---/;

export const astro: Flavour = {
  bracesInTags: "unquoted",
  nestsMarkup: true,
  start(scan) {
    const found = FRONT_MATTER.exec(scan.text);
    if (!found) return 0;
    const end = found[1].length + found[2].length;
    keep(scan, found[1].length, end);
    write(scan, end, ";");
    return end + 1;
  },
  brace(scan, at) {
    startItem(scan, at + 1);
    return scanCode(scan, at + 1, true) + 1;
  },
  element(scan, tag) {
    if (/^[A-Z]|\./.test(tag.name)) scan.marks.push({ is: "component", at: tag.at, name: tag.name });
    return Boolean(attributeOf(tag, "is:raw"));
  },
};

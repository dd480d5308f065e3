const ROWS_AT_A_TIME = 200;

/** Strings among the children become text nodes, so no name is ever read as markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function quiet(text) {
  return element("p", { className: "quiet" }, text);
}

/** A heading and a list that shows `limit` rows at first. `unit` heads the figures at the rows' ends. */
export function section(title, items, rowOf, { limit = 10, unit } = {}) {
  if (items.length === 0) return [];
  const list = element("ul", {});
  const add = (from, to) => {
    const rows = items.slice(from, to).map(rowOf);
    list.append(...rows);
    if (to >= items.length) return rows;
    const onclick = () => {
      more.remove();
      add(to, to + ROWS_AT_A_TIME)[0].firstChild.focus();
    };
    const more = row(`${(items.length - to).toLocaleString("en")} more`, "", { className: "row quiet", onclick });
    list.append(more);
    return rows;
  };
  add(0, limit);
  const heading = element("span", {}, `${title} (${items.length.toLocaleString("en")})`);
  return [element("h3", {}, heading, unit && element("span", {}, unit)), list];
}

/** With `onclick` it is a button. A long name is cut before its last `joint`, so that a file's or a member's stays. */
export function row(name, detail, { colour, joint = "/", ...properties } = {}) {
  const cut = name.lastIndexOf(joint, name.length - 2) + 1;
  const parts = [
    colour && element("span", { className: "dot", style: `background: ${colour}` }),
    element(
      "span",
      { className: "name" },
      cut > 0 && element("span", {}, name.slice(0, cut - 1)),
      element("span", {}, name.slice(Math.max(0, cut - 1))),
    ),
    detail && element("span", { className: "quiet detail" }, detail),
  ];
  const tag = properties.onclick ? "button" : "div";
  return element("li", {}, element(tag, { className: "row", title: name, ...properties }, parts));
}

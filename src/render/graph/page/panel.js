const ROWS = 40;

/** Strings among the children become text nodes, so no name is ever read as markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What the side panel shows for a state: search results, a node, a group or the overview. */
export function panelOf(model, state, actions) {
  const nodeRow = (node, detail, text = node.id) =>
    row(text, detail, { colour: actions.colourOf(node), title: node.id, onclick: () => actions.reveal(node) });
  if (state.results) {
    const rows = ({ node, text }) => nodeRow(node, text && !node.paths ? node.label : "", text);
    return state.results.length ? section("Results", state.results, rows) : [element("h3", {}, "Nothing matches")];
  }
  if (state.selected) return details(state.selected, state.lit, nodeRow);
  if (state.group) return section(state.group.name, state.group.nodes, (node) => nodeRow(node));
  const groupRow = (group) => {
    const name = state.colouring === "cluster" ? `${group.nodes[0].label} · ${group.name}` : group.name;
    return row(name, `${group.files}`, { colour: group.colour, onclick: () => actions.showGroup(group) });
  };
  const users = (node) => nodeRow(node, `${node.dependents.length}`);
  return [
    ...section(
      state.colouring === "cluster" ? "Clusters" : "Folders",
      model.groupings[state.colouring].legend,
      groupRow,
    ),
    ...section("Key files", model.byRank.slice(0, 10), users),
    ...section(
      "On import cycles",
      model.byRank.filter((node) => node.cycle),
      (node) => nodeRow(node),
      5,
    ),
    element("h3", {}, "Reading it"),
    ...[
      "Size is PageRank. Red marks an import cycle. Click a file to light up all that depends on it.",
      ...model.notes,
    ].map(quiet),
  ];
}

function details(node, lit, nodeRow) {
  const reached = [...lit.keys()].slice(1);
  const total = (nodes) => nodes.reduce((files, other) => files + other.files, 0);
  const tests = total(reached.filter((other) => other.test));
  const edgeRow = (edge) => nodeRow(edge.node, edge.uses ? counted(edge.uses, "use") : "loads");
  const strongest = (edges) => edges.toSorted((a, b) => a.node.test - b.node.test || b.uses - a.uses);
  return [
    element("h2", {}, node.id),
    quiet(
      `${node.paths ? `${counted(node.files, "file")}, ` : ""}${counted(node.lines, "line")}, ${(node.rank * 100).toFixed(1)}% of all rank`,
    ),
    element("p", { id: "impact" }, `Impact: ${counted(total(reached), "file")}, with ${counted(tests, "test")}`),
    node.cycle && element("p", { className: "cycle" }, "On an import cycle"),
    ...section("Files", node.paths ?? [], (path) => row(path), 12),
    ...section(
      "Symbols",
      node.symbols ?? [],
      ([name, kind, line]) => row(name, `${kind} :${line}`),
      10,
      node.symbolCount,
    ),
    ...section("Used by", strongest(node.dependents), edgeRow, 10),
    ...section("Depends on", strongest(node.dependencies), edgeRow, 10),
  ].filter(Boolean);
}

function section(title, items, rowOf, limit = ROWS, total = items.length) {
  if (items.length === 0) return [];
  const list = element("ul", {});
  const fill = (count) => {
    const rest = Math.max(0, items.length - count);
    const more = rest ? row(`${rest} more`, "", { className: "row quiet", onclick: () => fill(count + 200) }) : "";
    const unlisted =
      !rest && total > items.length
        ? row(`${total - items.length} less used are not listed`, "", { className: "row quiet" })
        : "";
    list.replaceChildren(...items.slice(0, count).map(rowOf), more, unlisted);
  };
  fill(limit);
  return [element("h3", {}, `${title} (${total})`), list];
}

function row(name, detail, { colour, ...properties } = {}) {
  const dot = colour && element("span", { className: "dot", style: `background: ${colour}` });
  const parts = [
    dot,
    element("span", { className: "name" }, name),
    detail && element("span", { className: "quiet" }, detail),
  ];
  return element(
    "li",
    {},
    element(properties.onclick ? "button" : "div", { className: "row", title: name, ...properties }, parts),
  );
}

function quiet(text) {
  return element("p", { className: "quiet" }, text);
}

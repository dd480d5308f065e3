import { kindOf, symbolsIn } from "../../../graph/lookup.js";
import { routeName, spanOf } from "../../../graph/routes.js";
import { SymbolFlag } from "../../../model/facts.js";
import { UNKNOWN_PART } from "../../../model/findings.js";
import { counted, element, quiet, row, section } from "./dom.js";

const REACHES = { uses: "uses it", possible: "may use it", loads: "loads it" };
const COLOURS_MEAN = {
  cluster: "Files of one colour use each other more than they use the rest.",
  folder: "Files of one colour share a folder.",
};

/** What the side panel shows for a view: search results, a file, a folder, one colour's files, or the overview. */
export function panelOf(model, view, actions) {
  const panel = new Panel(model, view, actions);
  if (view.results) return panel.results();
  const subject = view.file ? panel.file() : view.folder ? panel.folder() : view.set && panel.set();
  if (!subject) return panel.overview();
  return [element("button", { id: "clear", onclick: () => actions.pick({}) }, "‹ Overview"), ...subject].filter(
    Boolean,
  );
}

class Panel {
  constructor(model, view, actions) {
    Object.assign(this, { model, view, actions, snapshot: model.snapshot });
  }

  results() {
    const rowOf = ({ file, symbol, route }) =>
      route ? this.routeRow(route) : symbol === undefined ? this.fileRow(file) : this.symbolRow(symbol, file.label);
    const { results, tests } = this.view;
    if (results.length) return section("Results", results, rowOf, { limit: 40 });
    return [element("h3", {}, tests ? "Nothing matches" : "Nothing matches outside tests")];
  }

  overview() {
    const { model, view } = this;
    const files = model.drawn.filter(view.shows);
    const sets = model.colourings[view.colouring].legend.filter((set) => set.files.some(view.shows));
    const setRow = ({ name, files, colour }) =>
      row(name, files.filter(view.shows).length.toLocaleString("en"), {
        colour,
        onclick: () => this.actions.pick({ set: files[0].path }),
      });
    const keyRow = (file) => this.fileRow(file, this.shown(file.dependents).length.toLocaleString("en"));
    const cycles = model.cycles.filter((cycle) => cycle.every(view.shows) && cycle.some((file) => file.group));
    return [
      ...(view.missing ? [element("p", {}, `${view.missing} is not in this graph.`)] : []),
      ...section(view.colouring === "cluster" ? "Clusters" : "Folders", sets, setRow, { limit: 12, unit: "files" }),
      ...section("Files by rank", files, keyRow, { unit: "used by" }),
      ...this.routeSection("Routes", (route) => this.fileOf(route)?.group),
      ...this.cycleSection(cycles),
      element("h3", {}, "Reading it"),
      quiet(`${COLOURS_MEAN[view.colouring]} Grey ones belong to none above. Tests are paler.`),
      quiet("Size is PageRank. Red rings and lines mark import cycles. Pick a file to see all that it can affect."),
      ...model.notes.map(quiet),
    ];
  }

  set() {
    const { name, files } = this.view.set;
    return [title(name), ...this.fileSection(files, 40)];
  }

  folder() {
    const { folder, open, shows } = this.view;
    const files = folder.files.filter(shows);
    const isOpen = open.includes(folder.id);
    const onclick = () =>
      this.actions.set({ open: isOpen ? open.filter((id) => id !== folder.id) : [...open, folder.id] });
    return [
      title(folder.id),
      quiet(`${counted(files.length, "file")}, ${sizeOf(files)}`),
      element("button", { id: "open", onclick }, isOpen ? "Fold in the picture" : "Open in the picture"),
      ...this.impact(),
      ...this.fileSection(folder.files, 12),
      ...this.affectedSection(),
    ];
  }

  file() {
    const { file, route, ofSymbol } = this.view;
    const { symbolFlags, symbolRank } = this.snapshot.columns;
    const symbols = symbolsIn(this.snapshot, file.index)
      .filter((symbol) => !(symbolFlags[symbol] & SymbolFlag.Local))
      .sort((a, b) => symbolRank[b] - symbolRank[a]);
    const edgeRow = (edge) => this.fileRow(edge.file, edge.uses ? counted(edge.uses, "use") : "loads");
    const strongest = (edges) => this.shown(edges).sort((a, b) => a.file.test - b.file.test || b.uses - a.uses);
    const isCalled = (each) => this.model.routes.get(each).some(({ request }) => request.from.path === file.path);
    const { group } = file;
    return [
      title(file.path),
      quiet(`${sizeOf([file])}${group ? "" : "; outside this excerpt, so not drawn"}`),
      route && this.routeCard(route),
      ofSymbol && this.symbolCard(ofSymbol),
      ...this.impact(),
      ...this.cycleSection(file.cycles),
      ...this.routeSection("Serves routes", (each) => this.fileOf(each) === file),
      ...this.routeSection("Requests routes", isCalled),
      ...section("Symbols", symbols, (symbol) => this.symbolRow(symbol)),
      ...section("Used by", strongest(file.dependents), edgeRow),
      ...section("Depends on", strongest(file.dependencies), edgeRow),
      ...this.affectedSection(),
      ...section("Folded with", group?.files.length > 1 ? [group] : [], ({ id, files }) =>
        row(id, counted(files.length, "file"), { onclick: () => this.actions.pick({ folder: id }) }),
      ),
    ];
  }

  impact() {
    const { affected } = this.view;
    const undrawn = affected.filter(({ file }) => !file.group).length;
    return [
      element("p", { id: "impact" }, `Impact: ${this.extentOf(affected)}`),
      undrawn > 0 && quiet(`${counted(undrawn, "affected file")} outside this excerpt`),
    ];
  }

  extentOf(affected) {
    // Fixtures and helpers count too, so this is not the number of tests to run.
    const inTests = affected.filter(({ test }) => test).length.toLocaleString("en");
    return `${counted(affected.length, "file")}, ${this.view.tests ? `${inTests} of them test code` : "tests left out"}`;
  }

  symbolCard({ symbol, affected }) {
    const { snapshot } = this;
    return element(
      "div",
      { id: "picked" },
      element("strong", {}, snapshot.qualifiedName(symbol)),
      quiet(`${kindOf(snapshot, symbol)}, line ${snapshot.columns.symbolLine[symbol]}`),
      element("p", {}, `By itself it affects ${this.extentOf(affected)}`),
    );
  }

  routeCard(route) {
    const callerRow = ({ file, line, isPossible }) => this.fileRow(file, `:${line}${isPossible ? " perhaps" : ""}`);
    return element(
      "div",
      { id: "picked" },
      element("strong", {}, routeName(route)),
      quiet(
        `${route.handler?.name || (route.handler ? "handled inline" : "declared")}, line ${spanOf(route).startLine}`,
      ),
      section("Requested by", this.callersOf(route), callerRow, { limit: 5 }),
    );
  }

  affectedSection() {
    return section("Affected", this.view.affected, ({ file, reach }) => this.fileRow(file, REACHES[reach]));
  }

  fileSection(files, limit) {
    return section("Files", files.filter(this.view.shows), (file) => this.fileRow(file), { limit });
  }

  routeSection(heading, isWanted) {
    const routes = [...this.model.routes.keys()].filter((route) => this.fileOf(route) && isWanted(route));
    routes.sort((a, b) => a.pattern.includes(UNKNOWN_PART) - b.pattern.includes(UNKNOWN_PART));
    return section(heading, routes, (route) => this.routeRow(route), { unit: "requests" });
  }

  /** Each is spelled out from the picked file, if it has that. */
  cycleSection(cycles) {
    const cycleRow = (cycle) => {
      const start = Math.max(0, cycle.indexOf(this.view.file));
      const files = [...cycle.slice(start), ...cycle.slice(0, start + 1)];
      const onclick = () => this.actions.pick({ file: files[this.view.file ? 1 : 0].path });
      const properties = { className: "row cycle", title: files.map(({ path }) => path).join("\n"), onclick };
      return element("li", {}, element("button", properties, files.map(({ label }) => label).join(" → ")));
    };
    return section("Import cycles", cycles, cycleRow, { limit: 5 });
  }

  fileRow(file, detail) {
    const onclick = () => this.actions.pick({ file: file.path });
    return row(file.path, detail, { colour: this.actions.colourOf(file), onclick });
  }

  symbolRow(symbol, place) {
    const { snapshot } = this;
    const [name, line] = [snapshot.qualifiedName(symbol), snapshot.columns.symbolLine[symbol]];
    const file = snapshot.path(snapshot.fileOfSymbol(symbol));
    const onclick = () => this.actions.pick({ file, symbol: name, line });
    return row(name, `${place ?? kindOf(snapshot, symbol)}:${line}`, { joint: ".", onclick });
  }

  routeRow(route) {
    const onclick = () => this.actions.pick({ file: this.fileOf(route).path, route: routeName(route) });
    return row(routeName(route), `${this.callersOf(route).length}`, { onclick });
  }

  fileOf(route) {
    return this.model.fileAt(spanOf(route).path);
  }

  callersOf(route) {
    const callers = this.model.routes.get(route);
    return this.shown(
      callers.map(({ request: { from }, isPossible }) => ({ file: this.model.fileAt(from.path), ...from, isPossible })),
    );
  }

  shown(items) {
    return items.filter(({ file }) => file && this.view.shows(file));
  }
}

function title(text) {
  const breakable = text.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", {})]);
  return element("h2", { tabIndex: -1 }, breakable);
}

function sizeOf(files) {
  const total = (key) => files.reduce((sum, file) => sum + file[key], 0);
  const share = total("rank").toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
  return `${counted(total("lines"), "line")}, ${share} of all rank`;
}

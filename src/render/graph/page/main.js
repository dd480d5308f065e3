import { impactOf, readModel, search } from "./model.js";
import { counted, element, panelOf } from "./panel.js";
import { createStage } from "./stage.js";

const byId = (id) => document.getElementById(id);
const model = readModel(byId("data").textContent);
const state = {
  colouring: "cluster",
  tests: true,
  cycles: true,
  theme: useTheme(matchMedia("(prefers-color-scheme: dark)").matches),
};

const actions = {
  colourOf: (node) => model.groupings[state.colouring].colours.get(node) ?? state.theme.other,
  select(node) {
    byId("search").value = "";
    show({ selected: node, lit: node && impactOf(node) });
  },
  reveal(node) {
    actions.select(node);
    stage?.centre(node);
  },
  showGroup: (group) => show({ group, lit: litAlike(group.nodes) }),
};
const stage = openStage();

document.title = `${model.title} · Graft`;
byId("title").textContent = model.title;
byId("size").textContent = describeSize();
byId("search").addEventListener("input", ({ target }) => {
  const results = target.value.trim() ? search(model, target.value.trim()) : undefined;
  show({ results, lit: results && litAlike(results.map(({ node }) => node)) });
});
byId("search").addEventListener(
  "keydown",
  ({ key }) => key === "Enter" && state.results?.length && actions.reveal(state.results[0].node),
);
byId("colour").addEventListener("change", ({ target }) => update({ colouring: target.value }));
byId("tests").addEventListener("change", ({ target }) => update({ tests: target.checked }));
byId("cycles").addEventListener("change", ({ target }) => update({ cycles: target.checked }));
byId("fit").addEventListener("click", () => stage?.fit());
byId("theme").addEventListener("click", () =>
  update({ theme: useTheme(document.documentElement.dataset.theme !== "dark") }),
);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") actions.select(undefined);
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});
const focused = model.nodes.filter((node) => node.focus);
actions.select(focused.length === 1 ? focused[0] : undefined);

function show({ selected, results, group, lit }) {
  update({ selected, results, group, lit });
  byId("panel").scrollTop = 0;
}

function update(changes) {
  Object.assign(state, changes);
  byId("panel").replaceChildren(...panelOf(model, state, actions));
  stage?.refresh();
}

function litAlike(nodes) {
  return new Map(nodes.map((node) => [node, 1]));
}

function useTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  const style = getComputedStyle(document.documentElement);
  const names = ["stage", "text", "faded", "other", "cycle"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

function describeSize() {
  const files = model.nodes.reduce((total, node) => total + node.files, 0);
  const folded = files > model.nodes.length ? ` in ${counted(model.nodes.length, "node")}` : "";
  const drawn =
    model.drawnEdges.length < model.edges.length
      ? ` (the strongest ${counted(model.drawnEdges.length, "edge")} drawn)`
      : "";
  return `${counted(files, "file")}${folded}, ${counted(model.edges.length, "edge")}${drawn}`;
}

/** Search and the lists work without a picture. */
function openStage() {
  try {
    return createStage(byId("stage"), model, state, actions);
  } catch (error) {
    byId("stage").replaceChildren(
      element("p", {}, `The picture needs WebGL 2 and could not be drawn: ${error.message}`),
    );
  }
}

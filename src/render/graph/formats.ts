import { DirectedGraph } from "graphology";
import { printable } from "../../guard/text.js";
import { mermaidText } from "./mermaid.js";
import type { View } from "./view.js";

/** Mermaid refuses a diagram of more than 500 edges, and is hard to read long before. */
const MERMAID_EDGES = 150;

export function toMermaid({ nodes, edges }: View): string {
  const strongest = new Set(edges.toSorted((a, b) => b.weight - a.weight).slice(0, MERMAID_EDGES));
  const shown = edges.filter((edge) => strongest.has(edge));
  const cyclic = shown.flatMap((edge, index) => (edge.cycle ? [index] : []));
  return [
    "flowchart LR",
    ...nodes.map(
      ({ id, files, focus }, n) => `  n${n}["${mermaidText(labelOf(id, files))}"]${focus ? ":::focus" : ""}`,
    ),
    ...shown.map(({ source, target, uses }) => `  n${source} ${uses ? "-->" : "-.->"} n${target}`),
    "  classDef focus stroke-width:3px",
    ...(cyclic.length ? [`  linkStyle ${cyclic} stroke:#e5484d`] : []),
    ...(shown.length < edges.length ? [`  cut>"the strongest ${shown.length} of ${edges.length} edges"]`] : []),
  ].join("\n");
}

export function toDot({ nodes, edges }: View): string {
  const ids = nodes.map(({ id }) => quoteDot(id));
  const attributes = (...all: (string | false)[]) => (all.some(Boolean) ? ` [${all.filter(Boolean).join(", ")}]` : "");
  return [
    "digraph graft {",
    "  rankdir=LR;",
    '  node [shape=box, style=rounded, fontname="Helvetica"];',
    ...nodes.map(({ id, files, focus, test }, n) => {
      const folder = files > 1 && `shape=folder, label=${quoteDot(labelOf(id, files))}`;
      return `  ${ids[n]}${attributes(folder, focus && "penwidth=3", test && "color=gray")};`;
    }),
    ...edges.map(
      ({ source, target, uses, cycle }) =>
        `  ${ids[source]} -> ${ids[target]}${attributes(!uses && "style=dashed", cycle && "color=red")};`,
    ),
    "}",
  ].join("\n");
}

/** In the form that graphology's `Graph.from` reads. */
export function toJson(view: View): string {
  return jsonText(toGraph(view, (id) => id).export());
}

export async function toGexf(view: View): Promise<string> {
  const { write } = await import("graphology-gexf");
  // XML has no way to hold most control characters.
  return write(toGraph(view, (id) => printable(id).replace(/[\f\ufffe\uffff]/g, "\ufffd")));
}

/** JSON that stays JSON inside a script element and through `printable`. */
export function jsonText(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[<\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escaped);
}

function toGraph({ nodes, edges, clusters }: View, spell: (text: string) => string): DirectedGraph {
  const graph = new DirectedGraph();
  const keys = nodes.map(({ id }) => spell(id));
  nodes.forEach(({ id, ...node }, n) => {
    graph.mergeNode(keys[n], { label: keys[n], ...node, clusterName: spell(clusters[node.cluster].name) });
  });
  edges.forEach(({ source, target, ...edge }, e) => {
    graph.addEdgeWithKey(e, keys[source], keys[target], edge);
  });
  return graph;
}

function labelOf(id: string, files: number): string {
  return files > 1 ? `${id} (${files} files)` : id;
}

/** Graphviz reads backslash escapes and HTML entities in a label. */
function quoteDot(text: string): string {
  return `"${printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replace(/\r?\n/g, "\\n")}"`;
}

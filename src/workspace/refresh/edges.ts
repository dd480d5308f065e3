import { isUse } from "../../graph/pagerank.js";
import { ImportFlag, type RefKind } from "../../model/facts.js";
import { EdgeFlag } from "../../model/snapshot.js";

/** A name with more declarations than this says nothing about which file is meant. */
const FEW_CANDIDATES = 2;

interface Edge {
  uses: number;
  flags: number;
  /** Has a ground other than a child module's declaration. */
  needed: boolean;
  /** Has a ground other than a match by name. */
  certain: boolean;
}

/** Gathers one file's edges from its imports and references. */
export class FileEdges {
  readonly #edges = new Map<number, Edge>();
  #site = { line: 0, column: 0, kind: 0 as RefKind, files: [] as number[] };

  constructor(private readonly file: number) {}

  imported(target: number, importFlags: number): void {
    const edge = this.#to(target);
    const loads = !(importFlags & (ImportFlag.TypeOnly | ImportFlag.Dynamic));
    edge.flags |= EdgeFlag.Imported | (loads ? EdgeFlag.Loaded : 0);
    edge.needed ||= !(importFlags & ImportFlag.ChildModule);
    edge.certain = true;
  }

  referenced(target: number, kind: RefKind, certain = true): void {
    if (target === this.file) return;
    const edge = this.#to(target);
    if (isUse(kind)) edge.uses++;
    edge.needed = true;
    edge.certain ||= certain;
  }

  /** The candidates for one name come one after another. */
  matchedByName(target: number, kind: RefKind, line: number, column: number): void {
    if (line !== this.#site.line || column !== this.#site.column) {
      this.#endSite();
      this.#site = { line, column, kind, files: [] };
    }
    this.#site.files.push(target);
  }

  /** In file order. */
  rows(): { target: number; uses: number; flags: number }[] {
    this.#endSite();
    this.#edges.delete(this.file);
    return Array.from(this.#edges, ([target, { uses, flags, needed, certain }]) => ({
      target,
      uses,
      flags: flags | (needed ? 0 : EdgeFlag.ChildModule) | (certain ? 0 : EdgeFlag.Possible),
    })).sort((a, b) => a.target - b.target);
  }

  #endSite(): void {
    const { files, kind } = this.#site;
    if (files.length <= FEW_CANDIDATES) for (const target of new Set(files)) this.referenced(target, kind, false);
  }

  #to(target: number): Edge {
    let edge = this.#edges.get(target);
    if (!edge) {
      edge = { uses: 0, flags: 0, needed: false, certain: false };
      this.#edges.set(target, edge);
    }
    return edge;
  }
}

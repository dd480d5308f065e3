import type { BufferRange, EditorBasis } from "../positions.js";
import type { SyntaxSpan } from "../spans.js";

export type EdictEmit = "syntax" | "diagnostics" | "core" | "targetIr" | "digests" | "receipt";

type Json = Record<string, unknown>;

export interface EdictRequest {
  name: string;
  content: string;
  emit: readonly EdictEmit[];
  basis?: EditorBasis | null;
  /** These two go to the compiler as they are. */
  target?: object;
  compilerContext?: object;
}

export type EdictSlot<Value> =
  | { state: "available"; value: Value }
  | { state: "blocked"; reason: Json[] }
  | { state: "failed"; error: { kind: string; message?: string } }
  | { state: "not_requested" };

export interface EdictProjection {
  language: "edict";
  name: string;
  basis: EditorBasis | null;
  syntax: EdictSlot<{ spans: SyntaxSpan[] }>;
  diagnostics: { items: { stage: string; kind: string; severity: "error"; range: BufferRange; message?: string }[] };
  core: EdictSlot<{ digest: string; review: Json }>;
  targetIr: EdictSlot<{ domain: string; target: { coordinate: string; digest: string }; digest: string; review: Json }>;
  echoReceipt: EdictSlot<{ outcomeKind: string; targetIrDigest: string; receipt: Json }>;
  status: { status: "ok" | "error"; checked: number; errors: number; exitCode: 0 | 1 | 2 };
}

export interface EdictProjectionProvider {
  project(request: EdictRequest): EdictProjection;
}

/** The compiler did not run, or did not keep to the protocol. */
export class EdictProjectionError extends Error {
  override readonly name = "EdictProjectionError";
}

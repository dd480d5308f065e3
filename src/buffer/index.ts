export {
  type BufferOptions,
  type BufferResult,
  createProjectionBundle,
  createStructuredBuffer,
  type ProjectionBundle,
  type StructuredBuffer,
} from "./buffer.js";
export type { BufferDiagnostic } from "./diagnostics.js";
export {
  createEdictCliProjectionProvider,
  type EdictCliOptions,
  type ProcessRequest,
  type ProcessResult,
  type ProcessRunner,
} from "./edict/cli-provider.js";
export {
  type EdictEmit,
  type EdictProjection,
  EdictProjectionError,
  type EdictProjectionProvider,
  type EdictRequest,
  type EdictSlot,
} from "./edict/projection.js";
export type { FoldRegion } from "./folds.js";
export type { Injection } from "./injections.js";
export type { NodeSummary } from "./nodes.js";
export { ensureParserReady } from "./parser.js";
export type { BufferPoint, BufferRange, EditorBasis } from "./positions.js";
export {
  createProjectionProviderRegistry,
  type ProjectionProviderRegistry,
  type ProviderRegistration,
} from "./registry.js";
export type { SyntaxClass, SyntaxSpan } from "./spans.js";
export type { ChangedRegion } from "./text-diff.js";

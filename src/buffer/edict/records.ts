import * as z from "zod/mini";
import { messageOf } from "../../model/errors.js";
import { type BufferRange, plainTree, rangeAt } from "../positions.js";
import {
  type EdictEmit,
  type EdictProjection,
  EdictProjectionError,
  type EdictRequest,
  type EdictSlot,
} from "./projection.js";

const json = z.record(z.string(), z.unknown());
const digest = z.string().check(z.regex(/^sha256:[0-9a-f]{64}$/));
const count = z.int().check(z.gte(0));
const span = z.object({ start: count, end: count });
const message = z.optional(z.string());
const role = z.enum([
  "identifier",
  "typeIdentifier",
  "comment",
  "keyword",
  "number",
  "operator",
  "punctuation",
  "string",
]);

const ENVELOPE = z.object({
  schema: z.string(),
  type: z.string(),
  command: z.literal("project"),
  input: z.optional(z.object({ name: z.string() })),
});
const STATE = z.discriminatedUnion("state", [
  z.object({ state: z.literal("available") }),
  z.object({ state: z.literal("not_requested") }),
  z.object({ state: z.literal("blocked"), reason: z.array(json) }),
  z.object({ state: z.literal("failed"), error: z.looseObject({ kind: z.string(), message }) }),
]);

/** By record type: its schema id and its fields. */
const RECORDS = {
  syntax: ["edict.projection.syntax/v1", z.object({ spans: z.array(z.object({ role, span, lexeme: z.string() })) })],
  diagnostics: [
    "edict.projection.diagnostics/v1",
    z.object({ diagnostics: z.array(z.object({ stage: z.string(), kind: z.string(), span, message })) }),
  ],
  core: ["edict.projection.core/v1", z.object({ digest, review: json })],
  targetIr: [
    "edict.projection.target-ir/v1",
    z.object({ domain: z.string(), target: z.object({ coordinate: z.string(), digest }), digest, review: json }),
  ],
  echoReceipt: [
    "edict.projection.echo-receipt/v1",
    z.object({ outcomeKind: z.string(), targetIrDigest: digest, receipt: json }),
  ],
  status: [
    "edict.cli.event/v1",
    z.object({ status: z.enum(["ok", "error"]), checked: count, errors: count, exitCode: z.literal([0, 1, 2]) }),
  ],
} as const;

type RecordType = keyof typeof RECORDS;
type Fields<Type extends RecordType> = z.output<(typeof RECORDS)[Type][1]>;

/** Reads the compiler's output. A slot keeps the state that the compiler gave it. */
export function readProjection(stdout: string, { name, content, emit, basis }: EdictRequest): EdictProjection {
  const records = recordsOf(stdout, name);
  const fieldsOf = <Type extends RecordType>(type: Type) =>
    checked(RECORDS[type][1], records.get(type), `The ${type} record`) as Fields<Type>;
  const slot = <Type extends RecordType>(type: Type, asked: EdictEmit): EdictSlot<Fields<Type>> => {
    const record = records.get(type);
    if (!record) {
      if (!emit.includes(asked)) return { state: "not_requested" };
      return { state: "failed", error: { kind: "missing_projection_record", message: `No ${type} record came.` } };
    }
    const state = checked(STATE, type === "syntax" ? { state: "available", ...record } : record, `The ${type} record`);
    return state.state === "available" ? { state: "available", value: fieldsOf(type) } : state;
  };
  if (!records.has("status")) throw new EdictProjectionError("The output has no status record.");

  const rangeOf = byteRanges(content);
  const syntax = slot("syntax", "syntax");
  const spanOf = ({ role, span, lexeme }: Fields<"syntax">["spans"][number]) => ({
    className: role === "identifier" ? ("variable" as const) : role === "typeIdentifier" ? ("type" as const) : role,
    range: rangeOf(span),
    text: lexeme,
  });
  const diagnostics = records.has("diagnostics") ? fieldsOf("diagnostics").diagnostics : [];
  return {
    language: "edict",
    name,
    basis: basis ?? null,
    syntax: syntax.state === "available" ? { ...syntax, value: { spans: syntax.value.spans.map(spanOf) } } : syntax,
    diagnostics: {
      items: diagnostics.map(({ span, ...item }) => ({ ...item, severity: "error", range: rangeOf(span) })),
    },
    core: slot("core", "core"),
    targetIr: slot("targetIr", "targetIr"),
    echoReceipt: slot("echoReceipt", "receipt"),
    status: fieldsOf("status"),
  };
}

function recordsOf(stdout: string, name: string): Map<string, object> {
  const records = new Map<string, object>();
  stdout.split("\n").forEach((line, index) => {
    if (!line.trim()) return;
    const place = `Output line ${index + 1}`;
    const record = parseJson(line, place);
    const { schema, type, input } = checked(ENVELOPE, record, place);
    if (RECORDS[type as RecordType]?.[0] !== schema) {
      throw new EdictProjectionError(`${place} is of unknown type ${type} or schema ${schema}.`);
    }
    if (type !== "status" && input?.name !== name) throw new EdictProjectionError(`${place} is not about ${name}.`);
    if (records.has(type)) throw new EdictProjectionError(`${place} is a second ${type} record.`);
    records.set(type, record);
  });
  return records;
}

function parseJson(line: string, place: string): object {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new EdictProjectionError(`${place} is not JSON: ${messageOf(error)}`);
  }
}

function checked<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, place: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new EdictProjectionError(`${place} has no valid ${result.error.issues[0].path.join(".") || "object"}.`);
}

/** Turns the compiler's UTF-8 offsets into rows and columns. */
function byteRanges(content: string): (span: { start: number; end: number }) => BufferRange {
  const offsets = new Int32Array(Buffer.byteLength(content) + 1).fill(-1);
  let [byte, offset] = [0, 0];
  for (const character of content) {
    offsets[byte] = offset;
    byte += Buffer.byteLength(character);
    offset += character.length;
  }
  offsets[byte] = offset;
  const tree = plainTree(content);
  return ({ start, end }) => {
    if (offsets[start] >= 0 && offsets[end] >= offsets[start]) return rangeAt(tree, offsets[start], offsets[end]);
    throw new EdictProjectionError(`Bytes ${start} to ${end} are not whole characters of the text.`);
  };
}

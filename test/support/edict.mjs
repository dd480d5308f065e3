// Stands in for the Edict compiler: it speaks the protocol, and words in the source choose what it answers.
import { readFileSync } from "node:fs";

const [settings, { name, source }] = readFileSync(0, "utf8").trim().split("\n").map(JSON.parse);
const digest = `sha256:${"a".repeat(64)}`;
const says = (word) => source.includes(word);
const write = (schema, type, fields) =>
  console.log(
    JSON.stringify({ schema, type, command: "project", input: { name: says("misname") ? "other" : name }, ...fields }),
  );
const emit = (asked, schema, fields, type = asked) => {
  if (settings.emit.includes(asked) && !says(`omit_${type}`)) write(`edict.projection.${schema}/v1`, type, fields);
};

const spans = [...source.matchAll(/"[^"]*"|\w+/g)].map(({ 0: lexeme, index }) => {
  const start = Buffer.byteLength(source.slice(0, index));
  const role = lexeme[0] === '"' ? "string" : /^[A-Z]/.test(lexeme) ? "typeIdentifier" : "identifier";
  return { role, lexeme, span: { start, end: start + Buffer.byteLength(lexeme) - (says("split") ? 2 : 0) } };
});
const errors = spans
  .filter(({ lexeme }) => lexeme === "wrong")
  .map(({ span }) => ({ stage: "parse", kind: "Wrong", span }));

if (says("hang")) await new Promise((done) => setTimeout(done, 30_000));
if (says("garbage")) console.log("Compiling...");
if (says("warn")) console.error("a warning");
if (says("crash")) process.exitCode = 2;
emit("syntax", "syntax", { spans });
emit("diagnostics", "diagnostics", { diagnostics: errors });
const available = { state: "available", digest: says("short") ? "sha256:ab" : digest, review: { settings } };
emit("core", "core", errors.length ? { state: "blocked", reason: [{ kind: "Wrong" }] } : available);
const lowered = { ...available, domain: "echo", target: { coordinate: "echo@1", digest } };
emit("targetIr", "target-ir", settings.target ? lowered : { state: "failed", error: { kind: "no_target" } });
emit(
  "receipt",
  "echo-receipt",
  { state: "available", outcomeKind: "ok", targetIrDigest: digest, receipt: {} },
  "echoReceipt",
);
const status = { status: errors.length ? "error" : "ok", checked: 1, errors: errors.length, exitCode: 0 };
if (!says("silent")) write("edict.cli.event/v1", "status", { ...status, input: undefined });

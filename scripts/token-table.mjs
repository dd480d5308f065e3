// Writes src/render/o200k.json, the first ranks of the o200k vocabulary, from the gpt-tokenizer package.
import { writeFileSync } from "node:fs";
import ranks from "gpt-tokenizer/bpeRanks/o200k_base";

const ALL_SCRIPTS_BELOW = 16_000;
const ASCII_BELOW = 64_000;

// Each bucket is a run of tokens, each followed by its rank. Single bytes and numbers are always one token and need no
// entry, so digits mark where a token ends.
const buckets = Array.from({ length: 1021 }, () => "");
ranks.slice(0, ASCII_BELOW).forEach((entry, rank) => {
  const bytes = Buffer.from(entry);
  const token = bytes.toString("latin1");
  if (token.length < 2 || /\d/.test(token) || (rank >= ALL_SCRIPTS_BELOW && /[\x80-\xff]/.test(token))) return;
  buckets[bytes.reduce((bucket, byte) => (bucket * 31 + byte) % buckets.length, 0)] += token + rank;
});

const source = "o200k_base by OpenAI (tiktoken, MIT licence); written by scripts/token-table.mjs";
const table = { source, allScriptsBelow: ALL_SCRIPTS_BELOW, asciiBelow: ASCII_BELOW, buckets };
writeFileSync("src/render/o200k.json", `${JSON.stringify(table, null, 2)}\n`);

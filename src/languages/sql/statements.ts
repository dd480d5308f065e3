// Splits SQL of any dialect into statements of names and punctuation. No grammar knows them all, and this needs none.

export interface Token {
  /** Without its quotes. */
  text: string;
  /** In lower case, as names are compared. */
  key: string;
  start: number;
  end: number;
  isName: boolean;
  isQuoted: boolean;
  /** How many parentheses are open before it. */
  depth: number;
}

const TOKEN = new RegExp(
  [
    // Comments, strings, numbers, variables, a template's tags, and the data after COPY are passed over.
    String.raw`(--.*|/\*[^]*?(?:\*/|$(?![^]))|'(?:[^'\\]|\\[^']|\\'(?![,;)\s])|\\)*'|\d[\w.]*|(?<!:)[@:]\w+|\{[{%#][^]*?[}%#]\}|(?<=stdin;\r?\n)[^]*?^\\\.$)`,
    String.raw`("[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\d\n][^\]\n]*\])`,
    String.raw`([\p{L}_][\p{L}\p{M}\p{N}_]*)`,
    String.raw`\$\w*\$|[(),.;]`,
  ].join("|"),
  "gmu",
);
const ROUTINE = /^(function|procedure|proc|trigger)$/;
/** Migrations put definitions in an anonymous block, or under a condition. */
const GUARD = /^(do|begin|if|else)$/;
/** `END IF` and the like close what is not counted as a block. */
const UNCOUNTED = /^(if|loop|while|repeat)$/;

/** A routine's body, in dollar quotes or between `BEGIN` and `END`, is part of its statement. */
export function* statementsOf(text: string): Generator<Token[]> {
  let statement: Token[] = [];
  let [depth, blocks, quote] = [0, 0, ""];
  for (const { 0: whole, 1: skipped, 2: quoted, 3: word, index: start } of text.matchAll(TOKEN)) {
    if (skipped) continue;
    const name = quoted?.slice(1, -1) ?? whole;
    const key = quoted ? name.toLowerCase() : whole.toLowerCase();
    const startsLine = word && (start === 0 || text[start - 1] === "\n");
    // T-SQL needs no semicolons.
    const startsBatch = startsLine && !quote && (key === "go" || (key === "create" && blocks === 0));
    if (startsBatch || (word && /^(create|alter)$/.test(key) && GUARD.test(statement[0]?.key))) {
      if (statement.length) yield statement;
      [statement, depth, blocks] = [[], 0, 0];
      if (key === "go") continue;
    }
    if (whole === ")") depth = Math.max(0, depth - 1);
    const previous = statement.at(-1)?.key;
    const isName = Boolean(word ?? quoted);
    statement.push({ text: name, key, start, end: start + whole.length, isName, isQuoted: Boolean(quoted), depth });
    if (whole === "(") depth++;
    else if (whole[0] === "$" && isRoutine(statement)) quote = !quote ? whole : quote === whole ? "" : quote;
    else if (word && !quote && /^(begin|case|end|if|loop|while|repeat)$/.test(key) && isRoutine(statement)) {
      if (key === "end") blocks--;
      else if (UNCOUNTED.test(key) ? previous === "end" : previous !== "end") blocks++;
    } else if (whole === ";" && !quote && blocks <= 0) {
      yield statement;
      [statement, depth, blocks] = [[], 0, 0];
    }
  }
  if (statement.length) yield statement;
}

function isRoutine(statement: Token[]): boolean {
  return statement[0].key === "create" && statement.slice(1, 8).some(({ key }) => ROUTINE.test(key));
}

import { mix } from "../model/hash.js";
import { LINE_BREAK, scanWords } from "../model/words.js";
import { Vocabulary } from "./vocabulary.js";

/** A query taken apart. Its terms are its distinct words, numbered by `vocabulary`. */
export interface Task {
  text: string;
  vocabulary: Vocabulary;
  /** By term: how much the whole text stresses it. */
  stress: number[];
  /** By term: 1 if it is on the first line, which in an issue is the title. */
  inTitle: number[];
  /** By term: a word of the query that holds it. */
  spelling: string[];
  /** What is written like code, with the term that stands for each as a whole. */
  identifiers: Map<string, number>;
  /** The words that were too common to be terms. */
  fillers: Vocabulary;
  /** See `phraseEndingAt`. */
  phrases: Set<number>;
  asksForTests: boolean;
}

/** Words that say nothing of where the code is: English glue, and what reports and commit subjects open with. */
const FILLER = `a about also an and any are as at be been being but by can could did do does doesn don for from had has
  have here how if in into is isn it its just like may might more my no not of on only or our should so some still than
  that the then there these they this those to was we were what when where which while why will with would you your
  actual behavior bug chore describe expected feat fix issue perf please refactor reproduce seems steps thanks think`;

const TOKEN = /[\p{L}\p{M}\p{N}_$]+/gu;
const ASKS_FOR_TESTS =
  /^(?:test|spec)s?(?:$|[:(])|\b(?:test|spec)s? (?:for|of|that|cover)|\b(?:add|write|unit|which|flaky) (?:a )?tests?\b/i;
export const PHRASE_LENGTH = 5;
/** People lead with what matters; logs and version lists come last. A word so many characters in counts half. */
const HALF_WAY = 400;
/** What a word counts in a code block, a log or a link. */
const QUOTED_WORTH = 0.5;
/** Each repeat of a word adds less. */
const REPEAT_POWER = 0.6;

/** With `isName`, the query names a symbol, and the parts of its name say nothing of where it is used. */
export function parseTask(query: string, isName = false): Task {
  // An issue template's advice comes as HTML comments.
  const text = query.replace(/<!--[\s\S]{0,2000}?-->/g, "").trim() || query;
  const [title] = text.split(/[\r\n]/, 1);
  const filler = new Set(scanWords(FILLER));
  if (scanWords(text).every((word) => filler.has(word))) filler.clear();

  const terms = new Map<number, number>();
  const counts: number[] = [];
  const inTitle: number[] = [];
  const spelling: string[] = [];
  const identifiers = new Map<string, number>();
  const add = (word: number, token: string, count: number, at: number) => {
    const term = terms.get(word) ?? terms.set(word, terms.size).size - 1;
    counts[term] = (counts[term] ?? 0) + count;
    inTitle[term] ||= Number(at < title.length);
    if (!(spelling[term]?.length <= token.length)) spelling[term] = token;
    return term;
  };
  const blocks = Array.from(text.matchAll(/```[\s\S]*?```|^(?: {4}|>>>|\t).*|https?:\S+/gm));
  let block = 0;
  let previous = { token: "", end: -2 };
  for (const { 0: token, index: at } of text.matchAll(TOKEN)) {
    while (block < blocks.length && blocks[block].index + blocks[block][0].length <= at) block++;
    const quoted = blocks[block]?.index <= at;
    const count = (quoted ? QUOTED_WORTH : 1) / (1 + at / HALF_WAY);
    const words = Array.from(scanWords(token).subarray(isName ? -1 : 0)).filter((word) => !filler.has(word));
    const whole = words.map((word) => add(word, token, count, at)).at(-1);
    if (whole !== undefined && looksLikeCode(text, token, at)) identifiers.set(token, whole);
    // "fractional index" may be `fractionalIndex`.
    if (at < title.length && at === previous.end + 1 && /[ -]/.test(text[previous.end])) {
      const joined = scanWords(`${previous.token}_${token}`);
      if (joined.length === 3) add(joined[2], `${previous.token} ${token}`, count, at);
    }
    previous = { token, end: at + token.length };
  }

  return {
    text,
    vocabulary: new Vocabulary([...terms.keys()]),
    stress: counts.map((count) => count ** REPEAT_POWER),
    inTitle,
    spelling,
    identifiers,
    fillers: new Vocabulary([...filler]),
    phrases: phrasesIn(scanWords(text)),
    // A report of several lines speaks of tests to show the fault.
    asksForTests: !isName && title === text && ASKS_FOR_TESTS.test(title),
  };
}

function looksLikeCode(text: string, token: string, at: number): boolean {
  const after = text.slice(at + token.length, at + token.length + 2);
  return (
    token.length > 2 && (/_|.[A-Z]/.test(token) || /[.`]/.test(text[at - 1] ?? "") || /^(?:[(`]|\.\w)/.test(after))
  );
}

function phrasesIn(words: Int32Array): Set<number> {
  const phrases = new Set<number>();
  for (let end = 0, run = 0; end < words.length; end++) {
    run = words[end] === LINE_BREAK ? 0 : run + 1;
    if (run >= PHRASE_LENGTH) phrases.add(phraseEndingAt(words, end));
  }
  return phrases;
}

/** A hash of `PHRASE_LENGTH` words in a row. */
export function phraseEndingAt(words: Int32Array, end: number): number {
  let hash = 0;
  for (let i = end - PHRASE_LENGTH + 1; i <= end; i++) hash = mix(hash, words[i]);
  return hash;
}

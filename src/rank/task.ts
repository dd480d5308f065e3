import { getOrCompute, memoize } from "../model/collections.js";
import { HASH_SEED, mix } from "../model/hash.js";
import { LINE_BREAK, scanWords } from "../model/words.js";
import { Vocabulary } from "./vocabulary.js";

/** A query taken apart. Its terms are its distinct words, numbered by `vocabulary`. */
export interface Task {
  text: string;
  vocabulary: Vocabulary;
  terms: Term[];
  /** What may be a name: whatever is written like code, and the words of the title. Each has its term. */
  identifiers: Map<string, number>;
  /** The words that were too common to be terms. */
  fillers: Vocabulary;
  /** Runs of `PHRASE_LENGTH` words, whole lines, and pairs of neighbouring terms; see `hashWords` and `pairOf`. */
  phrases: Set<number>;
  lines: Set<number>;
  pairs: Set<number>;
  /** What the task quotes: options, dotted names, and short spans in quotes or backticks. */
  literals: string[];
  /** It is one line, not a report. */
  isBrief: boolean;
  asksForTests: boolean;
}

/** What stands around a word: `"word`, `word(`, `word=`, `def word`, `.word`, an import, or a capital in mid-sentence. */
export const MARKS = ["quoted", "called", "assigned", "declared", "member", "imported", "capital"] as const;

/** Where in a query a word stands. The first line is the title, which may open with a tag, as in `fix(cart):`. */
export const PLACES = ["tag", "title", "prose", "code", "error", "frame", "link", "form"] as const;
type Place = (typeof PLACES)[number];

/** How a term comes from the query's words. The last three are guesses at how the code spells them. */
export const FORMS = ["word", "whole", "part", "joined", "split", "shortened"] as const;
type Form = (typeof FORMS)[number];

export interface Term {
  /** The shortest piece of the query that gives it. */
  spelling: string;
  form: Form;
  /** How often it stands in each place. */
  counts: Record<Place, number>;
  /** How much the whole text stresses it. */
  stress: number;
  /** The offset at which it first stands. */
  at: number;
  likeCode: boolean;
  /** A bit for each of `MARKS` that it has somewhere. */
  marks: number;
}

/** Words that say nothing of where the code is: English glue, and what reports and commit subjects open with. */
const FILLER = `a about also an and any are as at be been being but by can could did do does doesn don for from had has
  have here how if in into is isn it its just like may might more my no not of on only or our should so some still than
  that the then there these they this those to was we were what when where which while why will with would you your
  actual behavior bug chore describe expected feat fix issue perf please refactor reproduce seems steps thanks think`;

const TOKEN = /[\p{L}\p{M}\p{N}_$]+/gu;
const ASCII_TOKEN = /[\w$]+/g;
const ASKS_FOR_TESTS =
  /^(?:test|spec)s?(?:$|[:(])|\b(?:test|spec)s? (?:for|of|that|cover)|\b(?:add|write|unit|which|flaky) (?:a )?tests?\b/i;
const TAG = /^(?:\[[^\]]{1,40}\] ?|[^\s:]{1,40}: )+/;
const FRAME = /^\s*(?:File "|at \S.{0,300}:\d)/;
const ERROR = /^.{0,80}?(?:Error|Exception|Warning|ERROR|WARNING|panic)\w*:/;
/** What an issue form brings: headings, check boxes and lists of versions. */
const FORM = /^\s*(?:#+ |[-*] \[[ xX]\]|(?:\*\*|__)[^*_]+(?:\*\*|__):?\s*$|.{0,40}?[:= ] *v?\d+\.\d+\S*\s*$)/;
const BOILERPLATE =
  /^\s*(?:[-*] \[[xX]\]|[-*] \[ \] I\b|#{2,} [^`_(]*$|(?:\*\*|__)[^*_`]+(?:\*\*|__):?\s*$|_No response_)/;
const FENCE = /^\s*```[^`]*$/;
/** The fixed words of an error's message, between the values that it fills in. */
const MESSAGE = /(?<![\w'"`])[A-Za-z]{2,}(?:,? [A-Za-z]+\b){2,5}/g;
const LITERAL = /(?<!\w)([`"'])([^`"'\n]{4,60})\1|(?<![\w-])--\w[\w-]+|\b[A-Za-z]\w{1,40}(?:[.:][A-Za-z_]\w{1,40})+/g;
const MOST_LITERALS = 16;
const MOST_MESSAGES = 6;
export const PHRASE_LENGTH = 5;
/** People lead with what matters; logs and version lists come last. A word so many characters in counts half. */
const HALF_WAY = 400;
/** Other spellings are guessed only for so many characters. */
const GUESSED_UNTIL = 600;

/** With `isName`, the query names a symbol, and the parts of its name say nothing of where it is used. */
export function parseTask(query: string, isName = false): Task {
  const text = withoutForm(query) || query;
  const filler = new Set(scanWords(FILLER));
  if (scanWords(text).every((word) => filler.has(word))) filler.clear();

  const terms = new Map<number, Term & { id: number }>();
  const identifiers = new Map<string, number>();
  const wordsOf = memoize((token: string) => Array.from(scanWords(token)));
  let previous = { token: "", end: -2, plain: false };
  for (const { token, at, place } of tokensIn(text)) {
    const marks = marksOf(text, token, at);
    const add = (word: number, form: Form, spelling = token) => {
      const term = getOrCompute(terms, word, () => ({ ...newTerm(spelling, form, at), id: terms.size }));
      if (isGuess(form) && !isGuess(term.form)) return term;
      if (FORMS.indexOf(form) < FORMS.indexOf(term.form)) Object.assign(term, { form, spelling });
      term.counts[place]++;
      term.marks |= marks;
      term.stress += (isSpoken(place) ? 1 : 0.5) / (1 + at / HALF_WAY);
      return term;
    };
    const words = wordsOf(token);
    words.forEach((word, i) => {
      const last = i === words.length - 1;
      if (filler.has(word) || (isName && !last)) return;
      const term = add(word, words.length === 1 ? "word" : last ? "whole" : "part");
      if (!last) return;
      const likeCode = looksLikeCode(text, token, at);
      term.likeCode ||= likeCode;
      if (likeCode || (token.length > 2 && (place === "tag" || place === "title"))) identifiers.set(token, term.id);
    });
    const plain = !isName && at < GUESSED_UNTIL && isSpoken(place) && words.length === 1 && !filler.has(words[0]);
    const joint = at === previous.end + 1 && place !== "link" && text[previous.end];
    if (joint === "-" || (joint === " " && plain && previous.plain)) {
      // "fractional index" may be `fractionalIndex`, and "sub-process" may be `subprocess`.
      for (const glue of ["_", ""]) {
        const joined = wordsOf(previous.token + glue + token.toLowerCase());
        if (joined.length === 1 + 2 * glue.length) add(joined.at(-1)!, "joined", previous.token + joint + token);
      }
    }
    // `TikTok` may be `tiktok`.
    if (!isName && words.length > 1 && at < GUESSED_UNTIL && /^[A-Za-z]+$/.test(token))
      for (const word of wordsOf(token.toLowerCase())) add(word, "joined");
    if (plain && place !== "prose") for (const [form, guess] of guessesAt(token)) add(wordsOf(guess).at(-1)!, form);
    previous = { token, end: at + token.length, plain };
  }

  const isBrief = !/[\r\n]/.test(text);
  const vocabulary = new Vocabulary([...terms.keys()]);
  return {
    text,
    vocabulary,
    terms: [...terms.values()],
    identifiers,
    fillers: new Vocabulary([...filler]),
    ...sequencesIn(scanWords(`${text}\n`), vocabulary),
    literals: [...new Set([...messagesIn(text), ...literalsIn(text)])],
    isBrief,
    // A report of several lines speaks of tests to show the fault.
    asksForTests: !isName && isBrief && ASKS_FOR_TESTS.test(text),
  };
}

/** An issue form's advice, headings and pledges are the same in every report, and often match the form's own source. */
function withoutForm(query: string): string {
  let fenced = false;
  const lines = query
    .replace(/<!--[\s\S]{0,2000}?-->/g, "")
    .trim()
    .split("\n");
  const kept = lines.filter((line, place) => {
    if (FENCE.test(line)) fenced = !fenced;
    return place === 0 || fenced || !BOILERPLATE.test(line);
  });
  // With nothing below the headings, they are the report.
  return (kept.slice(1).some((line) => line.trim()) ? kept : lines).join("\n");
}

export function isGuess(form: Form): boolean {
  return form === "joined" || form === "split" || form === "shortened";
}

export function inTitle({ counts }: Term): boolean {
  return counts.tag + counts.title > 0;
}

function isSpoken(place: Place): boolean {
  return place === "tag" || place === "title" || place === "prose";
}

function newTerm(spelling: string, form: Form, at: number): Term {
  const counts = { tag: 0, title: 0, prose: 0, code: 0, error: 0, frame: 0, link: 0, form: 0 };
  return { spelling, form, counts, stress: 0, at, likeCode: false, marks: 0 };
}

function tokensIn(text: string): { token: string; at: number; place: Place }[] {
  const tokens = [];
  // The Unicode classes take a millisecond to compile.
  const pattern = /[\u0080-\uffff]/.test(text) ? TOKEN : ASCII_TOKEN;
  let fenced = false;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    if (FENCE.test(line)) {
      fenced = !fenced;
      continue;
    }
    const place = start === 0 ? "title" : placeOfLine(line, fenced);
    const tagEnd = start === 0 ? (TAG.exec(line)?.[0].length ?? 0) : 0;
    for (const { 0: chunk, index: from } of line.matchAll(/\S+/g)) {
      const own: Place = chunk.includes("://") ? "link" : from < tagEnd ? "tag" : place;
      for (const { 0: token, index } of chunk.matchAll(pattern))
        tokens.push({ token, at: start + from + index, place: own });
    }
  }
  return tokens;
}

function placeOfLine(line: string, fenced: boolean): Place {
  if (FRAME.test(line)) return "frame";
  if (ERROR.test(line)) return "error";
  if (FORM.test(line)) return "form";
  return fenced || /^(?: {4}|>>>|\t)/.test(line) ? "code" : "prose";
}

/** "subprocess" may be `subProcess`, and "configuration" may be `config`. */
function guessesAt(word: string): [Form, string][] {
  if (!/^[A-Za-z][a-z]{6,19}$/.test(word)) return [];
  const guesses: [Form, string][] = [];
  for (let cut = 3; cut <= word.length - 3; cut++) {
    guesses.push(["split", `${word.slice(0, cut)}_${word.slice(cut)}`]);
    if (cut <= 6) guesses.push(["shortened", word.slice(0, cut)]);
  }
  return guesses;
}

function looksLikeCode(text: string, token: string, at: number): boolean {
  const after = text.slice(at + token.length, at + token.length + 2);
  return (
    token.length > 2 && (/_|.[A-Z]/.test(token) || /[.`#]/.test(text[at - 1] ?? "") || /^(?:[(`]|\.\w)/.test(after))
  );
}

function marksOf(text: string, token: string, at: number): number {
  const before = text.slice(Math.max(0, at - 10), at);
  const after = text.slice(at + token.length, at + token.length + 3);
  return [
    /[`"']$/.test(before),
    after[0] === "(",
    /^ ?=[^=]/.test(after),
    /\b(?:def|class|function|func|fn|const|let|var) $/.test(before),
    before.endsWith("."),
    /\b(?:import|use|using) $/.test(before) || /\nfrom $/.test(before),
    /[a-z,] $/.test(before) && /^[A-Z]/.test(token),
  ].reduce((marks, has, bit) => marks | (Number(has) << bit), 0);
}

function messagesIn(text: string): string[] {
  const lines = text.split("\n").filter((line) => ERROR.test(line));
  return [...new Set(lines.flatMap((line) => line.slice(0, 300).replace(ERROR, "").match(MESSAGE) ?? []))].slice(
    -MOST_MESSAGES,
  );
}

function literalsIn(text: string): string[] {
  const found = Array.from(text.replace(/\S+:\/\/\S+/g, "").matchAll(LITERAL), (match) => match[2] ?? match[0]);
  return [...new Set(found.filter((literal) => /[\W_]/.test(literal) && /\w\w/.test(literal)))].slice(0, MOST_LITERALS);
}

function sequencesIn(words: Int32Array, vocabulary: Vocabulary): Pick<Task, "phrases" | "lines" | "pairs"> {
  const [phrases, lines, pairs] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (let at = 0, start = 0, before = -1; at < words.length; at++) {
    if (words[at] === LINE_BREAK) {
      if (at - start > 1) lines.add(hashWords(words, start, at));
      [start, before] = [at + 1, -1];
      continue;
    }
    if (at + 1 - start >= PHRASE_LENGTH) phrases.add(hashWords(words, at + 1 - PHRASE_LENGTH, at + 1));
    const term = vocabulary.termOf(words[at]);
    if (term < 0) continue;
    if (before >= 0 && before !== term) pairs.add(pairOf(before, term));
    before = term;
  }
  return { phrases, lines, pairs };
}

export function hashWords(words: Int32Array, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at++) hash = mix(hash, words[at]);
  return hash >> 1;
}

/** The same in either order, since "empty cookies" may be `cookie.isEmpty`. */
export function pairOf(one: number, other: number): number {
  return one < other ? one * 0x8000 + other : other * 0x8000 + one;
}

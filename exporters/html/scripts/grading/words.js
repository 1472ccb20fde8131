// Verdicts on a typed word or phrase. This follows baitap/answers/words.py.

import { marked, unmarked } from "./verdicts.js";

/** @import { Entry, Verdict, WordsAnswer } from "../types.js" */

const TONE = "[\\u0300\\u0301\\u0303\\u0309\\u0323]";
// Where the tone mark may sit on either vowel: hòa and hoà, thúy and thuý, qùa and quà.
const EARLY_TONE = new RegExp(`(o(?=${TONE}[ae])|u(?=${TONE}y)|qu|gi)(${TONE})([aeouy])`, "gi");

/**
 * Languages have keys of their own, so the entry takes its share along to the others.
 * @param {string} text
 * @param {WordsAnswer} answer
 * @returns {Entry}
 */
export function wordsEntry(text, answer) {
  const { share } = gradeWords(answer, { text });
  return { text, language: document.documentElement.lang, share: String(share) };
}

/**
 * @param {WordsAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeWords(answer, entry) {
  if (!entry.text?.trim()) return unmarked("blank");
  if (entry.language && entry.language !== document.documentElement.lang)
    return marked(Number(entry.share) || 0);
  const typed = comparable(entry.text, answer.matchCase);
  /** @param {{spellings: string[]}} listed */
  const isAmong = ({ spellings }) =>
    spellings.some((spelling) => comparable(spelling, answer.matchCase) === typed);
  if (isAmong(answer)) return marked(1);
  const mistake = answer.mistakes.find(isAmong);
  return marked(mistake?.credit ?? 0, { mistake });
}

/**
 * The same for texts that differ in case, in spacing, or in where a tone mark sits.
 * @param {string} typed
 * @param {boolean} matchCase
 */
function comparable(typed, matchCase) {
  const text = typed
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replaceAll("\u00d0", "Đ")
    .normalize("NFD")
    .replace(EARLY_TONE, "$1$3$2")
    .normalize("NFC")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?([^\p{L}\p{N}_\s]) ?/gu, "$1");
  return matchCase ? text : text.toLowerCase().replace(/([\p{L}\p{N}_])\.$/u, "$1");
}

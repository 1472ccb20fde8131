// Stored work on a variant, made fit for the present build.

import { DECIMAL_SIGN } from "../course.js";
import { accepts } from "../grading/rational.js";
import { readNumber } from "../grading/reading.js";
import { ticks } from "../lists.js";
import { asTable } from "./store.js";

/** @import { Answer, Entry, Part, PartState, Stored, Variant, Work } from "../types.js" */

/**
 * Keeps whatever still applies: a part's entries go only if its numbers or keys have changed.
 * @param {unknown} stored
 * @param {Variant} variant
 * @returns {Work}
 */
export function restoredWork(stored, variant) {
  const found = asTable(stored);
  const saved = found.stamp === variant.firstStamp ? fromFormat1(found, variant) : found;
  const work = { stamp: variant.stamp, entries: asTable(null), parts: asTable(null) };
  if (saved.stamp !== variant.stamp) return work;
  for (const part of variant.parts) {
    const state = asTable(asTable(saved.parts)[part.id]);
    if (state.stamp === partStamp(part)) {
      work.parts[part.id] = { ...state, basis: state.basis && asEntries(state.basis) };
      for (const { id } of part.answers) work.entries[id] = asEntry(asTable(saved.entries)[id]);
    } else if (state.draft) {
      work.parts[part.id] = { stamp: partStamp(part), draft: state.draft };
    }
  }
  return work;
}

/**
 * Whether stored work, in either format, holds anything of the student's.
 * @param {unknown} stored
 */
export function hasEntries(stored) {
  const { entries, parts } = asTable(stored);
  return (
    Object.values(asTable(entries)).some((entry) => Object.keys(entry ?? {}).length > 0) ||
    Object.values(asTable(parts)).some((state) => state?.draft || state?.mark)
  );
}

/** @param {Part} part */
export function partStamp(part) {
  return part.answers.map((answer) => answer.stamp).join();
}

/**
 * @param {unknown} stored
 * @returns {Entry}
 */
function asEntry(stored) {
  const fields = Object.entries(asTable(stored));
  return Object.fromEntries(fields.filter(([, value]) => typeof value === "string"));
}

/** @param {unknown} stored */
function asEntries(stored) {
  return Object.fromEntries(Object.entries(asTable(stored)).map(([id, e]) => [id, asEntry(e)]));
}

/**
 * Format 1 kept a number as bare text, ticks as positions, and a part's state under `flags`.
 * @param {Stored} stored
 * @param {Variant} variant
 * @returns {Stored}
 */
function fromFormat1(stored, variant) {
  const work = { stamp: variant.stamp, entries: asTable(null), parts: asTable(null) };
  for (const part of variant.parts) {
    const flags = asTable(asTable(stored.flags)[part.id]);
    work.parts[part.id] = { ...flags, stamp: partStamp(part) };
    for (const answer of part.answers) {
      work.entries[answer.id] = entryOfFormat1(asTable(stored.entries)[answer.id], answer, flags);
    }
  }
  return work;
}

/**
 * @param {unknown} stored
 * @param {Answer} answer
 * @param {PartState} flags
 * @returns {Entry}
 */
function entryOfFormat1(stored, answer, flags) {
  if (Array.isArray(stored)) {
    if (answer.type !== "choice") return ticks(stored);
    return ticks(answer.options.filter((o) => stored.includes(o.firstId)).map((o) => o.id));
  }
  if (answer.type !== "number" || typeof stored !== "string" || !stored) return {};
  // The decimal sign was not kept. An entry that was right had the one that makes it so.
  const right = readNumber({ text: stored }, answer).find(({ value }) =>
    accepts(answer.key, value),
  );
  return { text: stored, point: flags.solved && right ? right.point : DECIMAL_SIGN };
}

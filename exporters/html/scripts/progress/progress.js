// What a student has achieved. Each question has its own record, so tabs never overwrite each other.

import { course } from "../course.js";
import { Sheet } from "../grading/sheet.js";
import { asTable, store, variantIndex } from "./store.js";

/** @import { Answer, Entry, Part, Question, Variant } from "../types.js" */

export const MARKS = ["right", "corrected", "wrong"]; // corrected: right after a miss or the solution

export const progress = {
  /** @param {Question} question */
  read(question) {
    return store.read(`question/${question.id}`);
  },

  /**
   * @param {Question} question
   * @param {object} fields
   */
  change(question, fields) {
    store.change(`question/${question.id}`, fields);
  },

  /**
   * @param {Question} question
   * @param {Part} part
   * @param {string} mark
   */
  mark(question, part, mark) {
    this.change(question, { marks: { ...asTable(this.read(question).marks), [part.id]: mark } });
  },

  /**
   * The worst mark so far, and how many of the question's present parts have one.
   * @param {Question} question
   */
  standing(question) {
    const stored = asTable(this.read(question).marks);
    const ids = question.parts.length ? question.parts : Object.keys(stored);
    const marks = ids.map((id) => stored[id]).filter((mark) => MARKS.includes(mark));
    const worst = MARKS.findLast((mark) => marks.includes(mark));
    const isAnswered = marks.length > 0 && marks.length >= question.parts.length;
    const state = worst === "right" && !isAnswered ? "started" : (worst ?? "new");
    return { state, done: marks.length, isAnswered, isMissed: MARKS.indexOf(worst ?? "") > 0 };
  },

  missed() {
    return course.questions.filter((question) => this.standing(question).isMissed);
  },

  /**
   * The variant after the last one handed out, so that numbers repeat only once all are used.
   * @param {Question} question
   * @param {number} [current]
   */
  freshIndex(question, current) {
    /** @param {number} index */
    const next = (index) => (index + 1) % question.variants;
    let index = next(variantIndex(question, this.read(question).latest));
    if (index === current) index = next(index);
    this.change(question, { latest: index });
    return index;
  },
};

/** Work on one variant: the entries, and for each part whether it was checked, missed or solved. */
export class Attempt extends Sheet {
  /**
   * @param {Question} question
   * @param {Variant} variant
   */
  constructor(question, variant) {
    const work = Attempt.stored(question, variant);
    super(variant, work.entries);
    this.question = question;
    this.flags = work.flags;
  }

  /**
   * @param {Question} question
   * @param {Variant} variant
   */
  static stored(question, variant) {
    const work = asTable(progress.read(question).work);
    const { entries, flags } = work.stamp === variant.stamp ? work : {};
    return { entries: asTable(entries), flags: asTable(flags) };
  }

  /** @param {Question} question */
  static discard(question) {
    progress.change(question, { work: null });
  }

  /** @param {Part} part */
  state(part) {
    return asTable(this.flags[part.id]);
  }

  /**
   * @param {Part} part
   * @param {Answer} answer
   * @param {Entry} entry
   */
  enter(part, answer, entry) {
    this.entries.set(answer.id, entry);
    this.save(part, { checked: false });
  }

  /**
   * The first right answer settles the mark, so that trying the other options costs nothing.
   * @param {Part} part
   */
  check(part) {
    const outcome = this.outcome(part);
    const { missed, solved } = this.state(part);
    if (outcome !== "incomplete" && (!solved || part.open)) {
      const credit = missed && !part.open ? "corrected" : "right";
      progress.mark(this.question, part, outcome === "wrong" ? "wrong" : credit);
    }
    this.save(part, {
      checked: true,
      missed: missed || outcome === "wrong",
      solved: solved || outcome === "right",
    });
  }

  /**
   * @param {Part} part
   * @param {object} changes
   */
  save(part, changes) {
    this.flags[part.id] = { ...this.state(part), ...changes };
    const { entries, flags } = Attempt.stored(this.question, this.variant);
    flags[part.id] = this.flags[part.id];
    for (const answer of part.answers) entries[answer.id] = this.entry(answer);
    progress.change(this.question, { work: { stamp: this.variant.stamp, entries, flags } });
  }
}

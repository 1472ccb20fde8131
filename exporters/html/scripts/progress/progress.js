// What a student has achieved. Each question has its own record, so tabs never overwrite each other.

import { course } from "../course.js";
import { asTable, store, variantIndex } from "./store.js";
import { hasEntries } from "./work.js";

/** @import { Part, Question } from "../types.js" */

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
   * A mark that was earned later stands, as when a test is counted after it ran out.
   * @param {Question} question
   * @param {Part} part
   * @param {string} mark
   * @param {number} [time]
   */
  mark(question, part, mark, time = Date.now()) {
    const { marks, times } = this.read(question);
    const latest = asTable(times)[part.id];
    if (time < latest && latest <= Date.now()) return;
    this.change(question, {
      marks: { ...asTable(marks), [part.id]: mark },
      times: { ...asTable(times), [part.id]: time },
    });
  },

  /**
   * @param {Question} question
   * @param {Part} part
   * @returns {unknown}
   */
  markOf(question, part) {
    return asTable(this.read(question).marks)[part.id];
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
   * The variant that was last open. Format 1 knew that for one question alone.
   * @param {Question} question
   */
  currentIndex(question) {
    const { current, latest } = this.read(question);
    const place = store.read("place");
    return variantIndex(question, current ?? (place.id === question.id ? place.index : latest));
  },

  /**
   * The variants that hold work.
   * @param {Question} question
   */
  workedIndices(question) {
    const stored = Object.entries(asTable(this.read(question).variants));
    const indices = stored.filter(([, work]) => hasEntries(work)).map(([index]) => Number(index));
    return indices.filter((index) => index < question.variants);
  },

  /**
   * The next variant in turn that has not been worked on or tested, if there is one.
   * @param {Question} question
   * @param {boolean} [isRetry]
   */
  freshIndex(question, isRetry = false) {
    const { latest, tested } = this.read(question);
    const start = variantIndex(question, latest) + 1;
    const turn = Array.from(
      { length: question.variants },
      (_, n) => (start + n) % question.variants,
    );
    const [current, worked] = [this.currentIndex(question), this.workedIndices(question)];
    const others = turn.filter((index) => index !== current && index !== tested);
    const lastResort =
      turn.find((index) => index !== (isRetry ? (tested ?? current) : current)) ?? 0;
    const index = others.find((other) => !worked.includes(other)) ?? others[0] ?? lastResort;
    this.change(question, { latest: index });
    return index;
  },
};

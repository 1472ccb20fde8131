// Practice on one variant: its entries, the state of its parts, and the marks that they earn.

import { Sheet } from "../grading/sheet.js";
import { earnsCredit } from "../grading/verdicts.js";
import { progress } from "./progress.js";
import { asTable } from "./store.js";
import { hasEntries, partStamp, restoredWork } from "./work.js";

/** @import { Answer, Entry, Part, PartState, Question, Variant, Work } from "../types.js" */

export class Attempt extends Sheet {
  /**
   * @param {Question} question
   * @param {number} index
   * @param {Variant} variant
   */
  constructor(question, index, variant) {
    const work = storedWork(question, index, variant);
    super(variant, work.entries);
    this.question = question;
    this.index = index;
    this.states = work.parts;
  }

  /**
   * @param {Part} part
   * @returns {PartState}
   */
  state(part) {
    return this.states[part.id] ?? {};
  }

  /**
   * A checked part is judged by the earlier entries of that moment, so its verdict keeps its mark.
   * @param {Part} part
   */
  asChecked(part) {
    const { basis } = this.state(part);
    if (!basis) return this;
    const own = part.answers.map((answer) => [answer.id, this.entry(answer)]);
    return new Sheet(this.variant, { ...basis, ...Object.fromEntries(own) });
  }

  /**
   * @param {Part} part
   * @param {Answer} answer
   * @param {Entry} entry
   */
  enter(part, answer, entry) {
    const { missed, mark } = this.state(part);
    this.entries.set(answer.id, entry);
    this.save(part, { checked: false, missed: missed || mark === "wrong" });
  }

  /**
   * Also credits the later parts that were wrong only for want of this entry.
   * @param {Part} part
   */
  check(part) {
    this.judge(part);
    for (const later of this.variant.parts.slice(this.variant.parts.indexOf(part) + 1)) {
      const wasWrong =
        this.state(later).checked && this.asChecked(later).outcome(later) === "wrong";
      if (wasWrong && earnsCredit(this.outcome(later))) this.judge(later);
    }
  }

  /**
   * The first right answer settles the mark, so that trying the other options costs nothing.
   * @param {Part} part
   */
  judge(part) {
    const outcome = this.outcome(part);
    let { missed, solved, mark } = this.state(part);
    if (outcome !== "incomplete" && (!solved || part.open)) {
      const credit = missed && !part.open ? "corrected" : "right";
      mark = outcome === "wrong" ? "wrong" : credit;
      progress.mark(this.question, part, mark);
    }
    const basis = carriedAnswers(part).length ? Object.fromEntries(this.entries) : undefined;
    this.save(part, { checked: true, solved: solved || outcome === "right", mark, basis });
  }

  /**
   * Whether the part's mark is a miss that the work on this page does not show.
   * @param {Part} part
   */
  wasMissedElsewhere(part) {
    const mark = progress.markOf(this.question, part);
    const { mark: own, checked } = this.state(part);
    return (mark === "wrong" || mark === "corrected") && (own ? own !== mark : !checked);
  }

  /**
   * Reads afresh, so that the parts that another tab has saved are kept.
   * @param {Part} part
   * @param {PartState} changes
   */
  save(part, changes) {
    this.states[part.id] = { ...this.state(part), ...changes, stamp: partStamp(part) };
    const work = storedWork(this.question, this.index, this.variant);
    work.parts[part.id] = this.states[part.id];
    for (const answer of part.answers) work.entries[answer.id] = this.entry(answer);
    this.store(work, this.setAside);
  }

  /** The work that "Start over" last cleared away. */
  get setAside() {
    const { setAside } = asTable(asTable(progress.read(this.question).variants)[this.index]);
    return restoredWork(setAside, this.variant);
  }

  startOver() {
    const work = storedWork(this.question, this.index, this.variant);
    this.store(restoredWork(null, this.variant), hasEntries(work) ? work : this.setAside);
  }

  /** What was done since is set aside in turn. */
  undoStartOver() {
    this.store(this.setAside, storedWork(this.question, this.index, this.variant));
  }

  /**
   * @param {Work} work
   * @param {Work} setAside
   */
  store(work, setAside) {
    const variants = asTable(progress.read(this.question).variants);
    variants[this.index] = hasEntries(setAside) ? { ...work, setAside } : work;
    progress.change(this.question, { variants });
  }
}

/**
 * The ids of the answers that this part's errors can be carried from.
 * @param {Part} part
 */
export function carriedAnswers(part) {
  const carriers = part.answers.flatMap((answer) => {
    if (answer.type === "choice") return answer.options.map((option) => option.carry);
    return answer.type === "number" ? answer.carry : [];
  });
  return carriers.flatMap((carry) => carry?.from ?? []);
}

/**
 * Format 1 kept the work on one variant, under `work`.
 * @param {Question} question
 * @param {number} index
 * @param {Variant} variant
 */
function storedWork(question, index, variant) {
  const { variants, work } = progress.read(question);
  return restoredWork(asTable(variants)[index] ?? work, variant);
}

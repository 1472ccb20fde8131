// A timed mock test: its draw, its stored state and its score.

import { course, LoadError, loadVariant, questionsById } from "../course.js";
import { Sheet } from "../grading/sheet.js";
import { earnsCredit, marked } from "../grading/verdicts.js";
import { shuffled, sum } from "../lists.js";
import { progress } from "./progress.js";
import { asTable, store, variantIndex } from "./store.js";
import { hasEntries, partStamp, restoredWork } from "./work.js";

/** @import { Answer, Entry, Question, Stored, TestItem } from "../types.js" */

export const LONGEST_TEST_MINUTES = 600;

export function testableQuestions() {
  return course.questions.filter((question) => question.graded > 0);
}

/**
 * One from each chapter in turn, so that the score says something about every chapter.
 * @param {Question[]} pool
 * @param {number} count
 */
export function drawQuestions(pool, count) {
  const piles = shuffled(course.chapters).map(({ number }) =>
    shuffled(pool.filter((question) => question.chapter === number)),
  );
  const dealt = piles.flatMap((pile) => pile.map((question, round) => ({ question, round })));
  const drawn = dealt.sort((a, b) => a.round - b.round).slice(0, count);
  return pool.filter((question) => drawn.some((card) => card.question === question));
}

/**
 * Once a test is handed in nobody can be asked: an unclear entry gets the benefit of the
 * doubt, and an unfinished one its share.
 */
class TestSheet extends Sheet {
  /**
   * @override
   * @param {Answer} answer
   * @param {Entry} [entry]
   */
  verdict(answer, entry) {
    const verdict = super.verdict(answer, entry);
    if (verdict.status === "unfinished") return marked(verdict.share, { pieces: verdict.pieces });
    return verdict.atBest ?? verdict;
  }
}

export class MockTest {
  /** @param {Stored} stored */
  constructor({ items, started, deadline, ended }) {
    // Questions that a rebuild has removed drop out.
    /** @type {TestItem[]} */
    this.items = Array.from(items, asTable).flatMap(({ id, index }) => {
      const question = questionsById.get(id);
      return question?.graded ? { question, index: variantIndex(question, index) } : [];
    });
    this.started = Number(started);
    this.deadline = Number(deadline);
    this.ended = Number.isFinite(ended) ? Number(ended) : null;
  }

  static load() {
    const stored = store.read("test");
    const isWhole =
      Array.isArray(stored.items) && [stored.started, stored.deadline].every(Number.isFinite);
    const test = isWhole ? new MockTest(stored) : null;
    return test?.items.length ? test : null;
  }

  /**
   * @param {Question[]} questions
   * @param {number} minutes
   */
  static start(questions, minutes) {
    const items = questions.map(({ id, variants, textbook }) => {
      const first = Number(textbook); // the textbook's answers may be known by heart
      return { id, index: first + Math.floor(Math.random() * (variants - first)) };
    });
    for (const [n, { index }] of items.entries()) progress.change(questions[n], { tested: index });
    store.write("test", { items, started: Date.now(), deadline: Date.now() + 60_000 * minutes });
  }

  get isRunning() {
    return this.ended === null && this.secondsLeft > 0;
  }

  get secondsLeft() {
    return Math.max(0, Math.ceil((this.deadline - Date.now()) / 1000));
  }

  /**
   * @param {TestItem} item
   * @returns {unknown}
   */
  work({ question }) {
    return asTable(store.read("test").work)[question.id];
  }

  /** @param {TestItem} item */
  isAnswered(item) {
    return hasEntries(this.work(item));
  }

  /** @param {TestItem} item */
  async sheet(item) {
    const variant = await loadVariant(item.question, item.index);
    return new TestSheet(variant, restoredWork(this.work(item), variant).entries);
  }

  /**
   * @param {TestItem} item
   * @param {Sheet} sheet
   */
  save({ question }, { variant, entries }) {
    const stored = MockTest.load();
    if (!stored?.isRunning || stored.started !== this.started) return;
    const parts = Object.fromEntries(variant.parts.map((p) => [p.id, { stamp: partStamp(p) }]));
    const work = { stamp: variant.stamp, entries: Object.fromEntries(entries), parts };
    store.change("test", { work: { ...asTable(store.read("test").work), [question.id]: work } });
  }

  end() {
    this.ended ??= Math.min(Date.now(), this.deadline);
    store.change("test", { ended: this.ended });
    return this.ended;
  }

  /** Once the test is over, fixes its scores for good and enters its marks as of its end. */
  async settle() {
    if (this.isRunning || store.read("test").scores) return;
    const ended = this.end();
    const sheets = await Promise.all(this.items.map((item) => this.sheet(item)));
    const { started, marked: isEntered } = store.read("test");
    if (started !== this.started) return; // another tab has begun a new test
    const scores = asTable(null);
    for (const [n, { question }] of this.items.entries()) {
      if (!isEntered) markProgress(question, sheets[n], ended);
      scores[question.id] = scoreOf(sheets[n]);
    }
    store.change("test", { marked: true, scores });
  }

  /** By question id, from 0 to 1. A question that a rebuild has removed still counts. */
  get scores() {
    const stored = Object.entries(asTable(store.read("test").scores));
    return new Map(stored.map(([id, score]) => [id, Number(score) || 0]));
  }
}

/** Counts a test that ran out while another page was open. Offline, that waits for the next page. */
export async function settleMockTest() {
  try {
    await MockTest.load()?.settle();
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
  }
}

/**
 * @param {Question} question
 * @param {Sheet} sheet
 * @param {number} time
 */
function markProgress(question, sheet, time) {
  for (const part of gradedParts(sheet)) {
    if (part.answers.some((answer) => sheet.verdict(answer).status !== "blank")) {
      progress.mark(question, part, earnsCredit(sheet.outcome(part)) ? "right" : "wrong", time);
    }
  }
}

/** @param {Sheet} sheet */
export function gradedParts(sheet) {
  return sheet.variant.parts.filter((part) => !part.open);
}

/**
 * A part's weight is shared equally among its answers.
 * @param {Sheet} sheet
 */
export function scoreOf(sheet) {
  const parts = gradedParts(sheet);
  const earned = parts.map(({ answers, weight }) => {
    return (weight * sum(answers.map((answer) => sheet.verdict(answer).share))) / answers.length;
  });
  return sum(earned) / sum(parts.map((part) => part.weight));
}

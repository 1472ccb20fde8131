// The score of a mock test by chapter, and the review of its questions.

import { course, say } from "../course.js";
import { notice } from "../fields/frame.js";
import { echo } from "../grading/echo.js";
import { Rational } from "../grading/rational.js";
import { sum } from "../lists.js";
import { el, icon, link, meter } from "../page/dom.js";
import { scoreOf } from "../progress/mock-test.js";
import { progress } from "../progress/progress.js";
import { hasEntries } from "../progress/work.js";
import { chapterHeading, listRow } from "./home-view.js";
import { clockTime, testBar, testPaper } from "./mock-sitting-view.js";
import { partFields, solution } from "./parts.js";
import { questionHeading } from "./question-view.js";
import { retryLink } from "./retry.js";

/** @import { MockTest } from "../progress/mock-test.js" */
/** @import { Chapter, Part, TestItem, TestResult } from "../types.js" */

/** @param {{score: number}[]} results */
function points(results) {
  const earned = sum(results.map((result) => result.score));
  return `${echo(Rational.parse(earned.toFixed(2)))}/${results.length}`;
}

/** @param {{score: number}[]} results */
function scoreMeter(results) {
  return meter({
    name: "right",
    share: sum(results.map((result) => result.score)) / results.length,
  });
}

/** @param {MockTest} test */
export async function resultView(test) {
  await test.settle();
  const { scores } = test;
  const results = test.items.map((item) => ({ ...item, score: scores.get(item.question.id) ?? 0 }));
  const all = [...scores.values()].map((score) => ({ score }));
  const ended = test.ended ?? test.deadline;
  const time = clockTime(Math.max(0, Math.round((ended - test.started) / 1000)));
  const missed = progress.missed().length;
  const summary = el(
    "div",
    { class: "card summary" },
    el("p", { class: "score" }, points(all)),
    scoreMeter(all),
    el(
      "p",
      { class: "format" },
      say(ended < test.deadline ? "mock.time_taken" : "mock.time_up", { time }),
    ),
    missed > 0 && retryLink(missed),
    link("", "#/test", icon("clock"), say("mock.another")),
  );
  const chapters = course.chapters.map((chapter) => chapterResult(chapter, results));
  return el(
    "div",
    { class: "home" },
    el("div", { class: "overview" }, el("h1", {}, say("mock.result")), summary),
    el("div", { class: "chapters" }, chapters),
  );
}

/**
 * @param {Chapter} chapter
 * @param {TestResult[]} all
 */
function chapterResult(chapter, all) {
  const results = all.filter(({ question }) => question.chapter === chapter.number);
  if (!results.length) return null;
  const rows = results.map((result) => {
    const state = { 0: "wrong", 1: "right" }[result.score] ?? "started";
    const number = all.indexOf(result) + 1;
    const facts = [
      say("mock.position", { number, total: all.length }),
      say("mock.points", { points: points([result]) }),
    ];
    return listRow(
      `#/test/${number}`,
      state,
      result.question.title,
      facts.map((fact) => el("span", {}, fact)),
    );
  });
  const score = el(
    "span",
    { class: "tally" },
    el("span", {}, say("mock.points", { points: points(results) })),
    scoreMeter(results),
  );
  return el(
    "section",
    { class: "card chapter" },
    el("div", { class: "chapter-head" }, chapterHeading(chapter), score),
    el("ul", {}, rows),
  );
}

/**
 * @param {MockTest} test
 * @param {TestItem} item
 */
export async function reviewView(test, item) {
  const sheet = await test.sheet(item);
  /** @param {Part} part */
  function body(part) {
    const fields = partFields(sheet, part, () => {});
    fields.show(sheet);
    const answers = el("fieldset", { disabled: true }, fields.prompt, fields.nodes);
    return [answers, solution(part)];
  }
  /** @param {string} style */
  const result = (style) => link(style, "#/test/result", say("mock.result"));
  const isLast = item === test.items.at(-1);
  const position = { number: test.items.indexOf(item) + 1, total: test.items.length };
  const score = test.scores.get(item.question.id) ?? 0;
  const isLost =
    test.isAnswered(item) && !hasEntries({ entries: Object.fromEntries(sheet.entries) });
  return [
    el(
      "div",
      { class: "test-head" },
      el("strong", {}, say("mock.position", position)),
      el("strong", {}, say("mock.points", { points: points([{ score }]) })),
    ),
    questionHeading(item.question),
    (isLost || Math.abs(scoreOf(sheet) - score) > 1e-9) && notice("changed", say("mock.changed")),
    testPaper(sheet, body),
    testBar(test, item, !isLast && result(""), result("primary next")),
  ];
}

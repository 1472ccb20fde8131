// The score of a mock test by chapter, and the review of its questions.
"use strict";

function points(results) {
  const earned = sum(results.map((result) => result.score));
  return `${echo(Rational.parse(earned.toFixed(2)))}/${results.length}`;
}

function scoreMeter(results) {
  return meter(["right", sum(results.map((result) => result.score)) / results.length]);
}

async function resultView(test) {
  const results = await test.results();
  const time = clockTime(Math.max(0, Math.round((test.ended - test.started) / 1000)));
  const missed = progress.missed().length;
  const summary = el(
    "div",
    { class: "card summary" },
    el("p", { class: "score" }, points(results)),
    scoreMeter(results),
    el(
      "p",
      { class: "format" },
      say(test.ended < test.deadline ? "mock.time_taken" : "mock.time_up", { time }),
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

async function reviewView(test, item) {
  const sheet = await test.sheet(item);
  function body(part) {
    const fields = partFields(sheet, part, () => {});
    fields.show(true);
    const answers = el("fieldset", { disabled: true }, fields.nodes);
    return [answers, solution(part)];
  }
  const result = (style) => link(style, "#/test/result", say("mock.result"));
  const isLast = item === test.items.at(-1);
  return [
    questionHeading(item.question),
    testPaper(sheet, body),
    testBar(test, item, !isLast && result(""), result("primary next")),
  ];
}

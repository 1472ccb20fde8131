// Sitting a mock test, and its result.
"use strict";

const LAST_SECONDS = 60;

/** `page` is a question's number, "result", or nothing for the form. */
function mockView(page) {
  const test = MockTest.load();
  const item = test?.items[page - 1];
  if (test?.isRunning) return item ? sittingView(test, item) : redirect("#/test/1");
  if (!test) return page ? redirect("#/test") : mockSetupView();
  if (page === "result") return resultView(test);
  if (test.ended === null || (page && !item)) return redirect("#/test/result");
  return item ? reviewView(test, item) : mockSetupView();
}

/** The graded parts, each after what it must know of the open parts that are left out. */
function testPaper(sheet, body) {
  const recaps = [];
  const bodies = sheet.variant.parts.flatMap((part) => {
    if (!part.open) return el("div", {}, recaps.splice(0), prose(part.prompt), body(part));
    recaps.push(prose(part.recap));
    return [];
  });
  return paper(sheet.variant, bodies);
}

async function sittingView(test, item) {
  const sheet = await test.sheet(item);
  const numbers = el("nav", { class: "numbers-grid", "aria-label": say("mock.overview") });
  const showNumbers = () => fill(numbers, test.items.map((other) => numberLink(test, other, item)));
  function body(part) {
    const fields = partFields(sheet, part, (answer, entry) => {
      sheet.entries.set(answer.id, entry);
      test.save(item, sheet);
      fields.show(false);
      showNumbers();
    });
    fields.show(false);
    return fields.nodes;
  }
  showNumbers();
  const handIn = (style) => button(style, () => askToHandIn(test), say("mock.hand_in"));
  const position = { number: test.items.indexOf(item) + 1, total: test.items.length };
  return [
    el("div", { class: "test-head" }, el("h1", {}, say("mock.position", position)), countdown(test), handIn("small")),
    testPaper(sheet, body),
    numbers,
    testBar(test, item, givensButton(sheet.variant), handIn("primary next")),
  ];
}

function numberLink(test, item, current) {
  const number = test.items.indexOf(item) + 1;
  const isAnswered = test.isAnswered(item);
  return el(
    "a",
    { href: `#/test/${number}`, class: isAnswered && "answered", "aria-current": item === current && "page" },
    number,
    isAnswered && spoken(say("mock.answered")),
  );
}

function testBar(test, item, middle, last) {
  const number = test.items.indexOf(item) + 1;
  return el(
    "nav",
    { class: "bar", "aria-label": say("quiz.questions") },
    number > 1 && link("", `#/test/${number - 1}`, icon("back"), spoken(say("quiz.previous"))),
    middle,
    number < test.items.length ? link("primary next", `#/test/${number + 1}`, say("quiz.next"), icon("forward")) : last,
  );
}

function askToHandIn(test) {
  const done = test.items.filter((item) => test.isAnswered(item)).length;
  const detail = el("p", {}, say("mock.hand_in_detail", { done, total: test.items.length }));
  function run() {
    test.end();
    location.hash = "#/test/result";
  }
  showDialog(say("mock.hand_in"), detail, { label: say("mock.hand_in"), run });
}

function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts from the stored deadline, so neither a reload nor a sleeping phone gains time. */
function countdown(test) {
  const time = el("span", { role: "timer", "aria-label": say("mock.time_left") });
  const warning = el("span", { class: "spoken", role: "status" });
  const node = el("p", { class: "countdown" }, icon("clock"), time, warning);
  function show() {
    const isLate = node.classList.toggle("late", test.secondsLeft <= LAST_SECONDS);
    time.textContent = clockTime(test.secondsLeft);
    if (isLate && !warning.firstChild) fill(warning, say("mock.last_minute"));
  }
  const ticker = setInterval(() => {
    const isOver = !MockTest.load()?.isRunning;
    if (isOver || !node.isConnected) clearInterval(ticker);
    if (isOver && node.isConnected) redirect("#/test/result");
    show();
  }, 500);
  show();
  return node;
}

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
    el("p", { class: "format" }, say(test.ended < test.deadline ? "mock.time_taken" : "mock.time_up", { time })),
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
    const facts = [say("mock.position", { number, total: all.length }), say("mock.points", { points: points([result]) })];
    return listRow(`#/test/${number}`, state, result.question.title, facts.map((fact) => el("span", {}, fact)));
  });
  const score = el("span", { class: "tally" }, el("span", {}, say("mock.points", { points: points(results) })), scoreMeter(results));
  return el("section", { class: "card chapter" }, el("div", { class: "chapter-head" }, chapterHeading(chapter), score), el("ul", {}, rows));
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
  return [questionHeading(item.question), testPaper(sheet, body), testBar(test, item, !isLast && result(""), result("primary next"))];
}

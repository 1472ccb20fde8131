// Sitting a mock test.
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
  const showNumbers = () =>
    fill(
      numbers,
      test.items.map((other) => numberLink(test, other, item)),
    );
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
    el(
      "div",
      { class: "test-head" },
      el("h1", {}, say("mock.position", position)),
      countdown(test),
      handIn("small"),
    ),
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
    {
      href: `#/test/${number}`,
      class: isAnswered && "answered",
      "aria-current": item === current && "page",
    },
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
    number < test.items.length
      ? link("primary next", `#/test/${number + 1}`, say("quiz.next"), icon("forward"))
      : last,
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

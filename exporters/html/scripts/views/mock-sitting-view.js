// Sitting a mock test.

import { say } from "../course.js";
import { button, el, fill, icon, link, prose, showDialog, spoken } from "../page/dom.js";
import { redirect } from "../page/navigation.js";
import { gradedParts, MockTest } from "../progress/mock-test.js";
import { givensButton, paper, partFields } from "./parts.js";

/** @import { Sheet } from "../grading/sheet.js" */
/** @import { Content, Part, TestItem } from "../types.js" */

const LAST_SECONDS = 60;

/**
 * The graded parts, each after what it must know of the open parts that are left out.
 * @param {Sheet} sheet
 * @param {(part: Part) => Content} body
 */
export function testPaper(sheet, body) {
  /** @type {Content[]} */
  const recaps = [];
  const bodies = sheet.variant.parts.flatMap((part) => {
    if (!part.open) return el("div", {}, recaps.splice(0), body(part));
    recaps.push(prose(part.recap));
    return [];
  });
  return paper(sheet.variant, bodies);
}

/**
 * @param {MockTest} test
 * @param {TestItem} item
 */
export async function sittingView(test, item) {
  const sheet = await test.sheet(item);
  const numbers = el("nav", { class: "numbers-grid", "aria-label": say("mock.overview") });
  const showNumbers = () =>
    fill(
      numbers,
      test.items.map((other) => numberLink(test, other, item)),
    );
  /** @param {Part} part */
  function body(part) {
    const fields = partFields(sheet, part, (answer, entry) => {
      sheet.entries.set(answer.id, entry);
      test.save(item, sheet);
      fields.show(null);
      showNumbers();
    });
    fields.show(null);
    return [fields.prompt, fields.nodes];
  }
  showNumbers();
  /** @param {string} style */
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
    testBar(test, item, givensButton(sheet.variant, gradedParts(sheet)), handIn("primary next")),
  ];
}

/**
 * @param {MockTest} test
 * @param {TestItem} item
 * @param {TestItem} current
 */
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

/**
 * @param {MockTest} test
 * @param {TestItem} item
 * @param {Content} middle
 * @param {Content} last
 */
export function testBar(test, item, middle, last) {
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

/** @param {MockTest} test */
function askToHandIn(test) {
  const done = test.items.filter((item) => test.isAnswered(item)).length;
  const detail = el("p", {}, say("mock.hand_in_detail", { done, total: test.items.length }));
  function run() {
    test.end();
    location.hash = "#/test/result";
  }
  showDialog(say("mock.hand_in"), detail, { label: say("mock.hand_in"), run });
}

/** @param {number} seconds */
export function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Counts from the stored deadline, so neither a reload nor a sleeping phone gains time.
 * @param {MockTest} test
 */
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

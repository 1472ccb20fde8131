// The course by chapter, with filters and progress.

import { chapterName, course, questionsById, say } from "../course.js";
import {
  button,
  el,
  fill,
  find,
  icon,
  link,
  meter,
  showDialog,
  spoken,
  uniqueId,
} from "../page/dom.js";
import { questionAddress, redraw } from "../page/navigation.js";
import { MockTest, testableQuestions } from "../progress/mock-test.js";
import { MARKS, progress } from "../progress/progress.js";
import { store } from "../progress/store.js";
import { filterChoices, filteredQuestions, filterMenu } from "./filters.js";
import { questionFacts } from "./question-view.js";
import { retryLink } from "./retry.js";

/** @import { Chapter, Content, Question } from "../types.js" */

const FEW_CHAPTERS = 3; // more than this get shortcuts
/** @type {Record<string, string>} */
const STATE_ICONS = { right: "right", corrected: "again", wrong: "wrong" };

export function homeView() {
  const list = el("div", { class: "chapters" });
  const count = el("p", { class: "spoken", role: "status" });
  const overview = el("div", { class: "overview" });
  function showList() {
    fill(overview, el("h1", {}, course.title), summaryCard());
    const listed = filteredQuestions();
    const chapters = course.chapters.filter((c) => listed.some((q) => q.chapter === c.number));
    const cards = chapters.map((chapter) => chapterCard(chapter, listed));
    const empty = !cards.length && el("p", { class: "card empty" }, say("quiz.no_match"));
    fill(list, cards.length > FEW_CHAPTERS && chapterShortcuts(chapters, cards), cards, empty);
    fill(count, say("quiz.listed", { count: listed.length }));
  }
  showList();
  const filters = Object.entries(filterChoices()).map((filter) => filterMenu(...filter, showList));
  return el(
    "div",
    { class: "home" },
    overview,
    el("div", {}, el("div", { class: "filters" }, filters), count, list, resetButton()),
  );
}

/** @param {Question[]} questions */
function tally(questions) {
  const answered = questions.map((q) => progress.standing(q)).filter((s) => s.isAnswered);
  /** @param {string} state */
  const share = (state) => answered.filter((s) => s.state === state).length / questions.length;
  return el(
    "span",
    { class: "tally" },
    el("span", {}, say("quiz.answered", { done: answered.length, total: questions.length })),
    meter(...MARKS.map((state) => ({ name: state, share: share(state) }))),
  );
}

function summaryCard() {
  const missed = progress.missed().length;
  return el(
    "div",
    { class: "card summary" },
    tally(course.questions),
    resumeLink(),
    missed > 0 && retryLink(missed),
    testableQuestions().length > 0 &&
      link(
        "",
        "#/test",
        icon("clock"),
        say(MockTest.load()?.isRunning ? "mock.resume" : "mock.title"),
      ),
    !store.isWorking && el("p", { class: "format" }, say("quiz.unsaved")),
  );
}

/** Back to the last question while it is unfinished, or on to the next that is, within the filters. */
function resumeLink() {
  const last = questionsById.get(store.read("place").id);
  const start = last ? course.questions.indexOf(last) : 0;
  const order = [...course.questions.slice(start), ...course.questions.slice(0, start)];
  const listed = new Set(filteredQuestions());
  const question = order.find((next) => listed.has(next) && !progress.standing(next).isAnswered);
  if (!question) return null;

  const words = el(
    "span",
    {},
    say(last ? "quiz.resume" : "quiz.start"),
    el("small", {}, question.title),
  );
  return link("primary resume", questionAddress(question), words, icon("forward"));
}

/**
 * @param {Chapter[]} chapters
 * @param {HTMLDetailsElement[]} cards
 */
function chapterShortcuts(chapters, cards) {
  const shortcuts = chapters.map(({ number }, position) => {
    function onclick() {
      cards[position].open = true;
      cards[position].scrollIntoView();
      find(cards[position], "summary").focus();
    }
    const name = chapterName(number);
    return el("button", { type: "button", "aria-label": name, title: name, onclick }, number);
  });
  const label = el("p", { id: uniqueId() }, say("quiz.go_to"));
  return el("nav", { class: "numbers-grid", "aria-labelledby": label.id }, label, shortcuts);
}

/** @param {Chapter} chapter */
export function chapterHeading({ number, title }) {
  return el(
    "h2",
    {},
    el("span", { class: "eyebrow" }, say("term.chapter", { number })),
    " ",
    title,
  );
}

/**
 * @param {Chapter} chapter
 * @param {Question[]} listed
 */
function chapterCard(chapter, listed) {
  const { number } = chapter;
  /** @param {Question} question */
  const inChapter = (question) => question.chapter === number;
  const rows = listed.filter(inChapter).map(questionRow);
  const open = store.read("folded")[number] !== true;
  const onclick = () => store.change("folded", { [number]: card.open });
  /** @type {HTMLDetailsElement} */
  const card = el(
    "details",
    { class: "card chapter", open },
    el(
      "summary",
      { class: "chapter-head", onclick },
      chapterHeading(chapter),
      icon("down"),
      tally(course.questions.filter(inChapter)),
    ),
    el("ul", {}, rows),
  );
  return card;
}

/** @param {Question} question */
function questionRow(question) {
  const { state, done, isAnswered } = progress.standing(question);
  const partsDone = say("quiz.parts_done", { done, total: question.parts.length });
  const facts = [questionFacts(question), done > 0 && !isAnswered && el("span", {}, partsDone)];
  const status = spoken(say(`quiz.state_${state}`));
  return listRow(questionAddress(question), state, question.title, [facts, status]);
}

/**
 * @param {string} href
 * @param {string} state
 * @param {string} title
 * @param {Content} facts
 */
export function listRow(href, state, title, facts) {
  const row = el(
    "a",
    { href, "data-state": state },
    el("span", { class: `dot ${state}` }, STATE_ICONS[state] && icon(STATE_ICONS[state])),
    el("span", {}, el("span", { class: "title" }, title), el("span", { class: "facts" }, facts)),
  );
  return el("li", {}, row);
}

function resetButton() {
  function run() {
    store.clear();
    redraw();
  }
  const ask = () =>
    showDialog(say("quiz.reset"), el("p", {}, say("quiz.reset_detail")), {
      label: say("quiz.erase"),
      run,
    });
  return el("div", { class: "small-print" }, button("quiet", ask, say("quiz.reset")));
}

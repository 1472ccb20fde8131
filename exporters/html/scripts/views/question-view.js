// The page of one question, and the round of questions that were missed.

import { chapterName, course, loadVariant, questionsById, say } from "../course.js";
import { button, el, find, icon, link, spoken } from "../page/dom.js";
import { messageView, questionAddress, redirect, redraw } from "../page/navigation.js";
import { Attempt, progress } from "../progress/progress.js";
import { store, variantIndex } from "../progress/store.js";
import { filteredQuestions } from "./filters.js";
import { givensButton, paper, practicePart } from "./parts.js";

/** @import { Content, Part, Question, Variant } from "../types.js" */

/** @param {Question} question */
export function questionFacts(question) {
  const { kind, number, difficulty, activity } = question;
  const isNumbered = kind === "exercise" && number !== null;
  return [
    el(
      "span",
      { class: kind },
      isNumbered ? say("term.exercise", { number }) : say(`kind.${kind}`),
    ),
    el("span", {}, say(`difficulty.${difficulty}`)),
    activity && el("span", {}, say(`activity.${activity}`)),
  ];
}

/**
 * @param {Question} question
 * @param {...Content} more
 */
export function questionHeading(question, ...more) {
  return el(
    "div",
    { class: "heading" },
    el("p", { class: "eyebrow" }, chapterName(question.chapter)),
    el("h1", {}, question.title),
    el("p", { class: "facts" }, questionFacts(question), more),
  );
}

/**
 * `section` is "q", or "retry" when Next is to lead to the next missed question.
 * @param {string} section
 * @param {string} id
 * @param {string} position
 */
export async function questionView(section, id, position) {
  const question = questionsById.get(id);
  if (!question) return messageView("quiz.not_found");
  const index = variantIndex(question, Number(position));
  const variant = await loadVariant(question, index);
  const attempt = new Attempt(question, variant);
  const parts = variant.parts.map((part) => practicePart(attempt, part, afterCheck));
  const bar = questionBar(section, question, index, variant);
  /** @param {Part} [checked] */
  function afterCheck(checked) {
    for (const { part, refresh } of parts) {
      if (part === checked || part.answers.some((answer) => "carry" in answer && answer.carry))
        refresh();
    }
    const isDone = variant.parts.every((part) => attempt.state(part).solved);
    find(bar, ".next").classList.toggle("primary", isDone);
  }
  const startOver = () => {
    Attempt.discard(question);
    redraw();
  };
  afterCheck();
  store.write("place", { id, index });
  return [
    questionHeading(question, numbersLabel(question, index)),
    paper(
      variant,
      parts.map((part) => part.node),
    ),
    el(
      "div",
      { class: "small-print" },
      button("quiet", startOver, icon("again"), say("quiz.start_over")),
      question.variants > 1 && el("span", {}, say("term.variant", { id: variant.id })),
    ),
    bar,
  ];
}

/**
 * @param {Question} question
 * @param {number} index
 */
function numbersLabel(question, index) {
  if (question.variants === 1) return null;
  const isTextbook = question.textbook && index === 0;
  const number = question.textbook ? index : index + 1;
  return el(
    "span",
    { class: "numbers" },
    say(isTextbook ? "quiz.textbook" : "quiz.set", { number }),
  );
}

/**
 * @param {string} section
 * @param {Question} question
 * @param {number} index
 * @param {Variant} variant
 */
function questionBar(section, question, index, variant) {
  const [previous, next] = neighbours(question);
  const onward =
    section === "retry"
      ? questionAddress(question, 0, "retry-after")
      : next && questionAddress(next);
  function renew() {
    location.hash = questionAddress(question, progress.freshIndex(question, index), section);
  }
  return el(
    "nav",
    { class: "bar", "aria-label": say("quiz.questions") },
    section === "q" &&
      previous &&
      link("", questionAddress(previous), icon("back"), spoken(say("quiz.previous"))),
    givensButton(variant),
    question.variants > 1 && button("renew", renew, icon("dice"), say("quiz.new_numbers")),
    link("next", onward ?? "#/", say(onward ? "quiz.next" : "quiz.contents"), icon("forward")),
  );
}

/**
 * The questions before and after this one, among those that the filters let through.
 * @param {Question} question
 */
function neighbours(question) {
  const listed = filteredQuestions();
  const order = listed.includes(question) ? listed : course.questions;
  const position = order.indexOf(question);
  return [order[position - 1], order[position + 1]];
}

/**
 * Goes to the first missed question after the given one, cleared and with new numbers.
 * @param {string} afterId
 */
export function retryView(afterId) {
  const missed = progress.missed();
  const after = course.questions.findIndex(({ id }) => id === afterId);
  const question = missed.find((candidate) => course.questions.indexOf(candidate) > after);
  if (!question) {
    const again = missed.length > 0 && retryLink(missed.length);
    return messageView(again ? "quiz.round_over" : "quiz.nothing_missed", again);
  }
  Attempt.discard(question);
  return redirect(questionAddress(question, progress.freshIndex(question), "retry"));
}

/** @param {number} count */
export function retryLink(count) {
  return link(
    "",
    "#/retry",
    icon("again"),
    say("quiz.retry"),
    el("span", { class: "count" }, count),
  );
}

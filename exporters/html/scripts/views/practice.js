// A part to practise: its check, hint and solution.

import { say } from "../course.js";
import { disclosure, el, icon, prose } from "../page/dom.js";
import { carriedAnswers } from "../progress/attempt.js";
import { partFields, partLetter, solution } from "./parts.js";

/** @import { Attempt } from "../progress/attempt.js" */
/** @import { Content, Part, Variant } from "../types.js" */

/**
 * `onCheck` lets the other parts follow: their verdicts may rest on this one's entries.
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {(part: Part) => void} onCheck
 */
export function practicePart(attempt, part, onCheck) {
  const fields = partFields(attempt, part, (answer, entry) => {
    attempt.enter(part, answer, entry);
    refresh();
  });
  const missed = el("p", { class: "missed" }, icon("again"), say("quiz.missed_before"));
  function refresh() {
    missed.hidden = !attempt.wasMissedElsewhere(part);
    fields.show(attempt.state(part).checked ? attempt.asChecked(part) : null);
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt.check(part);
    onCheck(part);
    showFirstFault(node);
  }
  const body = (part.open ? openBody : gradedBody)(attempt, part, fields.nodes);
  const node = el(
    "form",
    { onsubmit },
    missed,
    fields.prompt,
    buildsOn(attempt.variant, part),
    body,
  );
  refresh();
  return { node, part, refresh };
}

/**
 * @param {Variant} variant
 * @param {Part} part
 */
function buildsOn(variant, part) {
  const ids = carriedAnswers(part);
  const letters = variant.parts.flatMap((other, position) =>
    other !== part && other.answers.some(({ id }) => ids.includes(id)) ? partLetter(position) : [],
  );
  const words = say("quiz.builds_on", { parts: letters.join(", ") });
  return letters.length > 0 && el("p", { class: "format builds-on" }, icon("carried"), words);
}

/** @param {Element} form */
function showFirstFault(form) {
  const fault =
    form.querySelector(':is(.option, .row)[data-status="wrong"]') ??
    form.querySelector(".notice:not(.right)");
  (fault ?? form.querySelector(".notice"))?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {Content} fields
 */
function gradedBody(attempt, part, fields) {
  const [hintPanel, solutionPanel] = [el("div"), el("div")];
  function reveal() {
    attempt.save(part, { missed: true });
    return solution(part);
  }
  const actions = el(
    "div",
    { class: "actions" },
    el("button", { class: "button primary" }, say("quiz.check")),
    hintButton(part, hintPanel),
    disclosure(solutionPanel, reveal, icon("solution"), say("term.solution")),
  );
  return [fields, actions, hintPanel, solutionPanel];
}

/**
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {Content} rubric
 */
function openBody(attempt, part, rubric) {
  const [hintPanel, markingPanel] = [el("div"), el("div")];
  const { draft, checked } = attempt.state(part);
  /** @type {HTMLTextAreaElement} */
  const notes = el(
    "textarea",
    {
      rows: 3,
      placeholder: say("quiz.draft"),
      "aria-label": say("quiz.your_answer"),
      oninput: () => attempt.save(part, { draft: notes.value }),
    },
    typeof draft === "string" && draft,
  );
  const marking = () => [
    part.steps.length > 0 && solution(part),
    rubric,
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button primary" }, say("quiz.save_marking")),
    ),
  ];
  const compare = disclosure(
    markingPanel,
    marking,
    icon("solution"),
    say(part.steps.length ? "quiz.compare" : "quiz.mark_myself"),
  );
  compare.classList.remove("quiet");
  if (checked) compare.click();
  const actions = el("div", { class: "actions" }, compare, hintButton(part, hintPanel));
  return [notes, actions, hintPanel, markingPanel];
}

/**
 * @param {Part} part
 * @param {HTMLElement} panel
 */
function hintButton(part, panel) {
  const hint = () => el("div", { class: "panel hint" }, prose(part.hint));
  return part.hint && disclosure(panel, hint, icon("hint"), say("term.hint"));
}

// A box to type in, with the echo of how its entry is read and a keypad for touch screens.

import { say } from "../course.js";
import { isMiss } from "../grading/verdicts.js";
import { button, el, fill, find, prose, uniqueId } from "../page/dom.js";
import { nameOf } from "../page/naming.js";

/** @import { Entry, Field, OnEntry, TypedAnswer, Typing, Verdict } from "../types.js" */

const LONGEST_ENTRY = 400;

/**
 * @param {TypedAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @param {Typing} typing
 * @returns {Field}
 */
export function typedField(answer, entry, onEntry, typing) {
  const label = prose(answer.label);
  const format = el("p", { class: "format", id: uniqueId() }, answer.format);
  const unit = el("span", { class: "unit", id: uniqueId() }, answer.unit);
  const reading = el("p", { class: "reading", id: uniqueId() });
  const verdictBox = el("div", { role: "status" });
  /** @type {HTMLInputElement} */
  const input = el("input", {
    type: "text",
    inputmode: typing.keys.length ? "decimal" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: LONGEST_ENTRY,
    value: entry.text,
    placeholder: say("quiz.your_answer"),
    "aria-label": nameOf(label) || say("quiz.your_answer"),
    "aria-describedby": [unit.id, format.id, reading.id].join(" "),
    oninput: enter,
    onfocus: showKeypad,
  });
  const box = el("label", { class: `entry ${answer.type}-entry` }, input, unit);
  const node = el(
    "div",
    { class: "field" },
    label,
    format,
    box,
    reading,
    keypad(input, typing.keys),
    verdictBox,
  );

  function enter() {
    entry = input.value ? typing.entry(input.value) : {};
    onEntry(entry);
  }

  /** @param {string} text */
  function retype(text) {
    input.value = text;
    input.focus();
    enter();
  }

  /** It outlasts the focus, or the button under a finger would move away. */
  function showKeypad() {
    for (const other of node.closest(".part")?.querySelectorAll(".typing") ?? []) {
      if (other.matches(".apart")) other.classList.remove("typing");
    }
    node.classList.add("typing");
  }

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    const status = verdict?.status ?? "";
    node.classList.toggle(
      "typing",
      !verdict && (input === document.activeElement || node.matches(".typing")),
    );
    node.dataset.status = box.dataset.status = status;
    input.setAttribute("aria-invalid", String(isMiss(status) || status === "unreadable"));
    fill(reading, typing.echo(entry, verdict, retype));
    fill(verdictBox, verdict && typing.notice(entry, verdict));
  }
  return { node, box, show };
}

/**
 * Takes a field's box out, to stand in a sentence or a grid. Its echo and verdict stay.
 * @param {HTMLElement} node
 * @param {HTMLElement} box
 */
export function detachedBox(node, box) {
  node.classList.add("apart");
  find(box, "input").removeAttribute("placeholder");
  return box;
}

/**
 * @param {HTMLInputElement} input
 * @param {string[]} signs
 */
function keypad(input, signs) {
  /** @param {string} text */
  function insert(text) {
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
    input.dispatchEvent(new Event("input"));
  }
  function switchKeyboard() {
    input.inputMode = input.inputMode === "text" ? "decimal" : "text";
    switcher.textContent = input.inputMode === "text" ? "123" : "abc";
    input.blur(); // a phone changes its keyboard only at the next focus
    input.focus();
  }
  const switcher = button("", switchKeyboard, "abc");
  const keys = signs.map((text) => button("", () => insert(text), text));
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // keeps the keyboard up
  return (
    keys.length > 0 &&
    el("div", { class: "keypad", onmousedown }, keys, signs.includes("(") && switcher)
  );
}

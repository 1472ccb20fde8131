// A blank for a number, with the echo of how it is read.

import { course, DECIMAL_SIGN, say } from "../course.js";
import { echo } from "../grading/echo.js";
import { dwarfsUnit } from "../grading/number.js";
import { readNumber } from "../grading/reading.js";
import { button, el, fill, prose, uniqueId } from "../page/dom.js";
import { nameOf } from "../page/naming.js";
import { notice } from "./notice.js";

/** @import { Entry, Field, NumberAnswer, OnEntry, Reading, Verdict } from "../types.js" */

const LONGEST_ENTRY = 400;
const KEYPAD = ["−", "/", "×10^", "%"]; // what a phone's number pad lacks

/**
 * @param {NumberAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function numberField(answer, entry, onEntry) {
  const label = prose(answer.label);
  const format = el("p", { class: "format", id: uniqueId() }, answer.format);
  const unit = el("span", { class: "unit", id: uniqueId() }, answer.unit);
  const reading = el("p", { class: "reading", id: uniqueId() });
  const verdictBox = el("div", { role: "status" });
  /** @type {HTMLInputElement} */
  const input = el("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: LONGEST_ENTRY,
    value: entry.text,
    placeholder: say("quiz.your_answer"),
    "aria-label": nameOf(label) || say("quiz.your_answer"),
    "aria-describedby": [unit.id, format.id, reading.id].join(" "),
    oninput: () => enter(input.value),
    onfocus: () => node.classList.add("typing"),
  });
  const box = el("label", { class: "entry" }, input, unit);
  const node = el(
    "div",
    { class: "field" },
    label,
    format,
    box,
    reading,
    keypad(input),
    verdictBox,
  );

  /** @param {string} text */
  function retype(text) {
    input.value = text;
    input.focus();
    enter(text);
  }

  /** @param {string} text */
  function enter(text) {
    entry = text ? { text, point: DECIMAL_SIGN } : {};
    onEntry(entry);
  }

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    const readings = readNumber(entry, answer);
    // The keypad outlasts the focus, or the button under a finger would move away.
    node.classList.toggle(
      "typing",
      !verdict && (input === document.activeElement || node.matches(".typing")),
    );
    node.dataset.status = verdict?.status ?? "";
    input.setAttribute(
      "aria-invalid",
      String(["wrong", "unreadable"].includes(verdict?.status ?? "")),
    );
    fill(reading, readingLine(answer, readings, verdict, retype));
    fill(verdictBox, verdict && numberNotice(answer, verdict, readings));
  }
  return { node, show };
}

/** @param {HTMLInputElement} input */
function keypad(input) {
  /** @param {string} text */
  function insert(text) {
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
    input.dispatchEvent(new Event("input"));
  }
  const keys = KEYPAD.map((text) => button("", () => insert(text), text));
  return el("div", { class: "keypad", onmousedown: (event) => event.preventDefault() }, keys);
}

/**
 * How the entry was read, with a button for each reading that the student may have meant.
 * @param {NumberAnswer} answer
 * @param {Reading[]} readings
 * @param {Verdict | null} verdict
 * @param {(text: string) => void} retype
 */
function readingLine(answer, readings, verdict, retype) {
  /** @param {Reading} reading */
  const shown = ({ value }) => ({ number: echo(value, answer.unit) });
  /** @param {Reading} reading */
  const offer = (reading) =>
    button("small", () => retype(reading.spelled ?? ""), say("quiz.i_mean", shown(reading)));
  if (verdict?.status === "unclear") return readings.map(offer);
  const taken = verdict?.reading ?? readings[0];
  const others = verdict ? [] : readings.slice(1);
  const isCount = answer.decimals === null && answer.digits === null;
  if (!taken) return !isCount && el("span", { class: "examples" }, say("quiz.examples"));
  const reminder =
    !verdict && dwarfsUnit(taken.value, answer) && el("strong", {}, unitWanted(answer));
  return [el("span", {}, say("quiz.read_as", shown(taken))), others.map(offer), reminder];
}

/** @param {NumberAnswer} answer */
function unitWanted({ unit }) {
  return say("quiz.unit_wanted", { unit });
}

/**
 * @param {NumberAnswer} answer
 * @param {Verdict} verdict
 * @param {Reading[]} readings
 */
function numberNotice(answer, verdict, readings) {
  const { status, mistake, earlier, eitherWay, isProportion, isRescaled } = verdict;
  const [first, second] = readings.map(({ value }) => echo(value, answer.unit));
  const values = earlier?.map((own) => own.shown).join(`${course.words.numbers.list_sign} `);
  const remarks = [
    status === "unclear" && say("quiz.unclear_detail", { first, second }),
    status === "unreadable" && say("quiz.unreadable_detail"),
    status === "unreadable" && answer.unit && say("quiz.unit_detail", { unit: answer.unit }),
    earlier && say("quiz.carried_detail", { values }),
    (isRescaled || status === "other_unit") && unitWanted(answer),
    status === "wrong" && eitherWay && say("quiz.either_way", { first, second }),
    isProportion && say("quiz.in_percent"),
  ];
  const paragraphs = remarks.map((remark) => remark && el("p", {}, remark));
  return notice(status, say(`quiz.${status}`), paragraphs, prose(mistake?.feedback ?? ""));
}

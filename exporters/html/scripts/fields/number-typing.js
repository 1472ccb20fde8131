// Typing a number.

import { DECIMAL_SIGN, say } from "../course.js";
import { echo } from "../grading/echo.js";
import { dwarfsUnit } from "../grading/number.js";
import { readNumber } from "../grading/reading.js";
import { button, el } from "../page/dom.js";
import { verdictNotice } from "./frame.js";

/** @import { NumberAnswer, Reading, Typing, Verdict } from "../types.js" */

/**
 * @param {NumberAnswer} answer
 * @returns {Typing}
 */
export function numberTyping(answer) {
  return {
    keys: ["−", "/", "×10^", "%"],
    entry: (text) => ({ text, point: DECIMAL_SIGN }),
    echo: (entry, verdict, retype) =>
      readingLine(answer, readNumber(entry, answer), verdict, retype),
    notice: (entry, verdict) => numberNotice(answer, verdict, readNumber(entry, answer)),
  };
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
  const { status, eitherWay, isProportion, isRescaled } = verdict;
  const [first, second] = readings.map(({ value }) => echo(value, answer.unit));
  return verdictNotice(
    verdict,
    "quiz.blank",
    status === "unclear" && say("quiz.unclear_detail", { first, second }),
    status === "unreadable" && say("quiz.unreadable_detail"),
    status === "unreadable" && answer.unit && say("quiz.unit_detail", { unit: answer.unit }),
    (isRescaled || status === "other_unit") && unitWanted(answer),
    status === "wrong" && eitherWay && say("quiz.either_way", { first, second }),
    isProportion && say("quiz.in_percent"),
  );
}

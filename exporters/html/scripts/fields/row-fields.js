// Rows that each take one pick: true or false for a statement, a target for a prompt.

import { say } from "../course.js";
import { el, fill, icon, prose, uniqueId } from "../page/dom.js";
import { nameOf } from "../page/naming.js";
import { controlGroup, pieceMark, shownPiece, verdictNotice } from "./frame.js";
import { inShownOrder, optionLetter } from "./option-fields.js";

/** @import { ClusterAnswer, Entry, Field, MatchingAnswer, OnEntry, PickRow, Tile, Verdict } from "../types.js" */

/** @typedef {{ id: string, label: string, name: string }} RowPick */

/**
 * @param {ClusterAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function clusterField(answer, entry, onEntry) {
  const picks = ["true", "false"].map((id) => ({
    id,
    label: say(`term.${id}`),
    name: say(`term.${id}`),
  }));
  return rowsField(answer, entry, onEntry, picks, []);
}

/**
 * A menu cannot show formulas or pictures, so the targets are listed, and picked by letter.
 * @param {MatchingAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function matchingField(answer, entry, onEntry) {
  const targets = inShownOrder(answer.targets);
  const picks = targets.map(({ id, text }, position) => {
    const label = optionLetter(position);
    return { id, label, name: `${label}. ${nameOf(prose(text))}` };
  });
  return rowsField(answer, entry, onEntry, picks, targets);
}

/**
 * @param {ClusterAnswer | MatchingAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @param {RowPick[]} picks
 * @param {Tile[]} targets
 * @returns {Field}
 */
function rowsField(answer, entry, onEntry, picks, targets) {
  const rows = answer.rows.map((row, position) => {
    const number =
      answer.type === "cluster" ? `${optionLetter(position).toLowerCase()})` : `${position + 1}.`;
    return pickRow(row, number, picks, entry[row.id], (id) => {
      entry = { ...entry, [row.id]: id };
      onEntry(entry);
    });
  });
  const listed = targets.map(({ text }, position) =>
    el("li", {}, el("b", {}, `${optionLetter(position)}.`), prose(text)),
  );
  const verdictBox = el("div", { role: "status" });
  const node = controlGroup(
    answer,
    listed.length > 0 && el("ul", { class: "targets" }, listed),
    rows.map((row) => row.node),
    verdictBox,
  );

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const [position, row] of rows.entries()) {
      const target = targets.find(({ id }) => id === entry[answer.rows[position].id]);
      row.show(shownPiece(verdict, position)?.status ?? "", target);
    }
    fill(verdictBox, verdict && verdictNotice(verdict, "quiz.unpicked"));
  }
  return { node, show };
}

/**
 * @param {PickRow} row
 * @param {string} number
 * @param {RowPick[]} picks
 * @param {string | undefined} picked
 * @param {(id: string) => void} onPick
 */
function pickRow(row, number, picks, picked, onPick) {
  const [name, text] = [uniqueId(), prose(row.text)];
  const buttons = picks.map((pick) =>
    el(
      "label",
      { class: "pick" },
      el("input", {
        type: "radio",
        name,
        checked: pick.id === picked,
        "aria-label": pick.name,
        onchange: () => onPick(pick.id),
      }),
      el("span", { "aria-hidden": "true" }, pick.label),
    ),
  );
  const [chosen, mark] = [el("div", { class: "chosen" }), el("span", { class: "row-mark" })];
  const feedback = el("div", { class: "feedback" });
  const node = el(
    "div",
    { class: "row" },
    el("div", { class: "row-text" }, el("b", {}, number), text),
    el(
      "div",
      { class: "picks", role: "radiogroup", "aria-label": `${number} ${nameOf(text)}` },
      buttons,
      mark,
    ),
    chosen,
    feedback,
  );

  /**
   * @param {string} status
   * @param {Tile} [target]
   */
  function show(status, target) {
    node.dataset.status = status;
    fill(chosen, target && [icon("carried"), prose(target.text)]);
    fill(mark, pieceMark(status));
    fill(feedback, status === "wrong" && prose(row.feedback));
  }
  return { node, show };
}

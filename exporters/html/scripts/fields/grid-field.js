// A vector or a matrix, with a box for each entry.

import { say } from "../course.js";
import { cellEntry } from "../grading/sheet.js";
import { el, fill } from "../page/dom.js";
import { controlGroup, shownPiece, verdictNotice } from "./frame.js";
import { detachedBox } from "./typed-field.js";

/** @import { Entry, Field, GridAnswer, OnEntry, TypedAnswer, Verdict } from "../types.js" */

/**
 * Under the grid stands the echo of the box last typed in, and whatever stops a box being marked.
 * @param {GridAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @param {(cell: TypedAnswer, entry: Entry, onEntry: OnEntry) => Field} cellField
 * @returns {Field}
 */
export function gridField(answer, entry, onEntry, cellField) {
  const entries = answer.cells.map((_, position) => cellEntry(entry, position));
  const cells = answer.cells.map((cell, position) => {
    const place = {
      row: Math.floor(position / answer.columns) + 1,
      column: (position % answer.columns) + 1,
    };
    const isVector = [1, answer.cells.length].includes(answer.columns);
    const label = isVector
      ? say("quiz.component", { number: position + 1 })
      : say("quiz.cell", place);
    return cellField({ ...cell, label, format: "" }, entries[position], (typed) => {
      entries[position] = typed;
      const fields = entries.flatMap((own, n) =>
        Object.entries(own).map(([name, text]) => [`${n}.${name}`, text]),
      );
      onEntry(Object.fromEntries(fields));
    });
  });
  const boxes = cells.map(({ node, box }) => box && detachedBox(node, box));
  for (const { node } of cells) node.classList.replace("field", "cell");
  const grid = el("div", { class: "grid", style: `--columns: ${answer.columns}` }, boxes);
  const verdictBox = el("div", { role: "status" });
  const node = controlGroup(
    answer,
    el("div", { class: "table" }, grid),
    cells.map((cell) => cell.node),
    verdictBox,
  );

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const [position, cell] of cells.entries()) {
      const piece = shownPiece(verdict, position);
      cell.show(piece);
      // The box's colour says the rest.
      cell.node.hidden = piece !== null && ["right", "wrong", "blank"].includes(piece.status);
    }
    fill(verdictBox, verdict && verdictNotice(verdict, "quiz.untyped"));
  }
  return { node, show };
}

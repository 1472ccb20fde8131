// Steps to put in order, by buttons that move one up or down: these suit keys and fingers alike.

import { say } from "../course.js";
import { el, fill, icon, prose } from "../page/dom.js";
import { nameOf } from "../page/naming.js";
import { controlGroup, pieceMark, shownPiece, verdictNotice } from "./frame.js";

/** @import { Entry, Field, OnEntry, OrderingAnswer, Verdict } from "../types.js" */

/**
 * @param {OrderingAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function orderingField(answer, entry, onEntry) {
  const steps = answer.tiles.map((tile) => {
    const text = prose(tile.text);
    const mark = el("span", { class: "row-mark" });
    const moves = [-1, 1].map((by) => {
      const name = say(by < 0 ? "quiz.move_up" : "quiz.move_down", { step: nameOf(text) });
      const attributes = { type: "button", class: "button move", "aria-label": name };
      return el(
        "button",
        { ...attributes, onclick: () => move(tile.id, by) },
        icon(by < 0 ? "up" : "down"),
      );
    });
    return { id: tile.id, mark, moves, node: el("li", { class: "row step" }, text, mark, moves) };
  });
  const order = [...steps].sort((a, b) => Number(entry[a.id] ?? 0) - Number(entry[b.id] ?? 0));
  const list = el(
    "ol",
    { class: "order" },
    order.map((step) => step.node),
  );
  const news = el("p", { class: "spoken", role: "status" });
  const verdictBox = el("div", { role: "status" });
  const node = controlGroup(answer, list, news, verdictBox);

  /**
   * The neighbour is what moves in the page, so that the pressed button keeps the focus.
   * @param {string} id
   * @param {number} by
   */
  function move(id, by) {
    const from = order.findIndex((step) => step.id === id);
    const [step, neighbour] = [order[from], order[from + by]];
    if (!neighbour) return;
    [order[from], order[from + by]] = [neighbour, step];
    step.node[by < 0 ? "after" : "before"](neighbour.node);
    step.node.scrollIntoView({ block: "nearest" });
    fill(news, say("quiz.moved", { number: from + by + 1, total: order.length }));
    onEntry(Object.fromEntries(order.map((placed, position) => [placed.id, String(position)])));
  }

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const [position, step] of steps.entries()) {
      const status = shownPiece(verdict, position)?.status ?? "";
      step.node.dataset.status = status;
      fill(step.mark, pieceMark(status));
      step.moves[0].setAttribute("aria-disabled", String(step === order[0]));
      step.moves[1].setAttribute("aria-disabled", String(step === order.at(-1)));
    }
    fill(verdictBox, verdict && verdictNotice(verdict, "quiz.unmoved"));
  }
  return { node, show };
}

// What all verdicts share.

import { sum } from "../lists.js";

/** @import { Status, Verdict } from "../types.js" */

/**
 * Right, partly right or wrong, by the share.
 * @param {number} share
 * @param {Partial<Verdict>} [details]
 * @returns {Verdict}
 */
export function marked(share, details = {}) {
  const status = share === 1 ? "right" : share > 0 ? "partial" : "wrong";
  return { status, share, ...details };
}

/**
 * For an entry that cannot be marked as it stands.
 * @param {Status} status
 * @param {Partial<Verdict>} [details]
 * @returns {Verdict}
 */
export function unmarked(status, details = {}) {
  return { status, share: 0, ...details };
}

/** @param {string} status */
export function isMiss(status) {
  return status === "wrong" || status === "partial";
}

/** @param {string} status */
export function earnsCredit(status) {
  return status === "right" || status === "carried";
}

/**
 * Each piece earns an equal share, unless `share` says otherwise. It is marked once all can be.
 * @param {Verdict[]} pieces
 * @param {number} [share]
 * @returns {Verdict}
 */
export function ofPieces(pieces, share = sum(pieces.map((piece) => piece.share)) / pieces.length) {
  if (pieces.every(({ status }) => status === "blank")) return unmarked("blank");
  const isWhole = pieces.every(({ status }) => earnsCredit(status) || isMiss(status));
  return isWhole ? marked(share, { pieces }) : unmarked("unfinished", { share, pieces });
}

// A verdict in words.

import { el, icon } from "../page/dom.js";

/** @import { Content } from "../types.js" */

/** @type {Record<string, string>} */
const NOTICE_ICONS = { right: "right", wrong: "wrong", carried: "carried" };

/**
 * @param {string} status
 * @param {string} headline
 * @param {...Content} details
 */
export function notice(status, headline, ...details) {
  const text = el("div", {}, el("strong", {}, headline), details);
  return el("div", { class: `notice ${status}` }, icon(NOTICE_ICONS[status] ?? "note"), text);
}

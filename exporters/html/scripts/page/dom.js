// Small builders of elements. Only `prose` takes HTML, and only what the build has escaped.

import { say } from "../course.js";
import { nameOf } from "./naming.js";

/** @import { Attributes, Content, Html } from "../types.js" */

/** @type {Record<string, string>} */
const ICONS = {
  back: "m14 6-6 6 6 6",
  forward: "m10 6 6 6-6 6",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  right: "m5.5 12.5 4.5 4.5 8.5-9.5",
  wrong: "m7 7 10 10M17 7 7 17",
  again: "M19 12a7 7 0 1 1-2.5-5.4M17.5 3v4.5H13",
  carried: "M6 5v5a4 4 0 0 0 4 4h9m-4-4 4 4-4 4",
  note: "M12 6v7m0 4.5v.5",
  hint: "M9.5 20h5M9 16.5c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7z",
  solution: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2zv13",
  givens: "M5 7h14M5 12h14M5 17h8",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 4v4l3 2",
  moon: "M20 14a8.2 8.2 0 1 1-10-10 7 7 0 0 0 10 10z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v2m0 14v2m9-9h-2M5 12H3m15.4-6.4L17 7M7 17l-1.4 1.4m12.8 0L17 17M7 7 5.6 5.6",
};
let lastId = 0;

/**
 * `on…` attributes are listeners. Attributes and children that are false or null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Content} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, children);
}

/**
 * @template {Element} Parent
 * @param {Parent} node
 * @param {...Content} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...flattened(children));
  return node;
}

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function flattened(content) {
  if (Array.isArray(content)) return content.flatMap(flattened);
  if (typeof content === "number") return [String(content)];
  return content ? [content] : [];
}

/**
 * An element that the page is known to have.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function find(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * @param {Html} html
 * @param {Attributes} [attributes]
 */
export function prose(html, attributes = {}) {
  if (!html) return null;
  const node = Object.assign(el("div", { class: "prose", ...attributes }), { innerHTML: html });
  for (const heading of node.querySelectorAll("th:has(math)")) heading.ariaLabel = nameOf(heading);
  return node;
}

/** @param {string} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `icon icon-${name}`);
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

/**
 * @param {string} style
 * @param {() => unknown} onclick
 * @param {...Content} children
 */
export function button(style, onclick, ...children) {
  return el("button", { type: "button", class: `button ${style}`, onclick }, children);
}

/**
 * @param {string} style
 * @param {string} href
 * @param {...Content} children
 */
export function link(style, href, ...children) {
  return el("a", { class: `button ${style}`, href }, children);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {...Content} options
 */
export function menu(label, attributes, ...options) {
  const select = el("select", { id: uniqueId(), ...attributes }, options);
  return el("div", { class: "menu" }, el("label", { for: select.id }, label), select, icon("down"));
}

/**
 * Words for screen readers alone.
 * @param {string} words
 */
export function spoken(words) {
  return el("span", { class: "spoken" }, words);
}

export function uniqueId() {
  return `id-${++lastId}`;
}

/**
 * A bar of segments, each with a class for its colour. The same figures always stand beside it.
 * @param {...{name: string, share: number}} segments
 */
export function meter(...segments) {
  const bars = segments.map(({ name, share }) =>
    el("span", { class: name, style: `width: ${100 * share}%` }),
  );
  return el("span", { class: "meter" }, bars);
}

/**
 * A button that puts `content()` into the panel and takes it out again.
 * @param {HTMLElement} panel
 * @param {() => Content} content
 * @param {...Content} label
 */
export function disclosure(panel, content, ...label) {
  const control = button("quiet", toggle, label);
  control.setAttribute("aria-expanded", "false");
  panel.id = uniqueId();
  control.setAttribute("aria-controls", panel.id);
  function toggle() {
    fill(panel, !panel.firstChild && content());
    control.setAttribute("aria-expanded", String(Boolean(panel.firstChild)));
    if (panel.firstChild) bringIntoView(panel);
  }
  return control;
}

/**
 * A modal dialog. With `action`, it offers that and Cancel; otherwise just Close.
 * @param {string} title
 * @param {Content} content
 * @param {{label: string, run: () => void}} [action]
 */
export function showDialog(title, content, action) {
  const close = () => dialog.close();
  function confirm() {
    close();
    action?.run();
  }
  const heading = el("h2", { id: uniqueId() }, title);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    {
      "aria-labelledby": heading.id,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && close(),
    },
    el("div", { class: "dialog-body", tabindex: 0 }, heading, content),
    el(
      "div",
      { class: "actions" },
      button("", close, say(action ? "quiz.cancel" : "quiz.close")),
      action && button("primary", confirm, action.label),
    ),
  );
  find(document, "main").append(dialog);
  dialog.showModal();
}

/**
 * Scrolls as little as shows the node, or its start if it is taller than most of the screen.
 * @param {HTMLElement} node
 */
function bringIntoView(node) {
  const isTall = node.offsetHeight > 0.7 * innerHeight;
  const isLow = node.getBoundingClientRect().top > innerHeight / 2;
  if (!isTall || isLow) node.scrollIntoView({ block: isTall ? "start" : "nearest" });
}

/**
 * @param {string} tag
 * @param {...Content} children
 */
export function mathNode(tag, ...children) {
  return fill(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), children);
}

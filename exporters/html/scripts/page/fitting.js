import { el, fill, find, mathNode } from "./dom.js";

/** @import { Content } from "../types.js" */

const RELATIONS = /^[=≈<>≤≥≠≡∼∝→⇒⟹⇔⟺]$/;
const OPERATORS = /^[+−×·⋅]$/;
const SEPARATORS = /^[,;]$/;

/** @param {HTMLElement} root */
export function keepFitted(root) {
  let frame = 0;
  function schedule() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => fit(root));
  }
  new MutationObserver(schedule).observe(root, { childList: true, subtree: true });
  root.addEventListener("load", schedule, { capture: true }); // of a picture
  addEventListener("resize", schedule);
  document.fonts.addEventListener("loadingdone", schedule);
}

/** @param {HTMLElement} root */
function fit(root) {
  /** @param {string} selector */
  const boxes = (selector) => [...root.querySelectorAll(selector)];
  boxes(".display:not(.cut), .formula:not(.cut)").filter(overflows).forEach(cutFormula);
  const scrollers = new Map(
    boxes(".display, .formula, .table, .echo, pre").map((box) => [box, overflows(box)]),
  );
  for (const [box, isWide] of scrollers) {
    box.classList.toggle("scrolls", isWide);
    letKeysScroll(box, isWide);
  }
  for (const box of boxes(".givens")) letKeysScroll(box, box.scrollHeight > box.clientHeight + 1);
}

/**
 * A slanted letter may stick out of an inline formula, which matters only once it fills a line.
 * @param {Element} box
 */
function overflows(box) {
  const line = box.matches(".formula") && box.closest("p, li, .table, .prose");
  return box.scrollWidth > box.clientWidth + 1 && (!line || box.scrollWidth > line.clientWidth);
}

/**
 * @param {Element} box
 * @param {boolean} isNeeded
 */
function letKeysScroll(box, isNeeded) {
  if (isNeeded) box.setAttribute("tabindex", "0");
  else box.removeAttribute("tabindex");
}

/** @param {Element} box */
function cutFormula(box) {
  const math = find(box, "math");
  const isDisplay = box.matches(".display");
  box.classList.add("cut");
  if (isDisplay) fill(box, alignedRows(math) ?? wrappingLine([...math.children]));
  else cutInline(box, math);
}

/**
 * @param {Element} box
 * @param {Element} math
 */
function cutInline(box, math) {
  const [opening, closing] = [math.previousSibling, math.nextSibling];
  const pieces = cutAt([...math.children], (node) => isSign(node, RELATIONS, OPERATORS), "after")
    .flatMap((piece) => cutAt(piece, isGap, "after"))
    .map((piece) => el("span", { class: "formula cut" }, asMath(piece, false)));
  pieces[0].prepend(opening ?? "");
  pieces.at(-1)?.append(closing ?? "");
  box.replaceWith(...pieces);
}

/**
 * The rows of `aligned` or `gathered`, each free to wrap; null for any other formula.
 * @param {Element} math
 */
function alignedRows(math) {
  const [table, ...after] = math.children;
  const isEquations = table.matches('mtable[displaystyle="true"]') && after.length < 2;
  const rows = isEquations ? [...table.children].map((row) => [...row.children]) : [];
  if (!rows.length || rows.some((cells) => cells.length > 2)) return null;
  rows
    .at(-1)
    ?.at(-1)
    ?.append(...after);
  const lines = rows.map((cells) => {
    const line = wrappingLine(cells.flatMap((cell) => [...cell.children]));
    line.classList.toggle("continued", line.querySelector("math > *")?.matches("mo") === true);
    return line;
  });
  return el("span", { class: "rows" }, lines);
}

/**
 * Breaks between clauses if that is enough, then before a relation, then before an operator.
 * @param {Element[]} nodes
 */
function wrappingLine(nodes) {
  /** @param {Content} children */
  const run = (children) => el("span", { class: "run" }, children);
  /** @param {Element[]} side */
  const terms = (side) => cutAt(side, (node) => isSign(node, OPERATORS), "before");
  /** @param {Element[]} clause */
  const sides = (clause) => cutAt(clause, (node) => isSign(node, RELATIONS), "before");
  const clauses = cutAt(nodes, isGap, "after").map((clause) =>
    run(sides(clause).map((side) => run(terms(side).map((term) => asMath(term, true))))),
  );
  return el("span", { class: "run line" }, clauses);
}

/**
 * Signs without space, such as the minus of −3, are no place to break.
 * @param {Element} node
 * @param {...RegExp} kinds
 */
function isSign(node, ...kinds) {
  const isSpaced = node.localName === "mo" && node.getAttribute("rspace") !== "0";
  return isSpaced && kinds.some((kind) => kind.test(node.textContent));
}

/** @param {Element} node */
function isGap(node) {
  return isSign(node, SEPARATORS) || parseFloat(node.getAttribute("width") ?? "") >= 1;
}

/**
 * @param {Element[]} nodes
 * @param {(node: Element) => boolean} isBreak
 * @param {"before" | "after"} side
 */
function cutAt(nodes, isBreak, side) {
  /** @type {Element[][]} */
  const pieces = [[]];
  for (const node of nodes) {
    if (side === "before" && isBreak(node)) pieces.push([]);
    pieces.at(-1)?.push(node);
    if (side === "after" && isBreak(node)) pieces.push([]);
  }
  return pieces.filter((piece) => piece.length);
}

/**
 * @param {Element[]} nodes
 * @param {boolean} isDisplay
 */
function asMath(nodes, isDisplay) {
  const math = mathNode("math");
  math.setAttribute("displaystyle", String(isDisplay));
  // At the edge of a piece, a sign would lose its spacing.
  for (const node of nodes) if (isSign(node, OPERATORS)) node.setAttribute("form", "infix");
  return fill(math, nodes);
}

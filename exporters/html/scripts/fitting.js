// Browsers never break a line inside MathML, so formulas that are too wide are cut into pieces.
// The others stay whole, which is best for screen readers. What is still too wide scrolls.
"use strict";

const RELATIONS = /^[=≈<>≤≥≠≡∼∝→⇒⟹⇔⟺]$/;
const OPERATORS = /^[+−×·⋅]$/;
const SEPARATORS = /^[,;]$/;

function keepFitted(root) {
  let frame;
  function schedule() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => fit(root));
  }
  new MutationObserver(schedule).observe(root, { childList: true, subtree: true });
  root.addEventListener("load", schedule, { capture: true }); // of a picture
  addEventListener("resize", schedule);
  document.fonts.addEventListener("loadingdone", schedule);
}

function fit(root) {
  const boxes = (selector) => [...root.querySelectorAll(selector)];
  boxes(".display:not(.cut), .formula:not(.cut)").filter(overflows).forEach(cutFormula);
  const scrollers = boxes(".display, .formula, .table, pre").map((box) => [box, overflows(box)]);
  for (const [box, isWide] of scrollers) {
    box.classList.toggle("scrolls", isWide);
    letKeysScroll(box, isWide);
  }
  for (const box of boxes(".givens")) letKeysScroll(box, box.scrollHeight > box.clientHeight + 1);
}

/** A slanted letter may stick out of an inline formula, which matters only once it fills a line. */
function overflows(box) {
  const line = box.matches(".formula") && box.closest("p, li, .table, .prose");
  return box.scrollWidth > box.clientWidth + 1 && (!line || box.scrollWidth > line.clientWidth);
}

function letKeysScroll(box, isNeeded) {
  if (isNeeded) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

function cutFormula(box) {
  const math = box.querySelector("math");
  const isDisplay = box.matches(".display");
  box.classList.add("cut");
  if (isDisplay) return fill(box, alignedRows(math) ?? wrappingLine([...math.children]));
  const [opening, closing] = [math.previousSibling, math.nextSibling];
  const pieces = cutAt([...math.children], (node) => isSign(node, RELATIONS, OPERATORS), "after")
    .flatMap((piece) => cutAt(piece, isGap, "after"))
    .map((piece) => el("span", { class: "formula cut" }, asMath(piece, false)));
  pieces[0].prepend(opening ?? "");
  pieces.at(-1).append(closing ?? "");
  box.replaceWith(...pieces);
}

/** The rows of `aligned` or `gathered`, each free to wrap; null for any other formula. */
function alignedRows(math) {
  const [table, ...after] = math.children;
  const isEquations = table.matches('mtable[displaystyle="true"]') && after.length < 2;
  const rows = isEquations ? [...table.children].map((row) => [...row.children]) : [];
  if (!rows.length || rows.some((cells) => cells.length > 2)) return null;
  rows
    .at(-1)
    .at(-1)
    .append(...after);
  const lines = rows.map((cells) => {
    const line = wrappingLine(cells.flatMap((cell) => [...cell.children]));
    line.classList.toggle("continued", line.querySelector("math > *")?.matches("mo") === true);
    return line;
  });
  return el("span", { class: "rows" }, lines);
}

/** Breaks between clauses if that is enough, then before a relation, then before an operator. */
function wrappingLine(nodes) {
  const run = (children) => el("span", { class: "run" }, children);
  const terms = (side) => cutAt(side, (node) => isSign(node, OPERATORS), "before");
  const sides = (clause) => cutAt(clause, (node) => isSign(node, RELATIONS), "before");
  const clauses = cutAt(nodes, isGap, "after").map((clause) =>
    run(sides(clause).map((side) => run(terms(side).map((term) => asMath(term, true))))),
  );
  return el("span", { class: "run line" }, clauses);
}

/** Signs without space, such as the minus of −3, are no place to break. */
function isSign(node, ...kinds) {
  const isSpaced = node.localName === "mo" && node.getAttribute("rspace") !== "0";
  return isSpaced && kinds.some((kind) => kind.test(node.textContent));
}

function isGap(node) {
  return isSign(node, SEPARATORS) || parseFloat(node.getAttribute("width")) >= 1;
}

function cutAt(nodes, isBreak, side) {
  const pieces = [[]];
  for (const node of nodes) {
    if (side === "before" && isBreak(node)) pieces.push([]);
    pieces.at(-1).push(node);
    if (side === "after" && isBreak(node)) pieces.push([]);
  }
  return pieces.filter((piece) => piece.length);
}

function asMath(nodes, isDisplay) {
  const math = document.createElementNS("http://www.w3.org/1998/Math/MathML", "math");
  math.setAttribute("displaystyle", isDisplay);
  // At the edge of a piece, a sign would lose its spacing.
  for (const node of nodes) if (isSign(node, OPERATORS)) node.setAttribute("form", "infix");
  return fill(math, nodes);
}

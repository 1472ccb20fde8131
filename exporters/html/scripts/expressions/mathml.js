// A tree as MathML, to show how an entry was read.

import { DECIMAL_SIGN } from "../course.js";
import { mathNode } from "../page/dom.js";
import { GREEK, splitName } from "./tokens.js";
import { isA, joined, operandsOf } from "./tree.js";

/** @import { Content, Tree } from "../types.js" */

/** @type {Record<string, string>} */
const FUNCTION_NAMES = { asin: "arcsin", acos: "arccos", atan: "arctan" };

/** @param {Tree} tree */
export function mathml(tree) {
  return mathNode("math", written(tree));
}

/**
 * @param {Tree} tree
 * @returns {Element}
 */
function written(tree) {
  if (typeof tree === "string") return mathNode("mn", tree.replace(".", DECIMAL_SIGN));
  const [first, second] = operandsOf(tree);
  switch (tree[0]) {
    case "name":
      return letter(String(tree[1]));
    case "pi":
    case "E":
      return mathNode("mi", tree[0] === "pi" ? "π" : "e");
    case "Add":
      return row(operandsOf(tree).map((term, position) => signedTerm(term, position === 0)));
    case "Neg":
      return signedTerm(tree, true);
    case "Mul":
      return quotient(operandsOf(tree));
    case "Pow":
      return mathNode("msup", asBase(first), written(second));
    case "factorial":
      return row(asBase(first), sign("!"));
    case "exp":
      return mathNode("msup", mathNode("mi", "e"), written(first));
    case "sqrt":
      return mathNode("msqrt", written(first));
    case "root":
      return mathNode("mroot", written(first), written(second));
    case "Abs":
      return row(sign("|"), written(first), sign("|"));
    case "log":
      return call(
        second ? mathNode("msub", mathNode("mi", "log"), written(second)) : mathNode("mi", "ln"),
        first,
      );
    default:
      return call(mathNode("mi", FUNCTION_NAMES[tree[0]] ?? tree[0]), first);
  }
}

/** @param {string} name */
function letter(name) {
  const [head, subscript] = splitName(name);
  const symbol = mathNode("mi", Object.hasOwn(GREEK, head) ? GREEK[head] : head);
  return subscript ? mathNode("msub", symbol, mathNode("mn", subscript)) : symbol;
}

/**
 * @param {Tree} term
 * @param {boolean} isFirst
 */
function signedTerm(term, isFirst) {
  const isNegative = isA(term, "Neg");
  const operator = sign(isNegative ? "−" : "+");
  operator.setAttribute("form", isFirst ? "prefix" : "infix");
  return row((isNegative || !isFirst) && operator, grouped(isNegative ? term[1] : term));
}

/** @param {Tree[]} factors */
function quotient(factors) {
  const above = factors.filter((factor) => !isA(factor, "Inv"));
  const below = factors.filter((factor) => isA(factor, "Inv")).map((factor) => factor[1]);
  if (!below.length) return product(above);
  return mathNode(
    "mfrac",
    [above, below].map((side) => written(joined("Mul", side))),
  );
}

/**
 * A dot stands wherever two factors side by side could be misread.
 * @param {Tree[]} factors
 */
function product(factors) {
  const nodes = factors.map((factor, position) => {
    const node = grouped(factor);
    const base = isA(factor, "Pow") ? factor[1] : factor;
    const isPlain = isA(base, "name", "pi", "E", "Add", "Neg", "sqrt", "exp");
    return [position > 0 && !isPlain && sign("⋅"), node];
  });
  return row(nodes);
}

/** @param {Tree} tree */
function grouped(tree) {
  return isA(tree, "Add", "Neg") ? inBrackets(tree) : written(tree);
}

/** @param {Tree} tree */
function asBase(tree) {
  const isBare = typeof tree === "string" || isA(tree, "name", "pi", "E", "Abs");
  return isBare ? written(tree) : inBrackets(tree);
}

/**
 * @param {Element} name
 * @param {Tree} argument
 */
function call(name, argument) {
  return row(name, inBrackets(argument));
}

/** @param {Tree} tree */
function inBrackets(tree) {
  return row(sign("("), written(tree), sign(")"));
}

/** @param {string} text */
function sign(text) {
  return mathNode("mo", text);
}

/** @param {...Content} children */
function row(...children) {
  return mathNode("mrow", children);
}

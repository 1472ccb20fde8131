// Reads a formula as people type it: 3x^2+1, 1 + 3*x², 2√2, \frac{1}{2}\sin^2 x.

import { tokens, UnreadableFormula } from "./tokens.js";
import { isA, joined } from "./tree.js";

/** @import { Token, Tree } from "../types.js" */

/** @type {Record<string, string>} */
const CLOSERS = { "(": ")", "[": "]", "{": "}" };
const OPENERS = Object.keys(CLOSERS);
/** @type {Token} */
const END = { kind: "sign", text: "" };
const DEEPEST = 40;

/**
 * Throws UnreadableFormula, also for what people read in two ways: 1/2x, log x.
 * @param {string} typed
 * @param {string[]} variables
 */
export function readFormula(typed, variables) {
  const reader = new FormulaReader(tokens(typed, variables));
  const tree = reader.sum();
  if (reader.next !== END) throw new UnreadableFormula("unreadable", reader.next.text);
  return tree;
}

class FormulaReader {
  depth = 0;
  isBetweenBars = false;

  /** @param {Token[]} words */
  constructor(words) {
    this.remaining = words;
  }

  get next() {
    return this.remaining[0] ?? END;
  }

  get afterNext() {
    return this.remaining[1] ?? END;
  }

  /** @returns {Tree} */
  sum() {
    const terms = [this.term()];
    while (this.isAt("+", "-")) terms.push(this.term());
    return joined("Add", terms);
  }

  /** @returns {Tree} */
  term() {
    const isNegative = this.signs();
    const factors = this.run();
    while (this.isAt("*", "/")) {
      const isDivision = this.take().text === "/";
      const isFlipped = this.signs();
      const [first, ...others] = this.run();
      if (isDivision && others.length) throw new UnreadableFormula("ambiguous", "/");
      const factor = signed(first, isFlipped);
      factors.push(isDivision ? ["Inv", factor] : factor, ...others);
    }
    return signed(joined("Mul", factors), isNegative);
  }

  /** Whether the signs that stand here make what follows negative. */
  signs() {
    let isNegative = false;
    while (this.isAt("+", "-")) if (this.take().text === "-") isNegative = !isNegative;
    return isNegative;
  }

  /**
   * Factors side by side. The argument of `sin 2x cos x` ends at the next function.
   * @param {boolean} [isArgument]
   * @returns {Tree[]}
   */
  run(isArgument = false) {
    const factors = [this.power()];
    while (this.isAtFactor() && !(isArgument && this.next.kind === "function")) {
      if (this.next.kind === "number") throw new UnreadableFormula("ambiguous", this.next.text); // x2
      const factor = this.power();
      if (typeof factors.at(-1) === "string" && isPlainFraction(factor)) {
        throw new UnreadableFormula("ambiguous", "/"); // 2½ is a sum to some
      }
      factors.push(factor);
    }
    return factors;
  }

  isAtFactor() {
    const isBar = this.isAt("|") && !this.isBetweenBars;
    return this.next.kind !== "sign" || this.isAt(...OPENERS) || isBar;
  }

  /** @returns {Tree} */
  power() {
    if (++this.depth > DEEPEST) throw new UnreadableFormula("too_long");
    let tree = this.atom();
    if (this.takes("!")) tree = ["factorial", tree];
    if (this.takes("^")) {
      const isNegative = this.signs();
      tree = ["Pow", tree, signed(this.power(), isNegative)];
    }
    this.depth--;
    return tree;
  }

  /** @returns {Tree} */
  atom() {
    const { kind, text } = this.take();
    if (kind === "number") return text;
    if (kind === "name") return ["name", text];
    if (kind === "constant") return [text];
    if (kind === "function") return this.call(text);
    if (text === "|") return ["Abs", this.enclosed("|")];
    if (OPENERS.includes(text)) return this.enclosed(CLOSERS[text]);
    throw new UnreadableFormula("unreadable", text);
  }

  /**
   * @param {string} closer
   * @returns {Tree}
   */
  enclosed(closer) {
    const outer = this.isBetweenBars;
    this.isBetweenBars = closer === "|";
    const tree = this.sum();
    this.isBetweenBars = outer;
    if (!this.takes(closer)) throw new UnreadableFormula("unreadable", this.next.text);
    return tree;
  }

  /**
   * @param {string} name
   * @returns {Tree}
   */
  call(name) {
    if (name === "frac") return ["Mul", this.atom(), ["Inv", this.atom()]];
    if (name === "sqrt" && this.takes("[")) {
      const degree = this.enclosed("]");
      return ["root", this.atom(), degree];
    }
    if (name === "sqrt") return ["sqrt", this.atom()];
    if (name === "cbrt") return ["root", this.atom(), "3"];
    const base = this.base(name);
    const exponent = this.takes("^") ? this.atom() : null;
    if (Array.isArray(exponent)) throw new UnreadableFormula("ambiguous", name); // sin^(-1)
    const isEnclosed = this.isAt(...OPENERS, "|");
    const argument = isEnclosed ? this.atom() : joined("Mul", this.run(true));
    if (!isEnclosed && this.isAt("/") && this.afterNext.kind !== "function") {
      throw new UnreadableFormula("ambiguous", name); // sin x/2
    }
    /** @type {Tree} */
    const call = [name === "ln" || name === "lg" ? "log" : name, argument, ...base];
    return exponent === null ? call : ["Pow", call, exponent];
  }

  /**
   * Plain `log` is decimal at school and natural at university, so it needs its base.
   * @param {string} name
   * @returns {Tree[]}
   */
  base(name) {
    if (name !== "log") return name === "lg" ? ["10"] : [];
    const isJoined = this.next.kind === "number" && this.afterNext.text === "("; // log2(x)
    if (!this.takes("_") && !isJoined) throw new UnreadableFormula("bare_log");
    return [this.atom()];
  }

  /** @param {...string} signs */
  isAt(...signs) {
    return this.next.kind === "sign" && signs.includes(this.next.text);
  }

  take() {
    return this.remaining.shift() ?? END;
  }

  /** @param {string} sign */
  takes(sign) {
    return this.isAt(sign) && Boolean(this.take());
  }
}

/**
 * @param {Tree} tree
 * @param {boolean} isNegative
 * @returns {Tree}
 */
function signed(tree, isNegative) {
  return isNegative ? ["Neg", tree] : tree;
}

/** @param {Tree} tree */
function isPlainFraction(tree) {
  if (!isA(tree, "Mul") || tree.length !== 3 || !isA(tree[2], "Inv")) return false;
  return typeof tree[1] === "string" && typeof tree[2][1] === "string";
}

// A typed formula as a list of words. This folder follows baitap/answers/expressions/.

/** @import { Token } from "../types.js" */

export const MAX_FORMULA_LENGTH = 400;

/** @type {Record<string, string>} */
// biome-ignore format: a table
export const GREEK = {
  alpha: "α", beta: "β", gamma: "γ", delta: "δ", epsilon: "ε", eta: "η", theta: "θ", kappa: "κ",
  lambda: "λ", mu: "μ", nu: "ν", xi: "ξ", rho: "ρ", sigma: "σ", tau: "τ", phi: "φ", chi: "χ",
  psi: "ψ", omega: "ω", Delta: "Δ", Omega: "Ω",
};
const OWN_NAMES =
  "sin cos tan cot sec csc asin acos atan sinh cosh tanh exp sqrt cbrt ln lg log frac";
// biome-ignore format: a table
const FUNCTIONS = {
  ...Object.fromEntries(OWN_NAMES.split(" ").map((name) => [name, name])),
  arcsin: "asin", arccos: "acos", arctan: "atan", arctg: "atan", tg: "tan", cotg: "cot", abs: "Abs",
};

/**
 * These come before Unicode's own folding, which would turn x² into x2.
 * @type {[RegExp, string][]}
 */
const RAISED_AND_LOWERED = [
  [/[⁺⁻⁰¹²³⁴-⁹]+/g, "^{$&}"],
  [/[₀-₉]+/g, "_{$&}"],
  [/(\d?)([¼-¾⅐-⅞])/g, "$1 {$2}"],
];
/** @type {[RegExp | string, string][]} */
const RESPELLINGS = [
  ["{,}", "."],
  [/(\d),(?=\d)/g, "$1."],
  [/(\d)\\,(?=\d{3})/g, "$1"],
  [/\\(?:left|right|big|Big|displaystyle|operatorname|mathrm)(?![a-zA-Z])|\\[,;:! ]|~/g, " "],
  [/\\[dt]?frac *(\d) *(\d)/g, " frac{$1}{$2}"],
  [/\\[dt]?frac/g, " frac"],
  [/\\(?:cdot|times)|[×·⋅∙]/g, "*"],
  [/\\div|[÷⁄∕]/g, "/"],
  [/\\[lr]?vert/g, "|"],
  [/\\var(?=phi|epsilon|theta)/g, " "],
  ["**", "^"],
  [/[−‐-—]/g, "-"],
  ["√", " sqrt"],
  ["∛", " cbrt"],
  ["π", " pi "],
];

export class UnreadableFormula extends Error {
  /**
   * @param {"unreadable" | "unknown_name" | "bare_log" | "ambiguous" | "too_long"} reason
   * @param {string} [near]
   */
  constructor(reason, near = "") {
    super(reason);
    this.reason = reason;
    this.near = near;
  }
}

/**
 * @param {string} typed
 * @param {string[]} variables
 * @returns {Token[]}
 */
export function tokens(typed, variables) {
  if ([...typed].length > MAX_FORMULA_LENGTH) throw new UnreadableFormula("too_long");
  const words = vocabulary(variables);
  const spellings = [...words.keys()].sort((a, b) => b.length - a.length);
  const found = [];
  let rest = respelled(typed).trim();
  while (rest) {
    const [token, length] = firstToken(rest, spellings, words);
    found.push(token);
    rest = rest.slice(length).trimStart();
  }
  return found;
}

/**
 * With the number of characters that it takes up.
 * @param {string} text
 * @param {string[]} spellings
 * @param {Map<string, Token>} words
 * @returns {[Token, number]}
 */
function firstToken(text, spellings, words) {
  if ("+-*/^_!|()[]{}".includes(text[0])) return [{ kind: "sign", text: text[0] }, 1];
  const [number] = /^(?:\d+(?:\.\d+)?|\.\d+)/.exec(text) ?? [];
  if (number) return [{ kind: "number", text: number }, number.length];
  const start = text[0] === "\\" ? 1 : 0; // a TeX command is a whole word
  const spelling = spellings.find(
    (word) =>
      text.startsWith(word, start) && !(start && /[a-zA-Z]/.test(text[1 + word.length] ?? "")),
  );
  const word = spelling && words.get(spelling);
  if (word) return [word, start + spelling.length];
  const [near] = /\\?\p{L}+|./su.exec(text) ?? [""];
  throw new UnreadableFormula(/^\p{L}+$/u.test(near) ? "unknown_name" : "unreadable", near);
}

/** @param {string} typed */
function respelled(typed) {
  let text = typed;
  for (const [from, to] of RAISED_AND_LOWERED) text = text.replaceAll(from, to);
  text = text.normalize("NFKC");
  for (const [from, to] of RESPELLINGS) text = text.replaceAll(from, to);
  for (const [name, letter] of Object.entries(GREEK)) text = text.replaceAll(letter, ` ${name}`);
  return text;
}

/** @param {string[]} variables */
function vocabulary(variables) {
  /** @type {Map<string, Token>} */
  const words = new Map();
  for (const [name, text] of Object.entries(FUNCTIONS)) {
    const capitalised = name[0].toUpperCase() + name.slice(1); // as phones type it
    for (const spelling of [name, capitalised]) words.set(spelling, { kind: "function", text });
  }
  words.set("pi", { kind: "constant", text: "pi" }).set("e", { kind: "constant", text: "E" });
  for (const name of variables) {
    const [head, subscript] = splitName(name);
    const others = subscript
      ? [head + subscript, `${head}_${subscript}`, `${head}_{${subscript}}`]
      : [];
    for (const spelling of [name, ...others]) words.set(spelling, { kind: "name", text: name });
  }
  return words;
}

/**
 * x_1 and x1 are both x with the subscript 1.
 * @param {string} name
 */
export function splitName(name) {
  const match = /^(.+?)(?:_(\w+)|(\d+))$/.exec(name);
  return match ? [match[1], match[2] ?? match[3]] : [name, ""];
}

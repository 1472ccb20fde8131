// Browsers leave MathML out of a control's name, so a label's formulas are spelt out on one line.
// The MathML itself stays in the page for a screen reader to explore.

/** @type {Record<string, (operands: string[]) => string>} */
const LINEAR_FORMS = {
  mfrac: ([top, bottom]) => `${top}/${bottom}`,
  msub: ([base, below]) => `${base}_${below}`,
  msup: ([base, above]) => `${base}^${above}`,
  msubsup: ([base, below, above]) => `${base}_${below}^${above}`,
  munder: ([base, below]) => `${base}_${below}`,
  munderover: ([base, below, above]) => `${base}_${below}^${above}`,
  mroot: ([radicand, degree]) => `${radicand}^(1/${degree})`,
  msqrt: (operands) => `√${operands.length > 1 ? `(${operands.join(" ")})` : operands[0]}`,
};

/**
 * @param {Node | null} node
 * @returns {string}
 */
export function nameOf(node) {
  if (!(node instanceof Element)) return node?.textContent ?? "";
  if (node instanceof HTMLImageElement) return node.alt;
  const names = [...node.childNodes].map(nameOf);
  const form = LINEAR_FORMS[node.localName];
  if (!form) return names.join(" ").replace(/\s+/g, " ").trim();
  return form(names.map((name) => (/[ /]/.test(name) ? `(${name})` : name)));
}

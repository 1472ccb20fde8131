// Whether an entry that equals the key is also written in the form that was asked for.

import { gcd } from "../grading/rational.js";
import { sum } from "../lists.js";
import { minus, signOf } from "./arithmetic.js";
import { samples } from "./comparing.js";
import { isA, nodes, operandsOf } from "./tree.js";

/** @import { Form, Tree } from "../types.js" */

const LARGEST_SQUARE_TRIED = 1000n;

/** @typedef {{ base: Tree, exponent: number }} Factor */

/**
 * @param {Tree} entry
 * @param {Tree} key
 * @param {Form} form
 */
export function hasForm(entry, key, form) {
  switch (form) {
    case "expanded": {
      const isFlat = !terms(entry)
        .flatMap((term) => factors(term))
        .some(({ base, exponent }) => exponent > 0 && isA(base, "Add"));
      return isFlat && terms(entry).length <= terms(key).length;
    }
    case "factored": {
      const [own, wanted] = [entry, key].map(factorCounts);
      return own.above >= wanted.above && own.below === wanted.below;
    }
    case "simplified":
      return size(entry) <= size(key) && nodes(entry).every(isReduced);
    case "number": {
      // One number, or one over another.
      const exponents = factors(entry).map(({ base, exponent }) =>
        typeof base === "string" ? exponent : 0,
      );
      return (
        ["1", "-1,1"].includes(exponents.sort().join()) &&
        !nodes(entry).some((node) => isA(node, "Pow"))
      );
    }
  }
}

/**
 * @param {Tree} tree
 * @returns {Tree[]}
 */
function terms(tree) {
  return isA(tree, "Add") ? operandsOf(tree).flatMap(terms) : [tree];
}

/**
 * Each factor with its whole exponent, which is negative under the line.
 * @param {Tree} tree
 * @param {number} [exponent]
 * @returns {Factor[]}
 */
function factors(tree, exponent = 1) {
  if (isA(tree, "Mul", "Neg"))
    return operandsOf(tree).flatMap((factor) => factors(factor, exponent));
  if (isA(tree, "Inv")) return factors(tree[1], -exponent);
  if (isA(tree, "Pow") && isDigits(tree[2])) return factors(tree[1], exponent * Number(tree[2]));
  return [{ base: tree, exponent }];
}

/**
 * How many factors that really vary stand above the line, and how many below.
 * @param {Tree} tree
 */
function factorCounts(tree) {
  const exponents = factors(tree).flatMap(({ base, exponent }) => (varies(base) ? exponent : []));
  return { above: sum(exponents.filter((n) => n > 0)), below: sum(exponents.filter((n) => n < 0)) };
}

/** @param {Tree} tree */
function varies(tree) {
  const names = new Set(nodes(tree).flatMap((node) => (isA(node, "name") ? String(node[1]) : [])));
  const values = samples(tree, [...names].sort(), false).map(([, value]) => value.number);
  return values.some((value) => signOf(minus(value, values[0])));
}

/**
 * Its numbers, letters and functions. The 1 of 1/x is not counted.
 * @param {Tree} tree
 */
function size(tree) {
  const counted = nodes(tree).filter((node) => !isA(node, "Add", "Mul", "Neg", "Inv", "Pow"));
  const ones = nodes(tree)
    .filter((node) => isA(node, "Mul"))
    .flatMap(operandsOf)
    .filter((n) => n === "1");
  return counted.length - ones.length;
}

/**
 * No square under a root, no fraction of whole numbers to cancel, no sum of plain numbers.
 * @param {Tree} node
 */
function isReduced(node) {
  if (isA(node, "sqrt") && isDigits(node[1])) return isSquareFree(BigInt(String(node[1])));
  if (isA(node, "Add")) {
    const plain = operandsOf(node).filter((term) =>
      factors(term).every(({ base }) => typeof base === "string"),
    );
    return plain.length < 2;
  }
  const wholes = factors(node).filter(({ base }) => isDigits(base));
  const [above, below] = [1, -1].map((side) =>
    wholes.reduce(
      (all, { base, exponent }) => (exponent * side > 0 ? all * BigInt(String(base)) : all),
      1n,
    ),
  );
  return gcd(above, below) === 1n;
}

/** @param {bigint} whole */
function isSquareFree(whole) {
  for (let root = 2n; root < LARGEST_SQUARE_TRIED; root++)
    if (whole % root ** 2n === 0n) return false;
  return true;
}

/** @param {Tree} tree */
function isDigits(tree) {
  return typeof tree === "string" && /^\d+$/.test(tree);
}

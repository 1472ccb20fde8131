// Small helpers for lists.

/** @import { Entry } from "./types.js" */

/**
 * @template T
 * @param {T[]} items
 */
export function shuffled(items) {
  const rest = [...items];
  return items.map(() => rest.splice(Math.floor(Math.random() * rest.length), 1)[0]);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {(string | number)[]} ids
 * @returns {Entry}
 */
export function ticks(ids) {
  return Object.fromEntries(ids.map((id) => [id, "x"]));
}

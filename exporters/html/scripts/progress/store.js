// The browser's storage, under the format's version and the course's id. It may be blocked or full.

import { course } from "../course.js";

/** @import { Question, Stored } from "../types.js" */

export const store = {
  prefix: `baitap/1/${encodeURIComponent(course.id)}/`,
  unsaved: new Map(), // what the browser refused lasts until the page is closed

  /**
   * Always an object, however damaged the stored text. Callers check the fields that they use.
   * @param {string} name
   */
  read(name) {
    try {
      return asTable(
        JSON.parse(this.unsaved.get(name) ?? localStorage.getItem(this.prefix + name)),
      );
    } catch {
      return asTable(null);
    }
  },

  /**
   * @param {string} name
   * @param {object} value
   */
  write(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, JSON.stringify(value));
    }
  },

  /**
   * Reads afresh, so that what another tab has written is kept.
   * @param {string} name
   * @param {object} fields
   */
  change(name, fields) {
    this.write(name, { ...this.read(name), ...fields });
  },

  /** Everything of this course but the theme. */
  clear() {
    const theme = this.read("theme");
    this.unsaved.clear();
    for (const key of this.storedKeys()) localStorage.removeItem(key);
    this.write("theme", theme);
  },

  storedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    } catch {
      return [];
    }
  },

  get isWorking() {
    this.change("theme", {});
    return this.unsaved.size === 0;
  },
};

/**
 * An object without inherited names, since a part may well be called "constructor".
 * @param {unknown} value
 * @returns {Stored}
 */
export function asTable(value) {
  return Object.assign(Object.create(null), typeof value === "object" ? value : null);
}

/**
 * A variant's position from an address or the store; one that a rebuild took away wraps round.
 * @param {Question} question
 * @param {number} value
 */
export function variantIndex(question, value) {
  return Number.isSafeInteger(value) && value > 0 ? value % question.variants : 0;
}

// The catalogue that the build wrote into the page, and the variants that load on demand.

/** @import { Catalogue, Question, Variant } from "./types.js" */

/** @type {Catalogue} */
export const course = JSON.parse(document.getElementById("catalogue")?.textContent ?? "");
export const DECIMAL_SIGN = course.words.numbers.decimal_sign;
export const questionsById = new Map(course.questions.map((question) => [question.id, question]));
const chunks = new Map();

/**
 * The interface text under "section.name", with each {field} filled in.
 * @param {string} key
 * @param {Record<string, unknown>} [fields]
 */
export function say(key, fields = {}) {
  const [section, name] = key.split(".");
  return course.words[section][name].replace(/\{(\w+)\}/g, (whole, field) =>
    String(fields[field] ?? whole),
  );
}

/** @param {number} number */
export function chapterName(number) {
  const title = course.chapters.find((chapter) => chapter.number === number)?.title;
  return `${say("term.chapter", { number })} · ${title}`;
}

export class LoadError extends Error {}

/**
 * Unlike fetch, a script tag also works from file://. A data file hands its variants to its tag.
 * @param {string} src
 * @returns {Promise<Variant[]>}
 */
function loadChunk(src) {
  return new Promise((resolve, reject) => {
    /** @type {HTMLScriptElement & { variants?: Variant[] }} */
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.variants) return resolve(script.variants);
      chunks.delete(src);
      reject(new LoadError(src));
    };
    document.head.append(script);
  });
}

/**
 * @param {Question} question
 * @param {number} index
 * @returns {Promise<Variant>}
 */
export async function loadVariant(question, index) {
  const src = `${question.stem}-${Math.floor(index / question.chunk)}.js`;
  if (!chunks.has(src)) chunks.set(src, loadChunk(src));
  return (await chunks.get(src))[index % question.chunk];
}

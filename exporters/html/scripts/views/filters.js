// The filters of the contents page, which Next and Previous also obey.

import { course, say } from "../course.js";
import { el, menu } from "../page/dom.js";
import { store } from "../progress/store.js";

/** Each filter's values that occur in this course, as [section of the interface text, name]. */
export function filterChoices() {
  /** @param {"difficulty" | "kind" | "activity"} section */
  const present = (section) =>
    Object.keys(course.words[section])
      .filter((name) => course.questions.some((question) => question[section] === name))
      .map((name) => [section, name]);
  return { difficulty: present("difficulty"), kind: [...present("kind"), ...present("activity")] };
}

export function filteredQuestions() {
  const chosen = store.read("filters");
  const wanted = Object.entries(filterChoices()).flatMap(([filter, choices]) =>
    choices.filter(([, name]) => name === chosen[filter]),
  );
  return course.questions.filter((question) =>
    wanted.every(([key, name]) => Reflect.get(question, key) === name),
  );
}

/**
 * @param {string} filter
 * @param {string[][]} choices
 * @param {() => void} onChange
 */
export function filterMenu(filter, choices, onChange) {
  const chosen = store.read("filters")[filter];
  const options = choices.map(([section, name]) =>
    el("option", { value: name, selected: name === chosen }, say(`${section}.${name}`)),
  );
  /** @param {Event} event */
  function onchange({ target }) {
    store.change("filters", { [filter]: /** @type {HTMLSelectElement} */ (target).value });
    onChange();
  }
  return menu(
    say(`quiz.${filter}`),
    { name: filter, onchange },
    el("option", { value: "" }, say("quiz.all")),
    options,
  );
}

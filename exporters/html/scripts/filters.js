// The filters of the contents page, which Next and Previous also obey.
"use strict";

/** Each filter's values that occur in this course, as [section of the interface text, name]. */
function filterChoices() {
  const present = (section) =>
    Object.keys(course.words[section])
      .filter((name) => course.questions.some((question) => question[section] === name))
      .map((name) => [section, name]);
  return { difficulty: present("difficulty"), kind: [...present("kind"), ...present("activity")] };
}

function filteredQuestions() {
  const chosen = store.read("filters");
  const wanted = Object.entries(filterChoices()).flatMap(([filter, choices]) =>
    choices.filter(([, name]) => name === chosen[filter]),
  );
  return course.questions.filter((question) =>
    wanted.every(([key, name]) => question[key] === name),
  );
}

function filterMenu(filter, choices, onChange) {
  const chosen = store.read("filters")[filter];
  const options = choices.map(([section, name]) =>
    el("option", { value: name, selected: name === chosen }, say(`${section}.${name}`)),
  );
  function onchange({ target }) {
    store.change("filters", { [filter]: target.value });
    onChange();
  }
  return menu(
    say(`quiz.${filter}`),
    { name: filter, onchange },
    el("option", { value: "" }, say("quiz.all")),
    options,
  );
}

// The course by chapter, with filters and progress.
"use strict";

const STATE_ICONS = { right: "right", corrected: "again", wrong: "wrong" };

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
  return course.questions.filter((question) => wanted.every(([key, name]) => question[key] === name));
}

function homeView() {
  const list = el("div", { class: "chapters" });
  const count = el("p", { class: "spoken", role: "status" });
  function showList() {
    const listed = filteredQuestions();
    const cards = course.chapters.map((chapter) => chapterCard(chapter, listed));
    fill(list, listed.length ? cards : el("p", { class: "card empty" }, say("quiz.no_match")));
    fill(count, say("quiz.listed", { count: listed.length }));
  }
  showList();
  const filters = Object.entries(filterChoices()).map((filter) => filterMenu(...filter, showList));
  return el(
    "div",
    { class: "home" },
    el("div", { class: "overview" }, el("h1", {}, course.title), summaryCard()),
    el("div", {}, el("div", { class: "filters" }, filters), count, list, resetButton()),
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
  return menu(say(`quiz.${filter}`), { name: filter, onchange }, el("option", { value: "" }, say("quiz.all")), options);
}

function menu(label, attributes, ...options) {
  const select = el("select", { id: uniqueId(), ...attributes }, options);
  return el("div", { class: "menu" }, el("label", { for: select.id }, label), select, icon("down"));
}

function tally(questions) {
  const answered = questions.map((q) => progress.standing(q)).filter((s) => s.isAnswered);
  const share = (state) => answered.filter((s) => s.state === state).length / questions.length;
  return el(
    "span",
    { class: "tally" },
    el("span", {}, say("quiz.answered", { done: answered.length, total: questions.length })),
    meter(...MARKS.map((state) => [state, share(state)])),
  );
}

function summaryCard() {
  const missed = progress.missed().length;
  return el(
    "div",
    { class: "card summary" },
    tally(course.questions),
    resumeLink(),
    missed > 0 && retryLink(missed),
    testableQuestions().length > 0 &&
      link("", "#/test", icon("clock"), say(MockTest.load()?.isRunning ? "mock.resume" : "mock.title")),
    !store.isWorking && el("p", { class: "format" }, say("quiz.unsaved")),
  );
}

/** Back to the last question while it is unfinished, and otherwise on to the next that is. */
function resumeLink() {
  const place = store.read("place");
  const last = questionsById.get(place.id);
  const start = Math.max(0, course.questions.indexOf(last));
  const order = [...course.questions.slice(start), ...course.questions.slice(0, start)];
  const question = order.find((candidate) => !progress.standing(candidate).isAnswered);
  if (!question) return null;
  const index = question === last ? variantIndex(question, place.index) : 0;
  const words = el("span", {}, say(last ? "quiz.resume" : "quiz.start"), el("small", {}, question.title));
  return link("primary resume", questionAddress(question, index), words, icon("forward"));
}

function chapterHeading({ number, title }) {
  return el("h2", {}, el("span", { class: "eyebrow" }, say("term.chapter", { number })), " ", title);
}

function chapterCard(chapter, listed) {
  const { number } = chapter;
  const inChapter = (question) => question.chapter === number;
  const rows = listed.filter(inChapter).map(questionRow);
  if (!rows.length) return null;
  const open = store.read("folded")[number] !== true;
  const onclick = () => store.change("folded", { [number]: card.open });
  const card = el(
    "details",
    { class: "card chapter", open },
    el(
      "summary",
      { class: "chapter-head", onclick },
      chapterHeading(chapter),
      icon("down"),
      tally(course.questions.filter(inChapter)),
    ),
    el("ul", {}, rows),
  );
  return card;
}

function questionRow(question) {
  const { state, done, isAnswered } = progress.standing(question);
  const partsDone = say("quiz.parts_done", { done, total: question.parts.length });
  const facts = [questionFacts(question), done > 0 && !isAnswered && el("span", {}, partsDone)];
  const status = spoken(say(`quiz.state_${state}`));
  return listRow(questionAddress(question), state, question.title, [facts, status]);
}

function listRow(href, state, title, facts) {
  const row = el(
    "a",
    { href, "data-state": state },
    el("span", { class: `dot ${state}` }, STATE_ICONS[state] && icon(STATE_ICONS[state])),
    el("span", {}, el("span", { class: "title" }, title), el("span", { class: "facts" }, facts)),
  );
  return el("li", {}, row);
}

function resetButton() {
  function run() {
    store.clear();
    render();
  }
  const ask = () =>
    showDialog(say("quiz.reset"), el("p", {}, say("quiz.reset_detail")), { label: say("quiz.erase"), run });
  return el("div", { class: "small-print" }, button("quiet", ask, say("quiz.reset")));
}

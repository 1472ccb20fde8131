// The controls of an answer. Each field has `node`, and `show`, which takes a verdict or null.
"use strict";

const NOTICE_ICONS = { right: "right", wrong: "wrong", carried: "carried" };

function answerField(answer, entry, onEntry) {
  const builders = { number: numberField, choice: choiceField, open: rubricField };
  return builders[answer.type](answer, entry, onEntry);
}

function notice(status, headline, ...details) {
  const text = el("div", {}, el("strong", {}, headline), details);
  return el("div", { class: `notice ${status}` }, icon(NOTICE_ICONS[status] ?? "note"), text);
}

// The controls of an answer. Each field has `node`, and `show`, which takes a verdict or null.
"use strict";

const LONGEST_ENTRY = 400;
const KEYPAD = ["−", "/", "×10^", "%"]; // what a phone's number pad lacks
const NOTICE_ICONS = { right: "right", wrong: "wrong", carried: "carried" };
const optionOrders = new Map(); // shuffled once for each load of the page

function answerField(answer, entry, onEntry) {
  return { number: numberField, choice: choiceField, open: rubricField }[answer.type](
    answer,
    entry,
    onEntry,
  );
}

function notice(status, headline, ...details) {
  const text = el("div", {}, el("strong", {}, headline), details);
  return el("div", { class: `notice ${status}` }, icon(NOTICE_ICONS[status] ?? "note"), text);
}

function numberField(answer, entry, onEntry) {
  const label = prose(answer.label, { id: uniqueId() });
  const format = el("p", { class: "format", id: uniqueId() }, answer.format);
  const unit = el("span", { class: "unit", id: uniqueId() }, answer.unit);
  const reading = el("p", { class: "reading", id: uniqueId() });
  const verdictBox = el("div", { role: "status" });
  const input = el("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: LONGEST_ENTRY,
    value: entry,
    placeholder: say("quiz.your_answer"),
    "aria-label": !label && say("quiz.your_answer"),
    "aria-labelledby": label?.id,
    "aria-describedby": [unit.id, format.id, reading.id].join(" "),
    oninput: () => onEntry(input.value),
    onfocus: () => node.classList.add("used"),
  });
  const box = el("label", { class: "entry" }, input, unit);
  const node = el("div", { class: "field" }, label, format, box, keypad(input), reading, verdictBox);

  function retype(text) {
    input.value = text;
    input.focus();
    onEntry(text);
  }

  function show(verdict) {
    const readings = readNumber(input.value, answer);
    node.dataset.status = verdict?.status ?? "";
    input.setAttribute("aria-invalid", String(["wrong", "unreadable"].includes(verdict?.status)));
    fill(reading, readingLine(answer, readings, verdict, retype));
    fill(verdictBox, verdict && numberNotice(answer, verdict, readings));
  }
  return { node, show };
}

function keypad(input) {
  function insert(text) {
    input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.dispatchEvent(new Event("input"));
  }
  const keys = KEYPAD.map((text) => button("", () => insert(text), text));
  return el("div", { class: "keypad", onmousedown: (event) => event.preventDefault() }, keys);
}

/** How the entry was read, with a button for each reading that the student may have meant. */
function readingLine(answer, readings, verdict, retype) {
  const shown = ({ value }) => ({ number: echo(value, answer.unit) });
  const offer = (reading) =>
    button("small", () => retype(reading.spelled), say("quiz.i_mean", shown(reading)));
  if (verdict?.status === "unclear") return readings.map(offer);
  const taken = verdict?.reading ?? readings[0];
  const others = verdict ? [] : readings.slice(1);
  return taken && [el("span", {}, say("quiz.read_as", shown(taken))), others.map(offer)];
}

function numberNotice(answer, verdict, readings) {
  const { status, mistake, earlier, eitherWay, isProportion } = verdict;
  const [first, second] = readings.map(({ value }) => echo(value, answer.unit));
  const values = earlier?.join(`${course.words.numbers.list_sign} `);
  const remarks = [
    status === "unclear" && say("quiz.unclear_detail", { first, second }),
    status === "unreadable" && say("quiz.unreadable_detail"),
    status === "unreadable" && answer.unit && say("quiz.unit_detail", { unit: answer.unit }),
    earlier && say("quiz.carried_detail", { values }),
    eitherWay && say("quiz.either_way", { first, second }),
    isProportion && say("quiz.in_percent"),
  ];
  const paragraphs = remarks.map((remark) => remark && el("p", {}, remark));
  return notice(status, say(`quiz.${status}`), paragraphs, prose(mistake?.feedback));
}

function inShownOrder(answer) {
  if (!optionOrders.has(answer)) {
    const free = shuffled(answer.options.filter((option) => !option.pinned));
    optionOrders.set(answer, answer.options.map((option) => (option.pinned ? option : free.pop())));
  }
  return optionOrders.get(answer);
}

function optionRow(type, name, checked, badge, text) {
  const content = prose(text, { id: uniqueId() });
  const input = el("input", { type, name, checked, "aria-labelledby": content?.id });
  const marker = el("span", { class: "marker", "aria-hidden": "true" }, badge);
  const feedback = el("div", { class: "feedback", "aria-live": "polite" });
  const node = el("div", { class: `option ${type}` }, el("label", {}, input, marker, content), feedback);
  return { node, input, marker, feedback };
}

function choiceField(answer, entry, onEntry) {
  const [type, name] = [answer.multiple ? "checkbox" : "radio", uniqueId()];
  const rows = inShownOrder(answer).map((option, position) => {
    const letter = String.fromCharCode(65 + position);
    return { option, letter, ...optionRow(type, name, entry.includes(option.id), letter, option.text) };
  });
  const picked = () => rows.filter((row) => row.input.checked).map((row) => row.option.id);
  const verdictBox = el("div", { role: "status" });
  const node = el(
    "fieldset",
    { class: "field", onchange: () => onEntry(picked()) },
    el("legend", {}, prose(answer.label) ?? spoken(say("quiz.your_answer"))),
    answer.format && el("p", { class: "format" }, answer.format),
    rows.map((row) => row.node),
    verdictBox,
  );

  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const { option, letter, node, input, marker, feedback } of rows) {
      const status = verdict && input.checked ? (option.correct ? "right" : "wrong") : "";
      const word = answer.multiple && spoken(say(status === "right" ? "quiz.right" : "quiz.wrong"));
      node.dataset.status = status;
      fill(marker, status ? icon(status) : letter);
      fill(feedback, status && [word, prose(option.feedback)]);
    }
    fill(verdictBox, verdict && choiceNotice(answer, verdict));
  }
  return { node, show };
}

function choiceNotice(answer, { status, isShort }) {
  const remark = answer.multiple && isShort && el("p", {}, say("quiz.more_options"));
  return notice(status, say(status === "blank" ? "quiz.unpicked" : `quiz.${status}`), remark);
}

function rubricField(answer, entry, onEntry) {
  const rows = answer.rubric.map((point, position) => {
    const row = optionRow("checkbox", null, entry.includes(position), icon("right"), point.text);
    const weight = point.weight > 1 && el("span", { class: "weight" }, `×${point.weight}`);
    if (weight) row.input.parentNode.append(weight);
    return row;
  });
  const ticked = () => rows.flatMap((row, position) => (row.input.checked ? position : []));
  const verdictBox = el("div", { role: "status" });
  const node = el(
    "fieldset",
    { class: "field rubric", onchange: () => onEntry(ticked()) },
    el("legend", { class: "caption" }, say("term.rubric")),
    el("p", { class: "format" }, say("quiz.tick_points")),
    rows.map((row) => row.node),
    verdictBox,
  );

  function show(verdict) {
    const status = verdict?.status === "right" ? "right" : "partial";
    node.dataset.status = verdict?.status ?? "";
    fill(verdictBox, verdict && notice(status, say("quiz.self_marked", verdict)));
  }
  return { node, show };
}

// What a student has achieved. Each question has its own record, so tabs never overwrite each other.
"use strict";

const MARKS = ["right", "corrected", "wrong"]; // corrected: right after a miss or the solution

const progress = {
  read(question) {
    return store.read(`question/${question.id}`);
  },

  change(question, fields) {
    store.change(`question/${question.id}`, fields);
  },

  mark(question, part, mark) {
    this.change(question, { marks: { ...asTable(this.read(question).marks), [part.id]: mark } });
  },

  /** The worst mark so far, and how many of the question's present parts have one. */
  standing(question) {
    const stored = asTable(this.read(question).marks);
    const ids = question.parts.length ? question.parts : Object.keys(stored);
    const marks = ids.map((id) => stored[id]).filter((mark) => MARKS.includes(mark));
    const worst = MARKS.findLast((mark) => marks.includes(mark));
    const isAnswered = marks.length > 0 && marks.length >= question.parts.length;
    const state = worst === "right" && !isAnswered ? "started" : (worst ?? "new");
    return { state, done: marks.length, isAnswered, isMissed: MARKS.indexOf(worst) > 0 };
  },

  missed() {
    return course.questions.filter((question) => this.standing(question).isMissed);
  },

  /** The variant after the last one handed out, so that numbers repeat only once all are used. */
  freshIndex(question, current) {
    const next = (index) => (index + 1) % question.variants;
    let index = next(variantIndex(question, this.read(question).latest));
    if (index === current) index = next(index);
    this.change(question, { latest: index });
    return index;
  },
};

/** Work on one variant: the entries, and for each part whether it was checked, missed or solved. */
class Attempt extends Sheet {
  constructor(question, variant) {
    const work = Attempt.stored(question, variant);
    super(variant, work.entries);
    this.question = question;
    this.flags = work.flags;
  }

  static stored(question, variant) {
    const work = asTable(progress.read(question).work);
    const { entries, flags } = work.stamp === variant.stamp ? work : {};
    return { entries: asTable(entries), flags: asTable(flags) };
  }

  static discard(question) {
    progress.change(question, { work: null });
  }

  state(part) {
    return asTable(this.flags[part.id]);
  }

  enter(part, answer, entry) {
    this.entries.set(answer.id, entry);
    this.save(part, { checked: false });
  }

  /** The first right answer settles the mark, so that trying the other options costs nothing. */
  check(part) {
    const outcome = this.outcome(part);
    const { missed, solved } = this.state(part);
    if (outcome !== "incomplete" && (!solved || part.open)) {
      const credit = missed && !part.open ? "corrected" : "right";
      progress.mark(this.question, part, outcome === "wrong" ? "wrong" : credit);
    }
    this.save(part, {
      checked: true,
      missed: missed || outcome === "wrong",
      solved: solved || outcome === "right",
    });
  }

  save(part, changes) {
    this.flags[part.id] = { ...this.state(part), ...changes };
    const { entries, flags } = Attempt.stored(this.question, this.variant);
    flags[part.id] = this.flags[part.id];
    for (const answer of part.answers) entries[answer.id] = this.entry(answer);
    progress.change(this.question, { work: { stamp: this.variant.stamp, entries, flags } });
  }
}

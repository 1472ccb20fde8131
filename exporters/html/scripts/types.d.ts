// The data that the build writes (records.py, questions.py, site.py), and what the scripts share.

import type { Rational } from "./grading/rational.js";

/** HTML that the build has escaped. */
export type Html = string;
/** An exact number, such as "-3/8" or "1.5e-7". */
export type Exact = string;

export interface Catalogue {
  id: string;
  title: string;
  chapters: Chapter[];
  questions: Question[];
  words: Record<string, Record<string, string>>;
}

export interface Chapter {
  number: number;
  title: string;
}

export interface Question {
  id: string;
  chapter: number;
  title: string;
  kind: string;
  number: number | null;
  difficulty: string;
  activity: string | null;
  /** The ids of the parts that every variant has. */
  parts: string[];
  /** How many parts a machine marks. */
  graded: number;
  variants: number;
  /** Whether variant 0 has the textbook's numbers. */
  textbook: boolean;
  /** The start of its data files' names, and how many variants each file holds. */
  stem: string;
  chunk: number;
}

export interface Variant {
  id: string;
  /** Changes with the numbers. */
  stamp: string;
  /** What format 1 of the stored work called the stamp. */
  firstStamp: string;
  givens: Html;
  parts: Part[];
}

export interface Part {
  id: string;
  open: boolean;
  weight: number;
  prompt: Html;
  hint: Html;
  steps: Html[];
  recap: Html;
  /** Those with a blank in the prompt come first, in the order of their blanks. */
  answers: Answer[];
}

export type Answer =
  | TypedAnswer
  | GridAnswer
  | ChoiceAnswer
  | ClusterAnswer
  | MatchingAnswer
  | OrderingAnswer
  | OpenAnswer;
export type TypedAnswer = NumberAnswer | FormulaAnswer | WordsAnswer;

interface Keyed {
  id: string;
  /** Changes with the key, but not with the wording or the language. */
  stamp: string;
}

interface Labelled extends Keyed {
  label: Html;
  /** How to answer. */
  format: string;
  /** The key as a solution shows it, line by line. */
  keyLines: Html[];
}

export interface Mistake {
  feedback: Html;
  /** The share of the mark that it earns all the same. */
  credit: number;
}

export interface Band {
  value: Exact;
  tolerance: Exact;
}

export interface NumberAnswer extends Labelled {
  type: "number";
  unit: string;
  decimals: number | null;
  digits: number | null;
  key: Band;
  mistakes: (Band & Mistake)[];
  carry: Carry | null;
}

export interface Carry {
  from: string[];
  tree: Tree;
}

export interface FormulaAnswer extends Labelled {
  type: "formula";
  unit: string;
  key: Tree;
  variables: string[];
  mistakes: (Mistake & { tree: Tree })[];
  upToConstant: boolean;
  positive: boolean;
  form: Form | null;
}

export interface WordsAnswer extends Labelled {
  type: "text";
  unit: string;
  spellings: string[];
  matchCase: boolean;
  mistakes: (Mistake & { spellings: string[] })[];
}

export interface GridAnswer extends Labelled {
  type: "matrix";
  columns: number;
  /** Row by row. */
  cells: (NumberAnswer | FormulaAnswer)[];
}

/** Something to tick or to place. Its id is the same in every language and in any order. */
export interface Tile {
  id: string;
  text: Html;
}

/** A statement or a prompt, with the id of what must be picked for it. */
export interface PickRow extends Tile {
  key: string;
  feedback: Html;
}

export interface ClusterAnswer extends Labelled {
  type: "cluster";
  /** Each key is "true" or "false". */
  rows: PickRow[];
  /** The share for one right statement, for two, and so on. */
  scoring: number[];
}

export interface MatchingAnswer extends Labelled {
  type: "matching";
  rows: PickRow[];
  targets: Tile[];
}

export interface OrderingAnswer extends Labelled {
  type: "ordering";
  /** As first shown. */
  tiles: Tile[];
  key: string[];
}

export interface ChoiceOption extends Tile {
  /** What format 1 of the stored work called the option. */
  firstId: number;
  correct: boolean;
  /** What ticking it adds to the mark. */
  share: number;
  /** The condition on earlier answers under which it is the right one. */
  carry: Carry | null;
  feedback: Html;
  pinned: boolean;
}

export interface ChoiceAnswer extends Labelled {
  type: "choice";
  multiple: boolean;
  options: ChoiceOption[];
}

export interface OpenAnswer extends Keyed {
  type: "open";
  rubric: { text: Html; weight: number }[];
}

/**
 * What a student has put into an answer's controls; empty if nothing. A tick stands under its
 * option's id, as does a row's pick or a step's position. Typing stands under `text`, beside
 * what is needed to read it alike in another language.
 */
export type Entry = Record<string, string>;
export type OnEntry = (entry: Entry) => void;

/** What has been done on one variant: the entries by answer, and the state of each part. */
export interface Work {
  stamp: string;
  entries: Record<string, Entry>;
  parts: Record<string, PartState>;
}

export interface PartState {
  stamp?: string;
  /** Its verdicts are up. */
  checked?: boolean;
  /** An earlier entry was wrong, or the solution was opened. */
  missed?: boolean;
  solved?: boolean;
  /** The mark that this work last gave. */
  mark?: string;
  /** The entries that its errors could be carried from when it was checked. */
  basis?: Record<string, Entry>;
  draft?: string;
}

/** One value that a typed number can mean. */
export interface Reading {
  value: Rational;
  /** Whether the language in which it was typed writes the value so. */
  isNative: boolean;
  isDecimal: boolean;
  point: string;
  /** For one of two readings: the text rewritten to mean only this one. */
  spelled?: string;
}

/** A value of an earlier answer. Only the student's own is `shown`. */
export interface EarlierValue {
  id: string;
  value: Rational;
  shown?: string;
  isRight?: boolean;
}

export type Status =
  | "right"
  | "carried"
  | "partial"
  | "wrong"
  | "blank"
  | "unfinished"
  | "unreadable"
  | "unclear"
  | "other_unit";

export interface Verdict {
  status: Status;
  /** Of the answer's mark, from 0 to 1. */
  share: number;
  /** For each box, row or step. */
  pieces?: Verdict[];
  reading?: Reading;
  mistake?: Mistake & { value?: Exact };
  /** It equals the key, but is not in the form that was asked for. */
  isWrongForm?: boolean;
  earlier?: EarlierValue[];
  /** For an unclear entry: the verdict on its better reading. */
  atBest?: Verdict;
  /** Both readings are wrong. */
  eitherWay?: boolean;
  isProportion?: boolean;
  /** It would be right in a larger or smaller unit. */
  isRescaled?: boolean;
  isShort?: boolean;
  earned?: number;
  total?: number;
}

/** The controls of an answer. `show` puts a verdict up or takes it down. */
export interface Field {
  node: HTMLElement;
  /** For a typed answer: its box, which may move into a sentence or a grid. */
  box?: HTMLElement;
  show(verdict: Verdict | null): void;
}

/** What differs between the kinds of typed answer. */
export interface Typing {
  /** The signs that a phone's number pad lacks. Without any, the whole keyboard opens. */
  keys: string[];
  entry(text: string): Entry;
  /** How the entry is read. */
  echo(entry: Entry, verdict: Verdict | null, retype: (text: string) => void): Content;
  notice(entry: Entry, verdict: Verdict): Content;
}

export interface TestItem {
  question: Question;
  index: number;
}

export interface TestResult extends TestItem {
  /** From 0 to 1. */
  score: number;
}

/** What the browser's storage held. Any field may be missing or damaged. */
// biome-ignore lint/suspicious/noExplicitAny: each reader checks the fields that it uses
export type Stored = Record<string, any>;

/** Children of an element. Whatever is false, null or empty is left out. */
export type Content = Node | string | number | false | null | undefined | Content[];

type Listener = (event: Event) => unknown;
export type Attributes = Record<string, string | number | boolean | null | undefined | Listener>;

/** A number, ["name", "x"], or an operation's name followed by its operands. */
export type Tree = Exact | [string, ...Tree[]];

/** Exact for as long as it can be; after that, a float and a bound on its error. */
export interface Value {
  number: Real;
  error: number;
}
export type Real = Rational | number;

export type Point = Map<string, Rational>;
export type Sample = [Point, Value];
export type Form = "expanded" | "factored" | "simplified" | "number";

export interface Token {
  kind: "number" | "name" | "constant" | "function" | "sign";
  text: string;
}

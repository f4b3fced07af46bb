// What Python sends (see figures/scene.py and figures/marks.py), once unpacked.

/** One entry per recorded step, or a single number that holds still. */
export type Series = ArrayLike<number> | number;
/** Fixed pieces, and pieces with one text per recorded step. */
export type Text = (string | string[])[];
/** Two recorded steps that the picture is between, or the same one twice when it is on that step. */
export type Span = [from: number, to: number];
export type Point = [number, number];
export type Shape = "circle" | "ring" | "diamond" | "star" | "cross" | "square" | "up" | "down" | "none";

export interface Style {
  color?: string;
  size?: number;
  dash?: "solid" | "dash" | "dot" | "dashdot";
  shape?: Shape;
  label?: Text;
  /** A trail has a symbol at each recorded step. */
  beads?: boolean;
  /** Its label stands to its right, in a column with the others and in their marks' order. */
  stacked?: boolean;
  /** It gives away a lesson's answer, so it waits for that. */
  spoiler?: boolean;
}

type Places = { x: ArrayLike<number>; y: ArrayLike<number>; z?: ArrayLike<number> };
/** The powers of x, y and the radius. */
export type Term = [number, number, number];
type Scored = { w: Series[]; terms: Term[] };
/** The probability `y` at each of some rising scores. */
export type Table = { score: ArrayLike<number>; y: ArrayLike<number> };

export interface Kinds {
  /** A pinned run's `pace` is its own position at each step of the run on show. */
  trail: Places & { pace?: ArrayLike<number> };
  line: Places;
  points: Places;
  /** A line to each recorded step, one after another, in 255ths. */
  curve: Places & { starts: ArrayLike<number> };
  /** A line with a row of places for each recorded step. */
  morph: { x: ArrayLike<number>[]; y: ArrayLike<number>[] };
  /** One that `jumps` does not glide between steps, so it stays on a `curve`. */
  dot: { x: Series; y: Series; z?: Series; jumps?: boolean };
  arrow: { x: Series[]; y: Series[] };
  /** `belowTop`, in em, overrides y. */
  note: { x: number; y: number; belowTop?: number };
  rule: { axis: "x" | "y"; at: number };
  areas: { x: ArrayLike<number>[]; y: ArrayLike<number>[] };
  /** The plane, shaded by the probability. */
  field: Scored & { table: Table };
  boundary: Scored;
  /** The points of class `side` that the weights on show misclassify. */
  misses: Scored & Places & { side: number };
  /** The points whose bit is set at the step on show. */
  flagged: Places & { bits: Uint8Array[] };
  /** The probability as a curve over one input, or over the distance from the boundary. */
  profile: { w: Series[]; table: Table; fromBoundary: boolean };
  /** A profile whose score has powers of the input in it. */
  bent: Scored & { table: Table };
  /** The points, each on the profile at its distance from the boundary. */
  riders: Places & { w: Series[]; table: Table };
  /** If it `moves`, it is one handle, with a place for each recorded step. */
  handles: Places & { name: string; moves?: boolean };
}
export type MarkOf<K extends keyof Kinds> = { kind: K } & Kinds[K] & Style;
export type Mark = { [K in keyof Kinds]: MarkOf<K> }[keyof Kinds];

export interface AxisData {
  type: "linear" | "log";
  /** On a log axis, the logarithms of its ends. */
  range: Point;
  tickvals: number[];
  ticktext: string[];
}
export type Tick = { value: number; text: string };
export type Ranges = [x: Point, y: Point];

export interface TableData {
  name: string;
  title: string;
  remark: string;
  rows: Text[][];
  total: boolean;
}

export interface CodeData {
  name: string;
  title: string;
  lines: string[];
  /** At each recorded step, the first and the last line at work, counted from 1. */
  lit: [first: number, last: number][];
  remarks: string[];
}

/** How a student commits to an answer. Its choices and its result are HTML. */
export interface Guess {
  kind: "choice" | "number" | "click";
  choices: string[];
  result: string;
}

/** Its text, hint, question and answer are HTML. */
export interface Lesson {
  at: [lesson: number, step: number];
  previous: number[] | null;
  next: number[] | null;
  lessons: [number: number, title: string][];
  steps: string[];
  opening: "end" | "start" | "suspense";
  text: string;
  hint: string;
  question: string;
  answer: string;
  guess?: Guess;
  /** A link to the same run in the lab, if it is one. */
  lab?: string;
  /** The course's route. While it is followed, its `previous` and `next` take the place of the step's. */
  route?: {
    followed: boolean;
    entrance: number[];
    previous: number[] | null;
    next: number[] | null;
    position: string;
  };
}

export interface PanelData {
  name: string;
  title: string;
  note: string;
  description: string;
  remark?: string;
  axisTitles: string[];
  /** Room on the right, in em, for `stacked` labels. */
  gutter?: number;
  small: boolean;
  marks: Mark[];
  figure: { data: any[]; layout: any };
  /** Its hover describes the step on show, and must be asked for. */
  inspects?: boolean;
  /** Its points can be added, removed and relabelled. */
  edits?: boolean;
}

export interface Scene {
  /** Two scenes with one identity show one run, so playback carries on between them. */
  identity: string;
  steps: ArrayLike<number>;
  stepText: string[];
  weights: ArrayLike<number>[];
  losses: ArrayLike<number>;
  clock: { seconds: number; positions: ArrayLike<number> };
  readouts: Text[];
  panels: (PanelData | TableData | CodeData)[];
  lesson?: Lesson;
  /** What the verdict offers to do. */
  offer?: { label: string; href: string };
  verdict: { headline: string; body: string } | null;
  pins: { letter: string; name: string }[];
  /** How the run on show differs from the pinned ones. */
  runName?: string;
  /** How far unfinished work has come, from 0 to 1. */
  progress: number | null;
  inspected: number | null;
  undoable?: boolean;
  words: Record<string, string>;
}

export interface Packed {
  scene: unknown;
  stored: [kind: string, width: number, data: string][];
}

/** Something that the viewer did and Python must answer. A `live` one is part of a drag. */
export type Action = { type: string; live?: boolean; [detail: string]: unknown };
export type Send = (action: Action) => void;

/** Where a panel's data lands on its canvas. */
export interface View {
  left: number;
  top: number;
  right: number;
  bottom: number;
  xRange: Point;
  yRange: Point;
  toPixels(x: number, y: number, z?: number): Point;
  toData(left: number, top: number): Point;
}

declare global {
  var lrvizPlotly: any;
  var lrvizStartPlotly: () => void;
}

// What Python writes into the site's pages (build.py) and says to them (the hosts and prepared.py).
import type { Packed } from "../player/scene.d.ts";

export interface PythonFiles {
  folder: string;
  sizes: Record<string, number>;
}

export interface SiteData {
  version: string;
  /** Absent from a site that has only prepared cases. */
  python: PythonFiles | false;
  /** The page and query of each prepared case, in the order of their files. */
  prepared: [page: string, query: string][];
  /** What a link to each page means by leaving these out. */
  defaults: Record<string, string>;
  /** The queries of the steps at which the course and its route begin. */
  firstStep: string;
  routeStart: string;
  /** Those that the whole course is written in, its own first. */
  languages: string[];
  /** A pattern for the names that newsletters and social networks add to a link. */
  tracking: string;
  words: Record<string, Record<string, string>>;
  page: string;
  /** The query that this file stands for when its address has none. */
  opens: string;
}

export interface Address {
  page: string;
  query: string;
}

export interface ControlData {
  kind: string;
  name: string;
  label: string;
  value: any;
  help: string;
  disabled: boolean;
  options: [value: unknown, label: string][];
  children: ControlData[];
}

export interface Surroundings extends Address {
  lang: string;
  warning: string;
  rows: ControlData[];
  guide: ControlData;
  notices?: string[];
}

export interface Case extends Address {
  label: string;
  preset: string;
  shown: boolean;
}

export interface Prepared {
  picture: Packed;
  surroundings: Surroundings;
  cases: Case[];
}

/** What the exercise page has in one language. */
export interface ExerciseData {
  blank: string;
  words: Record<string, string>;
  surroundings: Surroundings;
}

export interface FindingData {
  heading: string;
  kind: string;
  isMistake: boolean;
  line: number | null;
  message: string;
}

export interface Result {
  ok: boolean;
  summary: string;
  findings: FindingData[];
  /** The race as JSON, if the code gave a path. */
  picture: string | null;
}

/** One check, by language. */
export type Results = Record<string, Result>;

declare global {
  /** Put at the top of offline.js. */
  var SITE: { version: string; pages: string[]; files: string[] };
}

// A score with squares, products or a radius in it, sampled on a grid over the view.
/** @import { Point, Term, View } from "./scene.d.ts" */

export const SIDE = 72;
/** @type {Term[]} */
const PLAIN_TERMS = [
  [1, 0, 0],
  [0, 1, 0],
];

/** @param {Term} term @param {number} x @param {number} y */
export function termAt(term, x, y) {
  return x ** term[0] * y ** term[1] * (x * x + y * y) ** (term[2] / 2);
}

/** @param {View} view @param {number} column @param {number} row @returns {Point} */
function gridPlace({ left, top, right, bottom }, column, row) {
  return [left + ((right - left) * column) / (SIDE - 1), top + ((bottom - top) * row) / (SIDE - 1)];
}

/** @type {WeakMap<View, Map<string, Float64Array>>} */
const bases = new WeakMap();

/** A term at each place of the grid, row by row. @param {View} view @param {Term} term */
function termGrid(view, term) {
  const ofView = bases.get(view) ?? new Map();
  bases.set(view, ofView);
  if (ofView.has(String(term))) return ofView.get(String(term));
  const diagonal = Array.from({ length: SIDE }, (_, i) => view.toData(...gridPlace(view, i, i)));
  const values = new Float64Array(SIDE * SIDE);
  for (let i = 0; i < values.length; i++) values[i] = termAt(term, diagonal[i % SIDE][0], diagonal[(i / SIDE) | 0][1]);
  ofView.set(String(term), values);
  return values;
}

/** @param {View} view @param {Term[]} terms @param {number[]} w */
export function scoreGrid(view, terms, w) {
  const scores = new Float64Array(SIDE * SIDE).fill(w[0]);
  for (const [k, term] of [...PLAIN_TERMS, ...terms].entries()) {
    const [values, weight] = [termGrid(view, term), w[k + 1]];
    for (let i = 0; i < scores.length; i++) scores[i] += weight * values[i];
  }
  return scores;
}

/** The lines on which the score is 0, by marching squares. @param {View} view @param {Float64Array} scores */
export function zeroLines(view, scores) {
  // An edge of the grid is twice the index of its first corner, plus 1 if it runs down.
  const ends = (/** @type {number} */ edge) => [edge >> 1, (edge >> 1) + (edge & 1 ? SIDE : 1)];
  /** @type {Map<number, number[]>} */
  const links = new Map();
  const side = (/** @type {number} */ corner) => scores[corner] > 0;
  for (let at = 0; at < SIDE * (SIDE - 1); at++) {
    const own = side(at);
    if (at % SIDE === SIDE - 1 || (own === side(at + 1) && own === side(at + SIDE) && own === side(at + SIDE + 1)))
      continue;
    const above = [at, at + 1, at + SIDE + 1, at + SIDE].map(side);
    const crossed = [2 * at, 2 * at + 3, 2 * (at + SIDE), 2 * at + 1].filter((_, i) => above[i] !== above[(i + 1) % 4]);
    for (const [i, edge] of crossed.entries()) links.set(edge, [...(links.get(edge) ?? []), crossed[i ^ 1]]);
  }
  const lines = [];
  // Open lines are followed from an end, and closed ones from anywhere.
  for (const [first, { length }] of [...links].sort((a, b) => a[1].length - b[1].length)) {
    const edges = [];
    /** @type {number | undefined} */
    let edge = first;
    while (edge !== undefined && links.has(edge)) {
      /** @type {number[]} */
      const next = links.get(edge) ?? [];
      edges.push(edge);
      links.delete(edge);
      edge = next.find((other) => links.has(other));
    }
    if (edges.length) lines.push(length > 1 ? [...edges, first] : edges);
  }
  return lines.map((edges) =>
    edges.map((edge) => {
      const [from, to] = ends(edge);
      const share = scores[from] / (scores[from] - scores[to]);
      return gridPlace(view, (from % SIDE) + (edge & 1 ? 0 : share), Math.floor(from / SIDE) + (edge & 1 ? share : 0));
    }),
  );
}

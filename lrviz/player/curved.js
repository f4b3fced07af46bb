// A score with squares, products or a radius in it, sampled on a grid over the view.
/** @import { Point, Term, View } from "./scene.d.ts" */

export const SIDE = 128;

/** This is many times faster than `**`. @param {number} base @param {number} power a whole number */
function integerPower(base, power) {
  let product = 1;
  for (let i = 0; i < power; i++) product *= base;
  return product;
}

/** @param {Term[]} terms @param {number[]} w @param {number} x @param {number} y */
export function scoreAt(terms, w, x, y) {
  const radius = Math.sqrt(x * x + y * y);
  let score = w[0] + w[1] * x + w[2] * y;
  for (let k = 0; k < terms.length; k++) {
    score += w[k + 3] * integerPower(x, terms[k][0]) * integerPower(y, terms[k][1]) * integerPower(radius, terms[k][2]);
  }
  return score;
}

/** @param {View} view @param {number} column @param {number} row @returns {Point} */
function gridPlace({ left, top, right, bottom }, column, row) {
  return [left + ((right - left) * column) / (SIDE - 1), top + ((bottom - top) * row) / (SIDE - 1)];
}

/** The score at each place of the grid, row by row. @param {View} view @param {Term[]} terms @param {number[]} w */
export function scoreGrid(view, terms, w) {
  const diagonal = Array.from({ length: SIDE }, (_, i) => view.toData(...gridPlace(view, i, i)));
  const xs = Float64Array.from(diagonal, ([x]) => x);
  const scores = new Float64Array(SIDE * SIDE);
  // Along a row the score is a polynomial in x, plus a multiple of the radius.
  const factors = new Float64Array(1 + Math.max(1, ...terms.map(([i]) => i)));
  for (const [row, [, y]] of diagonal.entries()) {
    let radial = 0;
    factors.fill(0).set([w[0] + w[2] * y, w[1]]);
    for (let k = 0; k < terms.length; k++) {
      if (terms[k][2]) radial += w[k + 3];
      else factors[terms[k][0]] += w[k + 3] * integerPower(y, terms[k][1]);
    }
    for (let column = 0; column < SIDE; column++) {
      const x = xs[column];
      let score = 0;
      for (let i = factors.length - 1; i >= 0; i--) score = score * x + factors[i];
      scores[row * SIDE + column] = radial ? score + radial * Math.sqrt(x * x + y * y) : score;
    }
  }
  return scores;
}

/** The lines on which the score is 0, by marching squares. @param {View} view @param {Float64Array} scores */
export function zeroLines(view, scores) {
  // An edge of the grid is twice the index of its first corner, plus 1 if it runs down.
  const ends = (/** @type {number} */ edge) => [edge >> 1, (edge >> 1) + (edge & 1 ? SIDE : 1)];
  /** @type {Map<number, number[]>} */
  const links = new Map();
  const isPositive = (/** @type {number} */ corner) => scores[corner] > 0;
  for (let at = 0; at < SIDE * (SIDE - 1); at++) {
    const own = isPositive(at);
    if (
      at % SIDE === SIDE - 1 ||
      (own === isPositive(at + 1) && own === isPositive(at + SIDE) && own === isPositive(at + SIDE + 1))
    )
      continue;
    const above = [at, at + 1, at + SIDE + 1, at + SIDE].map(isPositive);
    // The cell's edges are its top, right, bottom and left.
    const crossed = [2 * at, 2 * at + 3, 2 * (at + SIDE), 2 * at + 1].filter((_, i) => above[i] !== above[(i + 1) % 4]);
    // The crossed edges are joined in pairs: 0 with 1, and 2 with 3.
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

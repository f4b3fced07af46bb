// How each kind of mark is drawn at a position among the recorded steps.
import { SIDE, scoreAt, scoreGrid, zeroLines } from "./curved.js";
import { between, inside } from "./pen.js";
import { positionOf, valueAt } from "./unpack.js";
/** @import { Kinds, MarkOf, Point, Series, Table, View } from "./scene.d.ts" */
/** @import { Label } from "./labels.js" */
/** @import { Pen } from "./pen.js" */

/** Where a mark's label may go. @typedef {Omit<Label, "id" | "lines" | "name" | "color">} Anchoring */

/** @param {View} view @param {Kinds["line"]} mark @returns {Point[]} */
export function pixelsOf(view, { x, y, z }, count = x.length) {
  return Array.from({ length: count }, (_, i) => view.toPixels(x[i], y[i], z?.[i]));
}

/** @param {Series[]} weights @param {number} position */
function weightsAt(weights, position) {
  return weights.map((series) => valueAt(series, position));
}

/** @param {Table} table @param {number} score */
function lookUp(table, score) {
  return valueAt(table.y, positionOf(table.score, score));
}

/** Anchors for a label along a drawn line. Those near its ends are preferred.
 * @param {[Point, Point][]} pieces */
function anchorsAlong(pieces) {
  const lengths = [0];
  for (const [from, to] of pieces) {
    lengths.push(lengths[lengths.length - 1] + Math.hypot(to[0] - from[0], to[1] - from[1]));
  }
  const shares = pieces.length ? [0.93, 0.84, 0.07, 0.74, 0.16, 0.62, 0.27, 0.5, 0.38] : [];
  const anchors = shares.map((share) => {
    const at = positionOf(lengths, share * lengths[pieces.length]);
    const piece = Math.min(Math.floor(at), pieces.length - 1);
    return between(...pieces[piece], at - piece);
  });
  return { anchors, gap: 0 };
}

/** @param {Pen} pen @param {Point} point @param {number} gap @param {boolean} moving */
function anchorAt(pen, point, gap, moving) {
  return { anchors: inside(point, pen.view) ? [point] : [], gap, moving };
}

/** The score as a function of pixels: its value at the view's centre, and its slope.
 * `reach` is the distance from the centre to a corner.
 * @param {View} view @param {number[]} w */
function scorePlane(view, [bias, w1, w2]) {
  /** @type {Point} */
  const centre = [(view.left + view.right) / 2, (view.top + view.bottom) / 2];
  const [x, y] = view.toData(...centre);
  const [nextX, nextY] = view.toData(centre[0] + 1, centre[1] + 1);
  const rise = [w1 * (nextX - x), w2 * (nextY - y)];
  const slope = Math.hypot(...rise);
  const [dx, dy] = slope ? [rise[0] / slope, rise[1] / slope] : [1, 0];
  /** The point that is `up` pixels uphill from the centre, and `across` pixels to the side.
   * @param {number} up @param {number} across @returns {Point} */
  const place = (up, across) => [centre[0] + up * dx - across * dy, centre[1] + up * dy + across * dx];
  const reach = Math.hypot(view.right - view.left, view.bottom - view.top) / 2;
  return { score: bias + w1 * x + w2 * y, slope, place, reach };
}

/** Class 0's colour, through nothing at one half, to class 1's. @param {Pen} pen @param {number} y */
function shade(pen, y) {
  return pen.theme.color(y > 0.5 ? "shade1" : "shade0", opacity(y));
}

/** @param {number} y */
function opacity(y) {
  return 0.5 * Math.abs(y - 0.5);
}

const tile = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });

/** @param {Pen} pen @param {Table} table @param {Float64Array} scores */
function curvedField({ context, theme, view }, table, scores) {
  const image = new ImageData(SIDE, SIDE);
  const { data } = image;
  const colors = ["shade0", "shade1"].map((name) =>
    [1, 3, 5].map((i) => Number.parseInt(theme.color(name).slice(i, i + 2), 16)),
  );
  for (let i = 0; i < scores.length; i++) {
    const color = colors[scores[i] > 0 ? 1 : 0];
    for (let channel = 0; channel < 3; channel++) data[4 * i + channel] = color[channel];
    data[4 * i + 3] = 255 * opacity(lookUp(table, scores[i]));
  }
  tile.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(
    tile,
    0.5,
    0.5,
    SIDE - 1,
    SIDE - 1,
    view.left,
    view.top,
    view.right - view.left,
    view.bottom - view.top,
  );
}

/** @param {Pen} pen @param {MarkOf<"misses" | "flagged">} mark @param {(index: number) => boolean} chosen */
function symbolsWhere(pen, mark, chosen) {
  const places = [];
  for (let i = 0; i < mark.x.length; i++) {
    if (chosen(i)) places.push(pen.view.toPixels(mark.x[i], mark.y[i]));
  }
  pen.symbols(places, mark, mark.size ?? 0.5);
}

/** @type {{ [K in keyof Kinds]: (pen: Pen, mark: MarkOf<K>, at: number) => Anchoring | void }} */
export const DRAW = {
  trail(pen, mark, position) {
    const at = mark.pace ? valueAt(mark.pace, position) : position;
    const reached = Math.floor(at);
    const points = pixelsOf(pen.view, mark, Math.min(reached + 2, mark.x.length));
    const head = between(points[reached], points[points.length - 1], at - reached);
    points[points.length - 1] = head;
    pen.line(points, mark, 0.17);
    if (mark.beads) pen.symbols(points.slice(0, -1), mark, 0.26);
    pen.symbols([head], mark, mark.beads ? 0.55 : mark.pace ? 0.32 : 0.42);
    return anchorAt(pen, head, mark.shape ? 0.3 : 0.1, true);
  },

  line(pen, mark) {
    return anchorsAlong(pen.line(pixelsOf(pen.view, mark), mark, 0.15));
  },

  points(pen, mark) {
    pen.symbols(pixelsOf(pen.view, mark), mark, mark.size ?? 0.3);
  },

  curve(pen, mark, at) {
    const points = [];
    const step = Math.floor(at);
    for (let i = mark.starts[step]; i < mark.starts[step + 1]; i++) {
      points.push(pen.view.toPixels(mark.x[i] / 255, mark.y[i] / 255));
    }
    pen.line(points, mark, 0.17);
    pen.symbols(points, mark, 0.26);
  },

  morph(pen, mark, at) {
    const index = Math.floor(at);
    const [from, to] = [index, Math.ceil(at)].map((i) => pixelsOf(pen.view, { x: mark.x[i], y: mark.y[i] }));
    const points = from.map((point, i) => between(point, to[i], at - index));
    pen.line(points, mark, 0.15);
  },

  dot(pen, mark, position) {
    const at = mark.jumps ? Math.floor(position) : position;
    const point = pen.view.toPixels(valueAt(mark.x, at), valueAt(mark.y, at), valueAt(mark.z ?? 0, at));
    const size = mark.size ?? 0.4;
    pen.symbols([point], mark, size);
    return anchorAt(pen, point, 0.75 * size, typeof mark.x !== "number");
  },

  arrow(pen, mark, at) {
    const [from, to] = [0, 1].map((end) => pen.view.toPixels(valueAt(mark.x[end], at), valueAt(mark.y[end], at)));
    // An upright one with no head is a rule that moves.
    if (mark.shape === "none" && from[0] === to[0]) pen.rule(from, to, mark);
    else pen.line([from, to], mark, 0.15);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (mark.shape !== "none" && length > 2) {
      const [x, y] = between(to, from, Math.min(0.5, (0.7 * pen.theme.em) / length));
      const [dx, dy] = [0.45 * (to[1] - y), 0.45 * (x - to[0])];
      pen.line([[x + dx, y + dy], to, [x - dx, y - dy]], mark, 0.15);
    }
    return anchorAt(pen, between(from, to, mark.shape === "none" ? 0.1 : 0.5), 0.2, true);
  },

  note(pen, mark) {
    const anchor = pen.view.toPixels(mark.x, mark.y);
    if (mark.belowTop) anchor[1] = pen.view.top + mark.belowTop * pen.theme.em;
    return { anchors: [anchor], gap: 0, centred: true, size: mark.size };
  },

  rule(pen, mark) {
    const { left, top, right, bottom } = pen.view;
    const [x, y] = pen.view.toPixels(mark.at, mark.at);
    return anchorsAlong(
      mark.axis === "x" ? pen.rule([x, bottom], [x, top], mark) : pen.rule([left, y], [right, y], mark),
    );
  },

  areas(pen, mark) {
    const { context, theme, view } = pen;
    context.fillStyle = theme.color(mark.color ?? "text", 0.075);
    context.strokeStyle = theme.color(mark.color ?? "text", 0.3);
    context.lineWidth = 1;
    context.setLineDash([]);
    for (const [i, x] of mark.x.entries()) {
      context.beginPath();
      for (const point of pixelsOf(view, { x, y: mark.y[i] })) context.lineTo(...point);
      context.closePath();
      context.fill();
      context.stroke();
    }
  },

  field(pen, mark, at) {
    const { context, view } = pen;
    if (mark.terms.length) return curvedField(pen, mark.table, scoreGrid(view, mark.terms, weightsAt(mark.w, at)));
    const { score, slope, place, reach } = scorePlane(view, weightsAt(mark.w, at));
    const gradient = context.createLinearGradient(...place(-reach, 0), ...place(reach, 0));
    const [low, high] = [score - slope * reach, score + slope * reach];
    gradient.addColorStop(0, shade(pen, lookUp(mark.table, low)));
    // Every third row of the table is enough for a smooth gradient.
    for (let i = 1; i < mark.table.score.length; i += 3) {
      const share = (mark.table.score[i] - low) / (high - low);
      if (share > 0 && share < 1) gradient.addColorStop(share, shade(pen, mark.table.y[i]));
    }
    gradient.addColorStop(1, shade(pen, lookUp(mark.table, high)));
    context.fillStyle = gradient;
    context.fillRect(view.left, view.top, view.right - view.left, view.bottom - view.top);
  },

  boundary(pen, mark, at) {
    if (mark.terms.length) {
      const lines = zeroLines(pen.view, scoreGrid(pen.view, mark.terms, weightsAt(mark.w, at)));
      return anchorsAlong(lines.flatMap((line) => pen.line(line, mark, 0.13)));
    }
    const { score, slope, place, reach } = scorePlane(pen.view, weightsAt(mark.w, at));
    if (Math.abs(score) >= slope * reach) return;
    return anchorsAlong(pen.line([place(-score / slope, reach), place(-score / slope, -reach)], mark, 0.13));
  },

  misses(pen, mark, at) {
    const w = weightsAt(mark.w, at);
    symbolsWhere(pen, mark, (i) => Number(scoreAt(mark.terms, w, mark.x[i], mark.y[i]) > 0) !== mark.side);
  },

  flagged(pen, mark, at) {
    const bits = mark.bits[Math.floor(at)];
    // There is one bit for each point, and a byte starts with its highest bit.
    symbolsWhere(pen, mark, (i) => Boolean(bits[i >> 3] & (128 >> (i & 7))));
  },

  profile(pen, mark, at) {
    const { view } = pen;
    const w = weightsAt(mark.w, at);
    const [bias, slope] = mark.fromBoundary ? [0, Math.hypot(...w.slice(1))] : w;
    const [low, high] = view.xRange;
    const bends = Array.from(mark.table.score, (score) => (score - bias) / slope).sort((a, b) => a - b);
    const xs = [low, ...bends.filter((x) => x > low && x < high), high];
    const points = xs.map((x) => view.toPixels(x, lookUp(mark.table, bias + slope * x)));
    const moving = typeof mark.w[0] !== "number";
    pen.line(points, mark, moving ? 0.2 : 0.13);
    const anchors = [0.75, 0.25, 0.62, 0.38, 0.88, 0.12].map((y) => {
      const x = (valueAt(mark.table.score, positionOf(mark.table.y, y)) - bias) / slope;
      return view.toPixels(x, y);
    });
    anchors.push(points[points.length - 1]);
    return { anchors: anchors.filter((point) => inside(point, view)), gap: 0.1, moving };
  },

  bent(pen, mark, at) {
    const w = weightsAt(mark.w, at);
    const [low, high] = pen.view.xRange;
    const points = Array.from({ length: 4 * SIDE + 1 }, (_, i) => {
      const x = low + ((high - low) * i) / (4 * SIDE);
      return pen.view.toPixels(x, lookUp(mark.table, scoreAt(mark.terms, w, x, 0)));
    });
    return anchorsAlong(pen.line(points, mark, 0.13));
  },

  riders(pen, mark, at) {
    const [bias, w1, w2] = weightsAt(mark.w, at);
    const points = Array.from(mark.x, (x, i) => {
      const score = bias + w1 * x + w2 * mark.y[i];
      return pen.view.toPixels(score / Math.hypot(w1, w2), lookUp(mark.table, score));
    });
    pen.symbols(points, mark, mark.size ?? 0.3);
  },

  handles() {}, // invisible: see handles.js
};

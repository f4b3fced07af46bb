// Labels beside their marks. Each is given a clear place on the finished run, and keeps that side
// of its mark during playback, so nothing jumps. At a pause, those that moved find a new place.
import { clamp } from "./unpack.js";

/** @import { Point, View } from "./scene.d.ts" */
/** @import { Theme } from "./dom.js" */

/**
 * @typedef {object} Label
 * @property {number} id
 * @property {string[]} lines
 * @property {string} name what is left of it where there is no room for its numbers
 * @property {string} color
 * @property {Point[]} anchors where it may attach, best first
 * @property {number} gap the room that its mark needs, in em
 * @property {number} [size] in em
 * @property {boolean} [centred] on its anchor
 * @property {boolean} [moving]
 */
/** @typedef {{ anchor: number, side: Point, distance: number }} Place */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** @type {Point[]} */
const SIDES = [
  [0, -1],
  [-1, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
];
// What is drawn is recorded on a grid, whose cells are this many pixels wide.
const CELL = 5;
// The cost of covering a cell, by what is drawn in it.
const INK_COST = { line: 1, cloud: 4, loneSymbol: 16 };
// How far a label may stand off from its mark, and how much room it likes beside another, in em.
const DISTANCES = [0, 1, 2.2, 3.6];
const CLEARANCE = 0.4;

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {Box} box @param {number} room @returns {Box} */
function padded({ x, y, width, height }, room) {
  return { x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room };
}

/** @param {Label} label @param {CanvasRenderingContext2D} context */
function widthOf({ lines }, context) {
  return Math.max(...lines.map((line) => context.measureText(line).width)) + 4;
}

export class Labels {
  /** @param {View} view @param {Theme} theme */
  constructor(view, theme) {
    this.view = view;
    this.theme = theme;
    this.columns = Math.ceil(view.right / CELL) + 1;
    /** Each cell's INK_COST, kept only while places are being chosen. @type {Uint8Array | null} */
    this.ink = null;
    this.placed = false;
    this.reopen();
    /** @type {Map<number, Place>} */
    this.places = new Map();
    /** This frame's labels that may go on any side of their marks. @type {Label[]} */
    this.floating = [];
    /** And those that stand in a column on the right. @type {Label[]} */
    this.stacked = [];
  }

  /** Choose places in the next frame: the first time for all labels, and then for those that move. */
  reopen() {
    this.ink = new Uint8Array(this.columns * (Math.ceil(this.view.bottom / CELL) + 1));
  }

  /** @param {Point} from @param {Point} to */
  avoidLine(from, to) {
    if (!this.ink) return;
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / CELL) || 1;
    for (let i = 0; i <= count; i++) {
      const column = Math.floor((from[0] + ((to[0] - from[0]) * i) / count) / CELL);
      const row = Math.floor((from[1] + ((to[1] - from[1]) * i) / count) / CELL);
      this.ink[row * this.columns + column] ||= INK_COST.line;
    }
  }

  /** A symbol that is `alone` of its kind matters more than one point in a cloud.
   * @param {Point} point @param {number} radius @param {boolean} alone */
  avoidSymbol([x, y], radius, alone) {
    const { ink } = this;
    if (!ink) return;
    const box = padded({ x, y, width: 0, height: 0 }, 0.7 * radius);
    this.eachCell(box, (cell) => {
      ink[cell] = Math.max(ink[cell], alone ? INK_COST.loneSymbol : INK_COST.cloud);
    });
  }

  /** Places the stacked labels to the right of their marks, pushed apart and then back into the view.
   * @param {CanvasRenderingContext2D} context @param {number} edge of the canvas */
  stack(context, edge) {
    const { em, font } = this.theme;
    const labels = this.stacked.splice(0).filter(({ anchors }) => anchors.length);
    labels.sort((a, b) => a.anchors[0][1] - b.anchors[0][1]);
    const lineHeight = 1.05 * em;
    const bottom = this.view.bottom;
    if (labels.flatMap(({ lines }) => lines).length * lineHeight > bottom) {
      for (const label of labels) if (label.lines.length > 1) label.lines = [label.name];
    }
    const heights = labels.map(({ lines }) => lines.length * lineHeight);
    const tops = labels.map(({ anchors }, i) => anchors[0][1] - heights[i] / 2);
    for (let i = 1; i < tops.length; i++) tops[i] = Math.max(tops[i], tops[i - 1] + heights[i - 1]);
    for (let i = tops.length - 1; i >= 0; i--) tops[i] = Math.min(tops[i], (tops[i + 1] ?? bottom) - heights[i]);
    for (let i = 0; i < tops.length; i++) tops[i] = Math.max(tops[i], i ? tops[i - 1] + heights[i - 1] : 0);
    context.font = `600 ${0.92 * em}px ${font}`;
    return labels.map((label, i) => {
      const x = label.anchors[0][0] + 0.65 * em;
      const width = Math.min(widthOf(label, context), edge - x);
      return { label, box: { x, y: tops[i], width, height: heights[i] }, font: context.font };
    });
  }

  /** @param {CanvasRenderingContext2D} context @param {number} edge of the canvas
   * @returns {Box[]} where they are */
  draw(context, edge) {
    const { em } = this.theme;
    const shown = this.stack(context, edge);
    const taken = shown.map(({ box }) => box);
    // A longer pinned run would strike these through.
    for (const { x, y, width, height } of taken) context.clearRect(x, y, width, height);
    // Those with the least choice go first. Later, a moving label gives way to a still one.
    const rank = (/** @type {Label} */ label) => {
      if (label.centred) return 0;
      if (label.moving) return this.placed ? Number.MAX_SAFE_INTEGER : 0.5;
      return label.anchors.length;
    };
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.setLineDash([]);
    for (const label of this.floating.sort((a, b) => rank(a) - rank(b))) {
      const size = (label.size ? label.size / label.lines.length : 0.92) * em;
      context.font = `600 ${size}px ${this.theme.font}`;
      const extent = { width: widthOf(label, context), height: 1.12 * size * label.lines.length };
      if (this.ink && (label.moving || !this.placed)) this.choosePlace(label, extent, taken);
      const place = this.places.get(label.id);
      if (!place || !label.anchors[place.anchor]) continue;
      const box = this.box(label, extent, place);
      if (taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      context.fillStyle = this.theme.color(label.color);
      if (place.distance) this.drawLeader(context, label.anchors[place.anchor], box);
      shown.push({ label, box, font: context.font });
    }
    for (const { label, box, font } of shown) {
      context.font = font;
      context.fillStyle = this.theme.color(label.color);
      context.strokeStyle = this.theme.color("paper", 0.85);
      context.lineWidth = 0.22 * em;
      for (const [i, line] of label.lines.entries()) {
        const y = box.y + ((i + 0.5) * box.height) / label.lines.length + 1;
        context.strokeText(line, box.x + 2, y, box.width - 2);
        context.fillText(line, box.x + 2, y, box.width - 2);
      }
    }
    this.ink = null;
    this.placed = true;
    this.floating = [];
    return taken;
  }

  /** Gives a label the cheapest place: near its mark, clear of other labels, and over little ink.
   * @param {Label} label @param {{width: number, height: number}} extent @param {Box[]} taken */
  choosePlace(label, extent, taken) {
    if (label.centred) {
      this.places.set(label.id, { anchor: 0, side: [0, 0], distance: 0 });
      return;
    }
    let bestCost = Infinity;
    for (const distance of label.anchors.length > 1 ? [0] : DISTANCES) {
      for (const [anchor, [x, y]] of label.anchors.entries()) {
        for (const [order, side] of SIDES.entries()) {
          let cost = 7 * distance + 0.5 * anchor + 0.1 * order;
          if (cost >= bestCost) break;
          const place = { anchor, side, distance };
          const box = this.box(label, extent, place);
          const mark = { x: x - 2, y: y - 2, width: 4, height: 4 };
          if (overlap(box, mark) || taken.some((other) => overlap(box, other))) continue;
          const room = padded(box, CLEARANCE * this.theme.em);
          cost += 14 * taken.filter((other) => overlap(room, other)).length;
          this.eachCell(box, (cell) => {
            cost += this.ink?.[cell] ?? 0;
          });
          if (cost >= bestCost) continue;
          bestCost = cost;
          this.places.set(label.id, place);
        }
      }
    }
  }

  /** @param {Label} label @param {{width: number, height: number}} extent @param {Place} place */
  box(label, { width, height }, { anchor, side, distance }) {
    const { view } = this;
    const [x, y] = label.anchors[anchor];
    const gap = ((label.gap + distance) * this.theme.em + CELL) / (Math.hypot(...side) || 1);
    return {
      x: clamp(x + side[0] * gap + ((side[0] - 1) * width) / 2, view.left + 4, view.right - width - 4),
      y: clamp(y + side[1] * gap + ((side[1] - 1) * height) / 2, view.top + 2, view.bottom - height - 3),
      width,
      height,
    };
  }

  /** A thin line from a mark to a label that had to stand off.
   * @param {CanvasRenderingContext2D} context @param {Point} anchor @param {Box} box */
  drawLeader(context, [x, y], box) {
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(clamp(x, box.x, box.x + box.width), clamp(y, box.y, box.y + box.height));
    context.strokeStyle = context.fillStyle;
    context.lineWidth = 1;
    context.stroke();
  }

  /** @param {Box} box @param {(cell: number) => void} visit */
  eachCell({ x, y, width, height }, visit) {
    for (let row = Math.floor(y / CELL); row * CELL < y + height; row++) {
      for (let column = Math.floor(x / CELL); column * CELL < x + width; column++) {
        visit(row * this.columns + column);
      }
    }
  }
}

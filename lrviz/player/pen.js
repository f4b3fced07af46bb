// Lines and symbols on a canvas, in pixels.
/** @import { Point, Shape, Style, View } from "./scene.d.ts" */
/** @import { Theme } from "./dom.js" */
/** @import { Box, Labels } from "./labels.js" */

const DASHES = { solid: [], dash: [0.6, 0.4], dot: [0.01, 0.36], dashdot: [0.7, 0.3, 0.01, 0.3] };

/** Symbols are stamped from small bitmaps, which is fast enough for thousands a frame.
 * @type {Map<string, ImageBitmap>} */
const stamps = new Map();

/** The part of a segment inside the view, or null. Canvases draw far-off ends slowly and wrongly.
 * @param {Point} from @param {Point} to @param {View} view @returns {[Point, Point] | null} */
function clipped(from, to, view) {
  const limits = [
    [view.left, view.right],
    [view.top, view.bottom],
  ];
  let enter = 0;
  let leave = 1;
  for (const axis of [0, 1]) {
    const delta = to[axis] - from[axis];
    const [a, b] = limits[axis].map((limit) => limit - from[axis]);
    if (delta === 0 && (a > 0 || b < 0)) return null;
    if (delta === 0) continue;
    enter = Math.max(enter, Math.min(a / delta, b / delta));
    leave = Math.min(leave, Math.max(a / delta, b / delta));
  }
  return enter <= leave ? [between(from, to, enter), between(from, to, leave)] : null;
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export function between(from, to, share) {
  if (share === 1) return to;
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** @param {Point} point @param {View} view */
export function inside([x, y], view) {
  return x >= view.left - 1 && x <= view.right + 1 && y >= view.top - 1 && y <= view.bottom + 1;
}

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context @param {View} view @param {Theme} theme
   * @param {Labels} labels is told what is drawn, so that it can keep clear
   */
  constructor(context, view, theme, labels) {
    this.context = context;
    this.view = view;
    this.theme = theme;
    this.labels = labels;
    /** The rules that wait until the labels are placed. @type {[[Point, Point], Style][]} */
    this.rules = [];
  }

  /** A horizontal or vertical line, which `finishRules` draws.
   * @param {Point} from @param {Point} to @param {Style} style
   * @returns {[Point, Point][]} the piece that is in view */
  rule(from, to, style) {
    const piece = clipped(from, to, this.view);
    if (!piece) return [];
    this.labels.avoidLine(...piece);
    this.rules.push([piece, style]);
    return [piece];
  }

  /** Each rule breaks off where it would strike through a label. @param {Box[]} boxes */
  finishRules(boxes) {
    for (const [[from, to], style] of this.rules) {
      const axis = from[0] === to[0] ? 1 : 0;
      const across = from[1 - axis];
      const at = (/** @type {number} */ along) => /** @type {Point} */ (axis ? [across, along] : [along, across]);
      const gaps = boxes
        .map(({ x, y, width, height }) => (axis ? [y, y + height, x, x + width] : [x, x + width, y, y + height]))
        .filter(([, , low, high]) => low <= across && across <= high)
        .sort((a, b) => a[0] - b[0]);
      let reached = Math.min(from[axis], to[axis]);
      for (const [start, end] of [...gaps, [Math.max(from[axis], to[axis]) + 2, 0]]) {
        if (start - 2 > reached) this.line([at(reached), at(start - 2)], style, 0.13);
        reached = Math.max(reached, end + 2);
      }
    }
  }

  /** @param {Point[]} points @param {Style} style @param {number} width in em, unless styled
   * @returns {[Point, Point][]} the pieces that are in view */
  line(points, style, width) {
    const { context, theme } = this;
    const pieces = [];
    let end = null;
    context.beginPath();
    for (let i = 1; i < points.length; i++) {
      const piece = clipped(points[i - 1], points[i], this.view);
      if (!piece) continue;
      if (!end || end[0] !== piece[0][0] || end[1] !== piece[0][1]) context.moveTo(...piece[0]);
      end = piece[1];
      context.lineTo(...end);
      this.labels.avoidLine(...piece);
      pieces.push(piece);
    }
    context.strokeStyle = theme.color(style.color ?? "text");
    context.lineWidth = (style.size ?? width) * theme.em;
    context.lineCap = context.lineJoin = "round";
    context.setLineDash(DASHES[style.dash ?? "solid"].map((length) => length * theme.em));
    context.stroke();
    return pieces;
  }

  /** @param {Point[]} points @param {Style} style @param {number} size in em */
  symbols(points, style, size) {
    const shape = style.shape ?? "none";
    if (shape === "none") return;
    const radius = size * this.theme.em;
    const stamp = this.stamp(shape, style.color ?? "text", radius);
    const ratio = devicePixelRatio; // slow to read
    const side = stamp.width / ratio;
    // On whole pixels a stamp is copied, which is several times faster than resampling it.
    const snap = (/** @type {number} */ at) => (points.length > 1 ? Math.round(at * ratio) / ratio : at);
    for (const point of points) {
      if (!inside(point, this.view)) continue;
      this.context.drawImage(stamp, snap(point[0] - side / 2), snap(point[1] - side / 2), side, side);
      this.labels.avoidSymbol(point, radius, points.length === 1);
    }
  }

  /** @param {Shape} shape @param {string} colorName @param {number} radius */
  stamp(shape, colorName, radius) {
    const color = this.theme.color(colorName);
    const key = `${shape} ${color} ${radius.toFixed(1)} ${devicePixelRatio}`;
    const cached = stamps.get(key);
    if (cached) return cached;
    const side = 2 * Math.ceil((1.5 * radius + 1) * devicePixelRatio);
    const canvas = new OffscreenCanvas(side, side);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.translate(canvas.width / 2, canvas.width / 2);
    context.scale(radius * devicePixelRatio, radius * devicePixelRatio);
    traceShape(context, shape);
    context.lineJoin = shape === "up" || shape === "down" ? "round" : "miter";
    const hollow = ["ring", "up", "down"].includes(shape);
    context.strokeStyle = hollow ? color : this.theme.color("paper");
    context.lineWidth = hollow ? 0.32 : 0.3;
    context.stroke();
    context.fillStyle = color;
    if (!hollow) context.fill();
    const bitmap = canvas.transferToImageBitmap();
    stamps.set(key, bitmap);
    return bitmap;
  }
}

/** A shape of radius about 1. @param {CanvasPath} context @param {Shape} shape */
function traceShape(context, shape) {
  const corners = {
    diamond: { radii: [1.25], count: 4, turn: 0 },
    square: { radii: [1.25], count: 4, turn: 0.5 },
    up: { radii: [1.2], count: 3, turn: 0 },
    down: { radii: [1.2], count: 3, turn: 0.5 },
    star: { radii: [1.15, 0.48], count: 10, turn: 0 },
    cross: { radii: [0.4, 1.05, 1.05], count: 12, turn: 0 },
  };
  if (shape === "circle" || shape === "ring" || shape === "none") {
    context.arc(0, 0, 1, 0, 2 * Math.PI);
    return;
  }
  const { radii, count, turn } = corners[shape];
  for (let i = 0; i < count; i++) {
    const angle = (2 * Math.PI * (i + turn)) / count;
    const radius = radii[i % radii.length];
    context.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
  context.closePath();
}

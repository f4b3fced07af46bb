// Where a 2-D panel's data lands on the canvas. Plotly is given the same ranges. Python chooses the ticks.
/** @import { AxisData, PanelData, Point, Ranges, Tick, View } from "./scene.d.ts" */
/** @import { Theme } from "./dom.js" */

// These sizes are in em.
const MARGINS = { left: 3.9, right: 0.6, top: 0.4, bottom: 2.8 };
export const TICK = { length: 0.25, fontSize: 0.9 };

/** @param {AxisData} axis @param {Point} range @param {number} from the pixel of its low end @param {number} length */
function scaleOf(axis, [low, high], from, length) {
  const log = axis.type === "log";
  const factor = length / (high - low);
  /** @param {number} pixel */
  const toData = (pixel) => (log ? 10 ** (low + (pixel - from) / factor) : low + (pixel - from) / factor);
  return {
    toPixel: (/** @type {number} */ value) => from + factor * ((log ? Math.log10(value) : value) - low),
    toData,
    ends: /** @type {Point} */ ([toData(from), toData(from + length)]),
  };
}

/** @param {AxisData} axis @param {Point} ends @returns {Tick[]} */
function ticksWithin({ tickvals, ticktext }, [low, high]) {
  const tolerance = 1e-9 * (high - low);
  const ticks = tickvals.map((value, i) => ({ value, text: ticktext[i] }));
  return ticks.filter(({ value }) => value >= low - tolerance && value <= high + tolerance);
}

/** @param {Point} range @param {number} span @returns {Point} */
function widened([low, high], span) {
  const room = Math.max(0, span - (high - low)) / 2;
  return [low - room, high + room];
}

export class Axes {
  /** @param {PanelData} data @param {Ranges | null} zoom @param {Point} size @param {Theme} theme */
  constructor(data, zoom, [width, height], theme) {
    const { xaxis, yaxis } = data.figure.layout;
    const longest = Math.max(...yaxis.ticktext.map((/** @type {string} */ text) => text.length));
    const usual = [
      Math.max(MARGINS.left, 1.3 + 0.5 * longest),
      data.gutter || MARGINS.right,
      MARGINS.top,
      MARGINS.bottom,
    ];
    /** A diagram has no axes to show. */
    this.visible = xaxis.visible !== false;
    const margins = this.visible ? usual : usual.map(() => MARGINS.right);
    const [left, rightMargin, top, bottomMargin] = margins.map((room) => Math.round(room * theme.em));
    const [right, bottom] = [width - rightMargin, height - bottomMargin];
    let [x, y] = zoom ?? [xaxis.range, yaxis.range];
    if (yaxis.scaleanchor) {
      // A unit has the same length on both axes.
      const unit = Math.max((x[1] - x[0]) / (right - left), (y[1] - y[0]) / (bottom - top));
      [x, y] = [widened(x, unit * (right - left)), widened(y, unit * (bottom - top))];
    }
    const xScale = scaleOf(xaxis, x, left, right - left);
    const yScale = scaleOf(yaxis, y, bottom, top - bottom);
    this.theme = theme;
    this.titles = data.axisTitles;
    this.margin = { l: left, r: rightMargin, t: top, b: bottomMargin, autoexpand: false };
    this.ranges = [x, y];
    this.zoomed = Boolean(zoom);
    this.ticks = [ticksWithin(xaxis, xScale.ends), ticksWithin(yaxis, yScale.ends)];
    /** @type {View} */
    this.view = {
      left,
      top,
      right,
      bottom,
      xRange: xScale.ends,
      yRange: yScale.ends,
      toPixels: (x, y) => [xScale.toPixel(x), yScale.toPixel(y)],
      toData: (x, y) => [xScale.toData(x), yScale.toData(y)],
    };
  }

  /** The titles are drawn here because they may be a user's text. @param {CanvasRenderingContext2D} context */
  drawTitles(context) {
    const { theme, view, titles } = this;
    context.save();
    context.font = `${0.95 * theme.em}px ${theme.font}`;
    context.fillStyle = theme.color("text");
    context.textBaseline = "alphabetic";
    context.textAlign = "center";
    context.fillText(titles[0], (view.left + view.right) / 2, view.bottom + 2.28 * theme.em, view.right - view.left);
    const widest = Math.max(0, ...this.ticks[1].map(({ text }) => context.measureText(text).width));
    context.translate(Math.max(0.8 * theme.em, view.left - widest - theme.em), (view.top + view.bottom) / 2);
    context.rotate(-Math.PI / 2);
    context.fillText(titles[1], 0, 0, view.bottom - view.top);
    context.restore();
  }

  /** Plotly's axes take many times longer than the marks, so these stand in until it catches up.
   * @param {CanvasRenderingContext2D} context */
  drawTicks(context) {
    if (!this.visible) return;
    const { theme, view } = this;
    const [length, fontSize] = [TICK.length * theme.em, TICK.fontSize * theme.em];
    context.save();
    context.fillStyle = theme.color("muted");
    context.fillRect(view.left - 1, view.top, 1, view.bottom - view.top + 1);
    context.fillRect(view.left, view.bottom, view.right - view.left, 1);
    context.font = `${fontSize}px ${theme.font}`;
    context.textBaseline = "alphabetic";
    for (const [axis, ticks] of this.ticks.entries()) {
      context.textAlign = axis ? "right" : "center";
      for (const { value, text } of ticks) {
        const [x, y] = view.toPixels(value, value);
        context.fillStyle = theme.color("muted");
        if (axis) context.fillRect(view.left - 1 - length, Math.floor(y), length, 1);
        else context.fillRect(Math.floor(x), view.bottom + 1, 1, length);
        context.fillStyle = theme.color("text");
        if (axis) context.fillText(text, view.left - 1 - length - 0.2 * fontSize, y + 0.35 * fontSize);
        else context.fillText(text, x, view.bottom + 1 + length + 1.2 * fontSize);
      }
    }
    context.restore();
  }
}

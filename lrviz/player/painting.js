// A panel's canvas: its marks and labels at a position among the recorded steps.
import { element } from "./dom.js";
import { Labels } from "./labels.js";
import { DRAW } from "./marks.js";
import { leadingName, textAt, textOver, withoutName } from "./numbers.js";
import { Pen } from "./pen.js";

/** @import { Mark, Point, Span, View } from "./scene.d.ts" */
/** @import { Theme } from "./dom.js" */

/** @param {HTMLCanvasElement} canvas @param {Point} size */
function clearedContext(canvas, size) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Marks that hold still and take long to draw. @param {Mark} mark */
function isHeavy(mark) {
  return mark.kind === "areas" || (mark.kind === "points" && mark.x.length > 200);
}

/** Between two steps, a label gives both. It takes a second line where one would be too wide.
 * @param {Mark} mark @param {Span} span @param {boolean} large */
function linesOf({ label = [], stacked }, span, large) {
  const [from, to] = span.map((index) => textAt(label, index));
  // A label that is empty waits until its step is reached.
  if (from === to || !from) return [from];
  const numbers = label.filter(Array.isArray).length;
  if (numbers === 1 && !stacked && !large) return [textOver(label, span)];
  return [from, `→ ${textAt(withoutName(label), span[1])}`];
}

export class Painting {
  constructor() {
    this.canvas = element("canvas", "marks");
    /** The heavy marks, drawn once. They all go where the first of them is. */
    this.backdrop = element("canvas", "");
    /** @type {Labels | null} */
    this.labels = null;
    /** The position for which the moving labels were placed. */
    this.placedAt = 0;
  }

  /** Forget what was worked out for other marks or another view. */
  reset() {
    this.labels = null;
  }

  /**
   * @param {Mark[]} marks @param {View} view @param {Theme} theme @param {Point} size
   * @param {{ position: number, span: Span, last: number, resting: boolean }} playback
   * @returns {CanvasRenderingContext2D}
   */
  draw(marks, view, theme, size, { position, span, last, resting }) {
    if (resting && position !== this.placedAt && position === last) this.reset();
    if (!this.labels) {
      this.placedAt = last;
      this.labels = new Labels(view, theme);
      if (marks.some(isHeavy)) {
        const pen = new Pen(clearedContext(this.backdrop, size), view, theme, this.labels);
        for (const mark of marks.filter(isHeavy)) DRAW[mark.kind](pen, /** @type {never} */ (mark), 0);
      }
      // Labels are placed on the finished run, so that is drawn first.
      if (position !== last)
        this.draw(marks, view, theme, size, { position: last, span: [last, last], last, resting: true });
    }
    if (resting && position !== this.placedAt) {
      this.placedAt = position;
      this.labels.reopen();
    }
    const context = clearedContext(this.canvas, size);
    const pen = new Pen(context, view, theme, this.labels);
    context.save();
    context.rect(view.left, view.top, view.right - view.left, view.bottom - view.top);
    context.clip();
    const firstHeavy = marks.findIndex(isHeavy);
    for (const [id, mark] of marks.entries()) {
      if (id === firstHeavy) {
        const { width, height } = this.backdrop;
        context.drawImage(this.backdrop, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
      }
      if (isHeavy(mark)) continue;
      const anchoring = DRAW[mark.kind](pen, /** @type {never} */ (mark), position);
      if (!anchoring || !mark.label?.length) continue;
      const lines = linesOf(mark, span, (anchoring.size ?? 0) > 1);
      const name = leadingName(mark.label);
      const label = { id, lines, name, color: mark.color ?? "text", ...anchoring };
      (mark.stacked ? this.labels.stacked : this.labels.floating).push(label);
    }
    context.restore();
    pen.finishRules(this.labels.draw(context, size[0]));
    return context;
  }
}

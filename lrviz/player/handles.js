// Dragging a panel's handles and editing its points, by pointer and by keyboard.
import { button, element } from "./dom.js";
import { pixelsOf } from "./marks.js";
import { inside } from "./pen.js";
import { clamp, valueAt } from "./unpack.js";

/** @import { Point, Send } from "./scene.d.ts" */
/** @import { PanelView } from "./panel.js" */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HOLD_MS = 250;

export class Handles {
  /** @param {PanelView} panel @param {Send} send */
  constructor(panel, send) {
    this.panel = panel;
    this.send = send;
    /** The press in progress. `index` is -1 on empty space. Until `grabbed`, it may be a scroll.
     * @type {{ index: number, from: Point, moved: boolean, grabbed: boolean } | null} */
    this.press = null;
    /** The handle that the keyboard moves. */
    this.selected = -1;
    /** Where the arrow keys have moved it, in data units. The picture may lag behind. @type {Point | null} */
    this.keyboardTarget = null;
    this.menu = element("div", "menu");
    this.cursor = element("div", "cursor");
    this.menu.hidden = this.cursor.hidden = true;

    const { frame } = panel;
    frame.append(this.cursor, this.menu);
    frame.addEventListener("pointerdown", (event) => this.onPointerDown(event), true);
    frame.addEventListener("pointermove", (event) => this.onPointerMove(event));
    frame.addEventListener("keydown", (event) => this.onKey(event));
    frame.addEventListener("focusout", (event) => {
      if (!frame.contains(/** @type {Node} */ (event.relatedTarget))) this.dismiss();
    });
    // On a handle, keep the press from Plotly, which would zoom, and from the page, which would scroll.
    for (const type of ["mousedown", "touchstart", "touchmove", "contextmenu"]) {
      frame.addEventListener(
        type,
        (event) => {
          if (!this.press || this.press.index < 0) return;
          event.stopPropagation();
          if (this.press.grabbed) event.preventDefault();
        },
        { capture: true, passive: false },
      );
    }
  }

  get mark() {
    return this.panel.data.marks.find((mark) => mark.kind === "handles");
  }

  get places() {
    const { mark } = this;
    const { view, stage } = this.panel;
    if (!mark || !view) return [];
    const position = Math.floor(stage.playback.position);
    return mark.moves ? [view.toPixels(valueAt(mark.x, position), valueAt(mark.y, position))] : pixelsOf(view, mark);
  }

  /** The handle under the pointer, or -1. @param {PointerEvent} event */
  nearest(event) {
    const [x, y] = this.panel.pixelOf(event);
    let reach = (event.pointerType === "touch" ? 1.1 : 0.65) * this.panel.theme.em;
    let found = -1;
    for (const [index, place] of this.places.entries()) {
      const distance = Math.hypot(place[0] - x, place[1] - y);
      if (distance < reach) [reach, found] = [distance, index];
    }
    return found;
  }

  /** @param {PointerEvent} event */
  onPointerDown(event) {
    if (event.button || !this.mark || this.menu.contains(/** @type {Node} */ (event.target))) return;
    // A click that closes a menu does not open another.
    const closesMenu =
      !this.menu.hidden || document.querySelector("[aria-haspopup][aria-expanded=true], :popover-open");
    this.dismiss();
    // Points are everywhere that a finger might begin to scroll, so it has to rest on one first.
    const grabbed = event.pointerType !== "touch" || this.places.length === 1;
    const press = { index: this.nearest(event), from: this.panel.pixelOf(event), moved: false, grabbed };
    setTimeout(() => {
      if (this.press !== press || press.grabbed || press.index < 0) return;
      press.grabbed = true;
      this.showCursor(this.places[press.index]);
    }, HOLD_MS);
    this.press = press;
    if (press.index >= 0) this.panel.frame.setPointerCapture(event.pointerId);
    const listening = new AbortController();
    /** @param {PointerEvent} end */
    const onRelease = (end) => {
      listening.abort();
      this.press = null;
      this.cursor.hidden = true;
      const [x, y] = this.panel.pixelOf(end);
      const clicked = !press.moved && Math.hypot(x - press.from[0], y - press.from[1]) < 4;
      if (press.moved) this.drag(press.index, [x, y], false);
      else if (clicked && !closesMenu && end.type === "pointerup") this.openMenu(press.index, press.from);
    };
    addEventListener("pointerup", onRelease, { signal: listening.signal });
    addEventListener("pointercancel", onRelease, { signal: listening.signal });
  }

  /** @param {PointerEvent} event */
  onPointerMove(event) {
    const { press } = this;
    if (!press) this.panel.frame.classList.toggle("lrviz-grab", this.nearest(event) >= 0);
    if (!press || press.index < 0) return;
    const [x, y] = this.panel.pixelOf(event);
    const [dx, dy] = [Math.abs(x - press.from[0]), Math.abs(y - press.from[1])];
    press.grabbed ||= dx > 3 + 2 * dy; // a finger that moves sideways is not scrolling
    press.moved ||= press.grabbed && Math.hypot(dx, dy) > 3;
    if (!press.moved) return;
    this.cursor.hidden = true;
    this.drag(press.index, [x, y], true);
  }

  /** @param {number} index @param {Point} place @param {boolean} live @returns {Point | null} the place in data */
  drag(index, [left, top], live) {
    const { view, data } = this.panel;
    if (!view) return null;
    const [x, y] = view.toData(clamp(left, view.left, view.right), clamp(top, view.top, view.bottom));
    // During a drag, Python keeps the axes at these ranges.
    const held = live ? { [data.name]: [...view.xRange, ...view.yRange] } : {};
    const { scene, playback } = this.panel.stage;
    const weights = this.mark?.moves ? scene.weights.map((series) => series[playback.index]) : undefined;
    this.send({ type: "drag", name: this.mark?.name, index, x, y, weights, held, live });
    return [x, y];
  }

  /** @param {number} index @param {Point} place */
  openMenu(index, place) {
    const { view, data, words, frame } = this.panel;
    if (!view || !data.edits || !inside(place, view)) return;
    const [x, y] = view.toData(...place);
    const onPoint = ["relabel", "remove"].map((kind) => ({ word: kind, kind, which: index }));
    const onSpace = [0, 1].map((which) => ({ word: `add${which}`, kind: "add", which, x, y }));
    const choices = index < 0 ? onSpace : [...onPoint, ...(this.selected < 0 ? [] : onSpace)];
    const buttons = choices.map(({ word, ...edit }) =>
      button(
        "choice",
        () => {
          frame.focus({ preventScroll: true });
          this.dismiss();
          this.send({ type: "edit", ...edit });
        },
        words[word],
      ),
    );
    this.menu.replaceChildren(...buttons);
    this.menu.hidden = false;
    const fitsRight = place[0] + 12 + this.menu.offsetWidth < frame.clientWidth;
    this.menu.style.left = `${fitsRight ? place[0] + 12 : place[0] - 12 - this.menu.offsetWidth}px`;
    this.menu.style.top = `${Math.min(place[1] + 8, frame.clientHeight - this.menu.offsetHeight)}px`;
    this.showCursor(place);
    buttons[0].focus({ preventScroll: true });
  }

  /** @param {Point} place */
  showCursor([x, y]) {
    this.cursor.hidden = false;
    this.cursor.style.translate = `${x}px ${y}px`;
  }

  dismiss() {
    this.menu.hidden = this.cursor.hidden = true;
    this.selected = -1;
    this.keyboardTarget = null;
  }

  /** After a redraw, keep the keyboard's ring on its handle. */
  followSelected() {
    const place = this.selected < 0 ? null : this.places[this.selected];
    if (place) this.showCursor(place);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { frame, view } = this.panel;
    if (event.key === "Escape") {
      frame.focus();
      this.dismiss();
    }
    const { places } = this;
    if (event.target !== frame || !places.length) return;
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Shift") this.keyboardTarget = null;
    if (event.key === "Enter") {
      this.selected = (this.selected + (event.shiftKey ? places.length - 1 : 1)) % places.length;
      this.followSelected();
    } else if (arrow && places[this.selected]) {
      const [x, y] = this.keyboardTarget && view ? view.toPixels(...this.keyboardTarget) : places[this.selected];
      const stride = (event.shiftKey ? 2 : 0.5) * this.panel.theme.em;
      this.keyboardTarget = this.drag(this.selected, [x + stride * arrow[0], y + stride * arrow[1]], false);
    } else if (event.code === "KeyM" && places[this.selected]) {
      this.openMenu(this.selected, places[this.selected]);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

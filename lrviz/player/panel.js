// One panel: its heading, a Plotly figure, and the canvas of marks that shares its axes.
import { button, element, setText } from "./dom.js";
import { Handles } from "./handles.js";
import { Painting } from "./painting.js";
import { Plot } from "./plot.js";
/** @import { PanelData, Point, View } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

// Hover traces and surfaces wait until the scenes have stopped coming for this long.
const SETTLE_MS = 200;

export class PanelView {
  /** @param {Stage} stage @param {PanelData} data */
  constructor(stage, data) {
    this.stage = stage;
    this.data = data;
    /** @type {Point} */
    this.size = [0, 0];
    /** @type {View | null} */
    this.view = null;
    this.zoomed = false;
    this.timer = 0;
    /** The last pointer event, while the pointer is over the panel. @type {PointerEvent | null} */
    this.hovering = null;

    this.painting = new Painting();
    this.plot = new Plot(element("div", "plot"));
    this.frame = element("div", "frame", this.painting.canvas, this.plot.graph);
    this.painting.canvas.role = "img";
    this.plot.graph.ariaHidden = "true";
    this.title = element("h2", "title");
    this.note = element("span", "note");
    this.zoom = button("small", () => this.toggleZoom());
    const heading = element("figcaption", "", this.title, this.note, this.zoom);
    this.root = element("figure", "panel", heading, this.frame);
    this.root.dataset.panel = data.name;
    this.handles = stage.send && new Handles(this, stage.send);
    this.listening = false;

    this.frame.addEventListener("pointerenter", () => this.settle());
    this.frame.addEventListener("pointermove", (event) => {
      this.hovering = event;
      this.inspect();
    });
    this.frame.addEventListener("pointerleave", () => {
      this.hovering = null;
    });
    this.observer = new ResizeObserver(() => stage.refresh());
    this.observer.observe(this.frame);
  }

  get theme() {
    return this.stage.theme;
  }

  get words() {
    return this.stage.scene.words;
  }

  /** @param {PanelData} data */
  setData(data) {
    // The axes of a panel hold still while something in it is dragged.
    const { layout } = this.handles?.press?.moved ? this.data.figure : data.figure;
    this.data = { ...data, figure: { data: data.figure.data, layout } };
    setText(this.title, data.title);
    setText(this.note, data.note);
    this.note.title = data.note;
    this.painting.canvas.ariaLabel = `${data.title}. ${data.description}`;
    this.root.classList.toggle("lrviz-half", data.small);
    this.root.classList.toggle("lrviz-solid", Boolean(layout.scene));
    if (this.handles?.mark) {
      Object.assign(this.frame, { tabIndex: 0, role: "group", ariaLabel: `${data.title}. ${this.words.keys}` });
    }
    this.labelZoom();
  }

  measure() {
    this.size = [this.frame.clientWidth, this.frame.clientHeight];
  }

  /** Bring the axes up to date now, and the traces soon. */
  layOut() {
    const solid = this.data.figure.layout.scene;
    if (!solid) this.replot([]);
    this.root.classList.toggle("lrviz-stale", Boolean(solid) && this.plot.traces.length > 0);
    this.painting.reset();
    clearTimeout(this.timer);
    const awaited = (this.hovering && !this.handles?.press) || (solid && !this.plot.traces.length);
    this.timer = setTimeout(() => this.settle(), awaited ? 0 : SETTLE_MS);
  }

  /** @param {any[]} traces */
  replot(traces) {
    if (!this.size[0] || !this.size[1]) return false;
    const changed = this.plot.update(this.data, this.theme, this.size, this.words.separators, traces);
    this.view = this.plot.view();
    if (!this.listening) this.listen();
    return changed;
  }

  settle() {
    if (this.handles?.press) return;
    const solid = this.data.figure.layout.scene;
    if (this.replot(this.data.figure.data) && this.hovering && !solid) this.plot.hoverAgain(this.hovering);
    this.root.classList.remove("lrviz-stale");
    // A 3-D scene sets its camera in its own next frame.
    if (solid) requestAnimationFrame(() => this.viewChanged());
  }

  listen() {
    this.listening = true;
    const { graph } = this.plot;
    graph.on("plotly_relayouting", () => requestAnimationFrame(() => this.viewChanged()));
    graph.on("plotly_relayout", (/** @type {object} */ change) => {
      // A drag reports each end of a range by itself, and a reset reports the pair.
      this.zoomed = Object.keys(change).some((key) => key.endsWith("]"));
      this.labelZoom();
      requestAnimationFrame(() => this.viewChanged());
    });
    graph.on("plotly_doubleclick", () => setTimeout(() => this.unzoom()));
    graph.on("plotly_click", (/** @type {any} */ { points: [point] }) => {
      const { seek, opens, iterations } = point.data.meta ?? {};
      if (seek) this.stage.playback.goTo(point.pointIndex);
      if (opens) this.stage.send?.({ type: "open", name: opens, value: point.customdata, iterations });
    });
  }

  viewChanged() {
    if (!this.root.isConnected) return;
    this.view = this.plot.view();
    this.painting.reset();
    this.draw();
  }

  toggleZoom() {
    if (this.zoom.textContent === this.words.unzoom) this.unzoom();
    else {
      this.plot.dragZooms = true;
      this.settle();
      this.labelZoom(true);
    }
  }

  unzoom() {
    this.plot.resetZoom(this.data);
    this.plot.dragZooms = !matchMedia("(pointer: coarse)").matches;
    this.settle();
  }

  labelZoom(armed = false) {
    const resets = this.zoomed || armed;
    setText(this.zoom, resets ? this.words.unzoom : this.words.zoom);
    this.zoom.hidden = (!resets && this.plot.dragZooms) || this.data.figure.layout.xaxis.fixedrange;
  }

  /** Ask Python what the points do at the step on show. */
  inspect() {
    const { playback, scene, send } = this.stage;
    if (!this.hovering || !this.data.inspects || playback.playing || this.handles?.press) return;
    if (scene.inspected !== playback.index) send?.({ type: "inspect", index: playback.index });
  }

  draw() {
    const { playback } = this.stage;
    if (!this.view || this.root.classList.contains("lrviz-stale")) return;
    this.painting.draw(this.data.marks, this.view, this.theme, this.size, playback.position, playback.last);
    this.handles?.follow();
    this.inspect();
  }

  destroy() {
    clearTimeout(this.timer);
    this.observer.disconnect();
    this.plot.destroy();
    this.root.remove();
  }
}

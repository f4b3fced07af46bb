// One panel: its heading, a Plotly figure, and the canvas of marks that shares its axes.
import { Axes } from "./axes.js";
import { button, element, isTouchScreen, setText, update } from "./dom.js";
import { Handles } from "./handles.js";
import { Painting } from "./painting.js";
import { hasWebGL, Plot } from "./plot.js";
import { plotlyReady, plotlyStarted } from "./plotly.js";

/** @import { PanelData, Point, Ranges, Tick, View } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

const CLICK_PIXELS = 8;

export class PanelView {
  /** @param {Stage} stage @param {PanelData} data */
  constructor(stage, data) {
    this.stage = stage;
    this.data = data;
    /** @type {Point | null} */
    this.size = null;
    /** @type {Axes | null} */
    this.axes = null;
    /** @type {View | null} */
    this.view = null;
    /** @type {Ranges | null} */
    this.zoom = null;
    /** While zoomed, the ticks are Plotly's own. @type {Tick[][]} */
    this.zoomTicks = [[], []];
    /** Whether Plotly has the newest data. */
    this.plotlySynced = false;
    /** These describe the axes that Plotly last drew, and the current ones. While they differ, the canvas stands in. */
    this.plotlyAxesKey = "";
    this.axesKey = "";
    /** The last pointer event, while the pointer is over the panel. @type {PointerEvent | null} */
    this.hoverEvent = null;

    this.painting = new Painting();
    this.plot = new Plot(element("div", "plot"));
    this.frame = element("div", "frame", this.painting.canvas, this.plot.graph, element("progress", "busy"));
    this.painting.canvas.role = "img";
    this.plot.graph.ariaHidden = "true";
    this.title = element("h2", "title");
    this.note = element("span", "note");
    this.remark = element("p", "remark");
    this.zoomButton = button("small", () => this.toggleZoom());
    const heading = element("figcaption", "", this.title, this.note, this.zoomButton);
    this.root = element("figure", "panel", heading, this.frame, this.remark);
    this.handles = stage.send && new Handles(this, stage.send);

    for (const type of ["pointerenter", "pointermove", "pointerup"]) {
      this.frame.addEventListener(type, (event) => {
        this.hoverEvent = /** @type {PointerEvent} */ (event);
        if (type === "pointerup") return;
        if (!this.hoverEvent.buttons || this.hoverEvent.pointerType === "touch") this.syncPlotly();
        this.inspect();
      });
    }
    for (const type of ["pointermove", "pointerup", "wheel"]) {
      this.frame.addEventListener(type, () => this.is3D && this.followCamera(), { passive: true });
    }
    this.listenForGuess();
    this.frame.addEventListener("pointerleave", () => {
      this.hoverEvent = null;
    });
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      const size = [contentRect.width, contentRect.height].map(Math.round);
      if (String(size) !== String(this.size)) stage.refresh();
    });
    this.observer.observe(this.frame);
  }

  get theme() {
    return this.stage.theme;
  }

  get words() {
    return this.stage.scene.words;
  }

  get is3D() {
    return Boolean(this.data.figure.layout.scene);
  }

  /** @param {PanelData} data */
  setData(data) {
    const old = this.data.figure.layout;
    // The axes of a panel hold still while something in it is dragged.
    const layout = this.dragging ? old : data.figure.layout;
    if (String([old.xaxis.range, old.yaxis.range]) !== String([layout.xaxis.range, layout.yaxis.range]))
      this.zoom = null;
    const traces = this.stage.send ? data.figure.data.map(withInvitation) : data.figure.data;
    this.data = { ...data, figure: { data: traces, layout } };
    setText(this.title, data.title);
    setText(this.note, data.note);
    setText(this.remark, data.remark ?? "");
    update(this.note, { title: data.note });
    this.root.classList.toggle("lrviz-solid", this.is3D);
    if (this.handles?.mark) {
      update(this.frame, { tabIndex: 0, role: "group", ariaLabel: `${data.title}. ${this.words.keys}` });
    }
    this.updateZoomButton();
  }

  measure() {
    this.size = [this.frame.clientWidth, this.frame.clientHeight];
  }

  /** Bring the axes up to date at once. Plotly follows in `syncPlotly`. */
  layOut() {
    const { size, theme, data } = this;
    if (!size?.[0] || !size[1]) return;
    if (this.is3D && !hasWebGL()) {
      this.frame.replaceChildren(element("p", "unavailable", this.words.no_webgl));
      return;
    }
    // A surface or a zoom cannot wait for a quiet moment.
    if (this.is3D || this.zoom) plotlyReady().catch(console.warn);
    this.plotlySynced = false;
    this.axes = this.is3D ? null : new Axes(data, this.zoom, size, theme);
    this.view = this.axes?.view ?? null;
    // A surface has no axes to compare, so a random key marks it as out of date.
    this.axesKey = JSON.stringify([this.axes?.ranges ?? Math.random(), this.axes?.ticks, size, theme.key]);
    if (this.axes?.zoomed) this.axes.ticks = this.zoomTicks;
    this.root.classList.toggle("lrviz-behind", this.axesKey !== this.plotlyAxesKey);
    this.painting.reset();
  }

  /** Whether this panel should not wait for the scenes to stop coming. */
  get urgent() {
    return !this.is3D && Boolean(this.hoverEvent && !this.hoverEvent.buttons);
  }

  /** @returns {boolean} whether there was anything to do */
  syncPlotly() {
    if (this.plotlySynced || !this.size || !this.axesKey || this.dragging || !plotlyStarted()) return false;
    this.plot.draw(this.data, this.axes, this.theme, this.size, this.words.separators);
    if (this.axes?.zoomed) this.axes.ticks = this.zoomTicks = this.plot.ticks;
    if (!this.plotlyAxesKey) this.listenToPlotly();
    this.plotlySynced = true;
    this.plotlyAxesKey = this.axesKey;
    if (this.is3D) this.followCamera();
    else {
      this.root.classList.remove("lrviz-behind");
      if (this.hoverEvent) this.plot.hoverAgain(this.hoverEvent);
      this.draw();
    }
    return true;
  }

  listenToPlotly() {
    const { graph } = this.plot;
    graph.on("plotly_relayout", (/** @type {object} */ changes) => {
      if (this.is3D) this.followCamera();
      else if (Object.keys(changes).length) this.zoomTo(this.plot.ranges); // a tap reports none
    });
    graph.on("plotly_doubleclick", () => this.zoomTo(null));
    graph.on("plotly_click", (/** @type {any} */ { points: [point] }) => {
      if (this.stage.lesson.waiting) return;
      const { seek, opens, iterations } = point.data.meta ?? {};
      if (seek) this.stage.playback.goTo(point.pointIndex);
      if (opens) this.stage.send?.({ type: "open", name: opens, value: point.customdata, iterations });
    });
  }

  /** A 3-D scene sets its camera in its own next frame. */
  followCamera() {
    requestAnimationFrame(() => {
      if (!this.root.isConnected || !this.plotlySynced) return;
      this.root.classList.remove("lrviz-behind");
      this.view = this.plot.projection();
      this.painting.reset();
      this.draw();
    });
  }

  /** @param {Ranges | null} ranges */
  zoomTo(ranges) {
    this.zoom = ranges;
    this.zoomTicks = [[], []];
    if (!ranges) this.plot.dragZooms = !isTouchScreen();
    this.updateZoomButton();
    this.layOut();
    this.draw();
    setTimeout(() => this.syncPlotly());
  }

  toggleZoom() {
    if (this.zoomButton.textContent === this.words.unzoom) this.zoomTo(null);
    else {
      this.zoomTo(this.axes && /** @type {Ranges} */ (this.axes.ranges));
      this.plot.dragZooms = true;
      this.updateZoomButton();
    }
  }

  updateZoomButton() {
    // On a touch screen, the button turns drag-to-zoom on, and then off again.
    const armed = this.plot.dragZooms && isTouchScreen();
    const resets = Boolean(this.zoom) || armed;
    setText(this.zoomButton, resets ? this.words.unzoom : this.words.zoom);
    update(this.zoomButton, {
      hidden: (!resets && this.plot.dragZooms) || Boolean(this.data.figure.layout.xaxis.fixedrange),
    });
  }

  /** A press is a guess only if it stays in place. Otherwise it drags a handle or scrolls the page. */
  listenForGuess() {
    const { frame, stage } = this;
    /** @type {PointerEvent | null} */
    let down = null;
    frame.addEventListener("pointerdown", (event) => {
      down = event.button ? null : event;
    });
    frame.addEventListener("pointerup", (up) => {
      const isClick = down && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < CLICK_PIXELS;
      down = null;
      if (!isClick || this.dragging || !this.takesGuess || !stage.lesson.waiting || !this.view) return;
      stage.lesson.guess.click(this.view, this.pixelOf(up));
    });
  }

  /** Where the pointer is on the canvas. @param {PointerEvent} event @returns {Point} */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** Whether one of its handles is being dragged. */
  get dragging() {
    return Boolean(this.handles?.press?.moved);
  }

  get takesGuess() {
    const { scene } = this.stage;
    return scene.lesson?.guess?.kind === "click" && scene.panels[0].name === this.data.name;
  }

  /** Ask Python what the points do at the step on show. */
  inspect() {
    const { playback, scene, send } = this.stage;
    if (!this.hoverEvent || !this.data.inspects || playback.playing || this.handles?.press) return;
    if (scene.inspected !== playback.index) send?.({ type: "inspect", index: playback.index });
  }

  draw() {
    const { playback, lesson } = this.stage;
    const description = lesson.waiting ? this.words.held_back : this.data.description;
    update(this.painting.canvas, { ariaLabel: `${this.data.title}. ${description}` });
    // Plotly would take the guess for a click of its own.
    update(this.plot.graph, { inert: lesson.waiting && this.takesGuess });
    if (!this.view || !this.size) return;
    const marks = this.data.marks.filter((mark) => !(mark.spoiler && lesson.waiting));
    if (this.takesGuess) marks.push(...lesson.guess.marks);
    const context = this.painting.draw(marks, this.view, this.theme, this.size, playback);
    this.axes?.drawTitles(context);
    if (this.axesKey !== this.plotlyAxesKey) this.axes?.drawTicks(context);
    this.handles?.followSelected();
    this.inspect();
  }

  destroy() {
    this.observer.disconnect();
    this.plot.destroy();
    this.root.remove();
  }
}

/** A trace whose hover label ends with its invitation to click, if it has one. @param {any} trace */
function withInvitation(trace) {
  const invitation = trace.meta?.invitation;
  return invitation ? { ...trace, hovertemplate: `${trace.hovertemplate}<br><b>${invitation}</b>` } : trace;
}

// The player. It draws the scenes that Python makes, and reports what the viewer does.
import { CodeView } from "./code.js";
import { element, placeChild, Theme, update } from "./dom.js";
import { Footer } from "./footer.js";
import { LessonView } from "./lesson.js";
import { PanelView } from "./panel.js";
import { Playback } from "./playback.js";
import { postponePlotly } from "./plotly.js";
import { present, presenting } from "./present.js";
import { TableView } from "./table.js";
import { Transport } from "./transport.js";

/** @import { Scene, Send } from "./scene.d.ts" */

// Plotly is brought up to date only when no scene has come for this long.
const SYNC_DELAY_MS = 250;
const NEXT_PANEL_DELAY_MS = 20;
const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
const USES_SPACE = "button, select, summary, [role=radio], [type=checkbox], [type=radio]";

export class Stage {
  /** @param {Element} parent @param {Scene} first @param {Send} [send] absent where there is no Python */
  constructor(parent, first, send) {
    this.send = send;
    /** Goes to a lesson's step, in the way that the page provides. @type {(to: number[]) => void} */
    this.navigate = () => {};
    /** The id of the requested animation frame, or 0 if there is none. */
    this.frameRequest = 0;
    this.syncTimer = 0;
    /** Whether the focus was left where it is by a click or a clicker, and not taken there with Tab. */
    this.focusFromPointer = false;
    this.playback = new Playback(() => this.schedule());
    this.transport = new Transport(this.playback);
    this.lesson = new LessonView(this);
    this.footer = new Footer(send);
    /** @type {Map<string, PanelView | TableView | CodeView>} */
    this.panels = new Map();
    this.grid = element("div", "panels");
    const figure = element("div", "figure", this.transport.root, this.grid);
    this.root = element("section", "stage", this.lesson.root, figure, this.footer.root);
    this.root.dataset.testid = "stage";
    this.host = element("div", "host", this.root);
    parent.append(this.host);

    this.theme = new Theme(this.root);
    /** The scene on show. */
    this.scene = first;
    /** The scene to show in the next frame. @type {Scene | null} */
    this.pendingScene = first;
    this.identity = "";
    this.needsLayout = true;
    this.schedule();
    this.listening = new AbortController();
    for (const type of ["resize", "lrviz-plotly"]) {
      addEventListener(type, () => this.refresh(), { signal: this.listening.signal });
    }
    // The maths font comes only with the first formula.
    document.fonts.addEventListener("loadingdone", () => this.refresh(), { signal: this.listening.signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.pendingScene = scene;
    this.schedule();
  }

  /** Measure and lay everything out again in the next frame. */
  refresh() {
    this.needsLayout = true;
    this.schedule();
  }

  schedule() {
    this.frameRequest ||= requestAnimationFrame((now) => {
      this.playback.tick(now);
      this.draw();
      this.frameRequest = 0;
      if (this.playback.playing) this.schedule();
    });
  }

  get plotPanels() {
    return [...this.panels.values()].filter((panel) => panel instanceof PanelView);
  }

  draw() {
    postponePlotly();
    const { pendingScene } = this;
    if (pendingScene) this.load(pendingScene);
    // Starting or moving the playback reveals a lesson's hidden answer.
    if (this.lesson.waiting && (this.playback.playing || this.playback.position > 0)) this.lesson.revealAnswer(false);
    this.root.classList.toggle("lrviz-waiting", this.lesson.waiting);
    this.transport.draw(this.scene);
    this.transport.fit(this.needsLayout);
    if (pendingScene || this.needsLayout) this.footer.fit(this.needsLayout);
    if (this.needsLayout) {
      this.theme = new Theme(this.root);
      this.lesson.fit();
      for (const panel of this.panels.values()) panel.measure();
    }
    if (pendingScene || this.needsLayout) {
      for (const panel of this.plotPanels) panel.layOut();
      this.schedulePlotlySync(this.plotPanels.some((panel) => panel.urgent) ? 0 : SYNC_DELAY_MS);
    }
    this.pendingScene = null;
    this.needsLayout = false;
    for (const panel of this.panels.values()) panel.draw();
    const { scene } = this;
    const { index } = this.playback;
    update(this.root.dataset, {
      step: String(scene.steps[index]),
      weights: JSON.stringify(scene.weights.map((series) => series[index])),
      loss: String(scene.losses[index]),
    });
  }

  /** Plotly redraws one panel at a time, so that the viewer's next move never waits for all of them.
   * @param {number} delay */
  schedulePlotlySync(delay) {
    clearTimeout(this.syncTimer);
    this.syncTimer = setTimeout(() => {
      const urgent = this.plotPanels.some((panel) => panel.urgent && panel.syncPlotly());
      if (urgent || !delay) this.schedulePlotlySync(SYNC_DELAY_MS);
      else if (this.plotPanels.some((panel) => panel.syncPlotly())) this.schedulePlotlySync(NEXT_PANEL_DELAY_MS);
    }, delay);
  }

  /** @param {Scene} scene */
  load(scene) {
    this.scene = scene;
    if (this.lesson.load(scene)) this.needsLayout = true;
    this.playback.load(scene);
    if (scene.identity !== this.identity || this.lesson.waiting) {
      this.playback.goTo(this.lesson.opensAtStart ? 0 : this.playback.last);
    }
    this.identity = scene.identity;
    update(this.root, {
      lang: scene.words.language,
      ariaLabel: scene.words.stage,
      ariaBusy: String(scene.progress !== null),
    });
    this.root.classList.toggle("lrviz-teaching", Boolean(scene.lesson));
    this.showProgress(scene.progress);
    this.transport.load(scene);
    this.loadPanels(scene);
    this.footer.load(scene);
  }

  /** @param {number | null} share */
  showProgress(share) {
    update(this.transport.progress, { hidden: share === null, value: share ?? 0 });
  }

  /** @param {Scene} scene */
  loadPanels(scene) {
    for (const [name, panel] of this.panels) {
      if (scene.panels.some((data) => data.name === name)) continue;
      panel.destroy();
      this.panels.delete(name);
      this.needsLayout = true;
    }
    // Small panels share a column two by two, so an odd number of them all get the full height.
    const paired = scene.panels.filter((data) => "small" in data && data.small).length % 2 === 0;
    for (const [place, data] of scene.panels.entries()) {
      let panel = this.panels.get(data.name);
      if (!panel || !("marks" in data)) this.needsLayout = true;
      panel ??= this.createPanel(data);
      this.panels.set(data.name, panel);
      placeChild(this.grid, panel.root, place);
      update(panel.root.dataset, { panel: data.name });
      panel.root.classList.toggle("lrviz-half", paired && "small" in data && data.small);
      panel.setData(/** @type {never} */ (data));
    }
  }

  /** @param {Scene["panels"][number]} data */
  createPanel(data) {
    if ("marks" in data) return new PanelView(this, data);
    return "rows" in data ? new TableView(this) : new CodeView(this);
  }

  /** Listen to the page's keys, where this is its one player. */
  takeKeys() {
    const { signal } = this.listening;
    const onPointerDown = () => {
      this.focusFromPointer = true;
    };
    addEventListener("pointerdown", onPointerDown, { signal, capture: true, passive: true });
    // Widgets keep these keys from bubbling, so they are handled in the capture phase.
    addEventListener("keydown", (event) => this.onPresenterKey(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.onKey(event), { signal });
  }

  /** Space, and a clicker's Page Up and Page Down. @param {KeyboardEvent} event */
  onPresenterKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Tab") this.focusFromPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.lesson.onKey(event)) {
      this.focusFromPointer = true;
      event.preventDefault();
      // A slider would take the same key as a large step, and has no setting that turns this off.
      if (target.matches("[type=range]")) event.stopPropagation();
    } else if (event.key === " " && !target.matches(TEXT_FIELDS)) {
      if (target.matches(USES_SPACE)) {
        if (!this.focusFromPointer) return;
        target.blur(); // a button is pressed only if it still has the focus when Space comes up
      }
      event.preventDefault();
      this.playback.toggle();
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (/** @type {HTMLElement} */ (event.target).matches(`${TEXT_FIELDS}, select`)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // The physical key stands in for its letter only on a layout with no Latin letters.
      const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
      if (isZ && !event.altKey && !event.shiftKey && this.scene.undoable) this.footer.undo.click();
    } else if (event.code === "KeyF") present(!presenting());
    else if (event.key === "Escape") present(false);
    else if (this.transport.onKey(event)) event.preventDefault();
  }

  destroy() {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.syncTimer);
    this.frameRequest = -1; // not 0, so that `schedule` requests no more frames
    this.listening.abort();
    for (const panel of this.panels.values()) panel.destroy();
    this.host.remove();
  }
}

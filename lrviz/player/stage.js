// The player. It draws the scenes that Python makes, and reports what the viewer does.
import { CodeView } from "./code.js";
import { element, Theme, update } from "./dom.js";
import { Footer } from "./footer.js";
import { LessonView } from "./lesson.js";
import { PanelView } from "./panel.js";
import { Playback } from "./playback.js";
import { putOffPlotly } from "./plotly.js";
import { present, presenting } from "./present.js";
import { TableView } from "./table.js";
import { Transport } from "./transport.js";

/** @import { Scene, Send } from "./scene.d.ts" */

// Plotly's side of the panels waits until the scenes have stopped coming for this long.
const SETTLE_MS = 250;
const TEXT_FIELDS = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
const USES_SPACE = "button, select, summary, [role=radio], [type=checkbox], [type=radio]";

export class Stage {
  /** @param {Element} parent @param {Scene} first @param {Send} [send] absent where there is no Python */
  constructor(parent, first, send) {
    this.send = send;
    /** Goes to a lesson's step, in the way that the page provides. @type {(to: number[]) => void} */
    this.navigate = () => {};
    this.frame = 0;
    this.timer = 0;
    /** Whether the focus was left where it is by a click or a clicker, and not taken there with Tab. */
    this.pointing = false;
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
    this.next = first;
    this.identity = "";
    this.unmeasured = true;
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
    this.next = scene;
    this.schedule();
  }

  /** Measure and lay everything out again in the next frame. */
  refresh() {
    this.unmeasured = true;
    this.schedule();
  }

  schedule() {
    this.frame ||= requestAnimationFrame((now) => {
      this.playback.tick(now);
      this.draw();
      this.frame = 0;
      if (this.playback.playing) this.schedule();
    });
  }

  get plotted() {
    return [...this.panels.values()].filter((panel) => panel instanceof PanelView);
  }

  draw() {
    putOffPlotly();
    const { next } = this;
    if (next) this.load(next);
    // To move a waiting figure, by whatever means, is to ask for the answer.
    if (this.lesson.waiting && (this.playback.playing || this.playback.position > 0)) this.lesson.show(false);
    this.root.classList.toggle("lrviz-waiting", this.lesson.waiting);
    this.transport.draw(this.scene);
    this.transport.fit(this.unmeasured);
    if (next || this.unmeasured) this.footer.fit(this.unmeasured);
    if (this.unmeasured) {
      this.theme = new Theme(this.root);
      this.lesson.fit();
      for (const panel of this.panels.values()) panel.measure();
    }
    if (next || this.unmeasured) {
      for (const panel of this.plotted) panel.layOut();
      this.settleIn(this.plotted.some((panel) => panel.urgent) ? 0 : SETTLE_MS);
    }
    this.next = null;
    this.unmeasured = false;
    for (const panel of this.panels.values()) panel.draw();
    const { scene } = this;
    const { index } = this.playback;
    update(this.root.dataset, {
      step: String(scene.steps[index]),
      weights: JSON.stringify(scene.weights.map((series) => series[index])),
      loss: String(scene.losses[index]),
    });
  }

  /** One panel at a time, so that the viewer's next move never waits for all of them. @param {number} delay */
  settleIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const urgent = this.plotted.some((panel) => panel.urgent && panel.settle());
      if (urgent || !delay) this.settleIn(SETTLE_MS);
      else if (this.plotted.some((panel) => panel.settle())) this.settleIn(20);
    }, delay);
  }

  /** @param {Scene} scene */
  load(scene) {
    this.scene = scene;
    if (this.lesson.load(scene)) this.unmeasured = true;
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
      this.unmeasured = true;
    }
    const paired = scene.panels.filter((data) => "small" in data && data.small).length % 2 === 0;
    for (const [place, data] of scene.panels.entries()) {
      let panel = this.panels.get(data.name);
      if (!panel || !("marks" in data)) this.unmeasured = true;
      panel ??= "marks" in data ? new PanelView(this, data) : new ("rows" in data ? TableView : CodeView)(this);
      this.panels.set(data.name, panel);
      const there = this.grid.children[place];
      if (there !== panel.root) this.grid.insertBefore(panel.root, there ?? null);
      update(panel.root.dataset, { panel: data.name });
      panel.root.classList.toggle("lrviz-half", paired && "small" in data && data.small);
      panel.setData(/** @type {never} */ (data));
    }
  }

  /** Listen to the page's keys, where this is its one player. */
  takeKeys() {
    const { signal } = this.listening;
    const pointed = () => {
      this.pointing = true;
    };
    addEventListener("pointerdown", pointed, { signal, capture: true, passive: true });
    // Widgets keep these keys from bubbling, so they are heard on the way down.
    addEventListener("keydown", (event) => this.presenterKey(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.key(event), { signal });
  }

  /** Space, and a clicker's Page Up and Page Down. @param {KeyboardEvent} event */
  presenterKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Tab") this.pointing = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.lesson.key(event)) {
      this.pointing = true;
      event.preventDefault();
      // A slider would take the same key as a large step, and has no setting that turns this off.
      if (target.matches("[type=range]")) event.stopPropagation();
    } else if (event.key === " " && !target.matches(TEXT_FIELDS)) {
      if (target.matches(USES_SPACE)) {
        if (!this.pointing) return;
        target.blur(); // a button is pressed only if it still has the focus when Space comes up
      }
      event.preventDefault();
      this.playback.toggle();
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (/** @type {HTMLElement} */ (event.target).matches(`${TEXT_FIELDS}, select`)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // The key's place stands in for its letter only on a layout with no Latin letters.
      const z = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
      if (z && !event.altKey && !event.shiftKey && this.scene.undoable) this.footer.undo.click();
    } else if (event.code === "KeyF" || event.key === "Escape") present(event.code === "KeyF" && !presenting());
    else if (this.transport.key(event)) event.preventDefault();
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = -1;
    this.listening.abort();
    for (const panel of this.panels.values()) panel.destroy();
    this.host.remove();
  }
}

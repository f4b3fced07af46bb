// The player. It draws the scenes that Python makes, and reports what the viewer does.
import { button, element, setName, setText, Theme } from "./dom.js";
import { PanelView } from "./panel.js";
import { Playback } from "./playback.js";
import { Transport } from "./transport.js";
import { unpack } from "./unpack.js";
/** @import { Packed, Scene, Send } from "./scene.d.ts" */

export class Stage {
  /** @param {Element} parent @param {Packed} first @param {Send} [send] absent where there is no Python */
  constructor(parent, first, send) {
    this.send = send;
    this.frame = 0;
    this.playback = new Playback(() => this.schedule());
    this.transport = new Transport(this.playback);
    /** @type {Map<string, PanelView>} */
    this.panels = new Map();
    this.grid = element("div", "panels");
    this.headline = element("strong", "");
    this.body = element("span", "");
    this.progress = element("progress", "progress");
    this.verdict = element("p", "verdict", this.headline, " ", this.body);
    this.verdict.role = "status";
    this.pins = element("div", "pins");
    this.undo = button("small", () => send?.({ type: "undo" }));
    const aside = element("div", "aside", this.pins, this.undo);
    const footer = element("div", "footer", this.verdict, aside, this.progress);
    this.root = element("section", "stage", this.transport.root, this.grid, footer);
    this.root.dataset.testid = "stage";
    parent.append(this.root);

    this.theme = new Theme(this.root);
    /** The scene on show. */
    this.scene = unpack(first);
    /** The scene to show in the next frame. @type {Scene | null} */
    this.next = this.scene;
    this.outdated = true;
    this.playback.load(this.scene);
    document.fonts.ready.then(() => this.refresh());
  }

  /** @param {Packed} packed */
  show(packed) {
    this.next = unpack(packed);
    this.refresh();
  }

  /** Measure and lay everything out again in the next frame. */
  refresh() {
    this.outdated = true;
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

  draw() {
    if (this.next) this.load(this.next);
    const panels = [...this.panels.values()];
    if (this.outdated) {
      this.theme = new Theme(this.root);
      for (const panel of panels) panel.measure();
      for (const panel of panels) panel.layOut();
    }
    this.next = null;
    this.outdated = false;
    for (const panel of panels) panel.draw();
    const { scene } = this;
    const { index } = this.playback;
    this.transport.draw(scene);
    Object.assign(this.root.dataset, {
      step: scene.steps[index],
      weights: JSON.stringify(scene.weights.map((series) => series[index])),
      loss: scene.losses[index],
    });
  }

  /** @param {Scene} scene */
  load(scene) {
    if (scene.identity !== this.scene.identity) this.playback.load(scene);
    this.scene = scene;
    this.root.ariaLabel = scene.words.stage;
    this.root.ariaBusy = String(scene.progress !== null);
    this.transport.load(scene);
    this.loadPanels(scene);
    this.loadFooter(scene);
  }

  /** @param {Scene} scene */
  loadPanels(scene) {
    for (const [name, panel] of this.panels) {
      if (scene.panels.some((data) => data.name === name)) continue;
      panel.destroy();
      this.panels.delete(name);
    }
    for (const [place, data] of scene.panels.entries()) {
      const panel = this.panels.get(data.name) ?? new PanelView(this, data);
      this.panels.set(data.name, panel);
      const there = this.grid.children[place];
      if (there !== panel.root) this.grid.insertBefore(panel.root, there ?? null);
      panel.setData(data);
    }
  }

  /** @param {Scene} scene */
  loadFooter({ verdict, progress, pins, undoable, words }) {
    this.verdict.hidden = !verdict;
    setText(this.headline, verdict?.headline ?? "");
    setText(this.body, verdict?.body ?? "");
    this.progress.hidden = progress === null;
    this.progress.value = progress ?? 0;
    setName(this.progress, words.progress);
    this.undo.hidden = !undoable;
    setText(this.undo, `↶ ${words.undo}`);
    const key = JSON.stringify([pins, words.unpin]);
    if (this.pins.dataset.key === key) return;
    this.pins.dataset.key = key;
    this.pins.replaceChildren(
      ...pins.map(({ letter, name }, index) => {
        const pin = element("div", "pin", element("span", "", `${letter}: ${name}`));
        pin.title = name;
        pin.style.color = `var(--lrviz-ghost${index})`;
        const remove = button("unpin", () => this.send?.({ type: "unpin", index }), "×");
        setName(remove, `${words.unpin} ${letter}`);
        if (this.send) pin.append(remove);
        return pin;
      }),
    );
  }

  /** The page passes on the keys that are meant for this player. @param {KeyboardEvent} event */
  key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio])")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.code === "KeyZ" && this.scene.undoable) this.undo.click();
    } else if (this.transport.key(event)) event.preventDefault();
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    this.frame = -1;
    for (const panel of this.panels.values()) panel.destroy();
    this.root.remove();
  }
}

// Joins the player to Streamlit: it carries actions to Python, and scenes back.
import { Film, save } from "../player/film.js";
import { Stage } from "../player/stage.js";
import { bytesOf, unpack } from "../player/unpack.js";
/** @import { Action, Packed } from "../player/scene.d.ts" */

/** @typedef {{ type: "video" | "gif" | "png" | "save", id: string, [detail: string]: any }} Command */
/**
 * @typedef {object} Component
 * @property {Packed & { answered: number, unfinished: boolean, command: Command | null }} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

// A request that is lost, as in a reconnection, must not block those after it.
const PATIENCE_MS = 3000;

/** One request is in flight at a time. While it is, a newer action replaces its like. */
class Bridge {
  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    /** @type {Action[]} */
    this.waiting = [];
    /** @type {{ id: number, actions: Action[] } | null} */
    this.inFlight = null;
    this.timer = 0;
    this.stage = new Stage(component.parentElement, unpack(component.data), (action) => this.send(action));
    this.stage.takeKeys();
    this.obeyed = component.data.command?.id;
    this.filming = false;

    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("pointerdown", (event) => this.followSlider(event), { signal, capture: true });
    this.observer = new ResizeObserver(() => this.fillWindow());
    this.observer.observe(this.stage.root.closest("[data-testid=stMainBlockContainer]") ?? document.body);
    addEventListener("resize", () => this.fillWindow(), { signal });
  }

  /** @param {Component} component */
  receive(component) {
    const { data, parentElement } = component;
    // Streamlit also calls with the same data, when the theme changes.
    if (data === this.component.data) {
      document.body.classList.toggle("lrviz-dark", getComputedStyle(parentElement).colorScheme === "dark");
      this.stage.refresh();
    } else this.stage.show(unpack(data));
    this.component = component;
    if (data.answered === this.inFlight?.id) this.inFlight = null;
    this.flush();
    if (data.command && data.command.id !== this.obeyed) this.obey(data.command);
  }

  /** @param {Command} command */
  async obey(command) {
    this.obeyed = command.id;
    if (command.type === "save") save(new Blob([bytesOf(command.content)]), command.name);
    if (command.type === "save" || this.filming) return;
    this.filming = true;
    // A film is of the whole run, so it waits for long work to end.
    while (this.component.data.unfinished || this.stage.next) await new Promise(requestAnimationFrame);
    const film = new Film(this.stage);
    try {
      await film.prepare();
      if (command.type === "gif") this.send({ type: "gif", ...(await film.frames(command.gif)) });
      else await film[command.type]();
    } finally {
      film.destroy();
      this.filming = false;
      if (command.type !== "gif") this.stage.showProgress(null);
    }
  }

  /** @param {Action} action */
  send(action) {
    const previous = this.waiting.at(-1);
    if (action.type === "inspect" && (previous || this.inFlight)) return;
    if (previous?.live && previous.type === action.type) this.waiting.pop();
    this.waiting.push(action);
    this.flush();
  }

  /** An empty request asks for the next slice of unfinished work. */
  flush() {
    if (this.inFlight || !(this.waiting.length || this.component.data.unfinished)) return;
    this.inFlight = { id: Math.random(), actions: this.waiting.splice(0) };
    this.component.setTriggerValue("request", this.inFlight);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.inFlight = null;
      this.flush();
    }, PATIENCE_MS);
  }

  /**
   * A Streamlit slider reports only when it is let go, so watch the one that is held.
   * If its markup ever changes, this finds nothing and it is an ordinary slider.
   * @param {PointerEvent} event
   */
  followSlider(event) {
    const slider = /** @type {Element} */ (event.target).closest("[class*=st-key-live-]");
    const input = slider?.querySelector("input[type=range]");
    if (!slider || !input) return;
    const name = slider.className.match(/st-key-live-(\w+)/)?.[1];
    const first = input.ariaValueText;
    let shown = first;
    const report = (live = true) => {
      shown = input.ariaValueText;
      this.send({ type: "slide", name, value: shown, live });
    };
    const observer = new MutationObserver(() => input.ariaValueText !== shown && report());
    observer.observe(input, { attributeFilter: ["aria-valuetext"] });
    const held = new AbortController();
    const release = () => {
      observer.disconnect();
      held.abort();
      this.waiting = this.waiting.filter((action) => action.type !== "slide");
      // Streamlit reports the last value itself, unless the slider is back where it began.
      if (input.ariaValueText === first) report(false);
    };
    addEventListener("pointerup", release, { signal: held.signal, capture: true });
    addEventListener("pointercancel", release, { signal: held.signal, capture: true });
  }

  /** The stage takes whatever height the controls above it leave. */
  fillWindow() {
    const { root } = this.stage;
    const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.ceil(root.getBoundingClientRect().top + scrolled);
    root.style.setProperty("--lrviz-height", `calc(100dvh - ${top}px - 0.75rem)`);
    document.documentElement.lang = this.stage.scene.words.language;
  }

  destroy() {
    clearTimeout(this.timer);
    this.listening.abort();
    this.observer.disconnect();
    this.stage.destroy();
  }
}

/** @type {WeakMap<HTMLElement, Bridge>} */
const bridges = new WeakMap();

/** Streamlit calls this with each new scene. @param {Component} component */
function render(component) {
  const bridge = bridges.get(component.parentElement) ?? new Bridge(component);
  bridges.set(component.parentElement, bridge);
  bridge.receive(component);
  return () => {
    bridges.delete(component.parentElement);
    bridge.destroy();
  };
}

// The stage's own script is sent with every scene, so it is only a call to this one.
Object.assign(globalThis, { lrvizRender: render });
dispatchEvent(new Event("lrviz-loaded"));

export default function () {}

// Joins the player to Python. What changes the visitor's state goes through Streamlit, and the
// rest straight to the server: see pictures.py.
import { element } from "../player/dom.js";
import { Film, save } from "../player/film.js";
import { Stage } from "../player/stage.js";
import { unpack } from "../player/unpack.js";
import { followClicks } from "./clicks.js";
import { hold } from "./holding.js";
import { followSliders } from "./sliders.js";

/** @import { Action, Packed } from "../player/scene.d.ts" */

/** @typedef {{ type: "video" | "gif" | "png", id: string, gif: any }} Command */
/** @typedef {Packed & { state: string }} Picture */
/**
 * @typedef {object} Component
 * @property {Picture & { serial: number, token: string, answered: number, command: Command | null }} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

// A request that is lost, as in a reconnection, must not block those after it.
const PATIENCE_MS = 3000;
const AS_IT_STANDS = { type: "look" };

class Bridge {
  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    /** @type {Stage | null} */
    this.stage = null;
    /** Changes wait here while one is on its way. @type {Action[]} */
    this.changes = [];
    this.changeInFlight = 0;
    this.timer = 0;
    /** What to ask the server for next. A newer wish replaces it. @type {Action | null} */
    this.wish = null;
    this.asking = false;
    /** Ends a wait for more of long work. */
    this.patience = new AbortController();
    /** The action behind the picture on show, and the state that it shows. @type {Action} */
    this.shownAction = AS_IT_STANDS;
    this.shownState = "";
    this.unfinished = false;
    this.obeyed = component.data.command?.id;
    this.filming = false;
    this.answered = () => {};

    this.listening = new AbortController();
    for (const follow of [followSliders, followClicks]) {
      follow((action) => {
        this.stage?.lesson.showFigure();
        return this.preview(action);
      }, this.listening.signal);
    }
    // Streamlit's menu is outside what scrolls, and would float over the page.
    const main = component.parentElement.closest("[data-testid=stMain]");
    main?.addEventListener("scroll", () => document.body.classList.toggle("lrviz-scrolled", main.scrollTop > 8), {
      signal: this.listening.signal,
    });
    addEventListener("resize", () => this.fillWindow(), { signal: this.listening.signal });
    this.observer = new ResizeObserver(() => this.fillWindow());
    this.observer.observe(component.parentElement.closest("[data-testid=stMainBlockContainer]") ?? document.body);
  }

  /** @param {Component} component */
  receive(component) {
    const { data, parentElement } = component;
    // Streamlit also calls with the same data, when the theme changes.
    const repeated = data === this.component.data;
    this.component = component;
    if (repeated) {
      document.body.classList.toggle("lrviz-dark", getComputedStyle(parentElement).colorScheme === "dark");
      this.stage?.refresh();
      if (this.stage) return;
    }
    if (data.scene) this.show(data, AS_IT_STANDS);
    else if (data.state === this.shownState) this.shownAction = AS_IT_STANDS;
    else this.wish ??= AS_IT_STANDS;
    if (data.answered === this.changeInFlight) this.changeInFlight = 0;
    this.sendChanges();
    this.ask();
    if (data.command && data.command.id !== this.obeyed) this.obey(data.command);
  }

  /** @param {Picture} picture @param {Action} action */
  show(picture, action) {
    const scene = unpack(picture);
    this.shownAction = action;
    this.shownState = picture.state;
    this.unfinished = scene.progress !== null;
    this.answered();
    if (this.stage) this.stage.show(scene);
    else {
      this.stage = new Stage(this.component.parentElement, scene, (wanted) => this.send(wanted));
      this.stage.navigate = (to) =>
        hold(this.preview({ type: "go", to, live: true }), () => this.send({ type: "go", to }));
      this.stage.takeKeys();
      this.fillWindow();
    }
  }

  /** Ask for the picture of what Streamlit is about to be told.
   * @param {Action} action @returns {Promise<void>} when the next picture has come */
  preview(action) {
    this.send(action);
    if (action.type === "click" || "by" in action) {
      // Should the report never come, the picture goes back to what the controls say.
      setTimeout(() => {
        if (this.shownAction === action) this.wish ??= AS_IT_STANDS;
        this.ask();
      }, PATIENCE_MS);
    }
    return new Promise((answered) => {
      this.answered = answered;
    });
  }

  /** @param {Action} action */
  send(action) {
    if (action.type === "link") {
      // Streamlit follows the address as it does for Back. Its own switch adds a false entry to the history.
      history.pushState({}, "", new URL(`../${action.href}`, import.meta.url));
      dispatchEvent(new PopStateEvent("popstate"));
      return;
    }
    if (action.type === "inspect" && (this.asking || this.unfinished || this.shownAction.live)) return;
    if (action.live || action.type === "inspect") this.wish = action;
    else {
      this.wish = null;
      this.changes.push(action);
    }
    if (this.wish) this.patience.abort();
    this.sendChanges();
    this.ask();
  }

  sendChanges() {
    if (this.changeInFlight || !this.changes.length) return;
    this.changeInFlight = 1 + Math.random();
    this.component.setTriggerValue("request", { id: this.changeInFlight, actions: this.changes.splice(0) });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.changeInFlight = 0;
      this.sendChanges();
    }, PATIENCE_MS);
  }

  /** One request is in flight at a time. With no wish, it is for more of unfinished work. */
  async ask() {
    if (this.asking || this.changeInFlight || !(this.wish || this.unfinished) || this.listening.signal.aborted) return;
    const [action, more, { serial }] = [this.wish ?? this.shownAction, !this.wish, this.component.data];
    this.wish = null;
    this.asking = true;
    this.patience = new AbortController();
    // With the server gone there is nothing to show, and Streamlit says so itself.
    const picture = await this.post("picture", { serial, action, more }, more ? this.patience.signal : undefined)
      .then((answer) => answer.json())
      .catch(() => ({}));
    this.asking = false;
    const current = serial === this.component.data.serial;
    if (picture.scene && (current || picture.state === this.component.data.state)) {
      if (!current && this.wish === AS_IT_STANDS) this.wish = null;
      this.show(picture, current ? action : AS_IT_STANDS);
    }
    if (picture.scene || !current || this.wish) this.ask();
    else if (more) setTimeout(() => this.ask(), PATIENCE_MS);
  }

  /** @param {string} path @param {object} body @param {AbortSignal} [signal] */
  async post(path, body, signal) {
    const headers = { "X-Visit": this.component.data.token };
    const answer = await fetch(new URL(path, import.meta.url), {
      method: "POST",
      headers,
      signal,
      body: JSON.stringify(body),
    });
    if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
    return answer;
  }

  /** @param {Command} command */
  async obey(command) {
    const { stage } = this;
    this.obeyed = command.id;
    if (!stage || this.filming) return;
    this.filming = true;
    // A film is of the whole run, so it waits for long work to end.
    while (this.unfinished || stage.next) await new Promise(requestAnimationFrame);
    let film = null;
    try {
      film = new Film(stage);
      await film.prepare();
      if (command.type !== "gif") await film[command.type]();
      else save(await (await this.post("gif", await film.frames(command.gif))).blob(), "lrviz.gif");
    } catch (error) {
      this.send({ type: "failed", reason: String(error) });
    } finally {
      film?.destroy();
      stage.showProgress(null);
      this.filming = false;
    }
  }

  /** The stage takes whatever height the controls above it leave. */
  fillWindow() {
    if (!this.stage) return;
    const { root, scene } = this.stage;
    const scrolled = root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.ceil(root.getBoundingClientRect().top + scrolled);
    root.style.setProperty("--lrviz-height", `calc(100dvh - ${top}px - 0.75rem)`);
    document.documentElement.lang = scene.words.language;
  }

  destroy() {
    clearTimeout(this.timer);
    this.listening.abort();
    document.body.classList.remove("lrviz-scrolled");
    this.observer.disconnect();
    this.stage?.destroy();
  }
}

/** @type {WeakMap<HTMLElement, Bridge>} */
const bridges = new WeakMap();

/** Streamlit calls this with each rerun. @param {Component} component */
export function render(component) {
  const bridge = bridges.get(component.parentElement) ?? new Bridge(component);
  bridges.set(component.parentElement, bridge);
  bridge.receive(component);
  return () => {
    bridges.delete(component.parentElement);
    bridge.destroy();
  };
}

// Streamlit may put the page's styles in after this has loaded, and the canvas takes its colours from them.
while (!getComputedStyle(document.body).getPropertyValue("--lrviz-paper"))
  await new Promise((go) => setTimeout(go, 20));

// The first picture does not wait for plotly.js.
setTimeout(
  () => document.head.append(Object.assign(element("script", ""), { src: new URL("plotly.js", import.meta.url).href })),
  50,
);

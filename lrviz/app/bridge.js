// The player as a Streamlit component.
import { element, setText, update } from "../player/dom.js";
import { LivePlayer } from "../player/live.js";
import { Connection } from "./connection.js";
import { serverEncoder } from "./encoder.js";
import { watchSliders } from "./sliders.js";

/** @import { Action } from "../player/scene.d.ts" */

/**
 * @typedef {object} Component
 * @property {{ token: string, rerun: string, offline: string, lost: string }} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const RERUN_RETRY_MS = 1500;

class Bridge {
  /** @param {Component} component */
  constructor(component) {
    const parent = component.parentElement;
    this.component = component;
    /** @type {"" | "offline" | "lost"} */
    this.status = "";
    /** This asks for reruns from when the connection is lost until Streamlit answers again. */
    this.rerunTimer = 0;
    this.connection = this.connect();
    this.player = new LivePlayer(
      parent,
      (action) => this.send(action),
      async (film) => (await this.post("gif", film)).blob(),
      new URL("plotly.js", import.meta.url).href,
    );
    this.player.films.encodeOnServer = serverEncoder((frames) => this.post("video", frames));
    this.cover = element("p", "trouble");
    Object.assign(this.cover, { role: "alert", hidden: true });
    parent.append(this.cover);

    this.listening = new AbortController();
    const { signal } = this.listening;
    watchSliders((key, index) => {
      this.player.stage?.lesson.scrollToFigure();
      this.connection.send({ type: "slide", key, index });
    }, signal);
    const reportFileSize = (/** @type {FileList | null | undefined} */ files) => {
      if (files?.length) this.connection.send({ type: "file", size: files[0].size });
    };
    const passively = { signal, capture: true, passive: true };
    addEventListener(
      "change",
      ({ target }) => target instanceof HTMLInputElement && reportFileSize(target.files),
      passively,
    );
    addEventListener("drop", ({ dataTransfer }) => reportFileSize(dataTransfer?.files), passively);
    // Streamlit's menu is outside what scrolls, and would float over the page.
    const main = parent.closest("[data-testid=stMain]");
    main?.addEventListener("scroll", () => document.body.classList.toggle("lrviz-scrolled", main.scrollTop > 8), {
      signal,
    });
    addEventListener("resize", () => this.fillWindow(), { signal });
    // Filling the window resizes what is observed, which is an error within the same frame.
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => !signal.aborted && this.fillWindow()));
    this.observer.observe(parent.closest("[data-testid=stMainBlockContainer]") ?? document.body);
  }

  connect() {
    return new Connection(
      this.component.data.token,
      (answer) => {
        this.player.receive(answer);
        // The widgets and the address have to follow what was done in the player.
        if (answer.changed) this.component.setTriggerValue("changed", Math.random());
      },
      (status) => {
        this.status = status;
        // Streamlit can reconnect to a new, empty session without a rerun, and its widgets are then dead.
        const rerunIfConnected = () => !this.status && rerunFromAddress();
        if (status) this.rerunTimer ||= setInterval(rerunIfConnected, RERUN_RETRY_MS);
        this.showStatus();
      },
    );
  }

  /** The picture is covered until both it and the widgets are known to be up to date. */
  showStatus() {
    update(this.cover, { hidden: !this.rerunTimer });
    if (this.rerunTimer) setText(this.cover, this.component.data[this.status || "offline"]);
  }

  /** Streamlit calls this on each rerun, and when the theme changes. @param {Component} component */
  receive(component) {
    if (!this.status && component.data.rerun !== this.component.data.rerun) {
      clearInterval(this.rerunTimer);
      this.rerunTimer = 0;
      this.showStatus();
    }
    this.component = component;
    if (component.data.token !== this.connection.token) {
      this.connection.close();
      this.connection = this.connect();
    }
    const dark = getComputedStyle(component.parentElement).colorScheme === "dark";
    if (dark === document.body.classList.contains("lrviz-dark")) return;
    document.body.classList.toggle("lrviz-dark", dark);
    this.player.stage?.refresh();
  }

  /** @param {Action} action */
  send(action) {
    if (action.type !== "link") return this.connection.send(action);
    // Streamlit's own switch of page adds a false entry to the history.
    history.pushState({}, "", new URL(`../${action.href}`, import.meta.url));
    rerunFromAddress();
  }

  /** Has the server encode frames: see films.py. @param {"gif" | "video"} kind @param {object} frames */
  async post(kind, frames) {
    const request = { method: "POST", headers: { "X-Visit": this.connection.token }, body: JSON.stringify(frames) };
    const answer = await fetch(new URL(kind, import.meta.url), request);
    if (!answer.ok) throw new Error(`${kind}: ${answer.status}`);
    return answer;
  }

  /** The stage takes whatever height the controls above it leave. */
  fillWindow() {
    const parent = this.component.parentElement;
    const scrolled = parent.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.ceil(parent.getBoundingClientRect().top + scrolled);
    parent.style.setProperty("--lrviz-height", `calc(100dvh - ${top}px - 0.75rem)`);
  }

  destroy() {
    clearInterval(this.rerunTimer);
    this.connection.close();
    this.listening.abort();
    this.observer.disconnect();
    this.cover.remove();
    this.player.stage?.destroy();
    document.body.classList.remove("lrviz-scrolled");
  }
}

/** Has Streamlit rerun the whole page from its address, as it does for Back. */
function rerunFromAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {WeakMap<HTMLElement, Bridge>} */
const bridges = new WeakMap();

/** @param {Component} component */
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
while (!getComputedStyle(document.body).getPropertyValue("--lrviz-paper")) await new Promise(requestAnimationFrame);

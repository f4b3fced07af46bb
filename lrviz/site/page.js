// A page of the site. It shows a prepared case at once, and hands over to Python when that has started.
import { setText } from "../player/dom.js";
import { save } from "../player/film.js";
import { LivePlayer } from "../player/live.js";
import {
  addressOf,
  browserLang,
  currentAddress,
  fileAddress,
  followsRoute,
  hrefOf,
  isPrepared,
  keepOffline,
  langOf,
  loadPrepared,
  nearestPrepared,
  site,
  withParams,
} from "./address.js";
import { Frame } from "./frame.js";
import { encodeGif } from "./gif.js";

/** @import { Action, Scene } from "../player/scene.d.ts" */
/** @import { Address, Case, Surroundings } from "./site.d.ts" */

// Keys that are pressed in a row make one entry in the browser's history.
const HISTORY_DELAY_MS = 120;

class SitePage {
  constructor() {
    this.frame = new Frame((action) => this.act(action));
    this.player = new LivePlayer(this.frame.main, (action) => this.act(action), encodeGif, fileAddress("plotly.js"));
    this.player.deferPlotly = true; // it would take the network and the processor from Python's start
    /** @type {"starting" | "live" | "absent"} */
    this.python = "starting";
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** Why Python is absent: the key of a sentence, and the browser's own words. */
    this.absence = { key: "", detail: "" };
    /** How many messages there have been for Python. */
    this.sent = 0;
    /** Those that wait for the worker to be created. @type {Action[]} */
    this.unsent = [];
    /** Python's answers are stale until it has handled this many messages. It is 0 once they are current. */
    this.staleUntil = 0;
    /** The latest picture, which is kept back while the answers are stale. @type {string | null} */
    this.pendingPicture = null;
    /** Whether the visitor has changed something since the address was opened. */
    this.touched = false;
    /** @type {Case[]} */
    this.cases = [];
    this.address = currentAddress();
    /** The address as Python writes it, once it has read it. @type {string | null} */
    this.canonicalHref = null;
    this.historyTimer = 0;
    /** An address that is about to enter the browser's history. */
    this.pendingHref = "";

    document.body.classList.toggle("lrviz-lessons-only", !site.python);
    if (!site.python) this.fallBackToPrepared("");
    else if (location.protocol === "file:") this.fallBackToPrepared("from_disk");
    addEventListener("popstate", () => this.open(currentAddress()));
    // The first picture has the network and the processor to itself.
    this.open(this.address).then(() => this.python === "starting" && this.startPython());
  }

  startPython() {
    this.worker = new Worker(fileAddress("worker.js"), { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => this.receive({ failure: event.message ?? "worker.js" });
    this.worker.postMessage({ type: "start", files: site.python, lang: browserLang });
    for (const action of this.unsent.splice(0)) this.worker.postMessage(action);
  }

  /** @param {string} key @param {string} [detail] */
  fallBackToPrepared(key, detail = "") {
    this.python = "absent";
    this.absence = { key, detail };
    this.worker?.terminate();
    this.pendingPicture = null;
    this.player.stopEditing();
    this.player.deferPlotly = false;
    this.frame.progress.hidden = true;
    document.body.classList.add("lrviz-without-python");
  }

  /** @param {Action} action */
  send(action) {
    if (this.worker) this.worker.postMessage(action);
    else if (this.python === "starting") this.unsent.push(action);
    this.sent += 1;
  }

  /** What the visitor did, in a control or in the player. @param {Action} action */
  act(action) {
    const address = this.addressAfter(action);
    if (address) this.go(address);
    else {
      this.send(action);
      if (action.live && action.type === "set") this.player.stage?.lesson.scrollToFigure();
      if (action.type !== "inspect") this.touched = true;
      if (this.python === "starting" && action.type !== "inspect") {
        if (!action.live) this.staleUntil = this.sent;
        setText(this.frame.cover, this.frame.words.starting);
      }
    }
    return this.sent;
  }

  /** Where an action leads, if the page can tell that by itself. @param {Action} action @returns {Address | undefined} */
  addressAfter({ type, name, value, href, to }) {
    if (type === "link") return addressOf(String(href));
    if (this.python === "live") return undefined;
    const { page, query } = this.address;
    if (type === "go" && Array.isArray(to)) {
      return this.withLangAndRoute({ page, query: `lesson=${to[0]}&step=${to[1]}` }, Boolean(to[2]));
    }
    if (this.touched) return undefined;
    if (name === "lang") return { page, query: withParams(query, { lang: String(value) }) };
    const preset = name === "preset" && isPrepared(this.address) && this.cases.find((each) => each.preset === value);
    return preset ? this.withLangAndRoute(preset) : undefined;
  }

  /** The address in the language that was chosen, and on the route if that is followed. @param {Address} address */
  withLangAndRoute({ page, query }, onRoute = followsRoute(this.address)) {
    const lang = new URLSearchParams(this.address.query).get("lang");
    return { page, query: withParams(query, { ...(onRoute && { route: "true" }), ...(lang && { lang }) }) };
  }

  /** @param {Address} address */
  go(address) {
    this.pushHistory();
    // The exercise is another program. On disk, the address bar can name another file only by opening it.
    const isElsewhere = address.page === "exercise" || (location.protocol === "file:" && address.page !== site.page);
    if (isElsewhere) return location.assign(hrefOf(address));
    history.pushState(null, "", hrefOf(address));
    this.open(address);
  }

  /** @param {Address} address */
  async open(address) {
    Object.assign(this, { address, canonicalHref: null, touched: false, pendingHref: "" });
    this.send({ type: "address", ...address });
    this.staleUntil = this.sent;
    if (this.python === "live") return;
    const { frame, sent } = this;
    frame.setLanguage(langOf(address));
    if (!isPrepared(address)) this.player.clear();
    const prepared = await loadPrepared(nearestPrepared(address));
    if (/** @type {string} */ (this.python) === "live" || this.address !== address) return;

    // If this address has no prepared case, the nearest one supplies only the header and the buttons.
    const exact = Boolean(prepared) && isPrepared(address);
    document.body.classList.toggle("lrviz-unprepared", !exact);
    this.cases = prepared?.cases.map((each) => ({ ...each, shown: exact && each.shown })) ?? [];
    const route = /** @type {Scene | undefined} */ (prepared?.picture.scene)?.lesson?.route;
    if (route) route.followed = followsRoute(address);
    if (prepared) frame.show(prepared.surroundings, sent);
    if (prepared && exact) this.player.receive(prepared.picture);
    else this.player.clear();
    this.player.stage?.refresh(); // another case's numbers may be wider
    const absent = this.python === "absent";
    if (!this.touched) setText(frame.cover, exact ? "" : frame.words[absent ? "unprepared" : "starting"]);
    if (!absent) return;
    setText(frame.warning, `${frame.words[this.absence.key] ?? ""} ${this.absence.detail}`.trim());
    frame.showCases(this.cases, (chosen) => this.go(this.withLangAndRoute(chosen)));
  }

  /** A message from the worker. @param {Record<string, any>} message */
  receive({ progress, picture, surroundings, handled, film, download, file, failure }) {
    if (progress) this.frame.showProgress(progress);
    if (progress === 1) this.player.loadPlotly();
    if (picture) this.pendingPicture = picture;
    if (handled >= this.staleUntil) this.staleUntil = 0;
    if (this.pendingPicture && !this.staleUntil) {
      this.player.receive(JSON.parse(this.pendingPicture));
      this.pendingPicture = null;
    }
    if (surroundings && !this.staleUntil) this.show(JSON.parse(surroundings), handled);
    if (film) this.player.films.add(film);
    if (download) save(download, file);
    if (failure && this.python !== "absent") {
      console.error(failure);
      this.fallBackToPrepared(
        this.python === "live" ? "stopped" : "no_start",
        `(${failure.trim().split("\n").at(-1)})`,
      );
      this.open(this.address);
    }
  }

  /** @param {Surroundings} surroundings @param {number} handled */
  show(surroundings, handled) {
    if (this.python === "starting") this.goLive();
    this.frame.show(surroundings, handled);
    // The address changes only after a change, so that Back works and a refused link can be corrected.
    const { page, query } = surroundings;
    const href = hrefOf({ page, query });
    const isChange = this.canonicalHref ? this.canonicalHref !== href : this.touched;
    this.canonicalHref = href;
    if (!isChange) return;
    this.address = { page, query };
    this.pendingHref = href;
    clearTimeout(this.historyTimer);
    this.historyTimer = setTimeout(() => this.pushHistory(), HISTORY_DELAY_MS);
  }

  pushHistory() {
    if (this.pendingHref && this.pendingHref !== location.href) history.pushState(null, "", this.pendingHref);
    this.pendingHref = "";
  }

  goLive() {
    this.python = "live";
    this.frame.progress.hidden = true;
    document.body.classList.remove("lrviz-unprepared");
    // After the player has drawn Python's first picture.
    requestAnimationFrame(() => {
      setText(this.frame.cover, "");
      this.player.stage?.root.setAttribute("data-live", "true");
    });
    keepOffline();
  }
}

new SitePage();

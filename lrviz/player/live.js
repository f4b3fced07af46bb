// The player where there is Python to answer it, whichever host carries the messages.
import { element, update } from "./dom.js";
import { Film, save } from "./film.js";
import { Stage } from "./stage.js";
import { unpack } from "./unpack.js";

/** @import { Packed, Send } from "./scene.d.ts" */
/** @typedef {{ kind: "video" | "gif" | "png" } & Parameters<Film["frames"]>[0]} FilmRequest */

export class LivePlayer {
  /**
   * @param {HTMLElement} parent @param {Send} send @param {(film: any) => Promise<Blob>} joinFrames makes a GIF
   * @param {string} plotlyAddress where plotly.js is. The first picture does not wait for it.
   */
  constructor(parent, send, joinFrames, plotlyAddress) {
    this.plotlyScript = Object.assign(element("script", ""), { src: plotlyAddress });
    /** Whether the host will say when to load plotly.js. Only a surface cannot be drawn without it. */
    this.plotlyWaits = false;
    this.editable = true;
    this.parent = parent;
    this.send = send;
    this.joinFrames = joinFrames;
    /** @type {Stage | null} */
    this.stage = null;
    /** Films are made one after another. */
    this.films = Promise.resolve();
  }

  /** @param {Partial<Packed> & { films?: FilmRequest[] }} answer */
  receive(answer) {
    if (answer.scene) {
      const scene = unpack(/** @type {Packed} */ (answer));
      // Setting even the same language would have the browser restyle the whole page.
      update(document.documentElement, { lang: scene.words.language });
      if (this.stage) this.stage.show(scene);
      else {
        this.stage = new Stage(this.parent, scene, this.editable ? this.send : undefined);
        this.stage.navigate = (to) => this.send({ type: "go", to });
        this.stage.takeKeys();
      }
      const hasSurface = scene.panels.some((panel) => "figure" in panel && panel.figure.layout.scene);
      if (!this.plotlyWaits || hasSurface) this.loadPlotly();
    }
    for (const request of answer.films ?? []) this.film(request);
  }

  /** After the next frame, so that its picture does not wait. A script runs only once, however often it is added. */
  loadPlotly() {
    if (globalThis.lrvizPlotly || this.plotlyScript.isConnected) return;
    requestAnimationFrame(() => setTimeout(() => document.head.append(this.plotlyScript)));
  }

  clear() {
    this.stage?.destroy();
    this.stage = null;
  }

  /** For when Python has gone: the next scene has nothing to drag or click. */
  stopEditing() {
    this.editable = false;
    this.clear();
  }

  /** @param {FilmRequest} request */
  film({ kind, ...size }) {
    this.films = this.films.then(async () => {
      const { stage } = this;
      if (!stage) return;
      // A film is of the whole run, so it waits for long work to end.
      while (stage.next || stage.scene.progress !== null) await new Promise(requestAnimationFrame);
      let film = null;
      try {
        film = new Film(stage);
        await film.prepare();
        if (kind === "gif") save(await this.joinFrames(await film.frames(size)), "lrviz.gif");
        else await film[kind]();
      } catch (error) {
        this.send({ type: "failed", reason: String(error) });
      } finally {
        film?.destroy();
        stage.showProgress(null);
      }
    });
  }
}

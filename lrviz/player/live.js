// The player where there is Python to answer it, whichever host carries the messages.
import { update } from "./dom.js";
import { Films } from "./films.js";
import { locatePlotly, startPlotlyWhenQuiet } from "./plotly.js";
import { Stage } from "./stage.js";
import { unpack } from "./unpack.js";

/** @import { Packed, Send } from "./scene.d.ts" */
/** @import { FilmRequest } from "./films.js" */

export class LivePlayer {
  /**
   * @param {HTMLElement} parent @param {Send} send @param {(film: any) => Promise<Blob>} makeGif
   * @param {string} plotlyAddress where plotly.js is. The first picture does not wait for it.
   */
  constructor(parent, send, makeGif, plotlyAddress) {
    locatePlotly(() => plotlyAddress);
    /** Whether the host will say when to load plotly.js. A surface loads it anyway. */
    this.deferPlotly = false;
    this.editable = true;
    this.parent = parent;
    this.send = send;
    /** @type {Stage | null} */
    this.stage = null;
    this.films = new Films(() => this.stage, send, makeGif);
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
      if (!this.deferPlotly) this.loadPlotly();
    }
    for (const request of answer.films ?? []) this.films.add(request);
  }

  /** Loading begins after the next frame, so that it does not delay that picture. */
  loadPlotly() {
    requestAnimationFrame(() => setTimeout(startPlotlyWhenQuiet));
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
}

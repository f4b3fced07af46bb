// What a stage showed at one moment, laid out afresh for a slide and drawn frame by frame.
import { element } from "./dom.js";
import { plotlyReady } from "./plotly.js";
import { snapshot } from "./snapshot.js";
import { Stage } from "./stage.js";
import { TableView } from "./table.js";
import { nextTask } from "./tasks.js";

/** @typedef {{ canvas: HTMLCanvasElement, frames: number }} Shot a picture, and how many frames it fills */

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A canvas as an image file in base64.
 * @param {HTMLCanvasElement} canvas @param {string} type @param {number} [quality] */
export function base64Of(canvas, type, quality) {
  return canvas.toDataURL(type, quality).split(",")[1];
}

export class Film {
  /** It copies what is on show now, since it may wait in a queue. @param {Stage} source */
  constructor(source) {
    this.scene = { ...source.scene, offer: undefined, undoable: false };
    this.position = source.playback.position;
    this.speed = source.playback.speed;
    this.seconds = this.scene.clock.seconds / this.speed;
    this.viewpoints = source.plotPanels.map(({ data, zoom, zoomTicks, plot }) => {
      return { name: data.name, zoom, zoomTicks, camera: plot.camera };
    });
    this.showProgress = source.showProgress.bind(source);
    this.slide = element("div", "slide");
    this.slide.inert = true;
    this.slide.style.fontFamily = source.theme.font;
    this.stage = new Stage(this.slide, this.scene);
    delete this.stage.root.dataset.testid;
    // This stage draws only when it is told to, so that no frame depends on the clock.
    cancelAnimationFrame(this.stage.frameRequest);
    this.stage.schedule = this.stage.refresh = this.stage.schedulePlotlySync = () => {};
    this.canvas = element("canvas", "");
    const context = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    this.context = /** @type {CanvasRenderingContext2D} */ (context);
  }

  /** @param {{ width: number, height: number }} size of a frame */
  async prepare({ width, height }) {
    const { stage } = this;
    Object.assign(this.canvas, { width, height });
    // It stays in the document even if the visitor goes on to another page.
    document.body.append(this.slide);
    stage.playback.glides = true;
    stage.draw();
    await document.fonts.ready;
    for (const panel of stage.plotPanels) {
      const viewpoint = this.viewpoints.find(({ name }) => name === panel.data.name);
      if (!viewpoint) continue;
      const { zoom, zoomTicks, camera } = viewpoint;
      Object.assign(panel, { zoom, zoomTicks });
      const { figure } = panel.data;
      if (camera) figure.layout = { ...figure.layout, scene: { ...figure.layout.scene, camera } };
    }
    stage.needsLayout = true;
    stage.draw();
    for (const panel of stage.panels.values()) if (panel instanceof TableView) panel.fitWithoutScrolling();
    for (const panel of stage.plotPanels.filter(({ is3D }) => is3D)) {
      await plotlyReady();
      // A surface is drawn, and its camera read, in the browser's next frame.
      if (panel.syncPlotly()) await new Promise(requestAnimationFrame);
    }
  }

  shoot() {
    this.stage.draw();
    snapshot(this.slide, this.context);
    return this.canvas;
  }

  /** A picture of the step that was on show. */
  still() {
    this.stage.playback.goTo(this.position);
    return this.shoot();
  }

  /** The run from its first step to its last, on one canvas that is drawn over.
   * @param {number} count of the shots @param {number[]} held how many extra frames the first and the last fill
   * @returns {AsyncGenerator<Shot>} */
  async *shots(count, [first, last] = [0, 0]) {
    for (let i = 0; i < count; i++) {
      this.stage.playback.scrub(i / (count - 1), this.speed);
      const extraFrames = i === 0 ? first : i === count - 1 ? last : 0;
      yield { canvas: this.shoot(), frames: 1 + extraFrames };
      this.showProgress(i / count);
      await nextTask(); // so that the page can answer its visitor
    }
  }

  destroy() {
    this.stage.destroy();
    this.slide.remove();
    this.showProgress(null);
  }
}

// Stills and video of what a stage shows, laid out afresh for a slide.
import { element } from "./dom.js";
import { snapshot } from "./snapshot.js";
import { Stage } from "./stage.js";

const SLIDE = { width: 1920, height: 1080 };
const HOLD_SECONDS = { before: 0.6, after: 1.4 };
const FRAME_RATE = 30;

/** @param {number} seconds */
const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A second stage, out of sight, with the same scene, zoom and camera. */
export class Film {
  /** @param {Stage} seen */
  constructor(seen) {
    this.seen = seen;
    this.slide = element("div", "slide");
    this.slide.inert = true;
    seen.host.after(this.slide);
    const scene = { ...seen.scene, offer: undefined, undoable: false, progress: null };
    this.stage = new Stage(this.slide, scene);
    delete this.stage.root.dataset.testid;
    this.stage.settleIn = () => {};
    this.canvas = Object.assign(element("canvas", ""), SLIDE);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.seconds = scene.clock.seconds / seen.playback.speed;
  }

  async prepare() {
    const { stage } = this;
    stage.playback.glides = true;
    stage.draw();
    for (const panel of stage.plotted) {
      const original = this.seen.plotted.find(({ data }) => data.name === panel.data.name) ?? panel;
      panel.zoom = original.zoom;
      panel.zoomTicks = original.zoomTicks;
      const { camera } = original.plot;
      const { figure } = panel.data;
      if (camera) figure.layout = { ...figure.layout, scene: { ...figure.layout.scene, camera } };
    }
    stage.refresh();
    await pause(0.1);
    if (stage.plotted.some((panel) => panel.is3D && panel.settle())) await pause(0.5);
  }

  /** @param {number} time the share of the playing time */
  shoot(time) {
    this.stage.playback.scrub(Math.max(0, time), this.seen.playback.speed);
    this.stage.draw();
    snapshot(this.slide, this.context);
  }

  async png() {
    this.stage.playback.goTo(this.seen.playback.position);
    this.stage.draw();
    snapshot(this.slide, this.context);
    save(await new Promise((done) => this.canvas.toBlob((blob) => blob && done(blob))), "lrviz.png");
  }

  async video() {
    const mimeType = ["video/mp4;codecs=avc1", "video/webm"].find((type) => MediaRecorder.isTypeSupported(type));
    this.shoot(0);
    const recorder = new MediaRecorder(this.canvas.captureStream(FRAME_RATE), { mimeType, videoBitsPerSecond: 8e6 });
    /** @type {Promise<Blob>} */
    const recorded = new Promise((done) => recorder.addEventListener("dataavailable", ({ data }) => done(data)));
    recorder.start();
    const [began, total] = [performance.now(), HOLD_SECONDS.before + this.seconds + HOLD_SECONDS.after];
    for (let elapsed = 0, ended = 0; elapsed < total || ended < 3; elapsed = (performance.now() - began) / 1000) {
      const time = (elapsed - HOLD_SECONDS.before) / this.seconds;
      ended += Number(time >= 1);
      this.shoot(time);
      this.seen.showProgress(elapsed / total);
      await pause(elapsed + 1 / FRAME_RATE - (performance.now() - began) / 1000);
    }
    recorder.stop();
    save(await recorded, mimeType?.includes("mp4") ? "lrviz.mp4" : "lrviz.webm");
  }

  /** Frames to make a GIF of. @param {{ width: number, height: number, rate: number, most: number, hold: number[] }} gif */
  async frames({ width, height, rate, most, hold }) {
    Object.assign(this.canvas, { width, height });
    const count = Math.min(most, Math.ceil(this.seconds * rate));
    const frames = [];
    for (let i = 0; i < count; i++) {
      this.shoot(i / (count - 1));
      frames.push(this.canvas.toDataURL().split(",")[1]);
      this.seen.showProgress((0.8 * i) / count);
      await pause(0);
    }
    return { frames, seconds: this.seconds, hold };
  }

  destroy() {
    this.stage.destroy();
    this.slide.remove();
  }
}

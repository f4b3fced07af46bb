// The stills and videos that a visitor asks for, made one after another and saved.
import { browserEncodes, encodeInBrowser } from "./encoder.js";
import { base64Of, Film, save } from "./film.js";
import { mp4 } from "./mp4.js";
import { plotlyReady } from "./plotly.js";
import { unpack } from "./unpack.js";

/** @import { Encode } from "./encoder.js" */
/** @import { Packed, Send } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */
/**
 * @typedef {object} GifFormat as in export/gif.py
 * @property {number} width
 * @property {number} height
 * @property {number} rate in frames per second
 * @property {number} most the limit on the number of frames
 * @property {number[]} hold how long the first and the last frame stay, in milliseconds
 */
/** @typedef {GifFormat & { refusals: Record<string, string> }} FilmFormat */
/** @typedef {({ kind: "video" | "gif" | "png" } & FilmFormat) | { kind: "svg", figure?: Packed }} FilmRequest */

const SLIDE = { width: 1920, height: 1080, framerate: 30 };
const POLL_MS = 50;

export class Films {
  /**
   * @param {() => Stage | null} stageOnShow @param {Send} send
   * @param {(film: any) => Promise<Blob>} makeGif
   */
  constructor(stageOnShow, send, makeGif) {
    this.stageOnShow = stageOnShow;
    this.send = send;
    this.makeGif = makeGif;
    /** For a browser that cannot encode video, if the host has a server. @type {Encode | null} */
    this.encodeOnServer = null;
    this.queue = Promise.resolve();
  }

  /** @param {FilmRequest} request */
  async add(request) {
    const stage = await this.finishedStage();
    if (!stage) return;
    if (request.kind !== "svg") {
      const film = new Film(stage);
      const extension = request.kind === "video" ? "mp4" : request.kind;
      this.enqueue(extension, () => this[request.kind](film, request).finally(() => film.destroy()));
      return;
    }
    // Python lays out the figure of the step on show, and sends it back in a second request.
    const { figure } = request;
    if (figure) this.enqueue("svg", () => this.svg(figure));
    else this.send({ type: "figure", step: stage.playback.index });
  }

  /** @param {string} extension @param {() => Promise<Blob>} make */
  enqueue(extension, make) {
    this.queue = this.queue.then(async () => {
      try {
        save(await make(), `lrviz.${extension}`);
      } catch (error) {
        this.send({ type: "failed", reason: error instanceof Error ? error.message : String(error) });
      }
    });
  }

  /** A film is of the whole run, so it waits for long work to end. */
  async finishedStage() {
    for (;;) {
      const stage = this.stageOnShow();
      if (stage?.pendingScene) stage.draw(); // which a background tab does not do by itself
      if (!stage || stage.scene.progress === null) return stage;
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  }

  /** @param {Film} film @returns {Promise<Blob>} */
  async png(film) {
    await film.prepare(SLIDE);
    return new Promise((done, fail) => film.still().toBlob((blob) => (blob ? done(blob) : fail("PNG"))));
  }

  /** @param {Packed} packed */
  async svg(packed) {
    await plotlyReady();
    const figure = /** @type {any} */ (unpack(packed));
    const { width, height } = figure.layout;
    const source = await lrvizPlotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
    return new Blob([source], { type: "image/svg+xml" });
  }

  /** @param {Film} film @param {GifFormat} format */
  async gif(film, format) {
    await film.prepare(format);
    const { seconds } = film;
    const frames = [];
    for await (const { canvas } of film.shots(Math.min(format.most, Math.ceil(seconds * format.rate)))) {
      frames.push(base64Of(canvas, "image/png"));
    }
    return this.makeGif({ frames, seconds, hold: format.hold });
  }

  /** @param {Film} film @param {FilmFormat} format */
  async video(film, { hold, refusals }) {
    const encode = (await browserEncodes(SLIDE)) ? encodeInBrowser : this.encodeOnServer;
    if (!encode) throw new Error(refusals[isSecureContext ? "no_encoder" : "no_https"]);
    await film.prepare(SLIDE);
    const framesIn = (/** @type {number} */ seconds) => Math.round(seconds * SLIDE.framerate);
    const held = hold.map((milliseconds) => framesIn(milliseconds / 1000));
    return mp4(await encode(film.shots(framesIn(film.seconds), held), SLIDE), SLIDE);
  }
}

// The stills and videos that a visitor asks for, made one after another and saved.
import { browserEncodes, encodeInBrowser } from "./encoder.js";
import { Film, save } from "./film.js";
import { mp4 } from "./mp4.js";

/** @import { Encode } from "./encoder.js" */
/** @import { Send } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{ width: number, height: number, rate: number, most: number, hold: number[] }} GifFormat */
/** @typedef {{ kind: "video" | "gif" | "png" } & GifFormat} FilmRequest */

const SLIDE = { width: 1920, height: 1080, framerate: 30 };
const LOOK_AGAIN_MS = 50;

export class Films {
  /**
   * @param {() => Stage | null} stageOnShow @param {Send} send
   * @param {(film: any) => Promise<Blob>} joinFrames makes a GIF
   */
  constructor(stageOnShow, send, joinFrames) {
    this.stageOnShow = stageOnShow;
    this.send = send;
    this.joinFrames = joinFrames;
    /** For a browser that cannot encode video, if the host has a server. @type {Encode | null} */
    this.encodeOnServer = null;
    this.queue = Promise.resolve();
  }

  /** @param {FilmRequest} request */
  async add(request) {
    const stage = await this.finishedStage();
    if (!stage) return;
    const film = new Film(stage);
    this.queue = this.queue.then(async () => {
      try {
        const extension = request.kind === "video" ? "mp4" : request.kind;
        save(await this[request.kind](film, request), `lrviz.${extension}`);
      } catch (error) {
        this.send({ type: "failed", reason: error instanceof Error ? error.message : String(error) });
      } finally {
        film.destroy();
      }
    });
  }

  /** A film is of the whole run, so it waits for long work to end. */
  async finishedStage() {
    for (;;) {
      const stage = this.stageOnShow();
      if (stage?.next) stage.draw(); // which a background tab does not do by itself
      if (!stage || stage.scene.progress === null) return stage;
      await new Promise((resume) => setTimeout(resume, LOOK_AGAIN_MS));
    }
  }

  /** @param {Film} film @returns {Promise<Blob>} */
  async png(film) {
    await film.prepare(SLIDE);
    return new Promise((done, fail) => film.still().toBlob((blob) => (blob ? done(blob) : fail("PNG"))));
  }

  /** @param {Film} film @param {GifFormat} format */
  async gif(film, format) {
    await film.prepare(format);
    const { seconds } = film;
    const frames = [];
    for await (const { canvas } of film.shots(Math.min(format.most, Math.ceil(seconds * format.rate)))) {
      frames.push(canvas.toDataURL().split(",")[1]);
    }
    return this.joinFrames({ frames, seconds, hold: format.hold });
  }

  /** @param {Film} film @param {{ hold: number[] }} format for how many milliseconds each end stays */
  async video(film, { hold }) {
    const encode = (await browserEncodes(SLIDE)) ? encodeInBrowser : this.encodeOnServer;
    if (!encode) throw new Error(film.scene.words[isSecureContext ? "no_encoder" : "no_https"]);
    await film.prepare(SLIDE);
    const framesIn = (/** @type {number} */ seconds) => Math.round(seconds * SLIDE.framerate);
    const held = hold.map((milliseconds) => framesIn(milliseconds / 1000));
    return mp4(await encode(film.shots(framesIn(film.seconds), held), SLIDE), SLIDE);
  }
}

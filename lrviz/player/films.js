// The stills and videos that a visitor asks for, made one after another and saved.
import { Film, save } from "./film.js";

/** @import { Send } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{ kind: "video" | "gif" | "png" } & Parameters<Film["frames"]>[0]} FilmRequest */

export class Films {
  /**
   * @param {() => Stage | null} stageOnShow @param {Send} send
   * @param {(film: any) => Promise<Blob>} joinFrames makes a GIF
   */
  constructor(stageOnShow, send, joinFrames) {
    this.stageOnShow = stageOnShow;
    this.send = send;
    this.joinFrames = joinFrames;
    this.queue = Promise.resolve();
  }

  /** @param {FilmRequest} request */
  add({ kind, ...size }) {
    this.queue = this.queue.then(async () => {
      const stage = this.stageOnShow();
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

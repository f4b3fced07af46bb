// The worker that runs a student's code. Nothing can interrupt one, so one that hangs is replaced.
import { fileAddress, site } from "./address.js";

/** @import { Results } from "./site.d.ts" */
/** @typedef {{ results: Results } | { trouble: "hung" | "stopped" | "crashed", detail?: string }} Ending */

// Longer than the checker's own limits, since those can name the line that does not end.
export const HANG_SECONDS = 12;

export class Runner {
  /** @param {() => void} onChange @param {(ending: Ending, code: string) => void} onEnd */
  constructor(onChange, onEnd) {
    this.onChange = onChange;
    this.onEnd = onEnd;
    /** @type {"absent" | "starting" | "live"} */
    this.python = "absent";
    this.progress = 0;
    /** The browser's own words for why Python could not start. */
    this.failure = "";
    /** The code that is running, or that waits for Python to start. @type {string | null} */
    this.code = null;
    /** @type {Worker | undefined} */
    this.worker = undefined;
    this.timer = 0;
  }

  start() {
    this.worker?.terminate();
    const worker = new Worker(fileAddress("exercise-worker.js"), { type: "module" });
    Object.assign(this, { worker, python: "starting", progress: 0, failure: "" });
    worker.onmessage = ({ data }) => this.worker === worker && this.receive(data);
    worker.onerror = ({ message }) => this.worker === worker && this.receive({ failure: message ?? "worker" });
    worker.postMessage({ files: site.python });
    this.onChange();
  }

  /** @param {string} code */
  run(code) {
    if (this.code !== null) return;
    this.code = code;
    if (this.python === "absent") this.start();
    else if (this.python === "live") this.send();
    this.onChange();
  }

  stop() {
    if (this.python === "live") this.end({ trouble: "stopped" });
    this.code = null;
    this.onChange();
  }

  send() {
    this.worker?.postMessage({ code: this.code });
    this.timer = setTimeout(() => this.end({ trouble: "hung" }), 1000 * HANG_SECONDS);
  }

  /** @param {Ending} ending */
  end(ending) {
    const { code } = this;
    clearTimeout(this.timer);
    this.code = null;
    if ("trouble" in ending) this.start();
    if (code !== null) this.onEnd(ending, code);
  }

  /** @param {Record<string, any>} message */
  receive({ progress, ready, results, failure }) {
    if (progress) this.progress = progress;
    if (ready) {
      this.python = "live";
      if (this.code !== null) this.send();
    }
    if (results) this.end({ results: JSON.parse(results) });
    if (failure) {
      console.error(failure);
      const detail = failure.trim().split("\n").at(-1);
      if (this.python === "live") this.end({ trouble: "crashed", detail });
      else {
        this.worker?.terminate();
        Object.assign(this, { worker: undefined, python: "absent", failure: detail, code: null });
      }
    }
    this.onChange();
  }
}

// Where playback is. A position counts recorded steps, and lies between two during a glide.
import { clamp, positionOf, valueAt } from "./unpack.js";
/** @import { Scene } from "./scene.d.ts" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

export class Playback {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Scene["clock"]} */
    this.clock = { seconds: 1, positions: [0, 0] };
    this.last = 0;
    this.position = 0;
    /** The share of the playing time that has passed. */
    this.time = 1;
    this.speed = 1;
    this.playing = false;
    /** When the previous frame was drawn. @type {number | null} */
    this.drawnAt = null;
    this.glides = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** The recorded step on show. */
  get index() {
    return Math.floor(this.position);
  }

  get resting() {
    return !this.playing && Number.isInteger(this.position);
  }

  /** Show a new run. @param {Scene} scene @param {boolean} atStart or else finished */
  load(scene, atStart) {
    this.clock = scene.clock;
    this.last = scene.steps.length - 1;
    this.goTo(atStart ? 0 : this.last);
  }

  /** Play without having been asked to, which for a viewer who avoids motion means showing the end. */
  replay() {
    this.goTo(this.last);
    if (this.glides) this.toggle();
  }

  /** Stop on a recorded step. @param {number} index */
  goTo(index) {
    const { positions } = this.clock;
    this.playing = false;
    this.position = clamp(Math.round(index), 0, this.last);
    this.time = this.position === this.last ? 1 : positionOf(positions, this.position) / (positions.length - 1);
    this.changed();
  }

  /** @param {number} time */
  scrub(time) {
    const { positions } = this.clock;
    this.time = Math.min(time, 1);
    const position = Math.min(valueAt(positions, this.time * (positions.length - 1)), this.last);
    this.position = this.glides ? position : Math.floor(position);
    this.changed();
  }

  toggle() {
    if (this.playing) {
      this.goTo(this.position);
      return;
    }
    if (this.position === this.last) this.goTo(0);
    this.playing = true;
    this.drawnAt = null;
    this.changed();
  }

  /** Called for each frame. A tab that was hidden carries on from where it was. @param {number} now */
  tick(now) {
    if (!this.playing) return;
    const seconds = Math.min((now - (this.drawnAt ?? now)) / 1000, 0.25);
    this.drawnAt = now;
    this.scrub(this.time + (seconds * this.speed) / this.clock.seconds);
    if (this.time === 1) this.goTo(this.last);
  }
}

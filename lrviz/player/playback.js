// Where playback is. A position counts recorded steps, and lies between two during a glide.
import { clamp, positionOf, valueAt } from "./unpack.js";
/** @import { Scene, Span } from "./scene.d.ts" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4];
// The time that it takes to read the numbers. Quicker steps are described several at once.
const READING_SECONDS = 0.8;

export class Playback {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Scene["clock"]} */
    this.clock = { seconds: 1, positions: [0, 0] };
    /** @type {Scene["steps"]} */
    this.steps = [0];
    /** Whether Python is still adding steps. */
    this.growing = false;
    this.position = 0;
    /** The recorded steps whose numbers are printed. The position is never outside them. @type {Span} */
    this.span = [0, 0];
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

  get last() {
    return this.steps.length - 1;
  }

  get resting() {
    return !this.playing && Number.isInteger(this.position);
  }

  /** A run that has grown keeps its step, or else stays at its end. @param {Scene} scene */
  load({ clock, steps, progress }) {
    const step = valueAt(this.steps, this.position);
    const grown = steps[steps.length - 1] !== this.steps[this.last];
    const atEnd = this.position === this.last;
    Object.assign(this, { clock, steps, growing: progress !== null });
    if (!grown) return;
    const position = positionOf(steps, step);
    if (this.playing) this.scrub(this.timeOf(position), this.speed);
    else this.goTo(atEnd ? this.last : position);
  }

  /** @param {number} position */
  timeOf(position) {
    const { positions } = this.clock;
    return position === this.last ? 1 : positionOf(positions, position) / (positions.length - 1);
  }

  /** @param {number} time */
  positionAt(time) {
    const { positions } = this.clock;
    return Math.min(valueAt(positions, time * (positions.length - 1)), this.last);
  }

  /** Play without having been asked to, which for a viewer who avoids motion means showing the end. */
  replay() {
    this.goTo(this.last);
    if (this.glides) this.toggle();
  }

  /** Stop on a recorded step. @param {number} index */
  goTo(index) {
    this.playing = false;
    this.position = clamp(Math.round(index), 0, this.last);
    this.span = [this.position, this.position];
    this.time = this.timeOf(this.position);
    this.changed();
  }

  /** @param {number} time @param {number} [speed] at which time is passing, unless a hand is moving it */
  scrub(time, speed = 0) {
    this.time = Math.min(time, 1);
    this.position = this.glides ? this.positionAt(this.time) : Math.floor(this.positionAt(this.time));
    const { position, index, span } = this;
    if (!this.glides || position === 0 || position === this.last) this.span = [index, index];
    else if (!speed || position < span[0] || position >= span[1]) {
      this.span = [index, Math.ceil(this.positionAt(this.time + (READING_SECONDS * speed) / this.clock.seconds))];
    }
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
    this.scrub(this.time + (seconds * this.speed) / this.clock.seconds, this.speed);
    if (this.time === 1 && !this.growing) this.goTo(this.last);
  }
}

// The row above the panels: playback controls, and the numbers of the step on show.
import { button, element, fitFontSize, setName, setText, update } from "./dom.js";
import { Numbers, textOver, withoutName } from "./numbers.js";
import { SPEEDS } from "./playback.js";
import { present, presenting } from "./present.js";

/** @import { Scene } from "./scene.d.ts" */
/** @import { Playback } from "./playback.js" */

/** A readout has two forms in one place: `single` on a recorded step, and `double` between two steps. */
function newReadout() {
  const double = element("span", "double", element("span", ""), element("span", ""));
  return element("span", "readout", element("span", "single"), double);
}

export class Transport {
  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.back = button("back", () => this.step(-1));
    this.play = button("play", () => playback.toggle());
    this.forward = button("forward", () => this.step(1));
    this.scrubber = element("input", "scrubber");
    Object.assign(this.scrubber, { type: "range", min: 0, max: 1, step: "any" });
    this.scrubber.oninput = () => {
      playback.playing = false;
      playback.scrub(this.scrubber.valueAsNumber);
    };
    // The picture never rests between two steps.
    this.scrubber.onchange = this.scrubber.onpointerup = () => playback.goTo(playback.position);
    this.speed = element("select", "speed", ...SPEEDS.map((speed) => new Option("", String(speed))));
    this.speed.value = "1";
    this.speed.onchange = () => {
      playback.speed = Number(this.speed.value);
    };
    this.present = button("present", () => present(!presenting()));
    this.controls = element(
      "div",
      "controls",
      this.back,
      this.play,
      this.forward,
      this.scrubber,
      this.speed,
      this.present,
    );
    this.readouts = element("div", "readouts");
    this.progress = element("progress", "progress");
    this.root = element("div", "transport", this.controls, this.readouts, this.progress);
    this.onStep = new Numbers();
    this.between = new Numbers();
    this.fittedLength = 0;
  }

  /** @param {number} by */
  step(by) {
    const { position } = this.playback;
    this.playback.goTo(by > 0 ? Math.floor(position) + by : Math.ceil(position) + by);
  }

  /** @param {Scene} scene */
  load({ words, readouts, stepText }) {
    setName(this.back, words.back);
    setName(this.forward, words.forward);
    setName(this.scrubber, words.scrub);
    setName(this.speed, words.speed);
    for (const option of this.speed.options) setText(option, `${option.value.replace(".", words.separators[0])}×`);
    setName(this.present, words.present);
    setName(this.progress, words.progress);
    this.onStep = new Numbers();
    this.between = new Numbers();
    while (this.readouts.children.length > readouts.length + 1) this.readouts.lastChild?.remove();
    for (const [i, text] of [[`${words.step} `, stepText], ...readouts].entries()) {
      const [single, double] = (this.readouts.children[i] ?? this.readouts.appendChild(newReadout())).children;
      this.onStep.fill(single, text);
      // Between two steps, a formula takes a line for each step. A lone number has its name on the
      // upper line, and both of its values on the lower.
      const lone = text.filter(Array.isArray).length === 1;
      const [upper, lower] = double.children;
      double.classList.toggle("lrviz-formula", !lone);
      if (lone) {
        this.between.fill(upper, text.slice(0, 1), "both");
        this.between.fill(lower, text.slice(1), "both");
      } else {
        this.between.fill(upper, text, "from");
        this.between.fill(lower, ["→ ", ...withoutName(text)], "to");
      }
    }
  }

  /** Long numbers shrink the font and never wrap the row. @param {boolean} resized */
  fit(resized) {
    const length = Math.round(this.onStep.length);
    if (resized || length > this.fittedLength || length < this.fittedLength - 4) {
      this.fittedLength = length;
      fitFontSize(this.readouts, 140, 50);
    }
  }

  /** @param {Scene} scene */
  draw({ words, stepText }) {
    const { span, playing, time } = this.playback;
    setName(this.play, playing ? words.pause : words.play);
    this.play.classList.toggle("lrviz-playing", playing);
    update(this.scrubber, { valueAsNumber: time });
    const between = this.onStep.changeOver(span);
    update(this.scrubber, {
      ariaValueText: `${words.step} ${between ? textOver([stepText], span) : stepText[span[0]]}`,
    });
    update(this.present, { ariaPressed: String(presenting()) });
    this.readouts.classList.toggle("lrviz-between", between);
    // The hidden form is written too, so that the font size is fitted to both.
    for (const numbers of [this.onStep, this.between]) numbers.draw(span);
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was one of the player's */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const { playback, speed } = this;
    const onSlider = target !== this.scrubber && target.matches("input");
    const usesArrows = onSlider || target.matches("[role=radio], [role=tab], pre, .lrviz-scroller");
    if (event.code === "KeyK") playback.toggle();
    else if (event.code === "Comma" || (event.key === "ArrowLeft" && !usesArrows)) this.step(-1);
    else if (event.code === "Period" || (event.key === "ArrowRight" && !usesArrows)) this.step(1);
    else if (event.key === "Home" && !usesArrows) playback.goTo(0);
    else if (event.key === "End" && !usesArrows) playback.goTo(playback.last);
    else if (["+", "=", "-"].includes(event.key)) {
      const next = SPEEDS[speed.selectedIndex + (event.key === "-" ? -1 : 1)];
      playback.speed = next ?? playback.speed;
      speed.value = String(playback.speed);
    } else return false;
    return true;
  }
}

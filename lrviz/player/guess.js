// A student's guess at a step's question: a choice, a number or a click. It never leaves the page.
import { button, element, setName, update } from "./dom.js";
import { ARROWS } from "./handles.js";
import { inside } from "./pen.js";
import { clamp } from "./unpack.js";

/** @import { Guess, Mark, Point, Scene, View } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

const MAX_TYPED = 9;
// Digits, with whatever signs and separators a student may put among them.
const NUMBER = String.raw`[\s+\-−.,]*\d[\d\s+\-−.,\/%eE]*`;

/** @param {string} html made by Python, like the step's text */
function typeset(html) {
  return Object.assign(element("span", ""), { innerHTML: html });
}

export class GuessView {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Guess | undefined} */
    this.data = undefined;
    /** @type {Record<string, string>} */
    this.words = {};
    this.identity = "";
    /** A choice's index, a number as it was typed, or a place in the first panel's data.
     * @type {number | string | Point | null} */
    this.given = null;
    this.inputs = element("form", "guess");
    this.result = element("span", "");
    /** Every form that the guess can take is stacked here with one visible, so that the layout never shifts. */
    this.own = element("span", "own");
    this.outcome = element("p", "outcome", this.result, this.own);
  }

  /** @param {Scene} scene */
  load({ lesson, words, identity }) {
    const guess = lesson?.guess;
    const [before, language] = [this.data, this.words.language];
    // A guess about one run does not carry over to another.
    const stale = identity !== this.identity;
    Object.assign(this, { data: guess, words, identity });
    if (stale) this.given = null;
    update(this.inputs, { hidden: !guess });
    update(this.outcome, { hidden: !guess });
    if (!guess) return;
    if (stale || language !== words.language || String(guess.choices) !== String(before?.choices)) {
      if (guess.kind === "choice") this.inputs.replaceChildren(...this.choiceButtons(guess.choices));
      else this.inputs.replaceChildren(...(guess.kind === "number" ? this.numberBox() : [this.aimer()]));
    }
    this.result.replaceChildren(`${words.result} `, element("strong", "", typeset(guess.result)));
    this.showGuess();
  }

  /** @param {string[]} choices */
  choiceButtons(choices) {
    return choices.map((html, index) => button("action", () => this.commit(index), typeset(html)));
  }

  numberBox() {
    const input = element("input", "");
    Object.assign(input, { required: true, maxLength: MAX_TYPED, pattern: NUMBER, autocomplete: "off" });
    setName(input, this.words.your_guess);
    input.oninvalid = () => input.setCustomValidity(this.words.type_number);
    input.oninput = () => input.setCustomValidity("");
    this.inputs.onsubmit = (event) => {
      event.preventDefault();
      this.commit(input.value.trim());
    };
    return [input, element("button", "action", this.words.check)];
  }

  /** The invitation to click. With the keyboard's focus, it moves the mark instead. */
  aimer() {
    const { click_guess, aim_guess } = this.words;
    const aimer = element("span", "aimer", element("span", "", click_guess), element("span", "", aim_guess));
    Object.assign(aimer, { tabIndex: 0, role: "application", ariaLabel: aim_guess });
    aimer.onkeyup = (event) => event.key === "Tab" && this.aim([0, 0]);
    aimer.onblur = () => {
      if (!this.stage.lesson.waiting) return;
      this.given = null;
      this.stage.refresh();
    };
    aimer.onkeydown = (event) => {
      if (event.key in ARROWS) this.aim(ARROWS[event.key], event.shiftKey ? 2 : 0.5);
      else if (event.key === "Enter") this.commit(this.given);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    return aimer;
  }

  /** The mark begins in the middle of the figure. @param {Point} direction @param {number} [stride] in em */
  aim([dx, dy], stride = 0) {
    const { view } = this.stage.plotPanels[0];
    if (!view) return;
    const { left, top, right, bottom } = view;
    const [x, y] = Array.isArray(this.given) ? view.toPixels(...this.given) : [(left + right) / 2, (top + bottom) / 2];
    const length = stride * this.stage.theme.em;
    this.given = view.toData(clamp(x + length * dx, left, right), clamp(y + length * dy, top, bottom));
    this.stage.refresh();
  }

  /** @param {View} view of the first panel @param {Point} pixel */
  click(view, pixel) {
    if (inside(pixel, view)) this.commit(view.toData(...pixel));
  }

  /** @param {GuessView["given"]} given */
  commit(given) {
    this.given = given;
    this.showGuess();
    this.stage.lesson.revealAnswer();
  }

  /** A clicker reveals the answer with no guess, which a dash stands for. */
  showGuess() {
    const { data, given, words } = this;
    if (!data) return;
    const line = (/** @type {Node | string} */ guess, verdict = "") =>
      element("span", "", `${words.your_guess} `, element("strong", "", guess), ` ${verdict}`);
    const choices = data.choices.map((html) =>
      line(typeset(html), html === data.result ? words.matched : words.missed),
    );
    const widest = line(data.kind === "click" ? this.formatPoint([-100, -100]) : "0".repeat(MAX_TYPED + 1));
    let shown;
    if (typeof given === "number") shown = choices[given];
    else if (Array.isArray(given)) shown = line(this.formatPoint(given));
    else shown = line(given ?? "—");
    shown.className = "lrviz-given";
    this.own.replaceChildren(...new Set([shown, ...(choices.length ? choices : [widest])]));
  }

  /** @param {Point} place */
  formatPoint(place) {
    const decimalMark = this.words.separators[0];
    const digits = { maximumSignificantDigits: 3, maximumFractionDigits: 3, roundingPriority: "lessPrecision" };
    const format = new Intl.NumberFormat(
      "en",
      /** @type {Intl.NumberFormatOptions} */ ({ ...digits, useGrouping: false }),
    );
    const numbers = place.map((value) => format.format(value).replace(".", decimalMark).replace("-", "−"));
    return `(${numbers.join(decimalMark === "," ? "; " : ", ")})`;
  }

  /** The mark that shows a clicked guess in the first panel. @returns {Mark[]} */
  get marks() {
    if (!Array.isArray(this.given)) return [];
    const [x, y] = this.given;
    return [{ kind: "dot", x, y, color: "second", shape: "square", size: 0.4, label: [this.words.guess_mark] }];
  }
}

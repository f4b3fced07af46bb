// A student's guess at a step's question: a choice, a number or a click. It never leaves the page.
import { button, element, setName, setText, update } from "./dom.js";

/** @import { Guess, Mark, Point } from "./scene.d.ts" */

export class GuessView {
  /** @param {() => void} commit shows the answer */
  constructor(commit) {
    this.commit = commit;
    /** @type {Guess | undefined} */
    this.data = undefined;
    /** @type {Record<string, string>} */
    this.words = {};
    /** Where the student clicked, in the first panel's data. @type {Point | null} */
    this.place = null;
    this.inputs = element("form", "guess");
    this.own = element("strong", "");
    this.result = element("strong", "");
    this.labels = [element("span", ""), element("span", "")];
    this.ownPart = element("span", "", this.labels[0], " ", this.own);
    this.outcome = element("p", "outcome", this.ownPart, " ", element("span", "", this.labels[1], " ", this.result));
  }

  /** @param {Guess | undefined} guess @param {Record<string, string>} words */
  load(guess, words) {
    const before = JSON.stringify([this.data, this.words.language]);
    Object.assign(this, { data: guess, words });
    update(this.inputs, { hidden: !guess });
    update(this.outcome, { hidden: !guess });
    if (!guess || before === JSON.stringify([guess, words.language])) return;
    // A guess was about the settings as they were.
    this.forget();
    setText(this.labels[0], words.your_guess);
    setText(this.labels[1], words.result);
    this.result.innerHTML = guess.result;
    if (guess.kind === "choice") this.inputs.replaceChildren(...guess.choices.map((html) => this.choice(html)));
    else if (guess.kind === "number") this.inputs.replaceChildren(...this.numberBox());
    else this.inputs.replaceChildren(element("span", "", words.click_guess));
  }

  forget() {
    this.place = null;
    this.ownPart.hidden = true;
    this.inputs.reset();
  }

  /** @param {string} html made by Python, like the step's text */
  choice(html) {
    const chosen = () => this.keep(Object.assign(element("span", ""), { innerHTML: html }));
    return Object.assign(button("action", chosen), { innerHTML: html });
  }

  numberBox() {
    const input = Object.assign(element("input", ""), { required: true, maxLength: 12, size: 8, pattern: ".*\\d.*" });
    setName(input, this.words.your_guess);
    this.inputs.onsubmit = (event) => {
      event.preventDefault();
      this.keep(input.value);
    };
    return [input, element("button", "action", this.words.check)];
  }

  /** @param {Node | string} guess */
  keep(guess) {
    this.own.replaceChildren(guess);
    this.ownPart.hidden = false;
    this.commit();
  }

  /** @param {Point} place */
  click(place) {
    this.place = place;
    this.commit();
  }

  /** What it adds to the first panel. @returns {Mark[]} */
  get marks() {
    if (!this.place) return [];
    const [x, y] = this.place;
    return [{ kind: "dot", x, y, color: "second", shape: "square", size: 0.4, label: [this.words.guess_mark] }];
  }
}

// A lesson's step beside the figure: its text, its question, and the way to the other steps.
import { button, element, fitFontSize, opensElsewhere, setName, setText, update } from "./dom.js";
import { GuessView } from "./guess.js";

/** @import { Lesson, Scene } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

/** @type {("text" | "hint" | "question" | "answer")[]} */
const PARTS = ["text", "hint", "question", "answer"];

export class LessonView {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Lesson | undefined} */
    this.data = undefined;
    this.revealed = false;
    /** The greatest length that this step's text has had. */
    this.longest = 0;
    this.chooser = element("select", "chooser");
    this.chooser.onchange = () => {
      if (stage.focusFromPointer) this.chooser.blur(); // or it would take the presenter's keys
      this.go([Number(this.chooser.value), 1]);
    };
    this.heading = element("h2", "heading");
    this.parts = Object.fromEntries(PARTS.map((part) => [part, element("div", part)]));
    this.reveal = button("action", () => this.revealAnswer());
    const { text, hint, question, answer } = this.parts;
    answer.ariaLive = "polite";
    this.guess = new GuessView(stage);
    const asking = element("div", "asking", this.guess.inputs, this.reveal);
    const told = element("div", "told", this.guess.outcome, answer);
    this.quiz = element("div", "quiz", question, element("div", "solution", told, asking));
    this.page = element("div", "page", this.heading, text, hint, this.quiz);
    this.previous = button("action", () => this.go(this.neighbours?.previous));
    this.next = button("action", () => this.go(this.neighbours?.next));
    this.dots = element("div", "dots");
    this.lab = element("a", "link");
    this.lab.onclick = (event) => {
      if (opensElsewhere(event)) return;
      event.preventDefault();
      stage.send?.({ type: "link", href: this.data?.lab });
    };
    const navigation = element("nav", "way", this.previous, this.dots, this.next, this.lab);
    this.position = element("span", "position");
    this.routeSwitch = button("route-switch", () => {
      const { at, route } = this.data ?? {};
      this.go(route?.followed ? at : route?.entrance, !route?.followed);
    });
    this.route = element("div", "route", this.position, this.routeSwitch);
    this.root = element("div", "lesson", element("div", "top", this.chooser, this.route), this.page, navigation);
  }

  /** Where Back and Next lead: along the route if it is followed, and otherwise through the lesson. */
  get neighbours() {
    return this.data?.route?.followed ? this.data.route : this.data;
  }

  /** Whether the figure is hiding the answer until it is revealed. */
  get waiting() {
    return this.data?.opening === "suspense" && !this.revealed;
  }

  get opensAtStart() {
    return this.waiting || this.data?.opening === "start";
  }

  /** @param {Scene} scene @returns {boolean} whether the text has to be fitted again */
  load(scene) {
    const { lesson, words } = scene;
    const before = this.data;
    this.data = lesson;
    update(this.root, { hidden: !lesson });
    if (!lesson) return false;
    for (const part of PARTS) {
      // The one place where markup goes in. Python has escaped all that a course wrote.
      if (lesson[part] !== before?.[part]) this.parts[part].innerHTML = lesson[part];
    }
    this.guess.load(scene);
    update(this.lab, { hidden: !lesson.lab });
    this.lab.href = lesson.lab ?? "";
    update(this.quiz, { hidden: !(lesson.question || lesson.answer || lesson.opening === "suspense") });
    this.showRoute(lesson, words);
    // Within a step the font only shrinks, so that a slider does not make it pulse.
    const length = lesson.text.length + lesson.question.length + lesson.answer.length;
    const sameStep = String([lesson.at, lesson.steps]) === String([before?.at, before?.steps]);
    if (sameStep && length <= this.longest) return false;
    this.longest = length;
    if (sameStep) return true;

    const [number, step] = lesson.at;
    if (String(lesson.at) !== String(before?.at)) this.revealed = false;
    this.root.classList.toggle("lrviz-revealed", this.revealed);
    this.root.dataset.at = String(lesson.at);
    this.chooser.replaceChildren(...lesson.lessons.map(([n, title]) => new Option(`${n}. ${title}`, String(n))));
    this.chooser.value = String(number);
    setName(this.chooser, words.lesson);
    setText(this.heading, lesson.steps[step - 1]);
    for (const name of /** @type {const} */ (["reveal", "previous", "next", "lab"])) setText(this[name], words[name]);
    this.dots.replaceChildren(
      ...lesson.steps.map((title, i) => {
        const dot = button("dot", () => this.go([number, i + 1]), String(i + 1));
        setName(dot, `${i + 1}. ${title}`);
        dot.ariaCurrent = i + 1 === step ? "step" : null;
        return dot;
      }),
    );
    this.page.scrollTop = 0;
    // On a phone it is the whole page that scrolls.
    if (before && this.stage.root.getBoundingClientRect().top < 0) this.stage.root.scrollIntoView();
    return true;
  }

  /** @param {Lesson} lesson @param {Scene["words"]} words */
  showRoute({ route }, words) {
    update(this.route, { hidden: !route });
    setText(this.position, route?.followed ? route.position : "");
    setText(this.routeSwitch, route?.followed ? words.leave_route : words.follow_route);
    update(this.previous, { disabled: !this.neighbours?.previous });
    update(this.next, { disabled: !this.neighbours?.next });
  }

  /** Uses the largest font size at which the step fits, answer included, so that revealing it moves nothing. */
  fit() {
    if (this.data) fitFontSize(this.page, 130, 76);
  }

  /** @param {boolean} [replay] false if the viewer has already started the playback */
  revealAnswer(replay = true) {
    const { waiting } = this;
    this.revealed = true;
    this.root.classList.add("lrviz-revealed");
    if (this.page.contains(document.activeElement)) this.next.focus({ preventScroll: true });
    if (!waiting) return;
    this.scrollToFigure();
    this.stage.refresh();
    if (replay) this.stage.playback.replay();
  }

  /** On a phone the figure is below the text. */
  scrollToFigure() {
    const behavior = this.stage.playback.glides ? "smooth" : "instant";
    if (this.data) this.stage.grid.firstElementChild?.scrollIntoView({ block: "nearest", behavior });
  }

  /** The host is told the lesson, the step, and 1 to follow the route. @param {number[] | null | undefined} to */
  go(to, onRoute = Boolean(this.data?.route?.followed)) {
    if (to) this.stage.navigate([...to, Number(onRoute)]);
  }

  /** A clicker shows the answer first, and then moves on. @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.data || !["PageDown", "PageUp"].includes(event.key)) return false;
    if (event.key === "PageUp") this.go(this.neighbours?.previous);
    else if (this.revealed || this.quiz.hidden) this.go(this.neighbours?.next);
    else this.revealAnswer();
    return true;
  }
}

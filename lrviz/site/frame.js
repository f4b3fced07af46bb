// What a page of the site has around the player: the controls, the theme, and status messages.
import { button, element, setName, setText, update } from "../player/dom.js";
import { site } from "./address.js";
import { WidgetList } from "./controls.js";

/** @import { Report } from "./controls.js" */
/** @import { Case, Surroundings } from "./site.d.ts" */

const THEME_KEY = "lrviz.theme";
const NOTICE_MS = 10_000;

export class Frame {
  /** @param {Report} report */
  constructor(report) {
    this.words = site.words.en;
    this.header = new WidgetList(element("nav", ""), report);
    this.guide = new WidgetList(element("div", "guide"), report);
    this.controls = new WidgetList(element("div", "inputs"), report);
    this.themeButton = button("theme", () => this.toggleTheme(), "◐");
    this.progress = Object.assign(element("progress", "loading"), { value: 0, hidden: !site.python });
    this.cases = element("div", "cases");
    this.warning = Object.assign(element("p", "warning"), { role: "alert" });
    this.notices = Object.assign(element("div", "notices"), { role: "status" });
    /** Covers a picture that is not the one asked for. */
    this.cover = Object.assign(element("p", "cover"), { role: "status" });
    this.main = element("main", "", this.cover);
    const header = element("header", "", element("h1", "", "lrviz"), this.header.parent, this.themeButton);
    document.body.append(
      this.progress,
      header,
      this.guide.parent,
      this.controls.parent,
      this.warning,
      this.cases,
      this.main,
      this.notices,
    );

    this.prefersDark = matchMedia("(prefers-color-scheme: dark)");
    this.prefersDark.onchange = () => this.showTheme();
    /** @type {string | null} */
    this.theme = null;
    try {
      this.theme = localStorage.getItem(THEME_KEY);
    } catch {} // the visitor has turned storage off
    this.showTheme();
  }

  /** @param {string} lang */
  setLanguage(lang) {
    this.words = site.words[lang];
    update(document.documentElement, { lang });
    document.title = this.words.title;
    setName(this.themeButton, this.words.theme);
    setName(this.progress, this.words.loading);
  }

  /** @param {Surroundings} surroundings @param {number} handled */
  show({ page, lang, rows: [header, controls], guide, warning, notices }, handled) {
    this.setLanguage(lang);
    update(document.body.dataset, { page });
    this.header.show(header.children, handled);
    this.guide.show(guide.children, handled);
    this.controls.show(controls.children, handled);
    setText(this.warning, warning);
    for (const text of notices ?? []) {
      const notice = this.notices.appendChild(element("p", "", text));
      setTimeout(() => notice.remove(), NOTICE_MS);
    }
  }

  /** The bar stops short of full, since Python still has to start once it is downloaded.
   * @param {number} share of the download */
  showProgress(share) {
    update(this.progress, { value: 0.9 * share });
  }

  /** These buttons replace the controls where there is no Python.
   * @param {Case[]} cases @param {(chosen: Case) => void} open */
  showCases(cases, open) {
    const labelled = cases.filter(({ label }) => label);
    const focused = [...this.cases.children].indexOf(/** @type {Element} */ (document.activeElement));
    const buttons = labelled.map((each) =>
      Object.assign(
        button("action", () => open(each), each.label),
        { ariaPressed: String(each.shown) },
      ),
    );
    this.cases.replaceChildren(...buttons);
    buttons[focused]?.focus();
  }

  toggleTheme() {
    this.theme = document.body.classList.contains("lrviz-dark") ? "light" : "dark";
    this.showTheme();
    try {
      localStorage.setItem(THEME_KEY, this.theme);
    } catch {} // with storage off or full, the choice lasts only as long as the page
  }

  showTheme() {
    const dark = this.theme ? this.theme === "dark" : this.prefersDark.matches;
    document.body.classList.toggle("lrviz-dark", dark);
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    dispatchEvent(new Event("resize")); // on which the player reads its colours again
  }
}

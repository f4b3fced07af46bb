// A textarea for Python, with line numbers and indentation.
import { element, setText } from "../player/dom.js";

const INDENT = "    ";

export class Editor {
  /** @param {(code: string) => void} onInput */
  constructor(onInput) {
    const area = Object.assign(element("textarea", ""), { wrap: "off", spellcheck: false, translate: false });
    for (const name of ["autocapitalize", "autocomplete", "autocorrect"]) area.setAttribute(name, "off");
    this.area = area;
    this.numbers = Object.assign(element("pre", "line-numbers"), { ariaHidden: "true" });
    this.root = element("div", "editor", this.numbers, area);
    /** Tab moves the focus on until the student clicks or types here, and again after Escape. */
    this.tabIndents = false;

    area.oninput = () => {
      this.showNumbers();
      onInput(area.value);
    };
    area.onscroll = () => this.showNumbers();
    area.onpointerdown = () => (this.tabIndents = true);
    area.onblur = () => (this.tabIndents = document.activeElement === area && this.tabIndents);
    area.onkeydown = (event) => this.onKey(event);
    // A phone's keyboard does not always name its keys.
    area.onbeforeinput = (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      this.breakLine();
    };
  }

  /** @param {string} code */
  show(code) {
    const { area } = this;
    if (area.value === code) return;
    const { selectionStart, selectionEnd } = area;
    area.value = code;
    area.setSelectionRange(selectionStart, selectionEnd);
    this.showNumbers();
  }

  showNumbers() {
    const lines = this.area.value.split("\n");
    setText(this.numbers, lines.map((_, i) => i + 1).join("\n"));
    this.numbers.scrollTop = this.area.scrollTop;
  }

  /** @param {number} number from 1 */
  goToLine(number) {
    const { area } = this;
    const lines = area.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    area.scrollTop = (number - 0.5) * Number.parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
    this.tabIndents = true;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Shift") return;
    if (event.key !== "Tab") this.tabIndents = event.key !== "Escape";
    else if (this.tabIndents) {
      event.preventDefault();
      const { selectionStart, selectionEnd } = this.area;
      if (event.shiftKey || selectionStart !== selectionEnd) this.shiftLines(event.shiftKey);
      else this.type(INDENT.slice((selectionStart - this.lineStart) % INDENT.length));
    }
  }

  get lineStart() {
    return this.area.value.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  breakLine() {
    const before = this.area.value.slice(this.lineStart, this.area.selectionStart);
    const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
    this.type(`\n${before.match(/^[ \t]*/)?.[0]}${opensBlock ? INDENT : ""}`);
  }

  /** Moves the selected lines by one level. @param {boolean} left */
  shiftLines(left) {
    const { area, lineStart } = this;
    const { value, selectionStart, selectionEnd } = area;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(lineStart, end);
    const shifted = left ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (shifted === lines) return;
    area.setSelectionRange(lineStart, end);
    this.type(shifted);
    const caret = Math.max(lineStart, selectionStart + shifted.length - lines.length);
    if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
    else area.setSelectionRange(lineStart, lineStart + shifted.length);
  }

  /** No newer call changes a textarea and keeps its undo history. @param {string} text */
  type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}

// A panel that is a table.
import { element, fitFontSize, setText } from "./dom.js";
import { Numbers, textAt } from "./numbers.js";

/** @import { TableData, Text } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

const MAX_SHORT_ROWS = 7;
const MAX_ROWS_WITHOUT_SCROLLING = 12;
const [MAX_FONT_PERCENT, MIN_FONT_PERCENT] = [125, 70];

export class TableView {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.title = element("h2", "title");
    this.remark = element("p", "remark");
    this.table = element("table", "table");
    this.scroller = element("div", "scroller", this.table);
    this.scroller.tabIndex = 0;
    this.root = element("figure", "panel", element("figcaption", "", this.title), this.scroller, this.remark);
    this.root.classList.add("lrviz-tabular");
    this.numbers = new Numbers();
    /** For each cell that changes, the element that shows it between two steps. @type {[Element, Text][]} */
    this.changing = [];
    this.shape = "";
  }

  /** @param {TableData} data */
  setData({ title, remark, rows, total }) {
    setText(this.title, title);
    setText(this.remark, remark);
    this.table.ariaLabel = title;
    this.table.classList.toggle("lrviz-total", total);
    this.root.classList.toggle("lrviz-short", rows.length <= MAX_SHORT_ROWS);
    const shape = String(rows.map((row) => row.length));
    if (shape !== this.shape) {
      this.shape = shape;
      const cell = (/** @type {"td" | "th"} */ tag) =>
        element(tag, "", element("span", "single"), element("span", "double"));
      const made = rows.map((row, i) => element("tr", "", ...row.map((_, j) => cell(i > 0 && j > 0 ? "td" : "th"))));
      this.table.replaceChildren(...made);
    }
    this.numbers = new Numbers();
    this.changing = [];
    for (const [i, row] of rows.entries()) {
      for (const [j, text] of row.entries()) {
        const [single, double] = this.table.rows[i].cells[j].children;
        this.numbers.fill(single, text);
        setText(double, "");
        double.parentElement?.classList.remove("lrviz-between");
        if (text.some(Array.isArray)) this.changing.push([double, text]);
      }
    }
  }

  /** The font shrinks until the table fits across, and down too if it is short. */
  measure() {
    this.draw();
    const { scroller, table } = this;
    // A long table scrolls, so only its width has to fit.
    scroller.style.flexShrink = table.rows.length > MAX_ROWS_WITHOUT_SCROLLING ? "0" : "";
    fitFontSize(scroller, MAX_FONT_PERCENT, MIN_FONT_PERCENT);
    scroller.style.flexShrink = "";
  }

  /** A picture cannot scroll. So the font shrinks further, and then the last rows give way to a count of them. */
  fitWithoutScrolling() {
    const { scroller, table } = this;
    const overflows = () => scroller.scrollHeight > scroller.clientHeight + 1;
    fitFontSize(scroller, MAX_FONT_PERCENT, MIN_FONT_PERCENT);
    // Long names wrap, since otherwise the last columns would be cut off.
    table.classList.toggle("lrviz-cramped", scroller.scrollWidth > scroller.clientWidth);
    const omitted = element("p", "omitted");
    for (let count = 1; overflows() && count < table.rows.length; count++) {
      table.rows[table.rows.length - count].hidden = true;
      setText(omitted, `${this.stage.scene.words.more_rows} ${count}`);
      scroller.after(omitted);
    }
  }

  draw() {
    const { span } = this.stage.playback;
    this.numbers.draw(span);
    for (const [double, text] of this.changing) {
      const [from, to] = span.map((index) => textAt(text, index));
      // A cell that is empty waits until its step is reached.
      const between = from !== to && from !== "";
      double.parentElement?.classList.toggle("lrviz-between", between);
      setText(double, between ? `${from}\n→${to}` : "");
    }
  }

  destroy() {
    this.root.remove();
  }
}

// A panel that is a table.
import { element, fitType, setText } from "./dom.js";
import { Numbers } from "./numbers.js";
/** @import { TableData } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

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
    this.shape = "";
  }

  /** @param {TableData} data */
  setData({ title, remark, rows, total }) {
    setText(this.title, title);
    setText(this.remark, remark);
    this.table.ariaLabel = title;
    this.table.classList.toggle("lrviz-total", total);
    const shape = String(rows.map((row) => row.length));
    if (shape !== this.shape) {
      this.shape = shape;
      const made = rows.map((row, i) => element("tr", "", ...row.map((_, j) => element(i && j ? "td" : "th", ""))));
      this.table.replaceChildren(...made);
    }
    this.numbers = new Numbers();
    for (const [i, row] of rows.entries()) {
      for (const [j, text] of row.entries()) this.numbers.fill(this.table.rows[i].cells[j], text);
    }
  }

  /** The type shrinks until the table fits across, and down too if it is short. */
  measure() {
    this.draw();
    const { scroller, table } = this;
    // A long table scrolls, so only its width has to fit.
    scroller.style.flexShrink = table.rows.length > 12 ? "0" : "";
    fitType(scroller, 125, 70);
    scroller.style.flexShrink = "";
  }

  draw() {
    this.numbers.draw(this.stage.playback.index);
  }

  destroy() {
    this.root.remove();
  }
}

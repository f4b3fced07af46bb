// A panel that is a program, with the lines that are running highlighted.
import { element, fitFontSize, setText } from "./dom.js";
/** @import { CodeData } from "./scene.d.ts" */
/** @import { Stage } from "./stage.js" */

export class CodeView {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.title = element("h2", "title");
    this.listing = element("ol", "listing");
    this.scroller = element("div", "scroller", this.listing);
    this.remark = element("p", "working");
    this.root = element("figure", "panel", element("figcaption", "", this.title), this.scroller, this.remark);
    this.root.classList.add("lrviz-program");
    /** @type {CodeData | undefined} */
    this.data = undefined;
  }

  /** @param {CodeData} data */
  setData(data) {
    this.data = data;
    setText(this.title, data.title);
    this.remark.hidden = !data.remarks.some(Boolean);
    this.listing.replaceChildren(
      ...data.lines.map((line) => {
        const item = element("li", "", line.trimStart());
        item.style.setProperty("--indent", `${line.search(/\S/) / 2}ch`);
        return item;
      }),
    );
  }

  measure() {
    fitFontSize(this.scroller, 100, 64);
  }

  draw() {
    if (!this.data) return;
    // On the way to a recorded moment, it is that moment's lines that are at work.
    const moment = Math.ceil(this.stage.playback.position);
    const [first, last] = this.data.lit[moment];
    for (const [i, line] of [...this.listing.children].entries()) {
      line.classList.toggle("lrviz-lit", first <= i + 1 && i + 1 <= last);
    }
    setText(this.remark, this.data.remarks[moment] ?? "");
  }

  destroy() {
    this.root.remove();
  }
}

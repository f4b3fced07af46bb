// Under the panels: the verdict and what it offers, the pinned runs, and undo.
import { button, element, fitFontSize, setName, setText, update } from "./dom.js";
/** @import { Scene, Send } from "./scene.d.ts" */

export class Footer {
  /** @param {Send} [send] */
  constructor(send) {
    this.send = send;
    this.fittedLength = 0;
    this.pinsKey = "";
    this.href = "";
    this.headline = element("strong", "");
    this.body = element("span", "");
    this.offer = button("link", () => send?.(this.href ? { type: "link", href: this.href } : { type: "offer" }));
    this.verdict = element("p", "verdict", this.headline, " ", this.body, " ", this.offer);
    this.verdict.role = "status";
    this.pins = element("div", "pins");
    this.undo = button("small", () => send?.({ type: "undo" }));
    this.root = element("div", "footer", this.verdict, element("div", "aside", this.pins, this.undo));
  }

  /** Measuring is slow, so the text is fitted again only if its length has changed. @param {boolean} resized */
  fit(resized) {
    const length = Math.round((this.root.textContent?.length ?? 0) / 8) + Number(this.undo.hidden);
    if (resized || length !== this.fittedLength) {
      if (this.pins.firstChild) fitFontSize(this.pins, 100, 70);
      fitFontSize(this.verdict, 112, 76);
    }
    this.fittedLength = length;
  }

  /** @param {Scene} scene */
  load({ verdict, offer, pins, runName, undoable, words }) {
    update(this.root, { hidden: !verdict });
    setText(this.headline, verdict?.headline ?? "");
    setText(this.body, verdict?.body ?? "");
    this.href = offer?.href ?? "";
    update(this.offer, { hidden: !offer });
    setText(this.offer, offer?.label ?? "");
    update(this.undo, { hidden: !undoable });
    setText(this.undo, `↶ ${words.undo}`);
    const key = JSON.stringify([pins, runName, words.unpin]);
    if (this.pinsKey === key) return;
    this.pinsKey = key;
    this.pins.replaceChildren(
      ...(runName ? [element("div", "pin", runName)] : []),
      ...pins.map(({ letter, name }, index) => {
        const pin = element("div", "pin", element("span", "", `${letter}: ${name}`));
        pin.style.color = `var(--lrviz-ghost${index})`;
        const remove = button("unpin", () => this.send?.({ type: "unpin", index }), "×");
        setName(remove, `${words.unpin} ${letter}`);
        if (this.send) pin.append(remove);
        return pin;
      }),
    );
  }
}

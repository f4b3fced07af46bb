// Text whose numbers follow playback.
import { element, setText } from "./dom.js";
import { textAt } from "./unpack.js";

/** @import { Text } from "./scene.d.ts" */

/** About how many digits wide the widest of these is. @param {string[]} texts */
function widest(texts) {
  let most = 0;
  for (const text of texts) {
    if (text.length > most) most = Math.max(most, text.length - 0.44 * (text.match(/[.,\s]/g)?.length ?? 0));
  }
  return most;
}

export class Numbers {
  constructor() {
    /** @type {[HTMLElement, string[]][]} */
    this.moving = [];
    /** How many characters wide all the texts are together. */
    this.length = 0;
  }

  /** Put a text into an element, reusing what is there. @param {Element} target @param {Text} text */
  fill(target, text) {
    while (target.children.length > text.length) target.lastChild?.remove();
    for (const [i, part] of text.entries()) {
      const piece = /** @type {HTMLElement} */ (target.children[i] ?? target.appendChild(element("span", "")));
      const fixed = typeof part === "string";
      const width = fixed ? 0.8 * part.length : widest(part);
      piece.classList.toggle("lrviz-number", !fixed);
      // A number is as wide as it will ever be, so that its neighbours hold still.
      piece.style.minWidth = fixed ? "" : `${width}ch`;
      this.length += width;
      if (fixed) setText(piece, part);
      else this.moving.push([piece, part]);
    }
  }

  /** @param {number} index */
  draw(index) {
    for (const [piece, texts] of this.moving) setText(piece, textAt([texts], index));
  }
}

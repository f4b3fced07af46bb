// Text whose numbers follow playback. A number never glides: it is that of a recorded step, and
// while the picture is between two steps, it is given for both.
import { element, setText } from "./dom.js";

/** @import { Span, Text } from "./scene.d.ts" */

/** @param {Text} text @param {number} index */
export function textAt(text, index) {
  return text.map((part) => (typeof part === "string" ? part : part[Math.min(index, part.length - 1)])).join("");
}

/** The text with each number as "from → to". @param {Text} text @param {Span} span */
export function textOver(text, span) {
  const ends = (/** @type {string[]} */ part) => [...new Set(span.map((index) => textAt([part], index)))].join(" → ");
  return text.map((part) => (typeof part === "string" ? part : ends(part))).join("");
}

/** The name that a text starts with, such as "J = ", or "" if it has none. @param {Text} text */
export function leadingName([first]) {
  return typeof first === "string" && first.endsWith(" ") ? first : "";
}

/** @param {Text} text */
export function withoutName(text) {
  return leadingName(text) ? text.slice(1) : text;
}

/** The width of the widest text, in digits. A separator counts as 0.6 of one. @param {string[]} texts */
function widest(texts) {
  let width = 0;
  for (const text of texts) {
    if (text.length > width) width = Math.max(width, text.length - 0.4 * (text.match(/[.,\s]/g)?.length ?? 0));
  }
  return width;
}

export class Numbers {
  constructor() {
    /** @type {[HTMLElement, string[], "from" | "to" | "both"][]} */
    this.moving = [];
    /** How many characters wide all the texts are together. */
    this.length = 0;
  }

  /** Put a text into an element, reusing what is there.
   * @param {Element} target @param {Text} text @param {"from" | "to" | "both"} end of the span */
  fill(target, text, end = "from") {
    while (target.children.length > text.length) target.lastChild?.remove();
    for (const [i, part] of text.entries()) {
      const piece = /** @type {HTMLElement} */ (target.children[i] ?? target.appendChild(element("span", "")));
      const fixed = typeof part === "string";
      const width = fixed ? 0.8 * part.length : widest(part);
      piece.classList.toggle("lrviz-number", !fixed);
      // A number is as wide as it will ever be, so that its neighbours hold still.
      piece.style.minWidth = fixed ? "" : `${end === "both" ? 2 * width + 2.6 : width}ch`;
      this.length += width;
      if (fixed) setText(piece, part);
      else this.moving.push([piece, part, end]);
    }
  }

  /** @param {Span} span */
  changeOver([from, to]) {
    return this.moving.some(([, texts]) => textAt([texts], from) !== textAt([texts], to));
  }

  /** @param {Span} span */
  draw(span) {
    for (const [piece, texts, end] of this.moving) {
      setText(piece, end === "both" ? textOver([texts], span) : textAt([texts], span[end === "to" ? 1 : 0]));
    }
  }
}

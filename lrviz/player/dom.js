// Building the player's elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} name "x" gives the class `lrviz-x` @param {(Node | string)[]} children
 */
export function element(tag, name, ...children) {
  const made = document.createElement(tag);
  if (name) made.className = `lrviz-${name}`;
  made.append(...children);
  return made;
}

/** @param {string} name @param {() => void} onClick @param {(Node | string)[]} children */
export function button(name, onClick, ...children) {
  const made = element("button", name, ...children);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

/** Sets an element's text as cheaply as possible. Writing the same text again would make the browser
 * lay the page out, and replacing the text node would make it check the styles of everything around it.
 * @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent === text) return;
  const node = target.firstChild;
  if (text && node instanceof Text && !node.nextSibling) node.data = text;
  else target.textContent = text;
}

/** Sets only the properties that differ, which also avoids needless layouts.
 * @template {object} T @param {T} target @param {Partial<T>} values */
export function update(target, values) {
  for (const key in values) {
    if (target[key] !== values[key]) Object.assign(target, { [key]: values[key] });
  }
}

/** Sets the accessible name and the tooltip. @param {HTMLElement} target @param {string} name */
export function setName(target, name) {
  update(target, { ariaLabel: name, title: name });
}

/** Moves a child only if it is out of place, since a move would take the focus from it.
 * @param {Element} parent @param {Element} child @param {number} index */
export function placeChild(parent, child, index) {
  const current = parent.children[index] ?? null;
  if (current !== child) parent.insertBefore(child, current);
}

/** Whether a click on a link asks for a new tab or window. @param {MouseEvent} event */
export function opensElsewhere(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey;
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

const NOTCH_PERCENT = 6;
/** By how many notches each element's font was last shrunk. @type {WeakMap<HTMLElement, number>} */
const lastNotches = new WeakMap();

/** Sets the largest font size, in percent, at which an element's content fits in it, by binary search.
 * @param {HTMLElement} target @param {number} largest @param {number} smallest */
export function fitFontSize(target, largest, smallest) {
  /** Each try costs a layout. @param {number} notches */
  const shrink = (notches) => {
    target.style.fontSize = `${largest - NOTCH_PERCENT * notches}%`;
  };
  let [fewest, most] = [0, Math.floor((largest - smallest) / NOTCH_PERCENT)];
  // The answer is seldom far from the last one, so the search starts there.
  const last = lastNotches.get(target) ?? 0;
  while (fewest < most) {
    const nearLast = [last, last - 1, last + 1].find((notches) => fewest <= notches && notches < most);
    const tried = nearLast ?? Math.floor((fewest + most) / 2);
    shrink(tried);
    if (target.scrollHeight <= target.clientHeight + 1 && target.scrollWidth <= target.clientWidth) most = tried;
    else fewest = tried + 1;
  }
  shrink(fewest);
  lastNotches.set(target, fewest);
}

/** The colours and font that the styles give the player, for use on a canvas. */
export class Theme {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.style = getComputedStyle(root);
    this.em = Number.parseFloat(this.style.fontSize);
    this.font = this.style.fontFamily;
    /** @type {Map<string, string>} */
    this.colors = new Map();
    this.key = `${this.em} ${this.font} ${this.color("paper")}`;
  }

  /** @param {string} name @param {number} [opacity] */
  color(name, opacity) {
    const hex = this.colors.get(name) ?? this.style.getPropertyValue(`--lrviz-${name}`).trim();
    this.colors.set(name, hex);
    if (opacity === undefined) return hex;
    const alpha = Math.round(255 * opacity).toString(16);
    return hex + alpha.padStart(2, "0");
  }
}

// Building the player's elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} name its class, less the prefix @param {(Node | string)[]} children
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

/** Writing the same text again would still make the browser lay the page out, and replacing the
 * text's node would have it check the styles of everything around it.
 * @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent === text) return;
  const node = target.firstChild;
  if (text && node instanceof Text && !node.nextSibling) node.data = text;
  else target.textContent = text;
}

/** The same for properties. @template {object} T @param {T} target @param {Partial<T>} values */
export function update(target, values) {
  for (const key in values) {
    if (target[key] !== values[key]) Object.assign(target, { [key]: values[key] });
  }
}

/** @param {HTMLElement} target @param {string} name */
export function setName(target, name) {
  update(target, { ariaLabel: name, title: name });
}

/** By how many notches each element's type was last shrunk. @type {WeakMap<HTMLElement, number>} */
const lastNotches = new WeakMap();

/** The largest type, in percent, at which an element's content fits in it.
 * @param {HTMLElement} target @param {number} largest @param {number} smallest */
export function fitType(target, largest, smallest) {
  /** Each try costs a layout. @param {number} notches */
  const shrink = (notches) => {
    target.style.fontSize = `${largest - 6 * notches}%`;
  };
  let [fewest, most] = [0, Math.floor((largest - smallest) / 6)];
  // The answer is seldom far from the last one, so the search starts there.
  const last = lastNotches.get(target) ?? 0;
  while (fewest < most) {
    const tried = [last, last - 1, last + 1].find((near) => fewest <= near && near < most) ?? (fewest + most) >> 1;
    shrink(tried);
    if (target.scrollHeight <= target.clientHeight + 1 && target.scrollWidth <= target.clientWidth) most = tried;
    else fewest = tried + 1;
  }
  shrink(fewest);
  lastNotches.set(target, fewest);
}

/** The colours and type that the styles give the player, for use on a canvas. */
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
    return `${hex}${Math.round(255 * opacity)
      .toString(16)
      .padStart(2, "0")}`;
  }
}

// A stage copied onto a canvas: its backgrounds, its canvases and its text, where they lie.

/** @param {HTMLElement} root @param {CanvasRenderingContext2D} context which it is scaled to fill */
export function snapshot(root, context) {
  const whole = root.getBoundingClientRect();
  const scale = context.canvas.width / whole.width;
  context.setTransform(scale, 0, 0, scale, -scale * whole.x, -scale * whole.y);
  copy(root, context);
}

/** @param {Element} node @param {CanvasRenderingContext2D} context */
function copy(node, context) {
  const style = getComputedStyle(node);
  if (node instanceof SVGElement || style.display === "none" || style.visibility === "hidden") return;
  const { x, y, width, height } = node.getBoundingClientRect();
  context.save();
  context.beginPath();
  context.roundRect(x, y, width, height, Number.parseFloat(style.borderRadius));
  context.fillStyle = style.backgroundColor;
  context.fill();
  if (style.overflow !== "visible") context.clip();
  const rule = Number.parseFloat(style.borderBottomWidth);
  context.fillStyle = style.borderBottomColor;
  context.fillRect(x, y + height - rule, width, rule);
  if (node instanceof HTMLCanvasElement && node.width) {
    // Between pixels, a copy would be blurred and slow.
    context.drawImage(node, Math.round(x), Math.round(y), node.clientWidth, node.clientHeight);
  }
  // The marks of a surface lie on top of it, though they come first.
  const children = node.matches(".lrviz-frame") ? [...node.childNodes].reverse() : node.childNodes;
  for (const child of children) {
    if (child instanceof Element) copy(child, context);
    else if (child instanceof Text) write(child, style, context);
  }
  context.restore();
}

/** Word by word, since the browser has wrapped the lines.
 * @param {Text} text @param {CSSStyleDeclaration} style @param {CanvasRenderingContext2D} context */
function write(text, style, context) {
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const box = range.getBoundingClientRect();
    context.fillText(word, box.x, box.y + context.measureText(word).fontBoundingBoxAscent);
  }
}

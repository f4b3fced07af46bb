// Finds text in the player that is cut off, overlapped, struck through or tiny. It has to be in the
// page before the player, since it watches what is drawn on each canvas.
(() => {
  const SMALLEST_TYPE = 10;
  const MOST_SQUEEZED = 0.75;
  const LONG_TABLE = 12; // with more rows it is meant to scroll

  const meet = (a, b, slack) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const outAcross = (a, b) => a.left < b.left - 1.5 || a.right > b.right + 1.5;
  const outDown = (a, b) => a.top < b.top - 1.5 || a.bottom > b.bottom + 1.5;

  function* overlaps(pieces) {
    for (const [i, a] of pieces.entries()) {
      for (const b of pieces.slice(i + 1)) if ((!a.node || a.node !== b.node) && meet(a, b, 1.5)) yield `“${a.text}” overlaps “${b.text}”`;
    }
  }

  function watch(name, note) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...given) {
      this.canvas.drawn ??= { texts: [], rules: [], path: [] };
      note(this.canvas.drawn, this, ...given);
      return original.apply(this, given);
    };
  }

  function boxAround(context, corners) {
    const points = corners.map(([x, y]) => context.getTransform().transformPoint({ x, y }));
    const [xs, ys] = ["x", "y"].map((axis) => points.map((point) => point[axis] / devicePixelRatio));
    return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
  }

  watch("reset", (drawn) => Object.assign(drawn, { texts: [], rules: [] }));
  watch("beginPath", (drawn) => Object.assign(drawn, { path: [] }));
  for (const name of ["moveTo", "lineTo"]) watch(name, (drawn, _, x, y) => drawn.path.push([x, y]));
  watch("stroke", ({ path, rules }, context) => {
    // A label's leader is a hairline.
    if (path.length !== 2 || context.lineWidth <= 1) return;
    if (path[0][0] === path[1][0] || path[0][1] === path[1][1]) rules.push(boxAround(context, path));
  });
  watch("fillText", ({ texts }, context, text, x, y, room = Infinity) => {
    if (!text.trim()) return;
    const size = context.measureText(text);
    const squeeze = Math.min(1, room / size.width);
    const corners = [
      [x - squeeze * size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent],
      [x + squeeze * size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent],
    ];
    texts.push({ text, squeeze, ...boxAround(context, corners) });
  });

  function* onCanvas(canvas) {
    const { texts = [], rules = [] } = canvas.drawn ?? {};
    const whole = { left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight };
    for (const label of texts) {
      if (outAcross(label, whole) || outDown(label, whole)) yield `“${label.text}” is cut off`;
      if (label.squeeze < MOST_SQUEEZED) yield `“${label.text}” is squeezed`;
      if (rules.some((rule) => meet(label, rule, -0.01))) yield `“${label.text}” is struck through`;
    }
    yield* overlaps(texts);
  }

  /** Each line of each visible text. A formula is one piece. */
  function* linesIn(root) {
    for (const node of root.childNodes) {
      if (node instanceof Text && node.data.trim()) {
        const { visibility, fontSize } = getComputedStyle(root);
        if (visibility !== "visible") continue;
        const [range, type] = [new Range(), Number.parseFloat(fontSize)];
        range.setStart(node, node.data.search(/\S/));
        range.setEnd(node, node.data.trimEnd().length);
        for (const { left, right, top, bottom } of range.getClientRects()) {
          // A font's box is taller than its letters.
          const middle = (top + bottom) / 2;
          const box = { left, right, top: middle - 0.45 * type, bottom: middle + 0.45 * type };
          if (right - left > 1) yield { text: node.data.trim().slice(0, 40), node, owner: root, type, ...box };
        }
      } else if (node instanceof MathMLElement) {
        if (!node.checkVisibility({ visibilityProperty: true })) continue;
        const box = node.firstElementChild.getBoundingClientRect().toJSON();
        yield { text: node.textContent.slice(0, 40), owner: node, ...box };
      } else if (node instanceof HTMLElement && node.localName !== "select" && node.checkVisibility()) {
        yield* linesIn(node);
      }
    }
  }

  function isCutOff(line, stage) {
    for (let part = line.owner; part !== stage.parentElement; part = part.parentElement) {
      const bounds = part.matches(".lrviz-panel, .lrviz-quiz, .lrviz-readouts, .lrviz-stage");
      if (!bounds && getComputedStyle(part).overflow === "visible") continue;
      const box = part.getBoundingClientRect();
      if (outAcross(line, box)) return true;
      if (part.matches(".lrviz-scroller") && part.querySelectorAll("tr").length > LONG_TABLE) return false;
      if (outDown(line, box)) return true;
    }
    return line.left < 0 || line.right > innerWidth;
  }

  /** The part of a line that a scroller shows. */
  function seen(line) {
    const box = line.owner.closest(".lrviz-scroller, .lrviz-page")?.getBoundingClientRect();
    return box ? { ...line, right: Math.min(line.right, box.right), bottom: Math.min(line.bottom, box.bottom) } : line;
  }

  function* inPage(stage) {
    const lines = [...linesIn(stage)];
    // One finding of a kind is enough for each part of the page.
    const told = new Set();
    for (const line of lines) {
      const part = line.owner.closest(".lrviz-panel, .lrviz-page, .lrviz-transport") ?? stage;
      const name = part.dataset.panel ?? part.classList[0].replace("lrviz-", "");
      const fault = isCutOff(line, stage) ? "is cut off" : line.type < SMALLEST_TYPE && "is tiny";
      if (fault && !told.has(name + fault)) yield `${name}: “${line.text}” ${fault}`;
      told.add(name + fault);
    }
    yield* overlaps(lines.map(seen));
  }

  globalThis.illegible = async () => {
    const stage = document.querySelector("[data-testid=stage]");
    const canvases = [...stage.querySelectorAll("canvas.lrviz-marks")];
    const layout = () => JSON.stringify([stage, ...canvases].map((part) => part.getBoundingClientRect()));
    await document.fonts.ready;
    for (let still = 0, before = ""; still < 3; before = layout()) {
      // On a phone the playback controls would lie over whatever had been scrolled under them.
      for (let part = stage; part; part = part.parentElement) part.scrollTop = 0;
      await new Promise(requestAnimationFrame);
      still = layout() === before ? still + 1 : 0;
    }
    const drawn = canvases.flatMap((canvas) =>
      [...onCanvas(canvas)].map((fault) => `${canvas.closest("[data-panel]").dataset.panel}: ${fault}`),
    );
    return [...new Set([...inPage(stage), ...drawn])];
  };
})();

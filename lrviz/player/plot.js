// The Plotly side of a panel: axes, hover and zoom, and where they put the data on screen.
/** @import { PanelData, Point, View } from "./scene.d.ts" */
/** @import { Theme } from "./dom.js" */

// Kept, because Streamlit's own charts replace the global with their copy.
const plotly = globalThis.Plotly;

const CONFIG = { displayModeBar: false, showTips: false, showSendToCloud: false, doubleClick: "reset", showAxisRangeEntryBoxes: false, showAxisDragHandles: false };

export class Plot {
  /** @param {HTMLElement} container */
  constructor(container) {
    /** @type {any} Plotly adds its events and its state to the element. */
    this.graph = container;
    this.layoutKey = "";
    /** @type {any} */
    this.layout = null;
    /** The traces that are plotted. @type {any[]} */
    this.traces = [];
    // On a touch screen a drag scrolls the page, until the viewer asks to zoom.
    this.dragZooms = !matchMedia("(pointer: coarse)").matches;
  }

  /**
   * Redraw if anything differs. Plotly takes several times longer than the marks do.
   * @param {PanelData} data @param {Theme} theme @param {Point} size @param {string} separators
   * @param {any[]} traces
   */
  update(data, theme, size, separators, traces) {
    const key = JSON.stringify([data.figure.layout, theme.key, size, separators, this.dragZooms]);
    if (key === this.layoutKey && (!traces.length || traces === this.traces)) return false;
    if (key !== this.layoutKey) this.layout = this.styled(data.figure.layout, theme, size, separators);
    this.layoutKey = key;
    this.traces = traces;
    plotly.react(this.graph, traces.map(byRows), this.layout, CONFIG);
    return true;
  }

  /** @param {any} given @param {Theme} theme @param {Point} size @param {string} separators */
  styled(given, theme, [width, height], separators) {
    const { em } = theme;
    const layout = structuredClone(given);
    const text = theme.color("text");
    const line = theme.color("muted");
    const axis = { zeroline: false, showline: true, linecolor: line, exponentformat: "power", tickangle: 0 };
    for (const [name, length] of Object.entries({ xaxis: width / 1.5, yaxis: height })) {
      const flat = { showgrid: false, ticks: "outside", ticklen: 0.25 * em, tickcolor: line };
      layout[name] = { ...axis, ...flat, nticks: Math.min(7, Math.round(length / (2.4 * em))), ...layout[name] };
      layout[name].title.standoff = 0;
      layout[name].title.font = { size: 0.95 * em };
    }
    for (const name of layout.scene ? ["xaxis", "yaxis", "zaxis"] : []) {
      const solid = { showspikes: false, showbackground: false, gridcolor: theme.color("muted", 0.35), nticks: 5, tickfont: { size: 0.75 * em } };
      layout.scene[name] = { ...axis, ...solid, ...layout.scene[name] };
    }
    const margin = layout.scene ? [0, 0, 0, 0] : [3.7, 0.6, 0.3, 2.75];
    const [l, r, t, b] = margin.map((room) => Math.round(room * em));
    return {
      ...layout,
      width,
      height,
      separators,
      margin: { l, r, t, b, autoexpand: false },
      font: { family: theme.font, size: 0.9 * em, color: text },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: theme.color("paper"), bordercolor: line, font: { family: theme.font, size: 0.9 * em, color: text }, align: "left" },
      dragmode: this.dragZooms && (layout.scene ? "turntable" : "zoom"),
      uirevision: JSON.stringify(layout.scene ? true : [given.xaxis.range, given.yaxis.range]),
    };
  }

  /** @param {PanelData} data */
  resetZoom({ figure: { layout } }) {
    const ranges = { "xaxis.range": layout.xaxis.range, "yaxis.range": layout.yaxis.range };
    plotly.relayout(this.graph, structuredClone(layout.scene ? { "scene.camera": layout.scene.camera } : ranges));
  }

  /** Show the hover label again, after the traces under the pointer changed. @param {MouseEvent} event */
  hoverAgain(event) {
    plotly.Fx.hover(this.graph, event, "xy");
  }

  destroy() {
    plotly.purge(this.graph);
  }

  /** Plotly has no public way to ask where a point is on screen. @returns {View | null} */
  view() {
    const layout = this.graph._fullLayout;
    if (!layout) return null;
    return this.layout.scene ? solidView(layout) : flatView(layout.xaxis, layout.yaxis);
  }
}

/** Python sends the hover data by columns, which it can share with the marks. @param {any} trace */
function byRows(trace) {
  /** @type {ArrayLike<number>[] | undefined} */
  const columns = trace.customdata;
  if (!columns?.length) return { ...trace };
  return { ...trace, customdata: Array.from(columns[0], (_, i) => columns.map((column) => column[i])) };
}

/** @param {any} axis @param {number} from the pixel of its low end @param {number} length */
function scaleOf(axis, from, length) {
  const [low, high] = axis.range;
  const log = axis.type === "log";
  const factor = length / (high - low);
  /** @param {number} pixel */
  const toData = (pixel) => (log ? 10 ** (low + (pixel - from) / factor) : low + (pixel - from) / factor);
  return {
    toPixel: (/** @type {number} */ value) => from + factor * ((log ? Math.log10(value) : value) - low),
    toData,
    range: /** @type {Point} */ ([toData(from), toData(from + length)]),
  };
}

/** @param {any} xaxis @param {any} yaxis @returns {View} */
function flatView(xaxis, yaxis) {
  const [left, top] = [xaxis._offset, yaxis._offset];
  const [right, bottom] = [left + xaxis._length, top + yaxis._length];
  const across = scaleOf(xaxis, left, right - left);
  const up = scaleOf(yaxis, bottom, top - bottom);
  return {
    left, top, right, bottom,
    xRange: across.range,
    yRange: up.range,
    toPixels: (x, y) => [across.toPixel(x), up.toPixel(y)],
    toData: (x, y) => [across.toData(x), up.toData(y)],
  };
}

/** Projects as the 3-D scene's camera does. @param {any} layout @returns {View | null} */
function solidView({ scene, width, height }) {
  const camera = scene?._scene?.glplot?.cameraParams;
  if (!camera) return null;
  const [sx, sy, sz] = scene._scene.dataScale;
  return {
    left: 0, top: 0, right: width, bottom: height,
    xRange: scene.xaxis.range,
    yRange: scene.yaxis.range,
    toPixels(x, y, z = 0) {
      let v = [x * sx, y * sy, z * sz, 1];
      for (const m of [camera.model, camera.view, camera.projection]) {
        const [a, b, c, d] = v;
        v = v.map((_, row) => m[row] * a + m[row + 4] * b + m[row + 8] * c + m[row + 12] * d);
      }
      return [((1 + v[0] / v[3]) * width) / 2, ((1 - v[1] / v[3]) * height) / 2];
    },
    toData: () => [Number.NaN, Number.NaN],
  };
}

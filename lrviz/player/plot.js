// The Plotly side of a panel: its axes at rest, hover, zoom, and the 3-D surface.
import { TICK } from "./axes.js";
import { isTouchScreen } from "./dom.js";

/** @import { PanelData, Point, Ranges, Tick, View } from "./scene.d.ts" */
/** @import { Axes } from "./axes.js" */
/** @import { Theme } from "./dom.js" */

const MAX_SCENE_TICK_PIXELS = 16;
const CONFIG = {
  displayModeBar: false,
  showTips: false,
  showSendToCloud: false,
  doubleClick: false,
  showAxisRangeEntryBoxes: false,
  showAxisDragHandles: false,
  typesetMath: false,
};

/** @type {boolean | undefined} */
let webGL;

export function hasWebGL() {
  webGL ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return webGL;
}

export class Plot {
  /** @param {HTMLElement} container */
  constructor(container) {
    /** @type {any} Plotly adds its events and its state to the element. */
    this.graph = container;
    // On a touch screen a drag scrolls the page, until the viewer asks to zoom.
    this.dragZooms = !isTouchScreen();
  }

  /**
   * @param {PanelData} data @param {Axes | null} axes none for a surface @param {Theme} theme
   * @param {Point} size @param {string} separators
   */
  draw({ figure }, axes, theme, [width, height], separators) {
    const { em } = theme;
    const layout = structuredClone(figure.layout);
    const font = { family: theme.font, size: TICK.fontSize * em, color: theme.color("text") };
    const line = theme.color("muted");
    const axis = { zeroline: false, showline: true, linecolor: line, tickangle: 0 };
    if (axes) {
      for (const [i, name] of ["xaxis", "yaxis"].entries()) {
        Object.assign(layout[name], axis, {
          range: [...axes.ranges[i]],
          tickmode: axes.zoomed ? "auto" : "array",
          exponentformat: "e",
          minorloglabels: "complete",
          showgrid: false,
          ticks: "outside",
          ticklen: TICK.length * em,
          tickcolor: line,
          ticklabeloverflow: "allow",
        });
      }
    } else {
      for (const name of ["xaxis", "yaxis", "zaxis"]) {
        layout.scene[name] = {
          ...axis,
          showspikes: false,
          showbackground: false,
          gridcolor: theme.color("muted", 0.35),
          // Plotly puts a title at a fixed distance from its axis, which larger ticks would fill.
          tickfont: { size: Math.min(0.75 * em, MAX_SCENE_TICK_PIXELS) },
          ...layout.scene[name],
        };
      }
      // The camera's angle of view is set by the height, so a narrow panel needs a smaller box.
      const { aspectratio } = layout.scene;
      for (const side in aspectratio) aspectratio[side] *= Math.min(1, width / height);
    }
    Object.assign(layout, {
      width,
      height,
      separators,
      font,
      margin: axes?.margin ?? { l: 0, r: 0, t: 0, b: 0 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: theme.color("paper"), bordercolor: line, font, align: "left" },
      dragmode: this.dragZooms && (axes ? "zoom" : "turntable"),
      uirevision: axes ? undefined : true,
    });
    lrvizPlotly.react(this.graph, figure.data.map(byRows), layout, CONFIG);
  }

  /** A surface's current camera. The one in the layout can lag behind. */
  get camera() {
    return this.graph._fullLayout?.scene?._scene?.getCamera();
  }

  /** @returns {Ranges} */
  get ranges() {
    const { xaxis, yaxis } = this.graph.layout;
    return [xaxis.range, yaxis.range];
  }

  /** The ticks that Plotly chose. @returns {Tick[][]} */
  get ticks() {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis, yaxis].map((axis) =>
      axis._vals.map((/** @type {any} */ { x, text }) => ({ value: axis.l2d(x), text })),
    );
  }

  /** Show the hover label again, after the traces under the pointer changed. @param {MouseEvent} event */
  hoverAgain({ clientX, clientY }) {
    // Plotly measures from the event's target, which has to be the area inside the axes.
    lrvizPlotly.Fx.hover(this.graph, { clientX, clientY, target: this.graph.querySelector(".nsewdrag") }, "xy");
  }

  destroy() {
    if (this.graph.layout) lrvizPlotly.purge(this.graph);
  }

  /** A view that projects as the 3-D scene's camera does. Plotly has no public API for this.
   * @returns {View | null} */
  projection() {
    const { scene, width, height } = this.graph._fullLayout ?? {};
    const camera = scene?._scene?.glplot?.cameraParams;
    if (!camera) return null;
    const [sx, sy, sz] = scene._scene.dataScale;
    return {
      left: 0,
      top: 0,
      right: width,
      bottom: height,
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
}

/** Python sends the hover data by columns, which it can share with the marks. @param {any} trace */
function byRows(trace) {
  /** @type {ArrayLike<number>[] | undefined} */
  const columns = trace.customdata;
  if (!columns?.length) return { ...trace };
  return { ...trace, customdata: Array.from(columns[0], (_, i) => columns.map((column) => column[i])) };
}

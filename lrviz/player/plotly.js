// Loading and starting plotly.js. Its start freezes the page for up to half a second, so it waits for a quiet moment.
// Until then the canvas draws the axes, and there is no hover, zoom or surface.
import { element } from "./dom.js";

const QUIET_MS = 250;

/** @type {() => string | Promise<string>} */
let plotlyAddress = () => "";
/** @type {Promise<void> | null} */
let plotlyLoading = null;
const activity = { recent: false, pointerHeld: false, keyHeld: false };

for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "keydown", "keyup", "wheel"]) {
  addEventListener(type, noteInput, { capture: true, passive: true });
}
// A window that has lost the focus is not told when a key or a button is released.
addEventListener("blur", () => Object.assign(activity, { pointerHeld: false, keyHeld: false }));

/** @param {Event} event */
function noteInput(event) {
  if (event instanceof PointerEvent) activity.pointerHeld = event.buttons > 0;
  if (event instanceof KeyboardEvent) activity.keyHeld = event.type === "keydown";
  postponePlotly();
}

/** Records that the page is busy. A stage calls this for each frame that it draws. */
export function postponePlotly() {
  activity.recent = true;
}

async function quietMoment() {
  do {
    activity.recent = false;
    await new Promise((resume) => setTimeout(resume, QUIET_MS));
    await new Promise(requestAnimationFrame); // a stage that is playing, however slowly, has drawn by now
  } while (activity.recent || activity.pointerHeld || activity.keyHeld);
}

/** Each kind of page says where its copy is. @param {typeof plotlyAddress} address */
export function locatePlotly(address) {
  plotlyAddress = address;
}

/** The script only defines `lrvizStartPlotly`, and the browser compiles it in the background. */
async function addPlotlyScript() {
  const script = Object.assign(element("script", ""), { src: await plotlyAddress() });
  await new Promise((done) => {
    script.onload = script.onerror = done;
    document.head.append(script);
  });
  if ("lrvizStartPlotly" in globalThis) return;
  script.remove();
  plotlyLoading = null; // the next call tries again
  throw new Error("plotly.js did not load");
}

export function plotlyStarted() {
  return Boolean(globalThis.lrvizPlotly);
}

/** Starts plotly.js now, for something that cannot do without it. Resolves once `lrvizPlotly` is there. */
export async function plotlyReady() {
  if (plotlyStarted()) return;
  plotlyLoading ??= addPlotlyScript();
  await plotlyLoading;
  if (!plotlyStarted()) lrvizStartPlotly();
}

/** Loads plotly.js now, and starts it when nothing is playing and the visitor's hands are still. */
export function startPlotlyWhenQuiet() {
  if (plotlyLoading || plotlyStarted()) return;
  plotlyLoading = addPlotlyScript();
  plotlyLoading.then(quietMoment).then(plotlyReady).catch(console.warn);
}

// The player on an exported page, where there is one run and no Python.
import { locatePlotly, startPlotlyWhenQuiet } from "./plotly.js";
import { Stage } from "./stage.js";
import { bytesOf, unpack } from "./unpack.js";

/** What export/page.py has compressed into the element with this id. @param {string} id */
function embedded(id) {
  const compressed = new Response(bytesOf(document.getElementById(id)?.textContent ?? ""));
  const stream = compressed.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "text/javascript; charset=utf-8" } });
}

locatePlotly(async () => URL.createObjectURL(await embedded("plotly").blob()));
startPlotlyWhenQuiet();

const dark = matchMedia("(prefers-color-scheme: dark)");
document.body.classList.toggle("lrviz-dark", dark.matches);
const packed = JSON.parse(document.getElementById("scene")?.textContent ?? "");
const stage = new Stage(/** @type {HTMLElement} */ (document.querySelector("main")), unpack(packed));
stage.takeKeys();
dark.onchange = () => {
  document.body.classList.toggle("lrviz-dark", dark.matches);
  stage.refresh();
};

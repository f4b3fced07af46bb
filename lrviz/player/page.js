// The player on an exported page, where there is one run and no Python.
import { embedded } from "./embedded.js";
import { locatePlotly, startPlotlyWhenQuiet } from "./plotly.js";
import { Stage } from "./stage.js";
import { unpack } from "./unpack.js";

locatePlotly(async () => {
  const script = await embedded("plotly").blob();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript; charset=utf-8" }));
});

const dark = matchMedia("(prefers-color-scheme: dark)");
document.body.classList.toggle("lrviz-dark", dark.matches);
const packed = await embedded("scene").json();
const stage = new Stage(/** @type {HTMLElement} */ (document.querySelector("main")), unpack(packed));
stage.takeKeys();
dark.onchange = () => {
  document.body.classList.toggle("lrviz-dark", dark.matches);
  stage.refresh();
};

// In a notebook, starting plotly.js would also freeze the other runs, so each waits for the pointer to come to it.
if (window === top) requestAnimationFrame(startPlotlyWhenQuiet);
else addEventListener("pointerover", startPlotlyWhenQuiet);

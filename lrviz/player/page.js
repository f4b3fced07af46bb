// The player on an exported page, where there is one run and no Python.
import { Stage } from "./stage.js";
import { unpack } from "./unpack.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
document.body.classList.toggle("lrviz-dark", dark.matches);
const packed = JSON.parse(document.getElementById("scene")?.textContent ?? "");
const stage = new Stage(/** @type {HTMLElement} */ (document.querySelector("main")), unpack(packed));
stage.takeKeys();
dark.onchange = () => {
  document.body.classList.toggle("lrviz-dark", dark.matches);
  stage.refresh();
};

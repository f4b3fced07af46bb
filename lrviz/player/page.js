// The player on an exported page, where there is no Python: one run, or the steps of one lesson.
import { button, element } from "./dom.js";
import { Stage } from "./stage.js";
import { unpack } from "./unpack.js";

/** @import { Packed } from "./scene.d.ts" */

/** Each step's prepared cases, one of them marked `opens`. A run is one step with one case.
 * @type {{ name: string, opens: boolean, scene: Packed }[][]} */
const steps = JSON.parse(document.getElementById("scenes")?.textContent ?? "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const choices = element("div", "cases");
main.before(choices);

const dark = matchMedia("(prefers-color-scheme: dark)");
document.body.classList.toggle("lrviz-dark", dark.matches);
const stage = new Stage(main, unpack(steps[0][0].scene));
stage.takeKeys();
dark.onchange = () => {
  document.body.classList.toggle("lrviz-dark", dark.matches);
  stage.refresh();
};

stage.navigate = ([lesson, step]) => {
  location.href = `${lesson === stage.scene.lesson?.at[0] ? "" : `${lesson}.html`}#${step}`;
};

function showStep() {
  const cases = steps[Number(location.hash.slice(1)) - 1] ?? steps[0];
  const buttons = cases.map(({ name, scene }) => {
    const choice = button(
      "action",
      () => {
        for (const other of buttons) other.ariaPressed = String(other === choice);
        stage.show(unpack(scene));
      },
      name,
    );
    return choice;
  });
  choices.replaceChildren(...(cases.length > 1 ? buttons : []));
  buttons[cases.findIndex(({ opens }) => opens)].click();
  for (const link of document.querySelectorAll("a[hreflang]")) Object.assign(link, { hash: location.hash });
}

addEventListener("hashchange", showStep);
showStep();

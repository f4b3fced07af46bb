// Carries the page's actions to the controller (host.py), and its answers back.
import { nextTask } from "../player/tasks.js";
import { installPlotly, startPython } from "./python.js";

/** @import { Action } from "../player/scene.d.ts" */

/** @type {Action[]} */
const waiting = [];
/** @type {() => void} */
let wake = () => {};

addEventListener("message", ({ data }) => {
  if (data.type === "start") serve(data);
  else waiting.push(data);
  wake();
});

/** @param {{ files: import("./site.d.ts").PythonFiles, lang: string }} start */
async function serve({ files, lang }) {
  const python = await startPython(files);
  const host = python.pyimport("lrviz.site.host").BrowserHost(lang);
  const { feed } = host;
  // Each answer says how many messages have been handled, so that the page can ignore a stale one.
  let handled = 0;

  /** @param {Action} action */
  async function handle(action) {
    if (action.type === "film") return;
    if (action.type === "figure") return postMessage({ film: JSON.parse(host.figure(action.step)) });
    if (action.type !== "download") return host.act(JSON.stringify(action));
    if (action.name === "export_page") await installPlotly(python);
    const content = host.download(action.name);
    postMessage({ download: new Blob([content.toJs()]), file: action.file });
    content.destroy();
  }

  for (;;) {
    if (!waiting.length && !feed.unfinished) await new Promise((resume) => (wake = () => resume(null)));
    await nextTask(); // which lets in the messages that have arrived
    // All that is waiting makes one picture, so a fast drag skips pictures instead of lagging.
    const actions = waiting.splice(0);
    handled += actions.length;
    for (const action of actions) await handle(action);
    const picture = host.picture();
    if (picture) postMessage({ picture });
    for (const action of actions) if (action.type === "film") postMessage({ film: action.request });
    if (actions.some((action) => !action.live && action.type !== "inspect")) {
      postMessage({ surroundings: host.surroundings(), handled });
    }
  }
}

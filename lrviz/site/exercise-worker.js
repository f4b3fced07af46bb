// Carries a student's code to the checker (exercise_host.py), and its result back.
import { startPython } from "./python.js";

/** @type {any} */
let checker;

// Pyodide reports some failures only as rejected promises of its own.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault(); // the page logs it
  postMessage({ failure: String(event.reason) });
});

addEventListener("message", async ({ data: { files, code } }) => {
  if (!files) return postMessage({ results: checker.check(code) });
  const python = await startPython(files, (progress) => postMessage({ progress }));
  checker = python.pyimport("lrviz.site.exercise_host");
  checker.warm_up();
  postMessage({ ready: true });
});

// Carries a student's code to the checker (exercise_host.py), and its result back.
import { startPython } from "./python.js";

/** @type {any} */
let checker;

addEventListener("message", async ({ data: { files, code } }) => {
  if (!files) return postMessage({ results: checker.check(code) });
  const python = await startPython(files);
  checker = python.pyimport("lrviz.site.exercise_host");
  checker.warm_up();
  postMessage({ ready: true });
});

// Starting Python in a worker, and telling the page of its progress and of any failure.

/** @import { PythonFiles } from "./site.d.ts" */

const PACKAGES = "/packages";
// The archives' share of the download. The rest is the interpreter, for which Pyodide reports no progress.
const ARCHIVES_SHARE = 0.6;

// Pyodide reports some failures only as rejected promises of its own.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault(); // the page logs it
  postMessage({ failure: String(event.reason) });
});

/** A file of the site, at the version of the worker that asks for it. @param {string} name */
async function fetchSiteFile(name) {
  const answer = await fetch(name + location.search);
  if (!answer.ok || !answer.body) throw new Error(`${name}: ${answer.status}`);
  return answer.body;
}

/** @param {PythonFiles} files @returns {Promise<any>} Pyodide */
export async function startPython({ folder, sizes }) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {string} name */
  async function archive(name) {
    const counter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        postMessage({ progress: (ARCHIVES_SHARE * received) / total });
        output.enqueue(chunk);
      },
    });
    const stream = (await fetchSiteFile(name)).pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer();
  }

  async function runtime() {
    const indexURL = new URL(`${folder}/`, location.href).href;
    const [{ loadPyodide }, library] = await Promise.all([import(`${indexURL}pyodide.mjs`), archive("stdlib.bin")]);
    const stdLibURL = URL.createObjectURL(new Blob([library]));
    const loading = loadPyodide({ indexURL, stdLibURL, env: { PYTHONPATH: PACKAGES } });
    const python = await Promise.race([loading, wasmFailure()]);
    URL.revokeObjectURL(stdLibURL);
    return python;
  }

  const [python, ...archives] = await Promise.all([runtime(), archive("libraries.bin"), archive("lrviz.bin")]);
  postMessage({ progress: 1 });
  for (const content of archives) python.unpackArchive(content, "zip", { extractDir: PACKAGES });
  python.pyimport("importlib").invalidate_caches();
  return python;
}

/** If its WebAssembly fails to load, Pyodide only logs that and waits for ever. @returns {Promise<never>} */
function wasmFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const made = instantiateStreaming(source, imports);
      made.catch(fail);
      return made;
    };
  });
}

/** Python needs plotly.js only to export a page, so it is installed only then. @param {any} python */
export async function installPlotly(python) {
  const script = await new Response(await fetchSiteFile("plotly.js")).text();
  python.FS.writeFile(`${PACKAGES}/plotly/package_data/plotly.min.js`, script);
}

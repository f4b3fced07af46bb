// Run by runtime.py under Node.js: compiles the Python files in files.zip, in place.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/files.zip", readFileSync(`${folder}/files.zip`));
python.runPython(`
import compileall, pathlib, py_compile, shutil

shutil.unpack_archive("/files.zip", "/files")
# Each compiled file takes its source's place, and drops its docstrings.
compiled = compileall.compile_dir(
    "/files",
    quiet=1,
    stripdir="/files",
    legacy=True,
    optimize=2,
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)
assert compiled
for source in list(pathlib.Path("/files").rglob("*.py")):
    source.unlink()
shutil.make_archive("/files", "zip", "/files")
`);
writeFileSync(`${folder}/files.zip`, python.FS.readFile("/files.zip"));

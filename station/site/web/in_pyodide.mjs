// node in_pyodide.mjs SCRIPT FOLDER [WORD…]: runs a Python script in the site's own Python, with FOLDER mounted at /work.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, root, ...words] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.mkdir("/work");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, "/work");
pyodide.pyimport("sys").argv = pyodide.toPy([script, ...words]);
try {
  await pyodide.runPythonAsync(readFileSync(script, "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0); // A page's tasks may still be waiting.

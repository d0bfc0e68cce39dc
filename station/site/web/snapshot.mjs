// node snapshot.mjs LIBRARY OUT: starts Python with this folder as its library, warms it up, and saves its memory.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import create from "pyodide/pyodide.asm.mjs";
import { LIBRARY, inUse, link, save, settings } from "./memory.js";

const [root, out] = process.argv.slice(2);
let module, place, before, slots;

function onRuntimeInitialized() {
  module = this;
  module.FS.mount(module.FS.filesystems.NODEFS, { root }, LIBRARY);
  place = link(module);
  [before, slots] = [inUse(module).slice(), module.wasmTable.length];
}

// Freed memory has old bytes in it, which would only add to the download. Each of malloc's chunks starts with its size,
// and a bit for whether it is in use. A free one keeps its links in the next seven words, and its size again at its end.
function wipeFreeChunks(heap) {
  for (let at = module.___heap_base / 4 + 1, size; (size = (heap[at] & ~7) / 4) && at + size < heap.length; at += size)
    if (!(heap[at] & 2)) heap.fill(0, at + 8, at + size - 1);
}

writeFileSync("nothing.zip", "");
const pyodide = await loadPyodide({
  ...settings(),
  stdLibURL: "nothing.zip",
  _makeSnapshot: true,
  createPyodideModule: (usual) => create(Object.assign(usual, { onRuntimeInitialized })),
});
try {
  // At each start this reads every library's metadata, for a list that nothing uses.
  pyodide.runPython("import pyodide._package_loader as loader; loader.init_loaded_packages = lambda: None");
  const modules = pyodide.runPython("from widgets.browser.warm_up import warm_up; warm_up()");
  if (module.wasmTable.length !== slots) throw new Error("Warming up has loaded compiled code. See `link` in memory.js.");
  for (const name in pyodide.loadedPackages) delete pyodide.loadedPackages[name]; // Pyodide expects none.
  wipeFreeChunks(inUse(module));
  const parts = save(pyodide, module, before, place);
  writeFileSync(join(out, "memory"), Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))));
  writeFileSync(join(out, "modules"), modules);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
